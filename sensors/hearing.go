package sensors

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/spatial"
)

// Hearing describes an agent's ears. It hears everyone but itself, through walls. The zero value is deaf.
type Hearing struct {
	// Range is how far it hears a noise that carries that far.
	Range float64
}

// Noise is a sound at one moment.
type Noise struct {
	Position geom.Vec
	// Radius is how far it carries.
	Radius float64
	// Source is who made it, if anyone did.
	Source Entity
}

// AppendEarshot appends everyone that a noise reaches, but for its source, in no useful order.
func (s *Scanner) AppendEarshot(dst []Entity, n Noise) []Entity {
	s.near = s.scene.index.AppendNear(s.near[:0], n.Position, n.Radius, spatial.NoTeam)
	for _, e := range s.near {
		if e.Who != n.Source {
			dst = append(dst, e.Who)
		}
	}
	return dst
}

// Hear reports whether a listener within earshot hears a noise, and if so updates its memory,
// unless every record there is in view.
func (s *Scanner) Hear(listener Entity, n Noise, hearing Hearing, m *Memory) bool {
	ear := s.scene.bodies.Position[listener.Slot()]
	if !(hearing.Range > 0) || !(ear.Sub(n.Position).LenSq() <= hearing.Range*hearing.Range) {
		return false
	}
	if r := m.recall(n.Source, Heard); r != nil {
		r.Position, r.Time = n.Position, s.scene.now
	}
	return true
}
