package octree

import "github.com/noumiso/noumiso/nav"

// aim is for a goal that cannot be reached. It looks through the next ring of columns round that, for the nearest place that
// can be. One that is in range beats any that is not.
func (s *Search) aim() {
	b, goal, ring := s.body, s.Goals[s.Goal], s.cursor
	if ring == 0 {
		s.ends, s.outcome = append(s.ends, end{s.From, s.Goal}), Short
		s.consider(s.From)
	}
	middle, base := b.column(goal), &b.levels[0]
	for y := max(middle.Y-ring, 0); y <= min(middle.Y+ring, base.down-1); y++ {
		step := 2 * ring
		if y == middle.Y-ring || y == middle.Y+ring {
			step = 1
		}
		for x := middle.X - ring; x <= middle.X+ring; x += step {
			s.work++
			if t := (nav.Tile{X: x, Y: y}); b.plan.Walkable(t) {
				s.consider(Above(b.plan.Center(t), min(max(goal.Z, b.top(t)), b.ceiling)))
			}
		}
	}
	s.cursor++
	reach := s.ends[0].at.Dist(goal) // beyond which there can be no better place
	if s.outcome == Short && (!s.Partial || reach < s.Within) {
		reach = s.Within
	}
	switch {
	case float64(ring) < reach && ring < max(base.across, base.down):
	case s.outcome == Short && !s.Partial:
		s.Status = NoPath
	default:
		s.launch(s.outcome)
	}
}

func (s *Search) consider(p Point) {
	goal := s.Goals[s.Goal]
	distance := p.Dist(goal)
	nearer, inRange := distance < s.ends[0].at.Dist(goal), distance <= s.Within
	if !nearer && (!inRange || s.outcome == InRange) {
		return
	}
	s.work += squareUnits
	switch {
	case !s.body.Connects(s.From, p):
	case inRange && s.sees(p, goal):
		s.ends[0].at, s.outcome = p, InRange
	case nearer && s.outcome == Short:
		s.ends[0].at = p
	}
}

func (s *Search) sees(from, goal Point) bool {
	s.work += int(min(from.Flat().Dist(goal.Flat()), nav.MaxSide))
	return s.body.Sees(from, goal)
}
