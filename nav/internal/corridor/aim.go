package corridor

import (
	"cmp"
	"math"
	"slices"

	"github.com/noumiso/noumiso/nav"
)

const (
	// greed is the weight of the heuristic, in sixteenths. It trades a little length for much less work.
	greed = 22
	// nearby is how far from a goal in a wall an open tile is sought, before the search resorts to trying every cell.
	nearby = 32
	// shortcut is how much a link must save to be worth heading for. A door is found without that.
	shortcut = 16 * Scale

	endless = math.MaxInt64 / 4
)

// aim is where a search heads. It depends on the whole map, so it is saved with the search.
type aim struct {
	goal      Point
	reachable bool
}

// prospect returns the aim and Searching, or else the reason why there is nothing to search for.
func (s *Search) prospect() (aim, nav.Status) {
	r, layer := &s.request, s.layer
	switch {
	case layer.Connected(r.From, r.To):
		return aim{At(r.To), true}, nav.Searching
	case !layer.Open(r.From):
		return aim{}, nav.BadStart
	case !r.Partial && !layer.Open(r.To):
		return aim{}, nav.BadGoal
	case !r.Partial:
		return aim{}, nav.Unreachable
	}
	goal := s.wish()
	t, ok := layer.Nearest(layer.Center(goal.Tile()), nearby)
	if ok && Dist(At(t), goal) <= nearby*Scale && layer.Connected(r.From, t) {
		return aim{At(t), true}, nav.Searching
	}
	return aim{goal, false}, nav.Searching
}

// wish returns the requested goal, brought within range if it is far off the grid.
func (s *Search) wish() Point {
	near := func(n int) int16 { return int16(min(max(n, -nav.MaxSide), 2*nav.MaxSide-1)) }
	return Point{near(s.request.To.X), near(s.request.To.Y)}
}

// lure draws a search towards teleporters, which the straight line to the goal would have it overlook.
// It too depends on the whole map, and is saved.
type lure struct {
	links     bool  // whether there are any, however short
	entrances Box   // holds the start of every shortcut
	rest      int64 // the least estimate from such a start to the goal, or endless
}

func (s *Search) findLure() lure {
	l := lure{links: len(s.hops) > 0, rest: endless}
	for _, h := range s.hops {
		from, to, cost := At(h.From), At(h.To), int(h.Cost*Scale)
		if Dist(from, to)-cost < shortcut {
			continue
		}
		if l.rest == endless {
			l.entrances = from.box()
		}
		l.entrances = l.entrances.Union(from.box())
		l.rest = min(l.rest, int64(cost+Dist(to, s.aim.goal)))
	}
	return l
}

// hopsBeside returns the hops that start in the rows of a box.
func (s *Search) hopsBeside(b Box) []nav.Hop {
	byRow := func(h nav.Hop, y int) int { return cmp.Compare(h.From.Y, y) }
	first, _ := slices.BinarySearchFunc(s.hops, int(b.Min.Y), byRow)
	end, _ := slices.BinarySearchFunc(s.hops, int(b.Max.Y)+1, byRow)
	s.work += (end - first) * scanWork
	return s.hops[first:end]
}

// hasHops reports whether any hop starts in a box.
func (s *Search) hasHops(b Box) bool {
	return len(s.hops) > 0 && slices.ContainsFunc(s.hopsBeside(b), func(h nav.Hop) bool { return b.Contains(At(h.From)) })
}
