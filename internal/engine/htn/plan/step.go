package plan

import "github.com/noumiso/noumiso/internal/engine/htn/program"

// Step refers to a primitive task in a plan, or to a lazy task that is yet to be planned. The zero value is no step.
// Package htn's Step has the same fields, so that the two convert; they must stay unexported.
type Step struct {
	plan  *Plan
	index int32
}

// Plan returns the step's plan.
func (s Step) Plan() *Plan { return s.plan }

// Index returns the step's place in the written order.
func (s Step) Index() int32 { return s.index }

// Assignment returns who does the step, and when.
func (s Step) Assignment() *Assignment { return &s.plan.steps[s.index] }

// Entry returns the step's entry.
func (s Step) Entry() *Entry { return &s.plan.entries[s.Assignment().Entry] }

// Task returns the step's task.
func (s Step) Task() *program.Task { return s.plan.Task(s.Assignment().Entry) }

// Frame returns the step's arguments.
func (s Step) Frame() []uint64 { return s.plan.Frame(s.Assignment().Entry) }

// Uses reports whether the step holds a resource while it runs.
func (s Step) Uses(resource int32) bool {
	for _, u := range s.Task().Uses {
		if r, _ := s.plan.program.ResourceOf(u, s.Frame()); r == resource {
			return true
		}
	}
	return false
}

// Progress is how far a step of a running plan has come. Package htn documents it.
type Progress uint8

// The stages of a step.
const (
	Waiting Progress = iota
	Running
	Done
)

func (p Progress) String() string {
	return [...]string{"waiting", "running", "done", "invalid"}[min(p, Done+1)]
}
