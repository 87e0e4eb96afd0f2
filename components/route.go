package components

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/engine/state"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
)

// Route is where an agent is walking to. While it is active it fills the agent's [Intent.Move].
// A tree gives orders with a MoveTo node, and the game with [Route.Go]; each replaces the other's.
type Route struct {
	routePart
}

type routePart = hidden.Part[state.Route]

// Go gives an order, which is taken up in the next frame. It allocates only if that is [nav.Order.Queued].
func (r *Route) Go(o nav.Order) {
	if o.Queued {
		r.give(route.Errand{Order: o})
	} else {
		*hidden.Of(r) = state.Route{Ordered: true, Order: o}
	}
}

// Tour is like [Route.Go], but the tour's stops stand for the order's goal. It allocates a copy of them.
func (r *Route) Tour(t nav.Tour, o nav.Order) {
	t.Stops = slices.Clone(t.Stops)
	r.give(route.Errand{Order: o, Tour: &t})
}

// GoNearest is like [Route.Go], but to whichever of some goals is the cheapest to reach. Agents with the same goals
// share a flow field. It allocates a copy of them.
func (r *Route) GoNearest(goals []geom.Vec, o nav.Order) {
	r.give(route.Errand{Order: o, Tour: &nav.Tour{Stops: slices.Clone(goals)}, Either: true})
}

func (r *Route) give(e route.Errand) {
	if !e.Order.Queued {
		r.Stop()
	}
	part := hidden.Of(r)
	errands := append(slices.Clip(part.Pending()), e)
	part.Listed, part.Errands = true, &errands
}

// AppendQueued appends the orders that follow the present one, as of the last frame. The Goal of one that has a list of
// points is the last of them.
func (r *Route) AppendQueued(dst []nav.Order) []nav.Order {
	linked := state.Get(&hidden.Of(r).Link)
	if linked == nil {
		return dst
	}
	for _, e := range linked.Queue() {
		if t := e.Tour; t != nil && len(t.Stops) > 0 {
			e.Order.Goal = t.Stops[len(t.Stops)-1]
		}
		dst = append(dst, e.Order)
	}
	return dst
}

// FellShort reports whether the agent is bound for, or has arrived at, only the nearest place to its goal that it can
// reach: see [nav.Order.Partial]. It is also true of one that has arrived at the edge of a crowd with the same goal,
// or anywhere beyond the range that [nav.Order.Within] asked for.
func (r *Route) FellShort() bool {
	linked := state.Get(&hidden.Of(r).Link)
	return linked != nil && linked.FellShort()
}

// Failure returns why the last order has ended with NoPath or Stuck, or is Waiting, and which agent or tile is to blame.
func (r *Route) Failure() nav.Failure {
	linked := state.Get(&hidden.Of(r).Link)
	if linked == nil || hidden.Of(r).Ordered {
		return nav.Failure{}
	}
	return linked.Failure()
}

// LastLink returns the link by which the agent last leapt, or 0 if that was a warp out of a jam.
func (r *Route) LastLink() nav.LinkID {
	linked := state.Get(&hidden.Of(r).Link)
	if linked == nil {
		return 0
	}
	return linked.Link()
}

// NextStop returns the index of the stop of its tour that the agent is bound for, or at which the tour has ended.
// After [Route.GoNearest] it is that of the goal, or -1 until the agent is near one.
func (r *Route) NextStop() (index int) {
	linked := state.Get(&hidden.Of(r).Link)
	if linked != nil {
		_, index = linked.Tour()
	}
	return index
}

// Stop drops the order, and those queued, in the next frame.
func (r *Route) Stop() { *r = Route{} }

// Progress returns how the last order is going.
func (r *Route) Progress() nav.Progress {
	linked := state.Get(&hidden.Of(r).Link)
	switch {
	case hidden.Of(r).Ordered, hidden.Of(r).Listed && (linked == nil || !linked.Progress().Active()):
		return nav.Planning
	case linked == nil:
		return nav.Idle
	}
	return linked.Progress()
}

// AppendAhead appends the corners still to be walked and then the goal, if the agent has a path.
func (r *Route) AppendAhead(dst []geom.Vec, g *nav.Grid) []geom.Vec {
	linked := state.Get(&hidden.Of(r).Link)
	if linked == nil {
		return dst
	}
	return linked.AppendAhead(dst, g.Apron())
}
