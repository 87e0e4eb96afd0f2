package route

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// tour is how far a route has come along a Tour. It has no stops for any other order.
type tour struct {
	queue []Errand // the orders that follow, which are as rare

	nav.Tour
	stop      int32
	returning bool
	either    bool // any one stop will do; stop is -1 until it is known which
}

// touring reports whether the order has stops.
func (r *Route) touring() bool { return r.tour != nil && len(r.tour.Stops) > 0 }

// either reports whether any one of them will do.
func (r *Route) either() bool { return r.tour != nil && r.tour.either }

// StartTour is like [Route.Start], but the stops, which it copies, stand for the order's goal.
func (r *Route) StartTour(t nav.Tour, o nav.Order) uint32 {
	o.Goal, o.Target = geom.Vec{}, 0
	r.Start(o)
	r.openTour()
	t.Stops = append(r.tour.Stops, t.Stops...)
	r.tour.Tour = t
	if len(t.Stops) == 0 {
		r.order.Goal = nowhere
	} else {
		r.order.Goal = t.Stops[0]
	}
	return r.order.ticket
}

// StartNearest is like [Route.Start], but goes to whichever of some goals, which it copies, is the cheapest to reach.
// That takes a field. A route that must search takes the nearest reachable one as the crow flies.
func (r *Route) StartNearest(goals []geom.Vec, o nav.Order) uint32 {
	r.StartTour(nav.Tour{Stops: goals}, o)
	r.tour.either = len(goals) > 0
	r.Replan()
	return r.order.ticket
}

// Tour returns the stops of the tour, which are the route's own and must not be changed, and the index of the one
// that the walker is bound for. After [Route.StartNearest] they are its goals, and the index is -1 until
// the walker is near one. There are none after any other order.
func (r *Route) Tour() (stops []geom.Vec, next int) {
	if r.tour == nil {
		return nil, 0
	}
	return r.tour.Stops, int(r.tour.stop)
}

// joinTour picks the first stop, now that the walker's position is known.
func (r *Route) joinTour(n *ground) {
	r.tour.FromNearest = false
	r.pickStop(n, max(r.nearestStop(n, func(geom.Vec) bool { return true }), 0))
}

// guessStop picks one of many goals without a field.
func (r *Route) guessStop(n *ground, from nav.Tile) {
	stop := r.nearestStop(n, func(p geom.Vec) bool { return n.attains(from, p) })
	if stop < 0 {
		stop = max(r.nearestStop(n, func(geom.Vec) bool { return true }), 0)
	}
	r.pickStop(n, stop)
}

// nearestStop returns the index of the nearest stop that will do, or -1.
func (r *Route) nearestStop(n *ground, fit func(geom.Vec) bool) int {
	nearest, least := -1, math.Inf(1)
	for i, stop := range r.tour.Stops {
		p := n.grid.ToTiles(stop)
		if distance := p.Sub(n.at).LenSq(); distance < least && fit(p) {
			nearest, least = i, distance
		}
	}
	return nearest
}

// pickStop makes a stop the goal. With -1, the goal is not known.
func (r *Route) pickStop(n *ground, stop int) {
	r.order.Goal = nowhere
	if stop < len(r.tour.Stops) {
		r.tour.stop = int32(stop)
		if stop >= 0 {
			r.order.Goal = r.tour.Stops[stop]
		}
	}
	r.moved = true
	n.setGoal(r.order.Goal)
}

// nextStop makes the following stop the goal, or returns false if there is none.
func (r *Route) nextStop() bool {
	if !r.touring() {
		return false
	}
	t := r.tour
	last := int32(len(t.Stops) - 1)
	switch {
	case t.either || t.stop == last && t.Repeat != nav.Loop && t.Repeat != nav.BackAndForth:
		return false
	case t.Repeat != nav.BackAndForth || last == 0:
		t.stop = (t.stop + 1) % (last + 1)
	case t.stop == last || t.returning && t.stop > 0:
		t.stop, t.returning = t.stop-1, true
	default:
		t.stop, t.returning = t.stop+1, false
	}
	r.order.Goal, r.strikes, r.stalled, r.gained, r.fooled = t.Stops[t.stop], 0, 0, 0, 0
	r.Replan()
	return true
}

// hasStops reports whether the order has these stops, which may be none.
func (r *Route) hasStops(stops []geom.Vec, either bool) bool {
	own, _ := r.Tour()
	return r.either() == either && slices.Equal(own, stops)
}

func (r *Route) openTour() {
	if r.tour == nil {
		r.tour = new(tour)
	}
}

func (r *Route) clearTour() {
	if r.tour != nil {
		*r.tour = tour{queue: r.tour.queue, Tour: nav.Tour{Stops: r.tour.Stops[:0]}}
	}
}

// codeTour reports whether the tour makes sense.
func (r *Route) codeTour(c *wire.Coder) bool {
	stops, _ := r.Tour()
	n := c.Len(len(stops))
	if n == 0 {
		r.clearTour()
		return true
	}
	r.openTour()
	t := r.tour
	t.Stops = slices.Grow(t.Stops, max(n-len(t.Stops), 0))[:n]
	for i := range t.Stops {
		c.Vec(&t.Stops[i])
	}
	wire.Int(c, &t.Repeat)
	wire.Int(c, &t.stop)
	c.Bool(&t.FromNearest)
	c.Bool(&t.returning)
	c.Bool(&t.either)
	return (t.stop >= 0 || t.either && t.stop == -1) && int(t.stop) < n
}
