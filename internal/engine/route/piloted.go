package route

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/nav"
)

// A route may belong to an agent that does not walk. Its pilot then finds and follows the way, and the route keeps only the
// orders and how they are going. Points are in the game's units, and g is the grid's apron.

// Course is what a pilot is to do now.
type Course struct {
	// Order has as its Goal the present stop of a tour, or where the Target is.
	nav.Order
	// Goals, if there are any, stand for the Goal, and the cheapest to reach will do. They must not be changed.
	Goals []geom.Vec
	// Fresh says that the pilot's path is of no use: the order or the stop is new, or the agent has been warped or loaded.
	Fresh bool
	// Moved says that the Goal has moved since the last Course.
	Moved bool
	// Last says that the agent is to halt at the Goal, and not go on to another stop.
	Last bool
}

// Course returns what is to be done for a route that is Planning or Moving, whose agent is at a point.
func (r *Route) Course(at geom.Vec) Course {
	if r.touring() && r.tour.FromNearest {
		r.tour.FromNearest = false
		for i, stop := range r.tour.Stops {
			if stop.Sub(at).LenSq() < r.order.Goal.Sub(at).LenSq() {
				r.tour.stop, r.order.Goal = int32(i), stop
			}
		}
	}
	c := Course{Order: r.Order(), Fresh: r.recheck, Moved: r.moved, Last: true}
	if r.either() {
		c.Goals = r.tour.Stops
	} else if r.touring() {
		c.Last = r.tour.Repeat == nav.Once && int(r.tour.stop) == len(r.tour.Stops)-1
	}
	r.recheck, r.moved = false, false
	return c
}

// Rest lets some seconds pass for a route that is not under way, and reports whether it was Waiting and now tries again.
func (r *Route) Rest(seconds float64) (retries bool) {
	if !r.Thwarted() {
		return false
	}
	r.stalled += float32(seconds)
	retries = r.progress == nav.Waiting && (r.recheck || r.moved || r.stalled >= standsFor)
	if retries {
		r.Retry()
	}
	return retries
}

// Doubt follows an edit of the grid, after which an order that has found no way may find one.
func (r *Route) Doubt() { r.recheck = r.recheck || r.Thwarted() }

// Choose says which of a [Course]'s Goals the pilot is bound for.
func (r *Route) Choose(goal int) { r.tour.stop, r.order.Goal = int32(goal), r.tour.Stops[goal] }

// Show makes the route Moving, by some corners to an end. Games and the inspector read those, to the nearest tile.
func (r *Route) Show(g *nav.Grid, corners []geom.Vec, end geom.Vec, store *Store) {
	r.resize(len(corners), store)
	for i, corner := range corners {
		t := g.TileAt(corner)
		r.path[i] = newWaypoint(nav.Tile{X: max(t.X, 0), Y: max(t.Y, 0)}, false)
	}
	r.progress, r.next, r.end = nav.Moving, 0, pointAt(g.ToTiles(end))
}

// Pass drops the first of the corners that are shown.
func (r *Route) Pass() { r.next = min(r.next+1, int32(len(r.path))) }

// Reach says that the agent has come to the goal, or if short, as near as it can. A tour goes on to its next stop, and an
// order that waits does so there. Otherwise the route has Arrived.
func (r *Route) Reach(g *nav.Grid, at geom.Vec, short bool) {
	switch {
	case short && r.patient:
		r.Miss(g, at, nav.CutOff, 0, r.order.Goal)
	case !r.nextStop():
		r.finish(nav.Arrived)
		r.ahead, r.short, r.timer, r.stalled = pointAt(g.ToTiles(at)), short, 0, 0
	}
}

// Miss ends the route with NoPath or Stuck, as the cause says, or has it wait. It blames an agent, if any, and a place.
func (r *Route) Miss(g *nav.Grid, at geom.Vec, cause nav.Cause, blocker entity.ID, where geom.Vec) {
	r.fail(g, cause, g.ToTiles(where))
	r.ahead, r.mark, r.moved = pointAt(g.ToTiles(at)), uint64(blocker), false
}
