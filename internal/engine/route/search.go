package route

import (
	"math"

	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
)

// BeginSearch returns the search that the route has asked for. ok is false if it no longer asks.
func (r *Route) BeginSearch(g *nav.Grid, w *Walker) (request nav.Request, ok bool) {
	if r.search != searchAsked {
		return request, false
	}
	var n ground
	n.survey(g, w, &r.order)
	if r.either() {
		r.guessStop(&n, n.origin())
	}
	if n.goal.IsFinite() {
		r.planned = pointAt(n.goal)
	}
	r.search = searchBegun
	return r.request(&n, w), true
}

func (r *Route) request(n *ground, w *Walker) nav.Request {
	request := nav.Request{From: n.origin(), Mover: w.Mover(n.grid), Partial: r.partial, Detour: n.detour}
	request.To, _ = n.berth(n.goal)
	if n.ranges(n.goal) {
		request.Range = n.scope(n.goal)
	}
	return request
}

// origin returns the tile that a search starts from, which is none if the walker is off the grid.
func (n *ground) origin() nav.Tile {
	if n.covers(n.at) {
		return n.start()
	}
	return nav.Tile{X: -1, Y: -1}
}

// Request returns what the route would search for now, if it [Route.Shares].
func (r *Route) Request(g *nav.Grid, w *Walker) nav.Request {
	var n ground
	n.survey(g, w, &r.order)
	return r.request(&n, w)
}

// Shares reports whether the order lets the walker take a trunk or a draft.
func (r *Route) Shares() bool { return r.by() == nav.ByAuto && !r.Detours() && !r.either() }

// MayBeDraft reports whether the walker is on a path that is long enough to have been a draft.
func (r *Route) MayBeDraft() bool {
	var length float64
	for i := 1; i < len(r.path); i++ {
		length += tilemath.Center(r.path[i-1].tile()).Dist(tilemath.Center(r.path[i].tile()))
	}
	return length >= Far && r.Shares() && r.PathStamp() != 0
}

// Distance returns the tiles from the walker to its goal in a straight line, or 0 if that is not known.
func (r *Route) Distance(g *nav.Grid, w *Walker) int {
	if tiles := r.order.Goal.Dist(w.Position) / g.TileSize(); tiles >= 0 {
		return int(min(tiles, 2*nav.MaxSide))
	}
	return 0
}

// Postpone undoes [Route.BeginSearch].
func (r *Route) Postpone() { r.search = min(r.search, searchAsked) }

// PathStamp returns a number that tells the order and the goal for which a walker is following a path, or 0 if it is not.
func (r *Route) PathStamp() uint64 {
	if r.progress != nav.Moving || r.search != searchNone || r.field != 0 || len(r.path) == 0 {
		return 0
	}
	return rng.Mix(rng.Mix(uint64(r.order.ticket))+uint64(math.Float32bits(r.planned.x))<<32+uint64(math.Float32bits(r.planned.y))) | 1
}

// Reconsider lets [Route.Follow] replace the path, unless the walker is crossing a link, and reports whether it has.
func (r *Route) Reconsider() bool {
	if !r.leaping {
		r.search = searchBegun
	}
	return !r.leaping
}

// Searching reports whether the search that BeginSearch began is still wanted.
func (r *Route) Searching() bool { return r.search == searchBegun }

// Follow gives the route the result of its search: its status, and a smoothed path unless it has failed.
// It does nothing unless the route is [Route.Searching].
// tolls are those of the path that are known.
func (r *Route) Follow(g *nav.Grid, w *Walker, status nav.Status, path []nav.Leg, tolls Tolls, store *Store) {
	if !r.Searching() {
		return
	}
	var n ground
	n.survey(g, w, &r.order)
	if len(path) == 0 {
		moved := n.goal.IsFinite() && pointAt(n.goal) != r.planned // since the search began
		r.failToPlan(&n, w.Class)
		r.recheck = moved
		return
	}
	r.resize(len(path), store)
	for i, leg := range path {
		r.path[i] = n.waypointOn(leg.To)
		if k := i - tolls.first; k >= 0 && k < len(tolls.known) {
			r.path[i].toll = tolls.known[k]
		} else {
			r.path[i].toll = n.tollOfLeg(path, i)
		}
	}
	r.short, r.ranged = status == nav.Partial, false
	if r.short {
		r.end = pointAt(n.middle(path[len(path)-1].To))
	}
	r.progress, r.search, r.field, r.recheck, r.cut = nav.Moving, searchNone, 0, true, false
	r.headFor(0)
}

// tollOfLeg returns that of the leg to a corner of a path.
func (n *ground) tollOfLeg(path []nav.Leg, i int) toll {
	switch {
	case path[i].Link != 0:
		return byLink
	case i == 0 || n.plain():
		return 0
	}
	return tollOf(n.toll(n.middle(path[i-1].To), n.middle(path[i].To)))
}
