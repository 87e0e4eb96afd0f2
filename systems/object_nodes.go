package systems

import (
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

func defineObjectNodes(v *vocabulary) {
	hold := bt.DefineTask(v.library, "HoldClaim", buildHoldClaim, bt.ParallelSafe(), bt.Doc(
		"Claims the nearest free place of a smart object, and runs while it has it. Fails if it is refused or loses it."))
	walk := bt.DefineTask(v.library, "MoveToClaim", buildMoveToClaim, bt.ParallelSafe(), bt.Doc(
		"Waits for the agent's claim to be granted, and walks to its place."))
	spend := v.library.Task("SpendClaim", spendClaim, bt.ParallelSafe(), bt.Doc(
		"Starts the cooldown of the smart object that the agent has claimed."))
	err := v.library.Load(bt.Definition{
		Name: "UseObject", SubtreeOnly: true, Params: []bt.Param{{Name: "object"}, {Name: "pace", Default: "1"}},
		Root: bt.Builtin("Parallel").With("success_count", "1").Then(
			hold.With("object", "{object}"),
			bt.Sequence(walk.With("pace", "{pace}"), bt.Slot(objectSlot, bt.Builtin("AlwaysSuccess")), spend),
		),
	})
	if err != nil {
		panic(err)
	}
}

// buildHoldClaim returns a task whose memory is the ticket of its claim.
func buildHoldClaim(p *bt.Ports) bt.Task[*Actor, uint32] {
	object := bt.Key[Entity](p, "object", "The smart object.")
	tick := func(a *Actor, ticket *uint32) bt.Status {
		if c := a.claim(); c.ticket != *ticket || c.stage == claimNone {
			return bt.Failure
		}
		a.runner.SleepUntilSignal()
		return bt.Running
	}
	return bt.Task[*Actor, uint32]{
		Start: func(a *Actor, ticket *uint32) bt.Status {
			wanted, c := object.Get(a.Blackboard()), a.claim()
			if wanted == 0 {
				return bt.Failure
			}
			c.ticket++
			*ticket, c.wanted, c.stage = c.ticket, wanted, claimAsked
			a.put(a.entity, effect{kind: effectClaim})
			return tick(a, ticket)
		},
		Tick: tick,
		Abort: func(a *Actor, ticket *uint32) {
			if c := a.claim(); c.ticket == *ticket {
				c.stage = claimNone
				a.put(a.entity, effect{kind: effectClaim})
			}
		},
	}
}

// approach is the memory of MoveToClaim.
type approach struct {
	ticket  uint32 // of its route's order
	ordered bool
}

func buildMoveToClaim(p *bt.Ports) bt.Task[*Actor, approach] {
	pace := p.AtLeast(0, "pace", "1", "The share of top speed to use.")
	tick := func(a *Actor, m *approach) bt.Status {
		if a.claim().stage == claimAsked {
			a.runner.SleepUntilSignal()
			return bt.Running
		}
		order, ok := a.orderToClaim()
		route := a.row().route
		switch arrived := a.Position().Dist(order.Goal) <= order.Within; {
		case !ok || m.ordered && own(a, m.ticket) == nil:
			return bt.Failure
		case m.ordered && route.Progress().Active():
		case m.ordered && (route.Progress() != nav.Arrived || arrived || order.Goal == route.Order().Goal):
			return bt.Succeed(route.Progress() == nav.Arrived)
		case route == nil:
			return bt.Succeed(arrived)
		default: // for the first time, or again because the object has moved
			order.Pace = pace.Get(a.Blackboard())
			*m = approach{takeRoute(a).Start(order), true}
		}
		a.runner.SleepUntilSignal()
		return bt.Running
	}
	stop := func(a *Actor, m *approach) {
		if route := own(a, m.ticket); route != nil && m.ordered && route.Progress().Active() {
			route.Stop()
		}
	}
	return bt.Task[*Actor, approach]{Tick: tick, Abort: stop, Finish: func(a *Actor, m *approach, _ bt.Status) { stop(a, m) }}
}

// orderToClaim returns the way to the place that the agent holds, or false if it holds none.
func (a *Actor) orderToClaim() (nav.Order, bool) {
	t, object := &a.ai.table, a.Claimed()
	o := t.offerOf(object)
	if o == nil {
		return nav.Order{}, false
	}
	margin := float64(a.Grid().TileSize() / 4)
	order := nav.Order{Goal: t.placeOf(object, o, int(a.claim().place)), Within: max(o.typ.Within, margin)}
	if len(o.typ.Places) == 0 {
		order.Within = max(order.Within, a.claim().radius+a.Radius()+margin)
	}
	return order, true
}

func spendClaim(a *Actor) bt.Status {
	if a.Claimed() == 0 {
		return bt.Failure
	}
	a.Later(startCooldown)
	return bt.Success
}

// startCooldown runs before the claim is dropped, since an agent's effects keep their order.
func startCooldown(a *Actor) {
	if o := a.ai.table.offerOf(a.claim().held); o != nil {
		o.ReadyAt = a.ai.seconds + o.typ.Cooldown
	}
}
