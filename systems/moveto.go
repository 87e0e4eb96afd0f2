package systems

import (
	"github.com/noumiso/noumiso/geom"
	rt "github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// moveTo is one use of the MoveTo node. Its memory is the ticket of its order, so that it never stops or takes
// credit for a later one.
type moveTo struct {
	goal bt.Place
	manner
}

// manner is the ports that all the nodes of movement have.
type manner struct {
	within, pace, coast, detour bt.Number
	partial                     bool
	by                          nav.Way
}

func readManner(p *bt.Ports) manner {
	ways := []string{nav.ByAuto.String(), nav.BySearch.String(), nav.ByZones.String(), nav.ByField.String()}
	return manner{
		within:  p.AtLeast(0, "within", "0", "How near is near enough; at least a quarter of a tile."),
		pace:    p.AtLeast(0, "pace", "1", "The share of top speed to use."),
		coast:   p.AtLeast(0, "coast", "0", "Seconds to keep walking after arrival, up to 1, while the next goal is chosen."),
		detour:  p.AtLeast(0, "detour", "0", "How many tiles of walking it is worth to miss a tile on which another stands."),
		partial: p.Flag("partial", false, "If there is no way, go as near as possible, and succeed there."),
		by:      nav.Way(p.Choice("by", ways, "How to find the way. Auto shares a flow field if many have the goal, and else searches.")),
	}
}

func (m *manner) order(b *blackboard.Board) nav.Order {
	return nav.Order{
		Within: m.within.Get(b), Pace: m.pace.Get(b), Coast: m.coast.Get(b), Detour: m.detour.Get(b),
		Partial: m.partial, By: m.by,
	}
}

// retune gives an order that is under way the node's constants, which a patch may have changed since it was saved.
func (m *manner) retune(route *rt.Route, repeat nav.Repeat) {
	o := route.Order()
	o.Within, o.Pace, o.Coast, o.Detour = fixedOr(m.within, o.Within), fixedOr(m.pace, o.Pace), fixedOr(m.coast, o.Coast), fixedOr(m.detour, o.Detour)
	o.Partial, o.By = m.partial, m.by
	route.Amend(o, repeat)
}

func fixedOr(n bt.Number, otherwise float64) float64 {
	if v, fixed := n.Fixed(); fixed {
		return v
	}
	return otherwise
}

// takeRoute readies the agent's route, which it must have, for a node's order.
func takeRoute(a *Actor) *rt.Route {
	route := a.row().route
	if c := a.row().Route; c != nil && !wiring.RouteLinked(c, route) {
		// A Go or a Stop from earlier in the frame would otherwise replace this order in the next sync.
		c.Stop()
		wiring.LinkRoute(c, route)
	}
	return a.claimRoute(a.entity)
}

// claimRoute readies an agent's route, which it must have, for any order.
func (a *Actor) claimRoute(e Entity) *rt.Route {
	a.ai.table.flags[e.Slot()] |= walking
	a.counters.Orders++
	return a.ai.table.rows[e.Slot()].route
}

// awaitRoute sleeps until the route ends, or a key changes.
func awaitRoute(a *Actor, key blackboard.Slot) bt.Status {
	a.runner.SleepUntilSignal()
	if !key.IsZero() {
		a.SleepUntilChange(key)
	}
	return bt.Running
}

func buildMoveTo(p *bt.Ports) bt.Task[*Actor, uint32] {
	m := &moveTo{p.Place("goal", bt.Required, "A point, or an agent to follow."), readManner(p)}
	return bt.Task[*Actor, uint32]{Start: m.start, Tick: m.tick, Abort: stopRoute}
}

func (m *moveTo) start(a *Actor, ticket *uint32) bt.Status {
	target, at, ok := m.goal.Get(a.Blackboard(), a.entity)
	if a.row().route == nil || !ok {
		return bt.Failure
	}
	order := m.order(a.Blackboard())
	order.Goal, order.Target = at, target
	*ticket = takeRoute(a).Start(order)
	return awaitRoute(a, m.goal.Key())
}

func (m *moveTo) tick(a *Actor, ticket *uint32) bt.Status {
	route := own(a, *ticket)
	if route == nil {
		return bt.Failure
	}
	target, at, ok := m.goal.Get(a.Blackboard(), a.entity)
	switch order, progress := route.Order(), route.Progress(); {
	case ok && (target != order.Target || target == 0 && !progress.Active() && !same(at, order.Goal)):
		return m.start(a, ticket)
	case !progress.Active():
		return bt.Succeed(progress == nav.Arrived)
	case !ok:
		route.Stop()
		return bt.Failure
	case target == 0 && !same(at, order.Goal):
		route.Retarget(at)
	}
	m.retune(route, nav.Once)
	return awaitRoute(a, m.goal.Key())
}

// same is ==, but for counting all broken points as one.
func same(a, b geom.Vec) bool { return a == b || !a.IsFinite() && !b.IsFinite() }

func stopRoute(a *Actor, ticket *uint32) {
	if route := own(a, *ticket); route != nil {
		route.Stop()
	}
}

func own(a *Actor, ticket uint32) *rt.Route {
	if route := a.row().route; route != nil && route.Ticket() == ticket {
		return route
	}
	return nil
}

func defineMovement(v *vocabulary) {
	bt.DefineTask(v.library, "MoveTo", buildMoveTo, bt.ParallelSafe(),
		bt.Doc("Walks to a place, following it if it moves. Fails if there is no way, or the place is unset or gone."))
	bt.DefineTask(v.library, "MoveAlong", buildMoveAlong, bt.ParallelSafe(),
		bt.Doc("Walks through a list of points without pausing, and starts again if it changes. Fails if it is empty or there is no way."))
	bt.DefineTask(v.library, "MoveToNearest", buildMoveToNearest, bt.ParallelSafe(),
		bt.Doc("Walks to whichever of a list of points is the cheapest to reach, and starts again if it changes. Fails if there is no way to any."))
}
