// Package plan holds the plan that a search has found, derives the orderings that it needs, and schedules it.
package plan

import (
	"github.com/noumiso/noumiso/internal/bitset"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
)

// Plan is a list of steps, with the methods that led to them and their schedule. The zero value is no plan.
// Package htn's Plan has the same fields, so that pointers convert; they must stay unexported.
type Plan struct {
	program *program.Program
	entries []Entry // every task, in the order in which the search took them
	words   []uint64
	steps   []Assignment
	// before has a row of bits for each entry: the entries that must come before it. It is empty without scheduling.
	before  []uint64
	optimal bool
}

// Entry is a step, or the moment at which a method's conditions are tested.
type Entry struct {
	Task, Parent, Position int32
	Method                 int32 // -1 for a step
	Frame                  int32 // it ends where the next one starts
}

// Assignment says who does a step, and when.
type Assignment struct {
	Entry, Agent   int32
	Start, Seconds clock.Time
}

// Reset makes p no plan, and keeps its memory.
func (p *Plan) Reset() {
	*p = Plan{entries: p.entries[:0], words: p.words[:0], steps: p.steps[:0], before: p.before[:0]}
}

// Set makes p a copy of another plan, reusing its memory.
func (p *Plan) Set(from *Plan) {
	*p = Plan{
		from.program, append(p.entries[:0], from.entries...), append(p.words[:0], from.words...),
		append(p.steps[:0], from.steps...), append(p.before[:0], from.before...), from.optimal,
	}
}

// Buffers returns the memory of an empty plan, for [Plan.Fill].
func (p *Plan) Buffers() (entries []Entry, steps []Assignment, words []uint64) {
	return p.entries, p.steps, p.words
}

// Fill gives an empty plan its tasks, its steps and the words of their frames.
func (p *Plan) Fill(version *program.Program, entries []Entry, steps []Assignment, words []uint64) {
	p.program, p.entries, p.steps, p.words = version, entries, steps, words
}

// Program returns the version of the domain that the plan is for, or nil for no plan.
func (p *Plan) Program() *program.Program { return p.program }

// Entries returns every task, in the order in which the search took them. The caller must not change the slice.
func (p *Plan) Entries() []Entry { return p.entries }

// Assignments returns the schedule, by step. The slice is the plan's own.
func (p *Plan) Assignments() []Assignment { return p.steps }

// Scheduled reports whether the plan has orderings and a schedule.
func (p *Plan) Scheduled() bool { return len(p.before) > 0 }

// Frame returns an entry's arguments, followed by the variables of its method.
func (p *Plan) Frame(i int32) []uint64 {
	if int(i)+1 < len(p.entries) {
		return p.words[p.entries[i].Frame:p.entries[i+1].Frame]
	}
	return p.words[p.entries[i].Frame:]
}

// Task returns that of an entry.
func (p *Plan) Task(i int32) *program.Task { return &p.program.Tasks[p.entries[i].Task] }

// Method returns that of an entry, or nil for a step.
func (p *Plan) Method(i int32) *program.Method {
	if p.entries[i].Method < 0 {
		return nil
	}
	return &p.Task(i).Methods[p.entries[i].Method]
}

// Solo returns the outermost solo method above an entry, or -1.
func (p *Plan) Solo(i int32) int32 {
	solo := int32(-1)
	for i = p.entries[i].Parent; i >= 0; i = p.entries[i].Parent {
		if p.Method(i).Solo {
			solo = i
		}
	}
	return solo
}

// Len returns the number of steps.
func (p *Plan) Len() int { return len(p.steps) }

// Step returns a step, counting from 0 in the written order: that in which the search found them.
func (p *Plan) Step(i int) Step { return Step{p, int32(i)} }

// Optimal reports whether the schedule is known to be the shortest that the orderings allow.
func (p *Plan) Optimal() bool { return p.optimal }

// AppendMethods appends the priority of each method, in the order in which they were chosen.
func (p *Plan) AppendMethods(to []int32) []int32 {
	for _, e := range p.entries {
		if e.Method >= 0 {
			to = append(to, e.Method)
		}
	}
	return to
}

// Stride returns the number of words in a set of entries.
func (p *Plan) Stride() int { return (len(p.entries) + 63) / 64 }

// Row returns the entries that must come before one. The plan must be scheduled.
func (p *Plan) Row(i int32) bitset.Set { return p.before[int(i)*p.Stride():][:p.Stride()] }

// Follows reports whether one entry must wait for another.
func (p *Plan) Follows(later, earlier int32) bool {
	return earlier < later && (len(p.before) == 0 || p.Row(later).Has(earlier))
}
