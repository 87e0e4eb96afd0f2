package watcher

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn"
)

// explain says why a node has just ended as it has. The cause is the same, unless it only passes on a child's result.
func (w *Watcher) explain(v visit, status Status) (why, cause string) {
	if status == Running {
		return "", ""
	}
	if why = w.ownReason(v, status); why != "" {
		why = strings.TrimSpace(why)
		return why, why
	}
	cause = v.child.cause
	if v.op() == interp.OpBackground {
		cause = w.causeOf(v.firstChild())
	}
	return strings.TrimSpace(ended(v.spot, status) + ". " + cause), cause
}

func ended(s spot, status Status) string {
	if status == Skipped {
		return fmt.Sprint(s, " was skipped")
	}
	return fmt.Sprint(s, " ", status)
}

func (w *Watcher) causeOf(s spot) string {
	if o := w.outcomes[s]; o != nil {
		return o.cause
	}
	return ""
}

// ownReason returns "" if the node has ticked a child, and has only passed on the result of one.
func (w *Watcher) ownReason(v visit, status Status) string {
	head, run := ended(v.spot, status), w.outcomes[v.spot]
	switch op := v.op(); {
	case op == interp.OpMachine:
		return head + w.finalState(status)
	case op == interp.OpTransition:
		return weighed(v, status)
	case op == interp.OpHost || op == interp.OpFullTask:
		if status == Failed {
			return head + v.readings + w.failure(v.node().Kind) + " " + run.causes[Failed]
		}
		return head + "."
	case v.role() == bt.RoleComposite && op != interp.OpSwitch:
		return compositeReason(v, status, run)
	case op == interp.OpLoop && status == Status(v.node().Result):
		return head + ", since it has had all its rounds" + v.readings + " " + run.causes[Failed]
	case v.child == nil:
		return w.reasonAlone(v, status)
	case v.child.status != status:
		return head + ". " + v.child.cause
	}
	return ""
}

func compositeReason(v visit, status Status, run *outcome) string {
	head, op := ended(v.spot, status), v.op()
	switch {
	case op == interp.OpIfThenElse || op == interp.OpWhileDoElse || op == interp.OpBackground:
	case status == Skipped:
		return head + ", as were all its children."
	case op == interp.OpParallelAll && status == Succeeded:
		return head + ", since its children have ended with few enough failures."
	case op == interp.OpParallel || op == interp.OpParallelAll:
		return head + ", since enough of its children did. " + run.causes[status]
	case status != onward(v.spot):
	case status == Succeeded:
		return head + ", since none of its children failed."
	case run.causes[Failed] == "":
		return head + ", since it had no branch left to try."
	default:
		return head + ", since no branch succeeded. The last: " + run.causes[Failed]
	}
	if v.child == nil {
		return head + "."
	}
	return ""
}

// onward returns the result of a child after which a sequence or a selector goes on.
func onward(s spot) Status {
	if Status(s.node().Result) == Failed {
		return Failed
	}
	return Succeeded
}

// reasonAlone is for a node that has ended without ticking a child.
func (w *Watcher) reasonAlone(v visit, status Status) string {
	head, op := ended(v.spot, status), v.op()
	switch {
	case op == interp.OpGate && strings.HasPrefix(v.node().Kind, "_"), v.role() == bt.RoleCondition && status == Succeeded:
		return fmt.Sprint(v.spot, " held", v.readings)
	case op == interp.OpGate, op == interp.OpWhile, v.role() == bt.RoleCondition:
		return fmt.Sprint(v.spot, " did not hold", v.readings)
	case op == interp.OpSwitch:
		return head + ", since no case applies" + v.readings
	case op == interp.OpSlot:
		return head + ", since it is empty."
	case op == interp.OpRunOnce:
		return head + ", since it has had its one run."
	case op == interp.OpCooldown:
		return head + ", since it is still cooling down."
	case op == interp.OpTimeLimit:
		return head + ", since its time ran out."
	case op == interp.OpChance:
		return head + " by the luck of the draw" + v.readings
	case status == Failed:
		return head + v.readings + w.failure(v.node().Kind)
	}
	return head + "."
}

// finalState ends the sentence about a machine that has ended, whose states have just been halted.
func (w *Watcher) finalState(status Status) string {
	for _, s := range slices.Backward(w.halted) {
		if s.op() == interp.OpState && Status(s.node().Result) == status && w.stepsHaveEnded(s) {
			return fmt.Sprintf(", at the end of %v.", s)
		}
	}
	return "."
}

func (w *Watcher) stepsHaveEnded(state spot) bool {
	return !slices.ContainsFunc(w.halted, func(s spot) bool {
		return s.tree == state.tree && s.node().Parent == state.index && s.op() != interp.OpState
	})
}

// weighed explains the test of a transition. If that is then taken, its account is replaced.
func weighed(v visit, status Status) string {
	switch {
	case status == Succeeded:
		return fmt.Sprint(v.spot, " held, which keeps the machine in its target", v.readings)
	case v.child != nil:
		return fmt.Sprint(v.spot, " was not taken. ", v.child.cause)
	}
	return fmt.Sprint(v.spot, " was not taken, since its condition did not hold", v.readings)
}

// grounds ends the sentence about a transition that is taken, with the values that it had before the states were left.
func (w *Watcher) grounds(transition spot) string {
	o := w.outcomes[transition]
	if o == nil {
		return "."
	}
	given := strings.Join(transition.node().Awaits, ", and ")
	if given != "" {
		given = ", given " + given
	}
	return strings.TrimSpace(given + o.readings + " " + o.causes[Succeeded])
}

// interruption says why a node has halted some of those below it, in the tick that is under way.
func (w *Watcher) interruption(v visit) string {
	head, run := fmt.Sprint("Aborted by ", v.spot), w.outcomes[v.spot]
	switch op := v.op(); {
	case op == interp.OpReactive && v.child != nil && v.child.status == Running:
		return fmt.Sprintf("%s, since the earlier %v is running.", head, run.last)
	case (op == interp.OpReactive || op == interp.OpWhileDoElse) && v.child != nil:
		return head + ". " + v.child.cause
	case op == interp.OpParallel:
		return head + ", since enough of its children have ended."
	case op == interp.OpBackground:
		return head + ", since its first child has ended. " + w.causeOf(v.firstChild())
	case op == interp.OpSwitch:
		return head + ", since its case no longer applies" + v.readings
	case op == interp.OpTimeLimit:
		return head + ". Its time ran out."
	case op == interp.OpWhile:
		return head + ", which no longer holds" + v.readings
	case op == interp.OpLoop:
		return head + ", since it has had all its rounds" + v.readings
	case op == interp.OpSlot:
		return head + ", since its filling has changed."
	case op == interp.OpFullTask:
		return head + ", whose steps must end within one tick."
	case op == interp.OpHost:
		return head + ", since the plan has changed." + w.planned()
	}
	return head + v.readings
}

// failure adds what a component knows of a built-in task's failure.
func (w *Watcher) failure(kind string) string {
	switch set := w.ai.Agents().Components(w.agent); {
	case kind == "Query" && set.QueryBuffer == nil:
		return " The agent has no QueryBuffer."
	case strings.HasPrefix(kind, "Move") && set.Route == nil:
		return " The agent has no Route."
	case (kind == "Plan" || kind == "Assist") && set.Plan == nil:
		return " The agent has no Plan component."
	case kind == "Plan" && set.Plan.Outcome() > htn.Found:
		return fmt.Sprintf(" Its search ended as: %v. AI.WhyNoPlan says more.", set.Plan.Outcome())
	case kind == "Query" && set.QueryBuffer.Err() != nil:
		return fmt.Sprintf(" The reason: %v.", set.QueryBuffer.Err())
	case strings.HasPrefix(kind, "Move") && set.Route.Progress() > nav.Arrived && !set.Route.Progress().Active():
		return fmt.Sprintf(" Its route ended as %v: %v.", set.Route.Progress(), set.Route.Failure())
	}
	return ""
}

// planned describes the plan that the agent is carrying out, after a space, if it has one.
func (w *Watcher) planned() string {
	p := w.ai.Agents().Components(w.agent).Plan
	if p == nil || p.Current() == nil {
		return ""
	}
	plan := p.Current()
	steps := make([]string, plan.Len())
	for i := range steps {
		steps[i] = plan.Step(i).String()
		if p.Progress(i) == htn.Running {
			steps[i] += " (now)"
		}
	}
	root := plan.Decomposition()
	return fmt.Sprintf(" The plan for %s is `%s`: %s.", root.Task, cmp.Or(root.Method, root.Task), strings.Join(steps, ", "))
}
