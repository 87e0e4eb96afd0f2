package components

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// Route is where an agent is walking to. While it is active it fills the agent's [Intent.Move].
// A tree gives orders with a MoveTo node, and the game with [Route.Go]; each replaces the other's.
type Route struct {
	link[nav.Route]
	ordered bool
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

// NextStop returns the index of the stop of its tour that the agent is bound for, or at which the tour has ended.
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

// Link joins the component to its state, and hands over an order that is waiting. It is for the agent table.
func (r *Route) Link(route *nav.Route) {
	if r.tour != nil {
		route.StartTour(*r.tour, r.order)
	} else if r.ordered {
		route.Start(r.order)
	}
	*r = Route{link: link[nav.Route]{route}}
}
