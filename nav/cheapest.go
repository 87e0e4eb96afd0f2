package nav

import "math"

// This file tells when a path that was found without A* is the cheapest all the same.

// beatable reports whether a path could cost less than the shortest walk, which is the path so far. Costs and held
// tiles only make paths dearer, so none can if the walk meets neither and hops are too far out of the way.
func (s *Search) beatable() bool {
	if s.mayHop() && float64(s.leastByHops()) < s.walked()*straightCost {
		return true
	}
	lines := s.layer.linesFor(&s.request)
	if lines.plain() && !lines.crowded() {
		return false
	}
	for i, before := range s.path[1:] {
		if !s.easy(&lines, before.To, s.path[i].To) {
			return true
		}
	}
	return false
}

// easy reports whether a line is free and costs only its length.
func (s *Search) easy(lines *lines, from, to Tile) bool {
	length := math.Sqrt(float64(squaredDistance(from, to)))
	s.work += int(length) * 2 * tileWork
	return lines.free(from, to) && (lines.plain() || lines.cost(from, to) <= length+costSlack)
}

// leastByHops returns a cost, in the units of jumps, that no path with a hop is below. Such a path takes a shortcut
// (see [guide]), or else loses nothing by walking straight to and from one of its hops.
func (s *Search) leastByHops() int64 {
	const never = math.MaxInt64 / 2
	through, entrance, onwards := int64(never), int64(never), int64(never)
	for _, h := range s.layer.Hops() {
		s.work += tileWork
		before, cost, after := octile(s.request.From, h.From), int64(h.Cost*straightCost), octile(h.To, s.target)
		through = min(through, before+cost+after)
		if cost < octile(h.From, h.To) {
			entrance, onwards = min(entrance, before), min(onwards, cost+after)
		}
	}
	return min(through, entrance+onwards)
}

// goStraight makes the straight line the path, if it is free and nothing can be cheaper.
func (s *Search) goStraight() bool {
	from, to, g := s.request.From, s.target, s.layer.grid
	length := math.Sqrt(float64(squaredDistance(from, to)))
	if g.layout.FourWay && from.X != to.X && from.Y != to.Y || s.request.MaxCost > 0 && length > s.request.MaxCost ||
		s.stepwise && s.guide.estimate(from) < s.guide.distance(from, to) {
		return false
	}
	if lines := s.layer.linesFor(&s.request); !s.easy(&lines, from, to) {
		return false
	}
	s.extendPath(from)
	s.cost, s.doubtful = int64(length*plainCost), false
	return true
}
