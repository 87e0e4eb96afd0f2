package nav

// BeginSearch returns the search that the route has asked for. ok is false if it no longer asks.
func (r *Route) BeginSearch(g *Grid, w *Walker) (request Request, ok bool) {
	if r.search != searchAsked {
		return request, false
	}
	var n ground
	n.survey(g, w, &r.order)
	request = Request{From: Tile{-1, -1}, Mover: w.Mover(g), Partial: r.order.Partial, Detour: n.detour}
	if g.covers(n.at) {
		request.From = n.start()
	}
	if r.tour.either {
		r.guessStop(&n, request.From)
	}
	if request.To, _ = n.berth(n.goal); n.goal.IsFinite() {
		r.planned = pointAt(n.goal)
	}
	r.search = searchBegun
	return request, true
}

// Searching reports whether the search that BeginSearch began is still wanted.
func (r *Route) Searching() bool { return r.search == searchBegun }

// Follow gives the route the result of its search: its status, and a smoothed path unless it has failed.
// It does nothing unless the route is [Route.Searching].
func (r *Route) Follow(g *Grid, w *Walker, status Status, path []Leg, store *RouteStore) {
	if !r.Searching() {
		return
	}
	if len(path) == 0 {
		r.Fail()
		return
	}
	var n ground
	n.survey(g, w, &r.order)
	r.resize(len(path), store)
	for i, leg := range path {
		switch r.path[i] = waypointOn(leg.To); {
		case leg.Link != 0:
			r.path[i].toll = byLink
		case i > 0:
			r.path[i].toll = float32(n.toll(tileMiddle(path[i-1].To), tileMiddle(leg.To)))
		}
	}
	if r.short = status == Partial; r.short {
		r.end = pointAt(tileMiddle(path[len(path)-1].To))
	}
	r.progress, r.search, r.field, r.recheck, r.cut = Moving, searchNone, 0, true, false
	r.headFor(0)
}
