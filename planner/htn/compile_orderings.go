package htn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/planner/htn/internal/spec"
)

// order links each subtask to those that wait for it.
func (c *compiler) order(m *method, from *spec.Method) {
	link := func(before, after int) {
		m.subtasks[before].next = append(m.subtasks[before].next, int32(after))
		m.subtasks[after].waits++
	}
	for i := 1; i < len(m.subtasks) && !from.Unordered; i++ {
		link(i-1, i)
	}
	if from.Unordered && from.Pinned {
		c.refuse(from.Name.At, "method %q is unordered, so it has no written order to pin", m.name)
	}
	references, places := referencesOf(from.Subtasks), map[[2]int]spec.Text{}
	for _, chain := range from.Order {
		var earlier []int
		for _, name := range chain {
			later := references[squeeze(name.Value)]
			if later == nil {
				c.refuse(name.At, "method %q has no subtask %q%s", m.name, name.Value, hint(c, name.Value, references))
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
	if !m.sort() {
		c.refuseCycle(m, from, places)
	}
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

func spellCall(call spec.Call) string {
	var args []string
	for _, arg := range call.Args {
		args = append(args, arg.Value)
	}
	return spell(call.Name.Value, args)
}

// referencesOf returns the subtasks that each name in an ordering stands for.
func referencesOf(calls []spec.Call) map[string][]int {
	references := map[string][]int{}
	for i, call := range calls {
		names := []string{call.Label}
		if call.Label == "" {
			names = slices.Compact([]string{call.Name.Value, squeeze(spellCall(call))})
		}
		for _, name := range names {
			references[name] = append(references[name], i)
		}
	}
	return references
}

// sort finds an order that the orderings allow, and reports whether there is one.
func (m *method) sort() bool {
	waits := make([]int32, len(m.subtasks))
	for i, sub := range m.subtasks {
		if waits[i] = sub.waits; sub.waits == 0 {
			m.first = append(m.first, int32(i))
		}
		slices.Sort(sub.next)
	}
	m.sorted, m.ordered = slices.Clone(m.first), true
	for done := 0; done < len(m.sorted); done++ {
		m.ordered = m.ordered && m.sorted[done] == int32(done) && len(m.sorted) == done+1
		for _, next := range m.subtasks[m.sorted[done]].next {
			if waits[next]--; waits[next] == 0 {
				m.sorted = append(m.sorted, next)
			}
		}
	}
	for i := range m.subtasks {
		if !m.ordered {
			m.subtasks[i].sequel = siblingsCount
		} else if i == len(m.subtasks)-1 {
			m.subtasks[i].sequel = parentEnds
		}
	}
	return len(m.sorted) == len(m.subtasks)
}

func (c *compiler) refuseCycle(m *method, from *spec.Method, places map[[2]int]spec.Text) {
	// Each subtask that is left over waits for another that is, so walking back must come round.
	sorted, waitsFor, at := make([]bool, len(m.subtasks)), make([]int, len(m.subtasks)), 0
	for _, i := range m.sorted {
		sorted[i] = true
	}
	for i, sub := range m.subtasks {
		for _, next := range sub.next {
			if !sorted[i] {
				waitsFor[next], at = i, int(next)
			}
		}
	}
	for range m.subtasks {
		at = waitsFor[at]
	}
	name := func(i int) string { return cmp.Or(from.Subtasks[i].Label, spellCall(from.Subtasks[i])) }
	place, names := from.Name, []string{name(at)}
	for i := at; len(names) == 1 || i != at; i = waitsFor[i] {
		if written, ok := places[[2]int{waitsFor[i], i}]; ok && cmp.Or(written.At.Line-place.At.Line, written.At.Column-place.At.Column) > 0 {
			place = written
		}
		names = append(names, name(waitsFor[i]))
	}
	slices.Reverse(names)
	whose := ""
	if m.name != "" {
		whose = fmt.Sprintf(" of method %q", m.name)
	}
	c.refuse(place.At, "the orderings%s form a cycle: %s", whose, strings.Join(names, " < "))
}
