package components

import (
	"slices"

	rt "github.com/noumiso/noumiso/internal/engine/route"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// Route is where an agent is walking to. While it is active it fills the agent's [Intent.Move].
// A tree gives orders with a MoveTo node, and the game with [Route.Go]; each replaces the other's.
type Route struct {
	link[rt.Route]
	ordered bool
	either  bool // any one stop of the tour will do
	order   nav.Order
	tour    *nav.Tour // never changed, so copies of the component may share it
}

// Go gives an order, which is taken up in the next frame.
func (r *Route) Go(o nav.Order) { *r = Route{ordered: true, order: o} }

// Tour is like [Route.Go], but the tour's stops stand for the order's goal. It allocates a copy of them.
func (r *Route) Tour(t nav.Tour, o nav.Order) {
	t.Stops = slices.Clone(t.Stops)
	*r = Route{ordered: true, order: o, tour: &t}
}

// GoNearest is like [Route.Go], but to whichever of some goals is the cheapest to reach. Agents with the same goals
// share a flow field. It allocates a copy of them.
func (r *Route) GoNearest(goals []geom.Vec, o nav.Order) {
	r.Tour(nav.Tour{Stops: goals}, o)
	r.either = true
}

// FellShort reports whether the agent is bound for, or has arrived at, only the nearest place to its goal that it can
// reach: see [nav.Order.Partial]. It is also true of one that has arrived at the edge of a crowd with the same goal.
func (r *Route) FellShort() bool { return r.state != nil && r.state.FellShort() }

// LastLink returns the link by which the agent last leapt, or 0 if that was a warp out of a jam.
func (r *Route) LastLink() nav.LinkID {
	if r.state == nil {
		return 0
	}
	return r.state.Link()
}

// NextStop returns the index of the stop of its tour that the agent is bound for, or at which the tour has ended.
// After [Route.GoNearest] it is that of the goal, or -1 until the agent is near one.
func (r *Route) NextStop() (index int) {
	if r.state != nil {
		_, index = r.state.Tour()
	}
	return index
}

// Stop drops the order in the next frame.
func (r *Route) Stop() { *r = Route{} }

// Progress returns how the last order is going.
func (r *Route) Progress() nav.Progress {
	switch {
	case r.ordered:
		return nav.Planning
	case r.state == nil:
		return nav.Idle
	}
	return r.state.Progress()
}

// AppendAhead appends the corners still to be walked and then the goal, if the agent has a path.
func (r *Route) AppendAhead(dst []geom.Vec, g *nav.Grid) []geom.Vec {
	if r.state == nil {
		return dst
	}
	return r.state.AppendAhead(dst, g)
}
