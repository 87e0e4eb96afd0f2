package htn

import (
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/internal/wire"
)

// Plan is a list of steps, with the methods that led to them and their schedule. The zero value is no plan.
// Copy one with [Plan.Set].
type Plan struct {
	program *program
	entries []entry // every task, in the order in which the search took them
	words   []uint64
	steps   []step
	// before has a row of bits for each entry: the entries that must come before it. It is empty without scheduling.
	before  []uint64
	optimal bool
}

// entry is a step, or the moment at which a method's conditions are tested.
type entry struct {
	task, parent, position int32
	method                 int32 // -1 for a step
	frame                  int32 // it ends where the next one starts
}

type step struct {
	entry, agent   int32
	start, seconds clock.Time
}

// reset makes p no plan, and keeps its memory.
func (p *Plan) reset() {
	*p = Plan{entries: p.entries[:0], words: p.words[:0], steps: p.steps[:0], before: p.before[:0]}
}

// Set makes p a copy of another plan, reusing its memory.
func (p *Plan) Set(from *Plan) {
	*p = Plan{
		from.program, append(p.entries[:0], from.entries...), append(p.words[:0], from.words...),
		append(p.steps[:0], from.steps...), append(p.before[:0], from.before...), from.optimal,
	}
}

func (p *Plan) build(s *search) {
	nodes, entries, steps, words := s.nodes, reuse.Resized(p.entries, len(s.taken)), p.steps, p.words
	s.work += len(s.taken)
	var now clock.Time
	for i, id := range s.taken {
		n, e := &nodes[id], &entries[i]
		n.entry = int32(i)
		e.task, e.parent, e.position, e.method, e.frame = n.task, nodes[max(n.parent, 0)].entry, n.position, n.method, int32(len(words))
		if n.method < 0 {
			steps, now = append(steps, step{entry: int32(i), start: now, seconds: n.seconds}), now+n.seconds
		}
		if n.words > 0 {
			words = append(words, s.words[n.frame:n.frame+n.words]...)
		}
	}
	entries[0].parent = -1
	p.program, p.entries, p.steps, p.words = s.program, entries, steps, words
}

func (p *Plan) frame(i int32) []uint64 {
	if int(i)+1 < len(p.entries) {
		return p.words[p.entries[i].frame:p.entries[i+1].frame]
	}
	return p.words[p.entries[i].frame:]
}

func (p *Plan) task(i int32) *task { return &p.program.tasks[p.entries[i].task] }

// method returns that of an entry, or nil for a step.
func (p *Plan) method(i int32) *method {
	if p.entries[i].method < 0 {
		return nil
	}
	return &p.task(i).methods[p.entries[i].method]
}

// solo returns the outermost solo method above an entry, or -1.
func (p *Plan) solo(i int32) int32 {
	solo := int32(-1)
	for i = p.entries[i].parent; i >= 0; i = p.entries[i].parent {
		if p.method(i).solo {
			solo = i
		}
	}
	return solo
}

// Len returns the number of steps.
func (p *Plan) Len() int { return len(p.steps) }

// Step returns a step, counting from 0 in the written order: that in which the search found them.
func (p *Plan) Step(i int) Step { return Step{p, int32(i)} }

// Seconds returns the length of the schedule.
func (p *Plan) Seconds() float64 {
	var end clock.Time
	for _, s := range p.steps {
		end = max(end, s.start+s.seconds)
	}
	return end.Seconds()
}

// Optimal reports whether the schedule is known to be the shortest that the orderings allow.
func (p *Plan) Optimal() bool { return p.optimal }

// Methods returns the priority of each method in the plan, in the order in which they were chosen. A task's first is 0.
func (p *Plan) Methods() (priorities []int) {
	for _, m := range p.appendMethods(nil) {
		priorities = append(priorities, int(m))
	}
	return priorities
}

func (p *Plan) appendMethods(to []int32) []int32 {
	for _, e := range p.entries {
		if e.method >= 0 {
			to = append(to, e.method)
		}
	}
	return to
}

// Beats reports whether p has the higher priority: where their [Plan.Methods] first differ, its number is the lower.
// So [0 0 1] beats [0 3 0]. Any plan beats no plan, and one of another domain or version.
func (p *Plan) Beats(other *Plan) bool {
	if other == nil || p.program != other.program {
		return p.program != nil
	}
	isMethod, theirs := func(e entry) bool { return e.method >= 0 }, other.entries
	for _, e := range p.entries {
		if !isMethod(e) {
			continue
		}
		i := slices.IndexFunc(theirs, isMethod)
		if i < 0 || e.method != theirs[i].method {
			return i >= 0 && e.method < theirs[i].method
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
	if len(p.entries) == 0 {
		return nil
	}
	nodes, steps := make([]Node, len(p.entries)), 0
	for i, e := range p.entries {
		t, n := p.task(int32(i)), &nodes[i]
		*n = Node{Task: t.name, Args: p.program.spellArgs(t, p.frame(int32(i))), Step: -1}
		if m := p.method(int32(i)); m != nil {
			n.Method, n.Subtasks = m.name, make([]*Node, len(m.subtasks))
		} else {
			n.Step, steps = steps, steps+1
		}
		if e.parent >= 0 {
			nodes[e.parent].Subtasks[e.position] = n
		}
	}
	return &nodes[0]
}

// Code saves or restores the plan; domains are its library's. It is for snapshots.
// If its domain has changed since, it is restored as no plan.
func (p *Plan) Code(c *wire.Coder, domains []*Domain) {
	if !codeProgram(c, &p.program, domains) {
		p.reset()
		return
	}
	wire.Resize(c, &p.entries)
	for i := range p.entries {
		e := &p.entries[i]
		for _, field := range [...]*int32{&e.task, &e.parent, &e.position, &e.method, &e.frame} {
			wire.Int(c, field)
		}
	}
	wire.Resize(c, &p.steps)
	for i := range p.steps {
		s := &p.steps[i]
		wire.Int(c, &s.entry)
		wire.Int(c, &s.agent)
		wire.Int(c, &s.start)
		wire.Int(c, &s.seconds)
	}
	codeInts(c, &p.words)
	codeInts(c, &p.before)
	if c.Bool(&p.optimal); p.program == nil {
		p.reset()
	} else if c.Reading() && (c.Err() != nil || !p.sound()) {
		c.Fail(errDamaged)
		p.reset()
	}
}

// sound reports whether every index in a restored plan is in range.
func (p *Plan) sound() bool {
	end := len(p.words)
	for i, e := range slices.Backward(p.entries) {
		if e.frame < 0 || int(e.frame) > end || !p.program.fits(e.task, e.method, p.words[e.frame:end]) || e.parent >= int32(i) || (e.parent < 0) != (i == 0) {
			return false
		}
		end = int(e.frame)
	}
	steps := p.steps
	for i, e := range p.entries {
		if i > 0 && (p.method(e.parent) == nil || e.position < 0 || int(e.position) >= len(p.method(e.parent).subtasks)) {
			return false
		}
		if e.method < 0 {
			if len(steps) == 0 || int(steps[0].entry) != i || steps[0].agent < 0 || steps[0].agent >= MaxAgents {
				return false
			}
			steps = steps[1:]
		}
	}
	return len(p.entries) > 0 && len(steps) == 0 && (len(p.before) == 0 || len(p.before) == len(p.entries)*p.stride())
}

func (p *Plan) stride() int { return (len(p.entries) + 63) / 64 }

func (p *Plan) row(i int32) bitset { return p.before[int(i)*p.stride():][:p.stride()] }

func (p *Plan) follows(later, earlier int32) bool {
	return earlier < later && (len(p.before) == 0 || p.row(later).has(earlier))
}
