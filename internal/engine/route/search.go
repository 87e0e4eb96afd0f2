package route

import "github.com/noumiso/noumiso/nav"

// BeginSearch returns the search that the route has asked for. ok is false if it no longer asks.
func (r *Route) BeginSearch(g *nav.Grid, w *Walker) (request nav.Request, ok bool) {
	if r.search != searchAsked {
		return request, false
	}
	var n ground
	n.survey(g, w, &r.order)
	request = nav.Request{From: nav.Tile{X: -1, Y: -1}, Mover: w.Mover(g), Partial: r.partial, Detour: n.detour}
	if n.covers(n.at) {
		request.From = n.start()
	}
	if r.either() {
		r.guessStop(&n, request.From)
	}
	request.To, _ = n.berth(n.goal)
	if n.ranges(n.goal) {
		request.Range = n.scope(n.goal)
	}
	if n.goal.IsFinite() {
		r.planned = pointAt(n.goal)
	}
	r.search = searchBegun
	return request, true
}

// Searching reports whether the search that BeginSearch began is still wanted.
func (r *Route) Searching() bool { return r.search == searchBegun }

// Follow gives the route the result of its search: its status, and a smoothed path unless it has failed.
// It does nothing unless the route is [Route.Searching].
func (r *Route) Follow(g *nav.Grid, w *Walker, status nav.Status, path []nav.Leg, store *Store) {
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
		switch {
		case leg.Link != 0:
			r.path[i].toll = byLink
		case i > 0:
			r.path[i].toll = tollOf(n.toll(n.middle(path[i-1].To), n.middle(leg.To)))
		}
	}
	r.short, r.ranged = status == nav.Partial, false
	if r.short {
		r.end = pointAt(n.middle(path[len(path)-1].To))
	}
	r.progress, r.search, r.field, r.recheck, r.cut = nav.Moving, searchNone, 0, true, false
	r.headFor(0)
}
