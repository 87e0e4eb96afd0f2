package table

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/engine/state"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/nav"
)

// Walkers is the agents' routes.
type Walkers struct {
	// Legs is what each step of a route reads. The rest of it is visited only when a waypoint is passed or a timer is due.
	Legs   paged.Column[route.Leg]
	routes paged.Column[route.Route]
	// movements is in use for those with the flag Piloted.
	movements paged.Column[components.Movement]

	Pilots  []Pilot
	Paths   route.Store
	Zones   route.Zones
	Layers  route.Layers
	Safety  nav.Safety
	Traffic route.Traffic
	t       *Table
}

// Route returns an agent's route, or nil.
func (w *Walkers) Route(slot int) *route.Route {
	if w.t.Flags[slot]&HasRoute == 0 {
		return nil
	}
	return paged.At(&w.routes, slot)
}

// RouteOf is Route for an agent that may be gone.
func (w *Walkers) RouteOf(e Entity) *route.Route {
	if !w.t.Alive(e) {
		return nil
	}
	return w.Route(e.Slot())
}

// Ready returns the route of an agent that can take an order now, or nil.
func (w *Walkers) Ready(e Entity) *route.Route {
	if !w.t.Settled(e) {
		return nil
	}
	return w.Route(e.Slot())
}

// OpenRoute gives an agent a new route.
func (w *Walkers) OpenRoute(slot int) {
	paged.Open(&w.routes, slot).Reset(paged.Open(&w.Legs, slot))
	w.t.Flags[slot] |= HasRoute
}

// LinkRoute joins an agent's Route, if that has been made, to its route. It drops an order that is waiting there.
func (w *Walkers) LinkRoute(slot int) {
	if b := w.t.Bound(slot); b.Route != nil {
		*hidden.Of(b.Route) = state.Route{Link: state.NewLink(paged.At(&w.routes, slot), &b.Generation)}
	}
}

// Describe returns an agent's body as its route sees it.
func (w *Walkers) Describe(slot int) (walker route.Walker) {
	w.Fill(&walker, slot)
	return walker
}

// Fill is Describe for a zero Walker, which is too large to copy in every step.
func (w *Walkers) Fill(walker *route.Walker, slot int) {
	t, m := w.t, &w.t.Motion[slot]
	walker.Position, walker.Radius, walker.Speed = t.Position[slot], float64(m.Radius)*t.Tile, float64(m.Speed)*t.Tile
	walker.Class, walker.Weight.Layers, walker.Weight.RightOfWay = m.Class, max(m.Layers, 1), m.Priority
	walker.Queueing, walker.Retreating, walker.Inertia = m.Queueing(), m.Retreating(), m.Acceleration > 0
	walker.Safety, walker.Traffic = &w.Safety, &w.Traffic
}

// Mover returns the class and size that an agent's paths are for.
func (w *Walkers) Mover(e Entity) nav.Mover {
	radius, _ := w.t.Bulk(e.Slot())
	return (&route.Walker{Radius: radius, Class: w.t.Motion[e.Slot()].Class}).Mover(w.t.Grid)
}

// CutOff reports whether walls part a tile from the goal of an agent's route. A goal that is in a wall parts nobody.
func (w *Walkers) CutOff(slot int, from nav.Tile) bool {
	r, grid := w.Route(slot), w.t.Grid
	if r == nil || !r.Progress().Active() {
		return false
	}
	point := nav.Mover{Class: w.t.Motion[slot].Class}
	floor, goal := grid.Layer(point), grid.TileAt(r.Order().Goal)
	return floor.Open(goal) && w.Layers.Has(point, route.Labelled) && !floor.Connected(from, goal)
}

// Attains reports whether walls would let an agent carry out an order to a point. They may, until its layer is built.
func (w *Walkers) Attains(slot int, o nav.Order) bool {
	walker := w.Describe(slot)
	return !w.Layers.Has(walker.Mover(w.t.Grid), route.Labelled) || route.Attainable(w.t.Grid, &walker, o)
}

// LetGo halts an agent whose route has ended, unless something else has taken its gamepad since.
func (w *Walkers) LetGo(slot int) {
	if f := &w.t.Flags[slot]; *f&Walking != 0 {
		w.t.TakeBack(slot)
		*f &^= Walking
	}
}

// ClaimRoute readies an agent's route, which it must have, for an order.
func (w *Worker) ClaimRoute(e Entity) *route.Route {
	w.Flags[e.Slot()] |= Walking
	w.Counts.Orders++
	return paged.At(&w.routes, e.Slot())
}

// TakeRoute is ClaimRoute for a node's own agent.
func (w *Worker) TakeRoute() *route.Route {
	w.LinkRoute(w.Slot) // a Go or a Stop from earlier in the frame would otherwise replace this order in the next sync
	return w.ClaimRoute(w.Self)
}

// OwnRoute returns the agent's route while that has the order with a ticket, or else nil.
func (w *Worker) OwnRoute(ticket uint32) *route.Route {
	if r := w.Route(w.Slot); r != nil && r.Ticket() == ticket {
		return r
	}
	return nil
}

// StopRoute is the abort hook of a task whose memory is the ticket of its order.
func StopRoute(w *Worker, ticket *uint32) {
	if r := w.OwnRoute(*ticket); r != nil {
		r.Stop()
	}
}

// EndOrder announces how an agent's order has ended, starts the next that is queued, and reports whether there was any.
func (w *Worker) EndOrder(e Entity) (next bool) {
	r := w.Route(e.Slot())
	w.Announce(e, r.Progress())
	if !r.Proceed() {
		return false
	}
	w.Counts.Orders++
	return true
}

// Announce tells everyone how an agent's order has ended.
func (w *Worker) Announce(e Entity, p nav.Progress) {
	switch p {
	case nav.Arrived:
		w.Counts.Arrivals++
		w.Report(Arrived, e)
	case nav.Stuck:
		w.Counts.Stuck++
		if w.Reported&Stuck != 0 {
			event := Event{Kind: Stuck}
			if r := w.Route(e.Slot()); r != nil { // a squad's leader may have none
				event.Other = r.Failure().Blocker
			}
			Put(&w.Events, w, e, event)
		}
	default:
		w.Counts.NoPath++
		w.Report(NoPath, e)
	}
	w.Signal(e.Slot())
}

// SamePoint is ==, but for counting all broken points as one.
func SamePoint(a, b geom.Vec) bool { return a == b || !a.IsFinite() && !b.IsFinite() }
