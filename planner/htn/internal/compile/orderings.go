package compile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/planner/htn/internal/spec"
)

// order links each subtask to those that wait for it.
func (c *compiler) order(m *program.Method, from *spec.Method) {
	link := func(before, after int) {
		m.Subtasks[before].Next = append(m.Subtasks[before].Next, int32(after))
		m.Subtasks[after].Waits++
	}
	for i := 1; i < len(m.Subtasks) && !from.Unordered; i++ {
		link(i-1, i)
	}
	if from.Unordered && from.Pinned {
		c.refuse(from.Name.At, "method %q is unordered, so it has no written order to pin", m.Name)
	}
	references, places := referencesOf(from.Subtasks), map[[2]int]spec.Text{}
	for _, chain := range from.Order {
		var earlier []int
		for _, name := range chain {
			later := references[squeeze(name.Value)]
			if later == nil {
				c.refuse(name.At, "method %q has no subtask %q%s", m.Name, name.Value, hint(c, name.Value, references))
			}
			if !c.spend(name.At, 4*min(len(earlier), maxTerms/max(len(later), 1)+1)*len(later)) {
				return
			}
			for _, before := range earlier {
				for _, after := range later {
					if _, known := places[[2]int{before, after}]; !known {
						places[[2]int{before, after}] = name
						link(before, after)
					}
				}
			}
			earlier = later
		}
	}
	if !sortSubtasks(m) {
		c.refuseCycle(m, from, places)
	}
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

func formatCall(call spec.Call) string {
	var args []string
	for _, arg := range call.Args {
		args = append(args, arg.Value)
	}
	return program.FormatCall(call.Name.Value, args)
}

// referencesOf returns the subtasks that each name in an ordering stands for.
func referencesOf(calls []spec.Call) map[string][]int {
	references := map[string][]int{}
	for i, call := range calls {
		names := []string{call.Label}
		if call.Label == "" {
			names = slices.Compact([]string{call.Name.Value, squeeze(formatCall(call))})
		}
		for _, name := range names {
			references[name] = append(references[name], i)
		}
	}
	return references
}

// sortSubtasks finds an order that the orderings allow, and reports whether there is one.
func sortSubtasks(m *program.Method) bool {
	waits := make([]int32, len(m.Subtasks))
	for i, sub := range m.Subtasks {
		waits[i] = sub.Waits
		if sub.Waits == 0 {
			m.First = append(m.First, int32(i))
		}
		slices.Sort(sub.Next)
	}
	m.Sorted, m.Ordered = slices.Clone(m.First), true
	for done := 0; done < len(m.Sorted); done++ {
		m.Ordered = m.Ordered && m.Sorted[done] == int32(done) && len(m.Sorted) == done+1
		for _, next := range m.Subtasks[m.Sorted[done]].Next {
			waits[next]--
			if waits[next] == 0 {
				m.Sorted = append(m.Sorted, next)
			}
		}
	}
	for i := range m.Subtasks {
		if !m.Ordered {
			m.Subtasks[i].OnEnd = program.CountSiblings
		} else if i == len(m.Subtasks)-1 {
			m.Subtasks[i].OnEnd = program.EndParent
		}
	}
	return len(m.Sorted) == len(m.Subtasks)
}

func (c *compiler) refuseCycle(m *program.Method, from *spec.Method, places map[[2]int]spec.Text) {
	// Each subtask that is left over waits for another that is, so walking back must come round.
	sorted, waitsFor, at := make([]bool, len(m.Subtasks)), make([]int, len(m.Subtasks)), 0
	for _, i := range m.Sorted {
		sorted[i] = true
	}
	for i, sub := range m.Subtasks {
		for _, next := range sub.Next {
			if !sorted[i] {
				waitsFor[next], at = i, int(next)
			}
		}
	}
	for range m.Subtasks {
		at = waitsFor[at]
	}
	name := func(i int) string { return cmp.Or(from.Subtasks[i].Label, formatCall(from.Subtasks[i])) }
	place, names := from.Name, []string{name(at)}
	for i := at; len(names) == 1 || i != at; i = waitsFor[i] {
		if written, ok := places[[2]int{waitsFor[i], i}]; ok && cmp.Or(written.At.Line-place.At.Line, written.At.Column-place.At.Column) > 0 {
			place = written
		}
		names = append(names, name(waitsFor[i]))
	}
	slices.Reverse(names)
	whose := ""
	if m.Name != "" {
		whose = fmt.Sprintf(" of method %q", m.Name)
	}
	c.refuse(place.At, "the orderings%s form a cycle: %s", whose, strings.Join(names, " < "))
}
