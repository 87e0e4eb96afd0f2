package query

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// walk is the path search that a step has under way.
type walk struct {
	search    nav.Search
	reach     nav.MoveRange // in place of the search, for a movement range
	searching bool
	reaching  bool
	upset     bool // by a move of the grid, so that it now ignores the budget: the next move could otherwise starve it
	// For Sooner: whether the asker's own time to the item is known, and that time.
	timed bool
	own   float64
	// For a golden path: its corners, once they are found, with a gap between the ends of each link.
	corners []geom.Vec
	legs    []nav.Leg // scratch
}

var gap = geom.Vec{X: math.Inf(1)}

func (w *walk) reset() {
	w.searching, w.reaching, w.upset, w.timed, w.own, w.corners = false, false, false, false, 0, w.corners[:0]
}

func (w *walk) code(c *wire.Coder, g *nav.Grid) {
	wire.Flags(c, &w.searching, &w.reaching, &w.upset)
	if w.reaching {
		hidden.Of(&w.reach).Code(c, g)
	}
	if w.searching {
		w.search.Code(c, g)
	}
	c.Bool(&w.timed)
	c.Float(&w.own)
	wire.Vecs(c, &w.corners)
}

// seek begins or continues a search, and reports whether it has ended. A golden path is the one that a route would
// take; the other steps want the shortest.
func (j *Job) seek(s *step, from *anchor, to *Item) bool {
	w := &j.walk
	if !w.searching {
		mover, _ := j.view.Body(from.Who)
		l := j.grid.Layer(mover)
		r := nav.Request{From: footing(l, from.At), To: destination(l, to), Mover: mover, IgnoreCosts: s.op != opPath}
		if s.op == opPath {
			r.To = footing(l, to.At)
		}
		w.search.Begin(j.grid, r)
		j.budget -= rayCost
	}
	units := max(j.budget/ticksPerUnit, 1)
	if w.upset {
		units, w.upset = math.MaxInt32, false
	}
	j.budget -= ticksPerUnit * w.search.Work(units)
	w.searching = w.search.Status() == nav.Searching
	return !w.searching
}

// wayLength is that of an anchor's shortest way to an item, or NaN. It returns false if it needs more time.
func (j *Job) wayLength(s *step, from *anchor, to *Item) (length float64, known bool) {
	if length, ok := j.travel(from, to); ok {
		return length, true
	}
	if known = j.seek(s, from, to); !known || j.walk.search.Status() != nav.Found {
		return math.NaN(), known
	}
	return float64(j.walk.search.Length() * j.grid.TileSize()), true
}

// walkTime is how long an anchor takes over a way.
func (j *Job) walkTime(who *anchor, length float64) float64 {
	_, speed := j.view.Body(who.Who)
	if length != 0 {
		return length / speed
	}
	return 0
}

// measureWalk returns false if it needs more time.
func (j *Job) measureWalk(s *step, from *anchor, to *Item, value *float64) bool {
	w, self := &j.walk, &j.plan.anchors[0]
	if s.op == opSooner && !w.timed {
		if length, known := j.wayLength(s, self, to); known {
			w.timed, w.own = true, j.walkTime(self, length)
		}
		return false
	}
	length, known := j.wayLength(s, from, to)
	if !known {
		return false
	}
	*value = length
	if s.op == opSooner {
		// A rival that cannot get there at all is beaten.
		*value = truth(w.own <= math.MaxFloat64 && !(j.walkTime(from, length) <= w.own+s.inner))
		w.timed = false
	}
	return true
}

// reachOut generates where the asker would stand on each tile of a movement range, and reports whether it has made the last.
// A walking distance is such a range with neither tile costs nor links.
func (j *Job) reachOut(s *step, from *anchor) bool {
	const tileCost = 60
	w, plain := &j.walk, s.op == opFlood
	if j.ways != nil {
		walk := *s
		if !plain {
			walk.radius = float64(min(s.radius, 63) * s.spacing)
		}
		return j.spreadByWays(&walk, from)
	}
	if !w.reaching {
		j.items, j.next = j.items[:len(j.items)-min(j.next, len(j.items))], 0 // those from before a move of the grid
		j.scores = j.scores[:len(j.items)]
		request := nav.Request{From: footing(j.layer, from.At), Mover: j.mover, MaxCost: s.radius, IgnoreCosts: plain}
		if plain {
			request.MaxCost /= s.spacing
		}
		hidden.Of(&w.reach).Begin(j.grid, request)
	}
	w.reach.IgnoreLinks = plain
	for ; (j.budget > 0 || w.upset || j.next == 0) && !j.done; j.next++ {
		next, ok := hidden.Of(&w.reach).Next()
		if !ok {
			return true
		}
		j.budget -= tileCost
		j.add(Item{At: j.layer.Center(next.Tile), Height: s.height})
	}
	w.reaching = true
	return j.done
}

// followPath generates the points of a golden path, and reports whether it has made the last.
func (j *Job) followPath(s *step, from *anchor) bool {
	w := &j.walk
	if len(w.corners) == 0 {
		to := nearest(j.plan.members(s.to), from.At)
		if !j.seek(s, from, &to.Item) {
			return false
		}
		if w.search.Status() != nav.Found {
			return true
		}
		j.findCorners(from.At, to.At)
	}
	j.budget -= len(w.corners)
	start, first := 0.0, j.next // start is that of the leg, along the path
	for i, b := range w.corners[1:] {
		a := w.corners[i]
		if a == gap || b == gap {
			continue
		}
		end := start + a.Dist(b)
		for ; ; j.next++ {
			along := s.inner + float64(float64(j.next)*s.spacing)
			if along > s.radius+float64(1e-9*s.spacing) || j.done {
				return true
			}
			if along >= end {
				break
			}
			if j.budget <= 0 && j.next > first {
				return false
			}
			j.budget -= mediumCost
			j.add(Item{At: a.Add(b.Sub(a).Scale((along - start) / (end - start))), Height: s.height})
		}
		start = end
	}
	if start >= s.inner && start <= s.radius {
		j.add(Item{At: w.corners[len(w.corners)-1], Height: s.height})
	}
	return true
}

// findCorners straightens the path that seek has found, and joins it to its exact ends.
func (j *Job) findCorners(from, to geom.Vec) {
	w, request := &j.walk, j.walk.search.Request()
	w.legs = w.search.AppendLegs(w.legs[:0])
	j.budget -= len(w.legs) * rayCost
	w.corners = append(w.corners, from)
	layer := j.grid.Layer(request.Mover)
	for _, leg := range j.grid.SmoothLegs(w.legs, request) {
		if leg.Link != 0 {
			w.corners = append(w.corners, gap)
		}
		w.corners = append(w.corners, layer.Center(leg.To))
	}
	w.corners = append(w.corners, to)
	// The centres of the end tiles are a detour, unless they lead round a corner.
	point := nav.Mover{Class: request.Mover.Class}
	if c := w.corners; j.grid.ClearFor(point, c[0], c[2]) {
		c[1] = c[0]
	}
	if c := w.corners[len(w.corners)-3:]; j.grid.ClearFor(point, c[0], c[2]) {
		c[1] = c[2]
	}
}

// DropSearch has any path search that is under way begin again, since the grid has moved.
func (j *Job) DropSearch() {
	w := &j.walk
	w.searching, w.reaching, w.upset = false, false, w.upset || w.searching || w.reaching
}
