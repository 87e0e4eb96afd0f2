package htn

import "fmt"

// Step is a primitive task in a plan, or a lazy task that is yet to be planned. It is valid until its plan changes.
type Step struct {
	plan  *Plan
	index int32
}

func (s Step) step() *step     { return &s.plan.steps[s.index] }
func (s Step) entry() *entry   { return &s.plan.entries[s.step().entry] }
func (s Step) task() *task     { return s.plan.task(s.step().entry) }
func (s Step) frame() []uint64 { return s.plan.frame(s.step().entry) }

// Task returns the name of the step's task.
func (s Step) Task() string { return s.task().name }

// String returns the task with its arguments, as in "Cut(tofu)".
func (s Step) String() string { return spell(s.Task(), s.plan.program.spellArgs(s.task(), s.frame())) }

// Lazy reports whether this is a compound task, to be planned by [Request.Expand] when its turn comes.
func (s Step) Lazy() bool { return s.task().compound }

// Unattended reports whether its agent can do other steps meanwhile.
func (s Step) Unattended() bool { return s.task().unattended }

// Agent returns which of the agents does the step, counting from 0.
func (s Step) Agent() int { return int(s.step().agent) }

// Start returns when the schedule has the step begin, in seconds from its own start.
func (s Step) Start() float64 { return s.step().start.Seconds() }

// Seconds returns how long the step should take.
func (s Step) Seconds() float64 { return s.step().seconds.Seconds() }

// Follows reports whether the step must wait for the end of another of its plan, directly or not.
// Any order that keeps these orderings works, and leaves the same world.
func (s Step) Follows(other Step) bool {
	if s.plan != other.plan {
		panic(fmt.Sprintf("htn: steps %v and %v are of different plans", s, other))
	}
	return s.plan.follows(s.step().entry, other.step().entry)
}
