package saved

import (
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/entity"
)

// Domain names what the plans of one version of a domain refer to by number. Version 1 gives only the Fingerprint.
type Domain struct {
	Name        string
	Fingerprint uint64
	Objects     []string
	Tasks       []Task
}

// Task is a task of a domain.
type Task struct {
	Name string
	// Params has an element for each word of its arguments: "object", or the type of a key.
	Params  []string
	Methods []Method
}

// Method is one way to do a task.
type Method struct {
	Name string
	// Vars is as a task's Params, for the variables that it chooses.
	Vars     []string
	Subtasks []string
}

// Execution is a components.Plan and its progress.
type Execution struct {
	// Offered are those that were given to Lead, and Crew those who share the present plan.
	Offered, Crew []entity.ID
	Employer      entity.ID
	// Role is unemployed, leading or assisting.
	Role string
	// Turn counts the Plan and Assist nodes that have started. The last one has it as its memory.
	Turn uint64
	// Domain is one more than the index of the one that it plans in, or 0.
	Domain int
	Repeat bool
	Tries  int32
	// Result is that of its node, and Outcome that of its last search.
	Result, Outcome uint8
	// Fresh says that its node has started or stopped, Lost that it needs a plan, and Rethink that there may be a better.
	Fresh, Lost, Rethink bool
	// Expanding is one more than the lazy step that awaits its plan, or 0.
	Expanding int32
	// Seen is the hash of the keys that matter, as the plan last left them.
	Seen uint64
	// Plans are the main task's, and then that of each lazy step under way.
	Plans []Plan
	Lanes []Lane
}

// Plan is a plan under way.
type Plan struct {
	Domain int
	// Calls are its tasks, each after its parent.
	Calls []Call
	Steps []Step
	// Before has a row of bits for each call, in whole words: the calls that must come before it.
	Before  []uint64
	Optimal bool
	Began   clock.Time
}

// Call is a task with its arguments.
type Call struct {
	Task int32
	// Method is -1 for a step. Position is its place among the subtasks of its Parent, which is -1 for the first.
	Method, Parent, Position int32
	// Args are the task's, and then the method's variables. An object is given by its index.
	Args []uint64
}

// Step is a call of a primitive task, and its place in the schedule.
type Step struct {
	Call, Agent    int32
	Start, Seconds clock.Time
	Progress       uint8
}

// Lane is a step that an agent has been handed.
type Lane struct {
	Index int
	// State is handed, running, succeeded, failed or dropped.
	State      string
	Domain     int
	Step, Task int32
	Args       []uint64
}
