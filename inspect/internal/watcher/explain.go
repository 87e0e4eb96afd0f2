package watcher

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn"
)

// explain says why a node has just ended as it has. The last child to be ticked has decided that, if any was.
func (t tracer) explain(s spot, status Status) string {
	var child *outcome
	if t.last.tree != nil && (t.last.tree == s.tree && t.last.parent() == s || t.last.tree != s.tree && t.last.index == 0) {
		child = t.outcomes[t.last]
	}
	switch kind := s.node().Kind; {
	case status == Running:
		return ""
	case child != nil && child.status == status && strings.HasSuffix(kind, "Selector") && status == Failed:
		return "Every branch failed. The last: " + strings.TrimPrefix(child.why, "Every branch failed. The last: ")
	case child != nil && child.status == status && (status == Failed || s.role() != bt.RoleTask):
		return child.why
	case child != nil && child.status != Running && s.role() != bt.RoleTask:
		return fmt.Sprintf("%v %v. %s", s, status, child.why)
	case s.role() == bt.RoleCondition && status == Failed:
		return fmt.Sprintf("%v did not hold%s", s, t.readings(s))
	case s.role() == bt.RoleCondition:
		return fmt.Sprintf("%v held%s", s, t.readings(s))
	case status == Failed && kind == "Query":
		return fmt.Sprintf("%v failed.%s", s, t.cause(kind))
	case status == Failed:
		return fmt.Sprintf("%v failed%s%s", s, t.readings(s), t.cause(kind))
	}
	return fmt.Sprintf("%v %v.", s, status)
}

// readings ends a sentence with the values of a node's keys, and what it reads of agents.
func (w *Watcher) readings(s spot) string {
	var all []string
	for _, key := range s.node().Keys {
		if b := w.board(); b != nil {
			all = append(all, key.Name()+" = "+orUnset(spell(key, b)))
		}
	}
	for _, r := range s.node().Readings {
		if b := w.board(); b != nil {
			all = append(all, r.Text+" = "+spellReading(r.Value(b)))
		}
	}
	if len(all) == 0 {
		return "."
	}
	return ": " + strings.Join(all, ", ") + "."
}

func spellReading(value any) string {
	switch v := value.(type) {
	case nil:
		return "unknown, since an agent is unset or gone"
	case float64:
		return fmt.Sprintf("%.4g", v)
	case geom.Vec:
		return fmt.Sprintf("(%.4g, %.4g)", v.X, v.Y)
	}
	return fmt.Sprint(value)
}

// cause adds what a component knows of a built-in task's failure.
func (t tracer) cause(kind string) string {
	switch set := t.ai.Agents().Components(t.agent); {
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
