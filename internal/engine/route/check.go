package route

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// check looks at the way ahead, and reports whether a new path is needed.
func (r *Route) check(n *ground, w *Walker, speed float64) bool {
	fresh, cut, before := r.recheck, r.cut, r.checked().vec()
	r.recheck, r.cut, r.timer = false, false, wayEvery
	r.setChecked(pointAt(n.at))

	aim := r.ahead.vec()
	struck := r.progress == nav.Moving && !fresh && !r.waiting && r.strike(n, w, aim.Dist(before)-aim.Dist(n.at), speed)
	if r.jammed(n, w) {
		w.Needs |= NeedsNeighbour
	} else {
		r.StandAlone()
	}
	if r.waiting = r.settled || r.standsBack(w); r.waiting || r.leaping || w.Needs&NeedsVerdict != 0 {
		return false
	}
	if r.veering && aim != n.at {
		aside := r.veer(aim.Sub(n.at).Unit().Scale(0.5))
		r.leftwards = r.leftwards == n.slides(n.at, n.at.Add(aside), n.radius) // not into a wall
	}
	r.corner = never // until the caller looks again
	if cut {
		r.stream = 0
	}
	needs := r.progress == nav.Moving && r.ride(n, w, speed)
	switch {
	case !r.riding || r.either():
		needs = r.keepToWay(n, w, speed, fresh, cut) || needs || struck && r.field == 0
		if fresh && r.strikes > 0 && r.field == 0 && r.progress == nav.Moving {
			r.oweWalkBack(n)
		}
	case w.Traffic.Streams.Get(r.stream).Target == 0 && r.outdated(n):
		needs = true
	}
	if r.progress == nav.Moving {
		r.takeTurns(n, w, speed)
	}
	return needs
}

// keepToWay is the check of a walker that follows its own path or field.
func (r *Route) keepToWay(n *ground, w *Walker, speed float64, fresh, cut bool) bool {
	ahead := r.waypoint(r.next)
	distance := ahead.Dist(n.at)
	switch {
	case r.field != 0:
		return r.flow(n, w.Field, speed)
	case r.progress == nav.Planning || cut || r.outdated(n):
		return !r.goDirect(n)
	case r.onLastLeg() || r.hopsTo(r.next+1):
	case (fresh || distance <= cornerSight || n.roams()) && r.cutsCorner(n):
		r.headFor(r.next + 1)
		return false
	case speed > 0:
		r.timer = float32(min(max((distance-cornerSight)/speed, cornerEvery), wayEvery))
	}
	return r.lost(n, w) || n.detour > 0 && !fresh && n.toll(n.at, ahead) > r.tollTo(r.next)+float64(n.detour/2)
}

// oweWalkBack is for a blocked walker whose new path begins with a corner behind it. There and back is no headway.
func (r *Route) oweWalkBack(n *ground) {
	if r.onLastLeg() {
		return
	}
	corner, beyond := r.waypoint(r.next), r.waypoint(r.next+1)
	if back := corner.Dist(n.at); back <= cornerSight+n.radius && corner.Dist(beyond) > n.at.Dist(beyond) {
		r.gained = min(r.gained, -float32(2*back))
	}
}

// strayed reports whether the goal has moved too far from where the path leads, or to the other side of a wall.
func (r *Route) strayed(n *ground, goal geom.Vec) bool {
	planned := r.planned.vec()
	if goal.Dist(planned) > 1+float64(goal.Dist(n.at)/4) {
		return true
	}
	if tileUnder(goal) == tileUnder(planned) {
		return false
	}
	was, _ := n.berth(planned)
	now, _ := n.berth(goal)
	return Parted(n.layer, was, now)
}

// outdated reports whether the goal has strayed, or has come within reach of a route that falls short.
func (r *Route) outdated(n *ground) bool {
	if r.ranged {
		return r.strayed(n, n.goal) || r.field == 0 && r.end.vec().Dist(n.at) <= cornerSight && !r.endHolds(n)
	}
	if !r.short {
		return (!r.onLastLeg() || !n.plain()) && r.strayed(n, n.goal)
	}
	goal, _ := n.berth(n.goal)
	return r.strayed(n, n.goal) || n.detour <= nav.MaxLinkCost && n.layer.Connected(n.start(), goal)
}

// goDirect drops the path for a straight walk to the end, if nothing can beat that.
func (r *Route) goDirect(n *ground) bool {
	if r.short || r.ranged || r.reachSq == never || !n.direct(r.end.vec()) {
		return false
	}
	r.progress, r.search, r.path, r.next, r.planned = nav.Moving, searchNone, r.path[:0], 0, pointAt(n.goal)
	if !r.either() {
		r.field = 0
	}
	return true
}

func (r *Route) cutsCorner(n *ground) bool {
	corner, beyond := r.waypoint(r.next), r.waypoint(r.next+1)
	return n.sees(beyond) && (n.plain() || n.cost(n.at, beyond) <= n.cost(n.at, corner)+n.cost(corner, beyond)+tollSlack)
}

// lost reports whether the walker has been pushed behind a wall.
func (r *Route) lost(n *ground, w *Walker) bool {
	// From inside a wall every way is shut, and a new path would be no better.
	ahead := r.waypoint(r.next)
	if n.grazes(n.at, ahead) || !n.grazes(n.at, n.at) {
		return false
	}
	r.gained = max(r.gained-setback, min(r.gained, -mostOwed))
	// One that is jostled back round the corner that it has just cut needs no search to round it again.
	// One with inertia has swung wide, and would do so again.
	if r.next > 0 && !w.Inertia {
		if corner := r.waypoint(r.next - 1); corner.Dist(n.at) <= 2*cornerSight && n.grazes(n.at, corner) && n.grazes(corner, ahead) {
			if !w.Queueing { // there and back is no headway, but in a queue it is worth going on trying
				r.gained = min(r.gained, -float32(2*corner.Dist(n.at))-setback)
			}
			r.headFor(r.next - 1)
			return false
		}
	}
	return true
}

// tollTo returns the toll of the leg to a waypoint, as it was when the path was found.
func (r *Route) tollTo(i int32) float64 {
	if int(i) < len(r.path) {
		return float64(r.path[i].toll.cost())
	}
	return 0
}
