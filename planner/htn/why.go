package htn

import (
	"fmt"
	"slices"
	"strings"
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
	again.initial.copy(p.domain.schema, &p.initial.Board)
	again.program, again.root, again.arguments, again.rival, again.rivalled = p.program, p.root, p.arguments, p.rival, p.rivalled
	w := &witness{search: &again.search, reasons: make([]reasons, len(p.tasks[p.root].methods)+1)}
	again.witness = w
	again.restart()
	again.Work(min(p.work-again.work, longest))

	text := "no plan for " + w.call(0)
	switch p.outcome {
	case Searching:
		text += " yet"
	case NoBetter:
		text += " is better than its rival"
	case OutOfWork:
		text += fmt.Sprintf(" within the limit of %d units of work", p.limits.Work)
	case TooLarge:
		text += fmt.Sprintf(" within the limit of %d tasks in a plan", p.limits.Size)
	case TooDeep:
		if p.cuts&cutDepth == 0 && p.limits.Depth > maxRepeats {
			text += fmt.Sprintf(" within the limit of %d repeats of a task inside itself", maxRepeats)
		} else {
			text += fmt.Sprintf(" within the depth limit of %d", p.limits.Depth)
		}
	}
	for _, r := range w.reasons {
		for _, line := range r.lines {
			text += "\n  " + line
		}
	}
	return text
}

// witness notes why the branches of a search fail.
type witness struct {
	*search
	reasons []reasons // by the method of the root
}

// reasons are the failures that came after the most steps.
type reasons struct {
	progress int
	lines    []string
}

// note records a failure at a node, or in one of its methods.
func (w *witness) note(id int32, m *method, progress int, reason func() string) {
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

func (w *witness) call(id int32) string {
	t := &w.tasks[w.nodes[id].task]
	return spell(t.name, w.spellArgs(t, w.words[w.nodes[id].args:]))
}

// path names the methods that lead to a node, less the middle of a long way.
func (w *witness) path(id int32, m *method) string {
	const ends = 3
	var parts []string
	for at := id; at >= 0; at = w.nodes[at].parent {
		n := &w.nodes[at]
		switch {
		case at == id && m == nil:
			parts = append(parts, w.call(at))
		case w.tasks[n.task].methods[n.method].name == "" && at != id: // the tasks of an HDDL problem
		case w.tasks[n.task].methods[n.method].name == "":
			parts = append(parts, w.call(at))
		case len(parts) < ends || n.depth < ends:
			parts = append(parts, fmt.Sprintf("%s by %q", w.call(at), w.tasks[n.task].methods[n.method].name))
		case len(parts) == ends:
			parts = append(parts, "...")
		}
	}
	slices.Reverse(parts)
	return strings.Join(parts, " > ")
}

func (w *witness) needs(id int32, m *method, failed *condition, frame []uint64, steps int32) {
	w.note(id, m, int(steps), func() string {
		if failed.hoisted {
			return "> " + failed.source + " needs " + w.explain(failed, frame)
		}
		return "needs " + w.explain(failed, frame)
	})
}

func (w *witness) lacks(id int32, m *method, v *variable, steps int32) {
	w.note(id, m, int(steps), func() string { return fmt.Sprintf("needs an object of type %q, but there is none", v.objects.name) })
}

func (w *witness) mistypes(id int32, m *method, a *argument, steps int32) {
	w.note(id, m, int(steps), func() string {
		return fmt.Sprintf("needs %s to name an object of type %q", a.compute.source, a.objects.name)
	})
}

func (w *witness) misses(failed *condition, steps int32) {
	var m *method
	if n := &w.nodes[0]; n.method >= 0 {
		m = &w.tasks[n.task].methods[n.method]
	}
	w.note(0, m, int(steps)+1, func() string { return "ends without the goal " + w.explain(failed, nil) })
}

// circles is the weakest reason: a situation that is met again has mostly failed for a better one.
func (w *witness) circles(id int32) {
	w.note(id, nil, -1, func() string { return "comes round again with nothing changed" })
}

func (w *witness) nests(id int32) {
	w.note(id, nil, w.limits.Size+1, func() string { return "is nested too deep" })
}
