package nav

import (
	"math"

	"github.com/noumiso/noumiso/geom"
)

// Distances are in tiles, and times in seconds.
const (
	leastWithin  = 0.25
	cornerReach  = 0.2  // a waypoint this near is passed, whatever lies ahead
	cornerSight  = 2.5  // from this near, a walker cuts to the next waypoint as soon as the way is clear
	cornerEvery  = 0.06 // how often it checks that
	wayEvery     = 0.3  // how often it checks that it has not been pushed behind a wall
	directReach  = 48   // a straight walk up to this long needs no search
	patience     = 1.5  // how long it tolerates no headway
	strikesToEnd = 3
)

// Walker is the body that follows a route, in the game's units.
type Walker struct {
	Position geom.Vec
	Radius   float64
	// Speed is the top speed, per second.
	Speed float64
}

// Steer advances an active route by a step. It returns where to head, as a share of top speed, and true if
// the route has just begun to need a search.
func (r *Route) Steer(g *Grid, w Walker, dt float64) (move geom.Vec, ask bool) {
	at, pace := g.ToTiles(w.Position), r.order.Pace
	if !(pace > 0 && pace < 1) {
		pace = 1
	}
	speed := float64(w.Speed * g.perUnit * pace)
	if r.timer -= float32(dt); r.timer <= 0 || r.recheck || r.order.Target != 0 {
		if !r.aim(g, w) {
			r.Fail()
			return move, false
		}
	}
	within := max(leastWithin, r.order.Within*g.perUnit)
	if r.end.vec().Sub(at).LenSq() <= within*within || math.IsNaN(within) && r.end.vec().Dist(at) <= leastWithin {
		if r.onLastLeg() || g.Visible(w.Position, g.FromTiles(r.end.vec())) {
			r.finish(Arrived)
			return move, false
		}
	}
	if r.timer <= 0 || r.recheck {
		if ask = r.check(g, w, at, speed) && r.search == searchNone; ask {
			r.search = searchAsked
		}
	}
	if r.progress != Moving {
		return move, ask
	}

	to := r.waypoint(r.next).Sub(at)
	distance, stride := to.Len(), float64(speed*dt)
	if distance <= cornerReach && !r.onLastLeg() {
		r.headFor(r.next + 1)
		to = r.waypoint(r.next).Sub(at)
		distance = to.Len()
	}
	if !(distance > 0 && distance <= 2*MaxSide) {
		return move, ask
	}
	if speed > 0 {
		r.stalled += float32(dt)
	}
	return to.Scale(pace / max(distance, stride)), ask // the last stride stops on the waypoint
}

func (r *Route) onLastLeg() bool { return r.progress == Moving && int(r.next) == len(r.path) }

func (r *Route) waypoint(i int32) geom.Vec {
	if int(i) < len(r.path) {
		return r.path[i].vec()
	}
	return r.end.vec()
}

func (r *Route) headFor(i int32) {
	r.next, r.nearest, r.stalled = i, math.MaxFloat32, 0
	r.timer = min(r.timer, cornerEvery)
}

// aim sets the end from the goal, and reports whether both it and the walker are on the map.
func (r *Route) aim(g *Grid, w Walker) bool {
	goal := r.order.Goal
	tile := g.TileAt(goal)
	if !g.Walkable(tile) || !g.Contains(g.TileAt(w.Position)) {
		return false
	}
	// A body cannot stand nearer a wall than its radius. The least margin keeps rounding inside the tile.
	p, corner := g.ToTiles(goal), geom.Vec{X: float64(tile.X), Y: float64(tile.Y)}
	margin := 1. / 512
	if !g.Clear(goal, goal, w.Radius) {
		margin = max(margin, min(float64(w.Radius*g.perUnit), 0.5))
	}
	p = p.Sub(corner)
	end := waypointAt(corner.Add(geom.Vec{X: min(max(p.X, margin), 1-margin), Y: min(max(p.Y, margin), 1-margin)}))
	if end != r.end && r.onLastLeg() {
		r.nearest += float32(end.vec().Dist(r.end.vec())) // keeping up with a moving goal is headway
	}
	r.end = end
	return true
}

// check looks at the way ahead, and reports whether a search is needed.
func (r *Route) check(g *Grid, w Walker, at geom.Vec, speed float64) bool {
	fresh := r.recheck
	r.recheck, r.timer = false, wayEvery
	open := func(to geom.Vec, radius float64) bool { return g.Clear(w.Position, g.FromTiles(to), radius) }

	end := r.end.vec()
	strayed := end.Dist(r.planned.vec()) > 1+float64(end.Dist(at)/4)
	if r.progress == Planning || strayed && !r.onLastLeg() {
		if end.Dist(at) > directReach || !open(end, w.Radius) {
			return true
		}
		r.progress, r.search, r.path, r.planned = Moving, searchNone, r.path[:0], r.end
		r.headFor(0)
		r.timer = wayEvery
		return false
	}

	distance := r.waypoint(r.next).Dist(at)
	if !r.onLastLeg() {
		if (fresh || distance <= cornerSight) && open(r.waypoint(r.next+1), w.Radius) {
			r.headFor(r.next + 1)
			return false
		}
		if speed > 0 {
			r.timer = float32(min(max((distance-cornerSight)/speed, cornerEvery), wayEvery))
		}
	}

	if headway := float32(min(0.25, float64(speed*0.25))); float32(distance)+headway < r.nearest {
		if r.nearest != math.MaxFloat32 && r.stalled < patience/3 && distance > cornerSight {
			r.strikes = 0
		}
		r.nearest, r.stalled = float32(distance), 0
	} else if r.stalled > patience {
		if r.stalled, r.strikes = 0, r.strikes+1; r.strikes == strikesToEnd {
			r.finish(Stuck)
			return false
		}
		return true
	}
	// Sliding along a wall gets a walker round a corner that it merely grazes, so this ray has no width.
	return !open(r.waypoint(r.next), 0)
}
