package sensors

import (
	"cmp"
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/spatial"
)

// Sight describes an agent's eyes. It sees agents of other teams. The zero value is blind.
type Sight struct {
	// Range is how far it sees.
	Range float64
	// Cone is the full angle of view, up to 2π. Zero means all round.
	Cone float64
	// Interval is the time between looks. Zero means 0.1.
	Interval float64
}

// Change is an agent coming into view, or going out of it.
type Change struct {
	Who    Entity
	InView bool
}

type candidate struct {
	spatial.Entry
	rank float64
}

// loyalty scales the squared distance of the agent in focus, so that two at like distances do not take turns.
const loyalty = 0.5

// Look updates a viewer's memory with those that it sees, nearest first, as many as the memory holds.
// facing is a unit vector. The result is valid until the next call.
func (s *Scanner) Look(viewer Entity, facing geom.Vec, sight Sight, m *Memory) []Change {
	bodies, eye := &s.scene.bodies, s.scene.bodies.Position[viewer.Slot()]
	s.near, s.candidates, s.changes = s.near[:0], s.candidates[:0], s.changes[:0]
	if sight.Range > 0 {
		s.near = s.scene.index.AppendNear(s.near, eye, sight.Range, int(bodies.Team[viewer.Slot()]))
	}
	if len(s.near) > 0 {
		s.rank(eye, facing, sight.Cone, m.focus)
	}

	// Rays are the costly part, so they stop once the memory is full.
	seen := s.candidates[:0]
	for _, c := range s.candidates {
		if len(seen) == cap(m.records) {
			break
		}
		if s.scene.grid.Visible(eye, c.At) {
			seen = append(seen, c)
		}
	}

	for i := range m.records {
		r := &m.records[i]
		if r.InView && !slices.ContainsFunc(seen, func(c candidate) bool { return c.Who == r.Who }) {
			r.InView = false
			s.changes = append(s.changes, Change{r.Who, false})
		}
	}
	m.focus = 0
	for _, c := range seen {
		m.focus = cmp.Or(m.focus, c.Who)
		r := m.recall(c.Who, Seen)
		if !r.InView {
			s.changes = append(s.changes, Change{c.Who, true})
		}
		r.InView, r.Position, r.Velocity, r.Time = true, c.At, bodies.Velocity[c.Who.Slot()], s.scene.now
	}
	return s.changes
}

// rank sorts those of s.near that are in the cone into s.candidates.
func (s *Scanner) rank(eye, facing geom.Vec, cone float64, focus Entity) {
	// With both sides squared and their signs kept, the test of the angle needs no root.
	edge, allRound := 0.0, !(cone > 0 && cone < 2*math.Pi)
	if !allRound {
		// The allowance puts the very edge in view, as a diagonal of tiles is for a right angle.
		edge = geom.Direction(float64(cone / 2)).X
		edge = float64(edge*math.Abs(edge)) - 1e-12
	}
	for _, e := range s.near {
		to := e.At.Sub(eye)
		ahead, rank := to.Dot(facing), to.LenSq()
		if !allRound && !(ahead*math.Abs(ahead) >= edge*rank) {
			continue
		}
		if e.Who == focus {
			rank *= loyalty
		}
		s.candidates = append(s.candidates, candidate{e, rank})
	}
	slices.SortFunc(s.candidates, func(a, b candidate) int {
		if a.rank != b.rank {
			return cmp.Compare(a.rank, b.rank)
		}
		return cmp.Compare(a.Who, b.Who)
	})
}
