package nav

import "github.com/noumiso/noumiso/geom"

// check looks at the way ahead, and reports whether a search is needed.
func (r *Route) check(g *Grid, w *Walker, at geom.Vec, speed float64) bool {
	fresh, before := r.recheck, r.checked.vec()
	r.recheck, r.timer, r.checked = false, wayEvery, waypointAt(at)
	open := func(to geom.Vec, radius float64) bool { return g.Clear(w.Position, g.FromTiles(to), radius) }

	ahead := r.waypoint(r.next)
	distance := ahead.Dist(at)
	if r.progress == Moving && !fresh && r.strike(w, ahead.Dist(before)-distance, speed) {
		return r.progress == Moving && !r.leaping
	}
	if r.veering && distance > 0 {
		aside := r.veer(ahead.Sub(at).Scale(0.5 / distance))
		r.leftwards = r.leftwards == open(at.Add(aside), w.Radius) // not into a wall
	}

	end := r.end.vec()
	if r.progress == Planning || !r.onLastLeg() && end.Dist(r.planned.vec()) > 1+float64(end.Dist(at)/4) {
		if end.Dist(at) > directReach || !open(end, w.Radius) {
			return true
		}
		r.progress, r.search, r.path, r.next, r.planned = Moving, searchNone, r.path[:0], 0, r.end
		return false
	}

	if !r.onLastLeg() {
		if (fresh || distance <= cornerSight) && open(r.waypoint(r.next+1), w.Radius) {
			r.headFor(r.next + 1)
			return false
		}
		if speed > 0 {
			r.timer = float32(min(max((distance-cornerSight)/speed, cornerEvery), wayEvery))
		}
	}

	// Sliding along a wall gets a walker round a corner that it merely grazes, so these rays have no width.
	// From inside a wall every way is shut, and a new path would be no better.
	if open(ahead, 0) || !g.Walkable(g.TileAt(w.Position)) {
		return false
	}
	r.gained -= setback
	// One that is jostled back round the corner that it has just cut needs no search to round it again.
	if r.next > 0 {
		if corner := r.waypoint(r.next - 1); corner.Dist(at) <= 2*cornerSight && open(corner, 0) && g.slides(corner, ahead, 0) {
			r.headFor(r.next - 1)
			return false
		}
	}
	return true
}
