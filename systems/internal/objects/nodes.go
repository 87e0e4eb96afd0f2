package objects

import (
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// DefineNodes defines those that use smart objects, and the subtree UseObject.
func DefineNodes(v *table.Vocabulary) {
	hold := bt.DefineTask(v.Nodes, "HoldClaim", buildHoldClaim, bt.ParallelSafe(), bt.Doc(
		"Claims the nearest free place of a smart object, and runs while the claim lasts. Fails if the claim is refused or lost."))
	walk := bt.DefineTask(v.Nodes, "MoveToClaim", buildMoveToClaim, bt.ParallelSafe(), bt.Doc(
		"Waits for the agent's claim to be granted, and walks to its place."))
	spend := v.Nodes.Task("SpendClaim", spendClaim, bt.ParallelSafe(), bt.Doc(
		"Starts the cooldown of the smart object that the agent has claimed."))
	err := v.Nodes.Load(bt.Definition{
		Name: "UseObject", SubtreeOnly: true, Params: []bt.Param{{Name: "object"}, {Name: "pace", Default: "1"}},
		Root: bt.Builtin("Parallel").With("success_count", "1").Then(
			hold.With("object", "{object}"),
			bt.Sequence(walk.With("pace", "{pace}"), bt.Slot(table.ObjectSlot, bt.Builtin("AlwaysSuccess")), spend),
		),
	})
	if err != nil {
		panic(err)
	}
}

// buildHoldClaim returns a task whose memory is the ticket of its claim.
func buildHoldClaim(p *bt.Ports) bt.Task[*table.Worker, uint32] {
	object := bt.Key[table.Entity](p, "object", "The smart object.")
	tick := func(w *table.Worker, ticket *uint32) bt.Status {
		if c := paged.Open(&w.Claims, w.Slot); c.Ticket != *ticket || c.Stage == table.Unclaimed {
			return bt.Failure
		}
		w.Runner.SleepUntilSignal()
		return bt.Running
	}
	return bt.Task[*table.Worker, uint32]{
		Start: func(w *table.Worker, ticket *uint32) bt.Status {
			wanted, c := object.Get(w.Blackboard()), paged.Open(&w.Claims, w.Slot)
			if wanted == 0 {
				return bt.Failure
			}
			c.Ticket++
			*ticket, c.Wanted, c.Stage = c.Ticket, wanted, table.Asked
			table.Put(&w.Wishes, w, w.Self, struct{}{})
			return tick(w, ticket)
		},
		Tick: tick,
		Abort: func(w *table.Worker, ticket *uint32) {
			if c := paged.Open(&w.Claims, w.Slot); c.Ticket == *ticket {
				c.Stage = table.Unclaimed
				table.Put(&w.Wishes, w, w.Self, struct{}{})
			}
		},
	}
}

// approach is the memory of MoveToClaim.
type approach struct {
	ticket  uint32 // of its route's order
	ordered bool
}

func buildMoveToClaim(p *bt.Ports) bt.Task[*table.Worker, approach] {
	pace := p.AtLeast(0, "pace", "1", "The fraction of top speed to use.")
	tick := func(w *table.Worker, m *approach) bt.Status {
		if paged.Open(&w.Claims, w.Slot).Stage == table.Asked {
			w.Runner.SleepUntilSignal()
			return bt.Running
		}
		order, ok := orderToClaim(w)
		r := w.Route(w.Slot)
		switch arrived := w.Here().Dist(order.Goal) <= order.Within; {
		case !ok || m.ordered && w.OwnRoute(m.ticket) == nil:
			return bt.Failure
		case m.ordered && r.Progress().Active():
		case m.ordered && (r.Progress() != nav.Arrived || arrived || order.Goal == r.Order().Goal):
			return bt.Succeed(r.Progress() == nav.Arrived)
		case r == nil:
			return bt.Succeed(arrived)
		default: // for the first time, or again because the object has moved
			order.Pace = pace.Get(w.Blackboard())
			*m = approach{w.TakeRoute().Start(order), true}
		}
		w.Runner.SleepUntilSignal()
		return bt.Running
	}
	stop := func(w *table.Worker, m *approach) {
		if r := w.OwnRoute(m.ticket); r != nil && m.ordered && r.Progress().Active() {
			r.Stop()
		}
	}
	return bt.Task[*table.Worker, approach]{Tick: tick, Abort: stop, Finish: func(w *table.Worker, m *approach, _ bt.Status) { stop(w, m) }}
}

// orderToClaim returns the way to the place that the agent holds, or false if it holds none.
func orderToClaim(w *table.Worker) (nav.Order, bool) {
	object := Claimed(w)
	o := w.OfferOf(object)
	if o == nil {
		return nav.Order{}, false
	}
	c := paged.Open(&w.Claims, w.Slot)
	return orderTo(w, object, o, int(c.Place), c.Radius), true
}

func spendClaim(w *table.Worker) bt.Status {
	if Claimed(w) == 0 {
		return bt.Failure
	}
	table.Put(&w.Uses, w, w.Self, struct{}{})
	return bt.Success
}
