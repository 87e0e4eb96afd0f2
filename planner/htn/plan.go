package htn

import (
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/htn/plan"
)

// Plan is a list of steps, with the methods that led to them and their schedule. The zero value is no plan.
// Copy one with [Plan.Set].
type Plan plan.Plan

func (p *Plan) core() *plan.Plan { return (*plan.Plan)(p) }

// Set makes p a copy of another plan, reusing its memory.
func (p *Plan) Set(from *Plan) { p.core().Set(from.core()) }

// Len returns the number of steps.
func (p *Plan) Len() int { return p.core().Len() }

// Step returns a step, counting from 0 in the written order: that in which the search found them.
func (p *Plan) Step(i int) Step { return Step(p.core().Step(i)) }

// Seconds returns the length of the schedule.
func (p *Plan) Seconds() float64 {
	var end clock.Time
	for _, s := range p.core().Assignments() {
		end = max(end, s.Start+s.Seconds)
	}
	return end.Seconds()
}

// Optimal reports whether the schedule is known to be the shortest that the orderings allow.
func (p *Plan) Optimal() bool { return p.core().Optimal() }

// Methods returns the priority of each method in the plan, in the order in which they were chosen. A task's first is 0.
func (p *Plan) Methods() (priorities []int) {
	for _, m := range p.core().AppendMethods(nil) {
		priorities = append(priorities, int(m))
	}
	return priorities
}

// Beats reports whether p has the higher priority: where their [Plan.Methods] first differ, its number is the lower.
// So [0 0 1] beats [0 3 0]. Any plan beats no plan, and one of another domain or version.
func (p *Plan) Beats(other *Plan) bool {
	if other == nil || p.core().Program() != other.core().Program() {
		return p.core().Program() != nil
	}
	isMethod, theirs := func(e plan.Entry) bool { return e.Method >= 0 }, other.core().Entries()
	for _, e := range p.core().Entries() {
		if !isMethod(e) {
			continue
		}
		i := slices.IndexFunc(theirs, isMethod)
		if i < 0 || e.Method != theirs[i].Method {
			return i >= 0 && e.Method < theirs[i].Method
		}
		theirs = theirs[i+1:]
	}
	return false
}

// String lists the steps in the written order.
func (p *Plan) String() string {
	names := make([]string, p.Len())
	for i := range names {
		names[i] = p.Step(i).String()
	}
	return strings.Join(names, ", ")
}

// Node is a task in a plan's decomposition.
type Node struct {
	Task string
	Args []string
	// Method is empty for a step, and Step is -1 for a task that has a method.
	Method string
	Step   int
	// Subtasks are in the order in which the method lists them.
	Subtasks []*Node
}

// Decomposition returns the task that was planned for, with all below it, or nil for no plan. It is for tools.
func (p *Plan) Decomposition() *Node {
	core := p.core()
	if len(core.Entries()) == 0 {
		return nil
	}
	nodes, steps := make([]Node, len(core.Entries())), 0
	for i, e := range core.Entries() {
		t, n := core.Task(int32(i)), &nodes[i]
		*n = Node{Task: t.Name, Args: core.Program().FormatArgs(t, core.Frame(int32(i))), Step: -1}
		if m := core.Method(int32(i)); m != nil {
			n.Method, n.Subtasks = m.Name, make([]*Node, len(m.Subtasks))
		} else {
			n.Step = steps
			steps++
		}
		if e.Parent >= 0 {
			nodes[e.Parent].Subtasks[e.Position] = n
		}
	}
	return &nodes[0]
}
