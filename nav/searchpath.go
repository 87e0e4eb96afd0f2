package nav

import (
	"math"
	"slices"
)

func (s *Search) hasPath() bool { return s.status == Found || s.status == Partial }

// AppendLegs appends the waypoints from start to end, both included, if the status is Found or Partial.
// Links, and straight or 45° runs, join them; only the straight line of [Request.Detour] may have another angle.
// A path from a tile to itself has one waypoint.
func (s *Search) AppendLegs(dst []Leg) []Leg {
	if s.hasPath() {
		dst = append(dst, s.path...)
		slices.Reverse(dst[len(dst)-len(s.path):])
	}
	return dst
}

// AppendPath is [Search.AppendLegs] for a grid without links: it appends only the tiles.
func (s *Search) AppendPath(dst []Tile) []Tile {
	if s.hasPath() {
		for _, leg := range slices.Backward(s.path) {
			dst = append(dst, leg.To)
		}
	}
	return dst
}

// Length returns how many tiles the path walks, in which links count nothing. It is 0 if there is no path.
func (s *Search) Length() float64 {
	if s.hasPath() {
		return s.walked()
	}
	return 0
}

func (s *Search) walked() (length float64) {
	for i, before := range s.path[1:] {
		if leg := s.path[i]; leg.Link == 0 {
			length += math.Sqrt(float64(squaredDistance(before.To, leg.To)))
		}
	}
	return length
}

// Cost returns what the path costs, with its links and [Request.Detour]. It is 0 if there is no path.
func (s *Search) Cost() float64 {
	if s.hasPath() && s.stepwise {
		return float64(s.cost) / plainCost
	}
	return s.Length()
}

func squaredDistance(a, b Tile) int64 {
	dx, dy := int64(a.X-b.X), int64(a.Y-b.Y)
	return dx*dx + dy*dy
}

// arrive turns from exploring to retracing, from the current node.
func (s *Search) arrive() { s.phase, s.cursor = retracing, 0 }

// retrace follows a few more parents from the goal towards the start, which is node 0.
func (s *Search) retrace() {
	for range 32 {
		n := s.set.at(s.current)
		s.extendPath(bend(n.at(), s.path[len(s.path)-1].To))
		s.extendPath(n.at())
		s.work += retraceWork
		if s.current == 0 {
			s.finish()
			return
		}
		s.current = n.parent()
		// Only an edit can take a hop away, and only damaged state can have parents in a ring.
		s.cursor++
		if s.cursor > s.set.len() || n.heading() == hopped && !s.hopBack(s.set.at(s.current).at()) {
			s.restart()
			return
		}
	}
}

// extendPath adds a waypoint, merging runs that have the same direction.
func (s *Search) extendPath(t Tile) {
	switch p, last := s.path, len(s.path)-1; {
	case t == p[last].To:
	case last > 0 && p[last-1].Link == 0 && direction(p[last-1].To, p[last].To) == direction(p[last].To, t):
		p[last].To = t
	default:
		s.path = append(s.path, Leg{To: t})
	}
}

// hopBack adds a waypoint from which the cheapest hop leads to the last, and reports whether there is any.
func (s *Search) hopBack(from Tile) bool {
	leg, least := &s.path[len(s.path)-1], math.Inf(1)
	for _, h := range s.layer.HopsFrom(from) {
		if h.To == leg.To && h.Cost < least {
			leg.Link, least = h.Link, h.Cost
		}
	}
	s.path = append(s.path, Leg{To: from})
	return least <= MaxLinkCost
}

// finish announces the path, unless edits have broken it, or it was found by jumps and a longer one may be cheaper.
func (s *Search) finish() {
	switch {
	case s.doubtful && !s.holds():
		s.restart()
	case !s.stepwise && s.request.Method != JumpPoint && s.beatable():
		s.launch(true)
	case s.path[0].To == s.request.To || s.inRange(s.path[0].To):
		s.status = Found
	default:
		s.status = Partial
	}
}

// holds reports whether the path can be taken on the grid as it is now, and has no need to be partial.
func (s *Search) holds() bool {
	sound := s.path[0].To == s.request.To || s.inRange(s.path[0].To) || !s.connected(s.request.To)
	for i := 1; i < len(s.path) && sound; i++ {
		from, leg := s.path[i].To, s.path[i-1]
		s.work += expandWork
		if leg.Link != 0 {
			sound = slices.ContainsFunc(s.layer.HopsFrom(from), func(h Hop) bool { return h.Link == leg.Link && h.To == leg.To })
		} else {
			sound = trace(s.layer.open(), tileMiddle(from), tileMiddle(leg.To)) && (!s.layer.grid.fenced || s.layer.stepsAlong(from, leg.To))
		}
	}
	return sound
}
