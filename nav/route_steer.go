package nav

import (
	"math"

	"github.com/noumiso/noumiso/geom"
)

// Distances are in tiles, and times in seconds.
const (
	leastWithin = 0.25
	cornerReach = 0.2  // a waypoint this near is passed, whatever lies ahead
	cornerSight = 2.5  // from this near, a walker cuts to the next waypoint as soon as the way is clear
	cornerEvery = 0.06 // how often it checks that
	wayEvery    = 0.3  // how often it checks that it has not been pushed behind a wall
	directReach = 48   // a straight walk up to this long needs no search
	mostCoast   = 1
)

// Walker is the body that follows a route, in the game's units. A negative or NaN Radius or Speed counts as zero.
type Walker struct {
	Position geom.Vec
	Radius   float64
	// Speed is the top speed, per second.
	Speed float64
	// Queueing says that others who are on their way are holding it up, so that waiting may help.
	Queueing bool
	// Safety is what it does about making no headway. Nil means the defaults.
	Safety *Safety
}

// Steer advances an active route by a step. It returns where to head, as a share of top speed, and true if
// the route has just begun to need a search.
func (r *Route) Steer(g *Grid, w Walker, dt float64) (move geom.Vec, ask bool) {
	if !r.progress.Active() || r.leaping {
		return move, false
	}
	at, pace := g.ToTiles(w.Position), r.order.Pace
	if !(pace > 0 && pace < 1) {
		pace = 1
	}
	w.Radius = atLeast(0, w.Radius)
	speed := atLeast(0, float64(w.Speed*g.perUnit*pace))
	r.timer -= float32(dt)
	due := r.timer <= 0 || r.recheck
	if (due || r.moved) && !r.aim(g, &w) {
		r.finish(NoPath)
		return move, false
	}
	// Walls may keep a body that is wider than a tile from the end, most of all in a corner.
	bulk := float64((float64(w.Radius*g.perUnit) - 0.5) * math.Sqrt2)
	within := atLeast(leastWithin+atLeast(0, bulk), r.order.Within*g.perUnit)
	if end := r.end.vec(); end.Sub(at).LenSq() <= within*within {
		if goal := g.FromTiles(end); g.Visible(w.Position, goal) || g.Clear(w.Position, goal, 0) {
			if !r.nextStop() {
				r.arrive()
				return move, false
			}
			if due = true; !r.aim(g, &w) {
				r.finish(NoPath)
				return move, false
			}
		}
	}
	if due {
		if ask = r.check(g, &w, at, speed) && r.search == searchNone; ask {
			r.search = searchAsked
		}
	}
	if r.progress != Moving || r.leaping {
		return move, ask
	}

	to := r.waypoint(r.next).Sub(at)
	distance := to.Len()
	if distance <= cornerReach && !r.onLastLeg() {
		r.headFor(r.next + 1)
		to = r.waypoint(r.next).Sub(at)
		distance = to.Len()
	}
	if !(distance > 0 && distance <= 2*MaxSide) {
		return move, ask
	}
	if speed > 0 && r.search == searchNone {
		r.stalled += float32(dt)
	}
	if r.veering {
		to = r.veer(to)
	}
	return to.Scale(pace / atLeast(distance, speed*dt)), ask // the last stride stops on the waypoint
}

func (r *Route) arrive() {
	if r.timer = 0; r.progress == Moving {
		r.timer = float32(min(atLeast(0, r.order.Coast), mostCoast))
	}
	r.finish(Arrived)
}

// Coast counts a step off an arrival's [Order.Coast], and reports whether the walker is to keep its last move for it.
func (r *Route) Coast(dt float64) bool {
	if r.progress != Arrived || !(float64(r.timer) > dt/2) {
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

func (r *Route) onLastLeg() bool { return r.progress == Moving && int(r.next) == len(r.path) }

func (r *Route) waypoint(i int32) geom.Vec {
	if int(i) < len(r.path) {
		return r.path[i].vec()
	}
	return r.end.vec()
}

func (r *Route) headFor(i int32) { r.next, r.timer = i, min(r.timer, cornerEvery) }

// aim sets the end from the goal, and reports whether both it and the walker are on the map.
func (r *Route) aim(g *Grid, w *Walker) bool {
	if r.recheck && r.tour.FromNearest {
		r.joinTour(w.Position)
	}
	tile := g.TileAt(r.order.Goal)
	if !g.Walkable(tile) || !g.Contains(g.TileAt(w.Position)) {
		return false
	}
	goal, radius := g.ToTiles(r.order.Goal), min(float64(w.Radius*g.perUnit), 0.5)
	const rounding = 1. / 512 // keeps a float32 inside the tile
	end := inset(goal, tile, rounding)
	if radius > rounding && !g.slides(end, end, radius) {
		// A body cannot stand nearer a wall than its radius. Beside a straight one, one coordinate need change.
		safe := inset(goal, tile, radius)
		if p := (geom.Vec{X: safe.X, Y: end.Y}); g.slides(p, p, radius) {
			end = p
		} else if p := (geom.Vec{X: end.X, Y: safe.Y}); g.slides(p, p, radius) {
			end = p
		} else {
			end = safe
		}
	}
	r.end, r.moved = waypointAt(end), false
	return true
}

// inset returns the point nearest p that is a margin inside a tile.
func inset(p geom.Vec, t Tile, margin float64) geom.Vec {
	x, y := float64(t.X), float64(t.Y)
	return geom.Vec{X: min(max(p.X, x+margin), x+1-margin), Y: min(max(p.Y, y+margin), y+1-margin)}
}
