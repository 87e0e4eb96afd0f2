package htn

import (
	"fmt"

	"github.com/noumiso/noumiso/internal/engine/htn/plan"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
)

// Step is a primitive task in a plan, or a lazy task that is yet to be planned. It is valid until its plan changes.
type Step plan.Step

func (s Step) core() plan.Step { return plan.Step(s) }

// Task returns the name of the step's task.
func (s Step) Task() string { return s.core().Task().Name }

// String returns the task with its arguments, as in "Cut(tofu)".
func (s Step) String() string {
	core := s.core()
	return program.FormatCall(s.Task(), core.Plan().Program().FormatArgs(core.Task(), core.Frame()))
}

// Lazy reports whether this is a compound task, to be planned by [Request.Expand] when its turn comes.
func (s Step) Lazy() bool { return s.core().Task().Compound }

// Unattended reports whether its agent can do other steps meanwhile.
func (s Step) Unattended() bool { return s.core().Task().Unattended }

// Agent returns which of the agents does the step, counting from 0.
func (s Step) Agent() int { return int(s.core().Assignment().Agent) }

// Start returns when the schedule has the step begin, in seconds from its own start.
func (s Step) Start() float64 { return s.core().Assignment().Start.Seconds() }

// Seconds returns how long the step should take.
func (s Step) Seconds() float64 { return s.core().Assignment().Seconds.Seconds() }

// Follows reports whether the step must wait for the end of another of its plan, directly or not.
// Any order that keeps these orderings works, and leaves the same world.
func (s Step) Follows(other Step) bool {
	later, earlier := s.core(), other.core()
	if later.Plan() != earlier.Plan() {
		panic(fmt.Sprintf("htn: steps %v and %v are of different plans", s, other))
	}
	return later.Plan().Follows(later.Assignment().Entry, earlier.Assignment().Entry)
}

// Progress is how far a step of a running plan has come. It is a small integer that prints as a word.
type Progress = plan.Progress

// The stages of a step.
const (
	Waiting Progress = plan.Waiting
	Running Progress = plan.Running
	Done    Progress = plan.Done
)
