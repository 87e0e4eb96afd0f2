package links

import (
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// DefineNodes defines those by which a tree does the Action of a link.
func DefineNodes(v *table.Vocabulary) {
	bt.DefineTask(v.Nodes, "AwaitLink", buildAwaitLink, bt.ParallelSafe(), bt.Doc(
		"Waits until the agent reaches a link that needs this action, and then succeeds."))
	bt.DefineTask(v.Nodes, "HoldLink", buildHoldLink, bt.ParallelSafe(), bt.Doc(
		"Runs while the agent's link waits for its action, and fails once it does not. If it is aborted, the crossing fails."))
	v.Nodes.Task("FinishLink", finishLink, bt.ParallelSafe(), bt.Doc(
		"Reports that the agent has finished its link's action. Fails if the link is not waiting for one."))
}

// acting returns the agent's use of a link, if that waits for its Action.
func acting(w *table.Worker) *table.User {
	if u := w.Awaited(w.Self); u != nil && u.Stage == nav.Acting {
		return u
	}
	return nil
}

func buildAwaitLink(p *bt.Ports) bt.Task[*table.Worker, struct{}] {
	action := p.Text("action", bt.Required, "The link's Action.")
	return bt.Task[*table.Worker, struct{}]{Tick: func(w *table.Worker, _ *struct{}) bt.Status {
		if u := acting(w); u != nil {
			if link, _ := w.Grid.Link(u.Link); link.Action == action {
				return bt.Success
			}
		}
		w.Runner.SleepUntilSignal()
		return bt.Running
	}}
}

// buildHoldLink returns a task whose memory is the Handing of its crossing.
func buildHoldLink(*bt.Ports) bt.Task[*table.Worker, uint32] {
	tick := func(w *table.Worker, handing *uint32) bt.Status {
		if u := acting(w); u == nil || u.Handing != *handing {
			return bt.Failure
		}
		w.Runner.SleepUntilSignal()
		return bt.Running
	}
	return bt.Task[*table.Worker, uint32]{
		Start: func(w *table.Worker, handing *uint32) bt.Status {
			if u := acting(w); u != nil {
				*handing = u.Handing
			}
			return tick(w, handing)
		},
		Tick: tick,
		Abort: func(w *table.Worker, handing *uint32) {
			if u := acting(w); u != nil && u.Handing == *handing {
				u.Failed = true
			}
		},
	}
}

func finishLink(w *table.Worker) bt.Status {
	return bt.Succeed(acting(w) != nil && w.AnswerCrossing(w.Self, true))
}
