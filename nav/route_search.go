package nav

import "github.com/noumiso/noumiso/geom"

// rescueReach is how many tiles away a walker inside a wall looks for floor to start from.
const rescueReach = 4

// BeginSearch returns the ends of the search that the route has asked for. ok is false if it no longer asks.
func (r *Route) BeginSearch(g *Grid, position geom.Vec) (from, to Tile, ok bool) {
	if r.search != searchAsked {
		return from, to, false
	}
	r.search, r.planned = searchBegun, r.end
	if from = g.TileAt(position); !g.Walkable(from) {
		if floor, found := g.NearestWalkable(position, rescueReach); found {
			from = floor
		}
	}
	return from, Tile{int(r.end.x), int(r.end.y)}, true
}

// Searching reports whether the search that BeginSearch began is still wanted.
func (r *Route) Searching() bool { return r.search == searchBegun }

// Follow gives the route the result of its search: a smoothed path, or none if the search failed.
// It does nothing unless the route is [Route.Searching].
func (r *Route) Follow(path []Tile, store *RouteStore) {
	if !r.Searching() {
		return
	}
	if len(path) == 0 {
		r.Fail()
		return
	}
	r.resize(len(path), store)
	for i, t := range path {
		r.path[i] = Waypoint{float32(t.X) + 0.5, float32(t.Y) + 0.5}
	}
	r.progress, r.search, r.recheck = Moving, searchNone, true
	r.headFor(0)
}
