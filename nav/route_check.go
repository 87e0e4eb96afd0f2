package nav

import "github.com/noumiso/noumiso/geom"

// check looks at the way ahead, and reports whether a search is needed.
func (r *Route) check(g *Grid, w Walker, at geom.Vec, speed float64) bool {
	fresh, before := r.recheck, r.checked.vec()
	r.recheck, r.timer, r.checked = false, wayEvery, waypointAt(at)
	open := func(to geom.Vec, radius float64) bool { return g.Clear(w.Position, g.FromTiles(to), radius) }

	ahead := r.waypoint(r.next)
	distance := ahead.Dist(at)
	if r.progress == Moving && !fresh && r.strike(ahead.Dist(before)-distance, speed) {
		return r.progress == Moving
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

// strike books the tiles that the walker's own movement has gained, and reports whether its patience has run out.
// Neither a new path nor a moving goal is a gain, so neither keeps a blocked walker from ending Stuck.
func (r *Route) strike(gain, speed float64) bool {
	r.gained = max(r.gained+float32(gain), -mostOwed)
	if float64(r.gained) > headway*min(speed, 1) {
		r.gained, r.stalled, r.strikes = 0, 0, 0
	}
	still := gain < crawl*speed
	r.veering = still && r.stalled > veerFrom && r.stalled < veerUntil
	if !still || r.stalled <= patience {
		return false
	}
	if r.stalled, r.strikes = 0, r.strikes+1; r.strikes >= strikesToEnd {
		r.finish(Stuck)
	}
	return true
}
