package search

import (
	"fmt"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/htn/program"
)

// Why says in words why the last search has found no plan, or returns "" if it has found one or none has begun.
//
// For each method of the task that was planned for, it gives the conditions that failed where the search got
// furthest. It runs the search again to learn them, so it is for people, not for every frame.
func (p *Planner) Why() string {
	if p.outcome == Idle || p.outcome == Found || p.scheduling {
		return ""
	}
	const longest = 2_000_000 // units, which bounds the wait after a very long search
	again := new(Planner)
	again.initial.Copy(p.Domain.Schema(), &p.initial.Board)
	again.Program, again.root, again.arguments, again.rival, again.rivalled = p.Program, p.root, p.arguments, p.rival, p.rivalled
	w := &explainer{search: &again.search, reasons: make([]reasons, len(p.Tasks[p.root].Methods)+1)}
	again.explainer = w
	again.restart()
	again.Work(min(p.Spent-again.Spent, longest))

	text := "no plan for " + w.call(0)
	switch p.outcome {
	case Searching:
		text += " yet"
	case NoBetter:
		text += " is better than its rival"
	case OutOfWork:
		text += fmt.Sprintf(" within the limit of %d units of work", p.Limits.Work)
	case TooLarge:
		text += fmt.Sprintf(" within the limit of %d tasks in a plan", p.Limits.Size)
	case TooDeep:
		if p.cuts&cutDepth == 0 && p.Limits.Depth > maxRepeats {
			text += fmt.Sprintf(" within the limit of %d repeats of a task inside itself", maxRepeats)
		} else {
			text += fmt.Sprintf(" within the depth limit of %d", p.Limits.Depth)
		}
	}
	for _, r := range w.reasons {
		for _, line := range r.lines {
			text += "\n  " + line
		}
	}
	return text
}

// explainer notes why the branches of a search fail.
type explainer struct {
	*search
	reasons []reasons // by the method of the root
}

// reasons are the failures that came after the most steps.
type reasons struct {
	progress int
	lines    []string
}

// note records a failure at a node, or in one of its methods.
func (w *explainer) note(id int32, m *program.Method, progress int, reason func() string) {
	const most = 4
	r := &w.reasons[len(w.reasons)-1]
	if id != 0 || m != nil {
		r = &w.reasons[w.nodes[0].method]
	}
	if len(r.lines) == 0 || progress > r.progress {
		*r = reasons{progress: progress}
	}
	if progress == r.progress && len(r.lines) < most {
		if line := w.path(id, m) + " " + reason(); !slices.Contains(r.lines, line) {
			r.lines = append(r.lines, line)
		}
	}
}

func (w *explainer) call(id int32) string {
	t := &w.Tasks[w.nodes[id].task]
	return program.FormatCall(t.Name, w.FormatArgs(t, w.words[w.nodes[id].args:]))
}

// path names the methods that lead to a node, less the middle of a long way.
func (w *explainer) path(id int32, m *program.Method) string {
	const ends = 3
	var parts []string
	for at := id; at >= 0; at = w.nodes[at].parent {
		n := &w.nodes[at]
		switch {
		case at == id && m == nil:
			parts = append(parts, w.call(at))
		case w.Tasks[n.task].Methods[n.method].Name == "" && at != id: // the tasks of an HDDL problem
		case w.Tasks[n.task].Methods[n.method].Name == "":
			parts = append(parts, w.call(at))
		case len(parts) < ends || n.depth < ends:
			parts = append(parts, fmt.Sprintf("%s by %q", w.call(at), w.Tasks[n.task].Methods[n.method].Name))
		case len(parts) == ends:
			parts = append(parts, "...")
		}
	}
	slices.Reverse(parts)
	return strings.Join(parts, " > ")
}

func (w *explainer) needs(id int32, m *program.Method, failed *program.Condition, frame []uint64, steps int32) {
	w.note(id, m, int(steps), func() string {
		if failed.Hoisted {
			return "> " + failed.Source + " needs " + w.Explain(failed, frame)
		}
		return "needs " + w.Explain(failed, frame)
	})
}

func (w *explainer) noObject(id int32, m *program.Method, v *program.Variable, steps int32) {
	w.note(id, m, int(steps), func() string { return fmt.Sprintf("needs an object of type %q, but there is none", v.Objects.Name) })
}

func (w *explainer) wrongType(id int32, m *program.Method, a *program.Argument, steps int32) {
	w.note(id, m, int(steps), func() string {
		return fmt.Sprintf("needs %s to name an object of type %q", a.Compute.Source, a.Objects.Name)
	})
}

func (w *explainer) missesGoal(failed *program.Condition, steps int32) {
	var m *program.Method
	if n := &w.nodes[0]; n.method >= 0 {
		m = &w.Tasks[n.task].Methods[n.method]
	}
	w.note(0, m, int(steps)+1, func() string { return "ends without the goal " + w.Explain(failed, nil) })
}

// loops is the weakest reason: a situation that is met again has mostly failed for a better one.
func (w *explainer) loops(id int32) {
	w.note(id, nil, -1, func() string { return "comes round again with nothing changed" })
}

func (w *explainer) tooDeep(id int32) {
	w.note(id, nil, w.Limits.Size+1, func() string { return "is nested too deep" })
}
