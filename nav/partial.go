package nav

// nearer reports whether a is nearer the goal than b. Of equals, the first in reading order is.
func (s *Search) nearer(a, b Tile) bool {
	goal := s.tamedGoal()
	da, db := squaredDistance(a, goal), squaredDistance(b, goal)
	return da < db || da == db && readingOrder(a, b) < 0
}

// tamedGoal returns the goal, drawn in far enough for distances to it not to overflow.
func (s *Search) tamedGoal() Tile {
	const farthest = 1 << 24
	return Tile{min(max(s.request.To.X, -farthest), farthest), min(max(s.request.To.Y, -farthest), farthest)}
}

// aim looks for a better target in the next two rows outwards from the goal, until no row can hold one.
func (s *Search) aim() {
	g, goal := s.layer.grid, s.tamedGoal()
	middle := Tile{min(max(goal.X, 0), g.width-1), min(max(goal.Y, 0), g.height-1)}
	s.work, s.phase = popWork, launching
	for _, y := range [2]int{middle.Y - s.cursor, middle.Y + 1 + s.cursor} {
		if t := (Tile{middle.X, y}); g.Contains(t) && s.nearer(t, s.target) {
			s.phase = aiming
			s.aimAlong(t, 1)
			s.aimAlong(t, -1)
		}
	}
	s.cursor++
}

// aimAlong takes the first connected tile from t along its row as the target, if that is nearer.
func (s *Search) aimAlong(t Tile, step int) {
	for tried := false; s.layer.grid.Contains(t) && s.nearer(t, s.target); t.X += step {
		s.work += wordWork
		open := s.layer.Open(t)
		if open && !tried { // one test serves for a whole run
			s.work += retraceWork
			if s.connected(t) {
				s.target = t
			}
		}
		next := Tile{t.X + step, t.Y}
		tried = open && !s.layer.Fenced(next, t)
	}
}
