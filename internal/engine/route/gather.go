package route

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// Distances are in tiles, and times in seconds.
const (
	jamAfter   = 0.5 // how long a walker goes without headway before it may settle for less
	packReach  = 48  // how far from its goal
	sharedGoal = 0.5 // ends this near are one
)

func (r *Route) mayFallIn(at geom.Vec) bool {
	return r.progress == nav.Moving && r.order.Target == 0 && r.reachSq != never && r.end.vec().Dist(at) <= packReach &&
		(!r.touring() || r.either())
}

// Jammed reports, once, that the last step has found the walker making no headway near a fixed goal.
// The caller may then offer it its neighbours with [Route.FallIn].
func (r *Route) Jammed() (jammed bool) {
	jammed = r.jammed
	if jammed {
		r.jammed = false
	}
	return jammed
}

// FallIn arrives, short of the goal, if a neighbour has arrived at the same one, and reports whether it has.
// So a crowd that cannot all stand on its goal packs round it.
func (r *Route) FallIn(neighbour *Route) bool {
	if r.progress != nav.Moving || neighbour.progress != nav.Arrived || neighbour.end.vec().Dist(r.end.vec()) > sharedGoal {
		return false
	}
	r.short, r.timer = true, 0
	r.finish(nav.Arrived)
	return true
}
