package route

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// A route that has found no way takes no steps. It is only reviewed now and then, for whether anything has changed since.
// Meanwhile, ahead is where its walker was, stalled how long ago that was, and recheck says that the grid has been edited.
//
// Times are in seconds.
const (
	// Nothing announces that some body has left some way, so one who waits behind bodies also tries again this often.
	bodiesEvery = 5
	// standsFor is how long an outcome answers for the same order. Something that is no edit may have changed it by then.
	standsFor = 1
)

// waitsFor reports whether the order waits, rather than fail for some cause.
func (r *Route) waitsFor(cause nav.Cause) bool {
	waits := r.patient && (cause != nav.TargetGone && cause <= nav.Jammed || cause == nav.LinkShut || cause >= nav.TooHigh) || r.outwaits(cause)
	return waits && (r.order.Goal.IsFinite() || r.either())
}

// Thwarted reports whether the route waits, or has lately ended, for want of a way to its goal.
func (r *Route) Thwarted() bool {
	ended := r.progress == nav.NoPath || r.progress == nav.Arrived && r.short && r.partial
	return r.progress == nav.Waiting && !r.Fights() || ended && !r.recheck && r.stalled < standsFor
}

// Review lets some seconds pass for a route that is [Route.Thwarted], and reports whether its outcome still stands.
func (r *Route) Review(g *nav.Grid, w *Walker, seconds float64) (stands bool) {
	r.stalled += float32(seconds)
	if r.progress != nav.Waiting {
		return r.Thwarted()
	}
	var n ground
	n.survey(g, w, &r.order)
	switch {
	case r.recheck || r.moved || r.cause == nav.LinkShut || float32(n.radius) != r.radius || w.Class != r.class:
		return false
	case r.cause >= nav.Blocked || r.cause == nav.TilesHeld:
		return r.stalled < bodiesEvery
	}
	was, now := n.tileAt(r.ahead.vec()), n.tileAt(n.at)
	if was == now || !n.layer.Open(now) {
		return true
	}
	r.ahead = pointAt(n.at)
	if r.cause == nav.TooWide && n.corks(g.Layer(nav.Mover{Class: w.Class}), n.at) { // it has been pushed out of its lay-by
		return false
	}
	return n.layer.Connected(was, now) && n.layer.Connected(now, was)
}

// Retry has a route that is Waiting seek a way again.
func (r *Route) Retry() {
	r.progress, r.strikes, r.stalled, r.gained, r.fooled = nav.Planning, 0, 0, 0, 0
	r.Replan()
}

// Repeats reports whether an order, with these stops if any, would be bound to end as the route's last has.
// at is the walker's position, and the order's goal must be its target's.
func (r *Route) Repeats(g *nav.Grid, at geom.Vec, o nav.Order, stops []geom.Vec, either bool) bool {
	if !r.Thwarted() || r.progress == nav.Waiting || !r.hasStops(stops, either) {
		return false
	}
	last := &r.order
	sameGoal := len(stops) > 0 || o.Goal == last.Goal || o.Target != 0 && g.TileAt(o.Goal) == g.TileAt(last.Goal)
	return sameGoal && o.Target == last.Target && float32(o.Within) == last.Within && float32(o.Detour) == last.Detour &&
		o.Partial == r.partial && !o.Wait && g.ToTiles(at).Dist(r.ahead.vec()) <= leastWithin
}
