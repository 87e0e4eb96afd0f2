package nav

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
)

// Repeat is what a [Tour] does at its last stop.
type Repeat uint8

const (
	// Once arrives there.
	Once Repeat = iota
	// Loop goes on to the first stop.
	Loop
	// BackAndForth turns round at each end.
	BackAndForth
)

func (r Repeat) String() string {
	return [...]string{"once", "loop", "back_and_forth", "invalid"}[min(r, BackAndForth+1)]
}

// Tour is a fixed list of places to visit. The walker finds its way from each to the next without pausing.
type Tour struct {
	// Stops are in the game's units. If there are none, or one cannot be reached, the route ends with NoPath.
	Stops  []geom.Vec
	Repeat Repeat
	// FromNearest begins at the stop nearest the walker, as the crow flies, rather than at the first.
	FromNearest bool
}

// tour is how far a route has come along a Tour. It has no stops for any other order.
type tour struct {
	Tour
	stop      int32
	returning bool
}

// StartTour is like [Route.Start], but the stops, which it copies, stand for the order's goal.
func (r *Route) StartTour(t Tour, o Order) uint32 {
	o.Goal, o.Target = geom.Vec{}, 0
	r.Start(o)
	t.Stops = append(r.tour.Stops, t.Stops...)
	if r.tour.Tour = t; len(t.Stops) == 0 {
		r.order.Goal = nowhere
	} else {
		r.order.Goal = t.Stops[0]
	}
	return r.ticket
}

// Tour returns the stops of the tour, which are the route's own and must not be changed, and the index of the one
// that the walker is bound for. There are none after any other order.
func (r *Route) Tour() (stops []geom.Vec, next int) { return r.tour.Stops, int(r.tour.stop) }

// joinTour picks the first stop, now that the walker's position is known.
func (r *Route) joinTour(position geom.Vec) {
	t := &r.tour
	for i, stop := range t.Stops {
		if stop.Sub(position).LenSq() < r.order.Goal.Sub(position).LenSq() {
			t.stop, r.order.Goal = int32(i), stop
		}
	}
	t.FromNearest = false
}

// nextStop makes the following stop the goal, or returns false if there is none.
func (r *Route) nextStop() bool {
	t := &r.tour
	last := int32(len(t.Stops) - 1)
	switch {
	case last < 0 || t.stop == last && t.Repeat != Loop && t.Repeat != BackAndForth:
		return false
	case t.Repeat != BackAndForth || last == 0:
		t.stop = (t.stop + 1) % (last + 1)
	case t.stop == last || t.returning && t.stop > 0:
		t.stop, t.returning = t.stop-1, true
	default:
		t.stop, t.returning = t.stop+1, false
	}
	r.order.Goal, r.strikes, r.stalled, r.gained = t.Stops[t.stop], 0, 0, 0
	r.Replan()
	return true
}

func (t *tour) clear() { *t = tour{Tour: Tour{Stops: t.Stops[:0]}} }

// code reports whether the tour makes sense.
func (t *tour) code(c *wire.Coder) bool {
	n := c.Len(len(t.Stops))
	if n == 0 {
		t.clear()
		return true
	}
	t.Stops = slices.Grow(t.Stops, max(n-len(t.Stops), 0))[:n]
	for i := range t.Stops {
		c.Vec(&t.Stops[i])
	}
	wire.Int(c, &t.Repeat)
	wire.Int(c, &t.stop)
	c.Bool(&t.FromNearest)
	c.Bool(&t.returning)
	return t.stop >= 0 && int(t.stop) < n
}
