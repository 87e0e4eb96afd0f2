package sensors

import (
	"math"

	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/internal/hidden"
)

// A look among many costs what the nearest of those in view do, not what all in range would. Each way of looking here
// finds the same agents.
const (
	// A look is among many if it finds over twice as many as it can see at once, and over leastCrowd.
	leastCrowd = 32
	// A search for the nearest starts at firstRadius tiles, and widens by growth.
	firstRadius, growth = 4, 1.25
	// drift is how many tiles farther than at the last look it first tries.
	drift = 0.5
	// While it has met few, it then widens that circle by half, until that has cost about what casting shadows would.
	castUnits = 100
)

// survey fills s.seen, and returns its cost in work units.
func (s *Scanner) survey(v *view, m *Memory) (units int) {
	full, room := v.Range, int(m.room)
	if m.inView > 0 {
		full = v.lose
	}
	many, tile := max(2*room, leastCrowd), s.scene.grid.TileSize()
	s.spent = 0
	if room > 0 && m.inView == m.room {
		for radius := s.farthestInView(v, m); radius < full && s.gather(v, m, radius, nil, 4*many); radius += max(radius/2, tile) {
			if s.fills(v, m, radius) {
				return s.spent
			}
			if s.met > leastCrowd || s.spent > castUnits {
				break
			}
		}
	}
	if !s.gather(v, m, full, nil, many) {
		shadows := &s.shadows
		cost, cast := shadows.Cast(s.scene.grid, v.eye, full+s.scene.widest, s.scene.widest)
		s.spent += cost
		if !cast {
			shadows = nil
		}
		if !cast || !s.gather(v, m, full, shadows, many) {
			if s.seeNearest(v, m, full, shadows) {
				return s.spent
			}
			s.gather(v, m, full, shadows, math.MaxInt)
		}
	}
	s.trace(v, m)
	return s.spent
}

// seeNearest tries the least radius that has enough candidates, and reports whether the view is then full.
func (s *Scanner) seeNearest(v *view, m *Memory, full float64, shadows *spatial.Shadows) bool {
	const mostTries = 32 // which span the largest grid
	radius := max(firstRadius*s.scene.grid.TileSize(), s.focusDistance(v, m))
	for try := 0; radius < full && try < mostTries; try, radius = try+1, radius*growth {
		s.gather(v, m, radius, shadows, math.MaxInt)
		if room := int(m.room); len(s.candidates) >= room+room/4 || s.met > 8*room+leastCrowd {
			return s.fills(v, m, radius)
		}
	}
	return false
}

// fills traces the candidates within a radius, and reports whether nobody farther off could be in view. Otherwise it sees nobody.
func (s *Scanner) fills(v *view, m *Memory, radius float64) bool {
	if len(s.candidates) < int(m.room) || m.room == 0 {
		return false
	}
	s.trace(v, m)
	if len(s.seen) < int(m.room) || s.seen[len(s.seen)-1].rank > radius*radius {
		s.seen = s.seen[:0]
		return false
	}
	return true
}

// farthestInView returns a radius that is likely to hold those who were in view, and does hold the focus.
func (s *Scanner) farthestInView(v *view, m *Memory) float64 {
	farthest, records := 0., hidden.Of(m).InView()
	for i := range records {
		if d := records[i].Position.Sub(v.eye).LenSq(); d > farthest {
			farthest = d
		}
	}
	return max(math.Sqrt(farthest)+float64(drift*s.scene.grid.TileSize()), s.focusDistance(v, m))
}

// focusDistance returns a radius that holds the agent in focus, which ranks before some who are nearer.
func (s *Scanner) focusDistance(v *view, m *Memory) float64 {
	if focus := m.focus(); s.scene.has(focus) {
		if d := s.scene.bodies.Position[focus.Slot()].Dist(v.eye); d > 0 {
			return float64(d * (1 + 1e-9))
		}
	}
	return 0
}
