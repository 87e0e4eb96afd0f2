package route

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/passage"
	"github.com/noumiso/noumiso/internal/engine/stream"
	"github.com/noumiso/noumiso/nav"
)

// Distances are in tiles, and times in seconds.
const (
	leastWithin = 0.25
	cornerReach = 0.2  // a waypoint this near is passed, whatever lies ahead
	linkReach   = 0.5  // a link this near is taken
	cornerSight = 2.5  // from this near, a walker cuts to the next waypoint as soon as the way is clear
	cornerEvery = 0.06 // how often it checks that
	wayEvery    = 0.3  // how often it checks that it has not been pushed behind a wall
	directReach = 48   // a straight walk up to this long needs no search
	mostCoast   = 1
	never       = -1 // as a distance to come within
)

// Walker is the body that follows a route, in the game's units. A negative or NaN Radius or Speed counts as zero.
type Walker struct {
	Position geom.Vec
	// Radius counts as [nav.MaxRadius] tiles at most, and as zero if it is infinite.
	Radius float64
	// Speed is the top speed, per second.
	Speed float64
	Class nav.Class
	// Queueing says that others who are on their way are holding it up, so that waiting may help.
	Queueing bool
	// Lag is how far it falls short of the speed that it wants, from 0 to 1.
	Lag float64
	// Retreating says that it is backing away from another, in a place too narrow for both.
	Retreating bool
	// Inertia says that it takes time to turn.
	Inertia bool
	Weight  stream.Weight
	// Serial tells it from others.
	Serial uint64
	// Now is the game time, and Step the time until it is next steered, in seconds.
	Now, Step float64
	Traffic   *Traffic
	// Safety is what it does about making no headway. Nil means the defaults.
	Safety *nav.Safety
	// Field is the one that [Route.Field] names. If it is nil, because that is gone, the route searches instead.
	Field Field
	// Place is the one that it has in the queue for a link, or nil.
	Place *Place

	// Needs is what a step has left to the caller.
	Needs Needs
}

// Traffic is what the routes on one grid share, to get along with each other.
type Traffic struct {
	Streams stream.Set
	Signals passage.Set
}

// Needs is what a route cannot do on a worker, since it involves other routes.
type Needs uint8

// The needs, each of which names what answers it.
const (
	NeedsStream    Needs = 1 << iota // [Route.AskForStream]
	NeedsWayRound                    // the same, if it is up against one who stands firm
	NeedsSignal                      // [Route.AskForSignal]
	NeedsNeighbour                   // [Route.FallIn] or [Route.StandAlone]
	NeedsVerdict                     // its tries have run out: [Route.GiveUp], [Route.Persist] or [Route.FallShort]
	NeedsLink                        // [Route.LinkAhead] has changed, or the walker is [Route.AtLink]
)

// Mover returns the class and size that the walker's paths are for.
func (w *Walker) Mover(g *nav.Grid) nav.Mover {
	if !(w.Radius > 0 && w.Radius <= math.MaxFloat64) {
		return nav.Mover{Class: w.Class}
	}
	return nav.Mover{Class: w.Class, Radius: min(w.Radius, float64(nav.MaxRadius*g.TileSize()))}
}

// Steer advances an active route by a step. It returns where to head, as a share of top speed, and true if
// the route has just begun to need a path.
func (r *Route) Steer(g *nav.Grid, w *Walker, dt float64) (move geom.Vec, ask bool) {
	if !r.progress.Active() || r.progress == nav.Waiting || r.leaping {
		return move, false
	}
	at := g.ToTiles(w.Position)
	speed := atLeast(0, float64(w.Speed/g.TileSize()*float64(r.pace)))
	r.timer -= float32(dt)
	to := r.ahead.vec().Sub(at)
	distance := to.Len()
	if r.timer <= 0 || r.recheck || distance <= float64(r.corner) || r.nearEnd(at) || r.moved && r.misaimed(g, at) {
		ask = r.think(g, w, speed)
		to = r.ahead.vec().Sub(at)
		distance = to.Len()
	}
	if r.progress != nav.Moving || r.leaping || !(distance > 0 && distance <= 2*nav.MaxSide) {
		return move, ask
	}
	if r.veering && (!g.HasFences() || !strands(g.Layer(nav.Mover{Class: w.Class}), at, at.Add(r.veer(to).Unit()))) {
		to = r.veer(to)
	}
	return r.stride(to, distance, speed, dt), ask
}

// misaimed reports whether the goal's move matters now. From afar, a small one can wait for the next check.
func (r *Route) misaimed(g *nav.Grid, at geom.Vec) bool {
	const tolerance = 1. / 32 // as a share of the distance
	if r.ranged {             // its end does not move with the goal
		return false
	}
	goal := g.ToTiles(r.order.Goal)
	distanceSq := goal.Sub(at).LenSq()
	return !(goal.Sub(r.end.vec()).LenSq() < distanceSq*tolerance*tolerance && distanceSq > float64(r.reachSq))
}

// think does all that most steps have no need of.
func (r *Route) think(g *nav.Grid, w *Walker, speed float64) (ask bool) {
	var n ground
	n.survey(g, w, &r.order)
	if radius := float32(n.radius); radius != r.radius || w.Class != r.class {
		if w.Class != r.class || g.Layer(nav.Mover{Class: w.Class, Radius: float64(r.radius) * g.TileSize()}) != n.layer {
			r.Replan()
		}
		r.radius, r.class = radius, w.Class
	}
	if r.awaitsFloor(&n, w) {
		return false
	}
	if r.field != 0 && w.Field == nil {
		r.leaveField()
	}
	// An edit at the end of a path is noticed, but a field's walker has no path to its end.
	if !n.covers(n.at) || (r.recheck || r.moved || r.field != 0) && !r.aim(&n) || r.pullsUp(&n, w.Class) {
		r.failToPlan(&n, w.Class)
		return false
	}
	if r.nearEnd(n.at) && r.inSight(&n, w) && !r.stepsIntoRange(&n) {
		if r.short && r.patient { // this is as near as it can get
			r.failToPlan(&n, w.Class)
			return false
		}
		if !r.nextStop() {
			r.short = r.short || n.outOfRange()
			r.arrive()
			r.ahead, r.stalled = pointAt(n.at), 0
			return false
		}
		n.setGoal(r.order.Goal)
		if !r.aim(&n) {
			r.failToPlan(&n, w.Class)
			return false
		}
	}
	needs := false
	if r.due() {
		fresh := r.recheck
		r.excuse(w)
		needs = r.check(&n, w, speed)
		r.heedLink(&n, w, speed, fresh)
	}
	r.look()
	if r.progress == nav.Moving && !r.leaping && r.ahead.vec().Dist(n.at) <= float64(r.corner) {
		needs = r.pass(&n, w, speed) || needs
		r.look()
	}
	if r.leaping { // a path from this side would be of no use
		r.cut, r.search = needs || r.search != searchNone, searchNone
	} else {
		ask = needs && r.search == searchNone
		if ask {
			r.search = searchAsked
		}
	}
	return ask
}

// inSight reports whether no wall hides the end from the walker. A wide walker's end may be beside the goal, and in
// view round a corner that hides the goal, so it must see both until it is at the end.
func (r *Route) inSight(n *ground, w *Walker) bool {
	if r.ranged {
		return r.inRange(n, w)
	}
	open := func(to geom.Vec) bool {
		// Only a range reaches over a fence.
		return n.grid.Visible(w.Position, n.grid.FromTiles(to)) && (n.within > leastWithin || !n.layer.Crosses(n.at, to, 0)) ||
			n.slides(n.at, to, 0)
	}
	end := r.end.vec()
	return open(end) && (!n.wide() || r.short || end.Dist(n.at) <= leastWithin || open(n.goal)) ||
		!r.short && n.ranges(n.goal) && r.inRange(n, w)
}

func (r *Route) due() bool { return r.timer <= 0 || r.recheck }

// look copies what each step needs to know of the path.
func (r *Route) look() {
	if r.led() {
		return
	}
	r.ahead = pointAt(r.waypoint(r.next))
	switch {
	case r.progress != nav.Moving || r.onLastLeg():
		r.corner = never
	case r.hopsTo(r.next + 1):
		r.corner = linkReach
	default:
		r.corner = cornerReach
	}
}

// pass goes on from the waypoint that the walker has come to, and reports whether it needs a path.
func (r *Route) pass(n *ground, w *Walker, speed float64) bool {
	switch {
	case r.hopsTo(r.next + 1):
		r.reachLink(n, w)
		return false
	case r.field != 0:
		return r.flow(n, w.Field, speed)
	}
	r.headFor(r.next + 1)
	return false
}

func (r *Route) arrive() {
	r.timer = 0
	if r.progress == nav.Moving {
		r.timer = float32(min(atLeast(0, float64(r.order.Coast)), mostCoast))
	}
	r.finish(nav.Arrived)
}

// Coast counts a step off an arrival's [nav.Order.Coast], and reports whether the walker is to keep its last move for it.
func (r *Route) Coast(dt float64) bool {
	if r.progress != nav.Arrived || !(float64(r.timer) > dt/2) {
		return false
	}
	r.timer -= float32(dt)
	return true
}

// atLeast is like max, but gives least for a NaN.
func atLeast(least, v float64) float64 {
	if v > least {
		return v
	}
	return least
}

func (r *Route) onLastLeg() bool { return r.progress == nav.Moving && int(r.next) == len(r.path) }

func (r *Route) waypoint(i int32) geom.Vec {
	if int(i) < len(r.path) {
		return r.path[i].at()
	}
	return r.end.vec()
}

// hopsTo reports whether a waypoint is the far end of a link.
func (r *Route) hopsTo(i int32) bool { return int(i) < len(r.path) && r.path[i].toll == byLink }

func (r *Route) headFor(i int32) { r.next, r.timer = i, min(r.timer, cornerEvery) }

// aim sets the end from the goal. It returns false if the order is hopeless.
func (r *Route) aim(n *ground) bool {
	if r.recheck && r.touring() && r.tour.FromNearest {
		r.joinTour(n)
	}
	r.moved = false
	if r.settled && n.goal.Dist(r.end.vec()) > leastWithin+n.radius {
		r.StandAlone()
	}
	end, ok := n.stand()
	switch {
	case r.either() && r.tour.stop < 0:
		r.reachSq = never
		return true
	case !n.goal.IsFinite():
		return false
	case r.short:
		end = r.end.vec()
	case r.ranged:
		r.watchRange(n)
		return true
	case ok:
	case n.ranges(n.goal): // a search will find the end, unless it is in range already
		if r.progress == nav.Moving && r.field == 0 {
			r.Replan()
		}
	case r.partial || r.either():
		if r.progress == nav.Moving {
			r.Replan()
		}
		r.reachSq = never // until a search has found the end
		return true
	default:
		return false
	}
	reach := n.within
	if r.short || n.wide() || n.within > leastWithin {
		reach -= end.Dist(n.goal)
	}
	reach = max(reach, leastWithin)
	r.end, r.reachSq = pointAt(end), float32(reach*reach)
	return true
}
