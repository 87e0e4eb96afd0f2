package compile

import (
	"path"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/planner/htn/internal/spec"
)

// The measures of a task that has no end, and of one that has been dealt with. Sums of smaller ones cannot overflow.
const (
	endless = 1 << 29
	settled = endless + 1
)

// checkLimits refuses a main task that no choice of methods could bring within the limits of a search.
func (c *compiler) checkLimits(main spec.Text) {
	size := c.least(func(total, subtask int) int { return total + subtask })
	depth := c.least(func(deepest, subtask int) int { return max(deepest, subtask) }) - 1
	switch {
	case size == endless:
		c.refuse(main.At, "task %q can never be planned: each way to do it has a task that needs itself; add a method that ends", main.Value)
	case size > c.Limits.Size:
		c.refuse(main.At, "task %q has at least %d tasks in its plan, but the limit on size is %d", main.Value, size, c.Limits.Size)
	case depth > c.Limits.Depth:
		c.refuse(main.At, "task %q nests at least %d deep, but the limit on depth is %d", main.Value, depth, c.Limits.Depth)
	}
}

// least returns the least measure that the main task can have. A task measures one more than its subtasks, joined.
// Tasks are settled from the smallest up, as in Dijkstra's search.
func (c *compiler) least(join func(soFar, subtask int) int) int {
	type way struct{ task, open, measure int }
	best, callers := slices.Repeat([]int{endless}, len(c.Tasks)), make([][]*way, len(c.Tasks))
	for i, t := range c.Tasks {
		if !t.Compound || t.Lazy || slices.ContainsFunc(t.Methods, func(m program.Method) bool { return len(m.Subtasks) == 0 }) {
			best[i] = 1
		}
		for _, m := range t.Methods {
			w := &way{task: i, open: len(m.Subtasks)}
			for _, sub := range m.Subtasks {
				callers[sub.Task] = append(callers[sub.Task], w)
			}
		}
	}
	for {
		measure := slices.Min(best)
		next := slices.Index(best, measure)
		if measure >= endless || next == int(c.Main) {
			return min(measure, endless)
		}
		best[next] = settled
		for _, w := range callers[next] {
			w.open, w.measure = w.open-1, min(join(w.measure, measure), endless)
			if w.open == 0 && best[w.task] != settled {
				best[w.task] = min(best[w.task], w.measure+1, endless-1)
			}
		}
	}
}

// checkFirstIsMain refuses to plan for a JSON file's first task if that is only a part of another, since tools reorder keys.
func (c *compiler) checkFirstIsMain(first spec.Text) {
	if c.source.Main.Value != "" || !strings.EqualFold(path.Ext(first.At.File), ".json") {
		return
	}
	reached, queue := make([]bool, len(c.Tasks)), []int32{0}
	for reached[0] = true; len(queue) > 0; queue = queue[1:] {
		for _, m := range c.Tasks[queue[0]].Methods {
			for _, sub := range m.Subtasks {
				if !reached[sub.Task] {
					reached[sub.Task], queue = true, append(queue, sub.Task)
				}
			}
		}
	}
	for i, t := range c.Tasks {
		for _, m := range t.Methods {
			if !reached[i] && slices.ContainsFunc(m.Subtasks, func(sub program.Subtask) bool { return sub.Task == 0 }) {
				c.refuse(first.At, `the first task, %q, is a part of %q; name the one to plan for as "main"`, first.Value, t.Name)
				return
			}
		}
	}
}
