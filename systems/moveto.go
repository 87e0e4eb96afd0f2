package systems

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// moveTo is one use of the MoveTo node. Its memory is the ticket of its order, so that it never stops or takes
// credit for a later one.
type moveTo struct {
	goal         bt.Place
	within, pace bt.Number
}

func buildMoveTo(p *bt.Ports) bt.Task[*Actor, uint32] {
	m := moveTo{
		goal:   p.Place("goal", bt.Required, "A point, or an agent to follow."),
		within: p.AtLeast(0, "within", "0", "How near is near enough; at least a quarter of a tile."),
		pace:   p.AtLeast(0, "pace", "1", "The share of top speed to use."),
	}
	return bt.Task[*Actor, uint32]{Start: m.start, Tick: m.tick, Abort: m.stop}
}

func (m moveTo) start(a *Actor, ticket *uint32) bt.Status {
	route, b := a.row().route, a.Blackboard()
	target, at, ok := m.goal.Get(b, a.entity)
	if route == nil || !ok {
		return bt.Failure
	}
	if c := a.Route(); c != nil && !c.Linked(route) {
		// A Go or a Stop from earlier in the frame would otherwise replace this order in the next sync.
		c.Stop()
		c.Link(route)
	}
	*ticket = route.Start(nav.Order{Goal: at, Target: target, Within: m.within.Get(b), Pace: m.pace.Get(b)})
	a.ai.table.flags[a.entity.Slot()] |= walking
	a.counters.Orders++
	return m.wait(a)
}

func (m moveTo) tick(a *Actor, ticket *uint32) bt.Status {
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
	return m.wait(a)
}

// same is ==, but for counting all broken points as one.
func same(a, b geom.Vec) bool { return a == b || !a.IsFinite() && !b.IsFinite() }

func (m moveTo) wait(a *Actor) bt.Status {
	a.runner.SleepUntilSignal()
	if key := m.goal.Key(); !key.IsZero() {
		a.SleepUntilChange(key)
	}
	return bt.Running
}

func (moveTo) stop(a *Actor, ticket *uint32) {
	if route := own(a, *ticket); route != nil {
		route.Stop()
	}
}

func own(a *Actor, ticket uint32) *nav.Route {
	if route := a.row().route; route != nil && route.Ticket() == ticket {
		return route
	}
	return nil
}

func defineMovement(v *Vocabulary) {
	bt.DefineTask(v.library, "MoveTo", buildMoveTo, bt.ParallelSafe(),
		bt.Doc("Walks to a place, following it if it moves. Fails if there is no way, or the place is unset or gone."))
}
