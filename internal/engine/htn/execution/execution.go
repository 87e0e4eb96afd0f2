// Package execution carries plans out: the tree nodes that run steps, and the dispatcher that assigns them and replans.
package execution

import (
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/htn/plan"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/engine/htn/search"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// maxRunning is the most steps with operators that one agent runs at once. Further ones wait.
const maxRunning = 8

// Execution is one agent's part in carrying out plans. The zero value has none.
//
// It has two halves. The lanes are the steps that the agent has been assigned, which its tree runs. The rest is its own
// plan, which a [Dispatcher] advances between ticks, and whose steps it hands to the agent and to its crew.
type Execution struct {
	lanes [maxRunning]lane
	owner blackboard.Entity // whose plan the lanes serve, which may be the agent itself
	role  role
	turn  uint64 // counts the nodes that have started

	// The Plan node sets these when it starts.
	program *program.Program
	repeat  bool
	tries   int32
	result  bt.Status
	fresh   bool // the node has started or stopped, so what follows is void

	stages  []stage // the main task's plan, and then that of each lazy step under way
	crew    []blackboard.Entity
	seen    uint64 // a digest of the keys that matter, as the plan last left them
	outcome search.Outcome

	needsPlan  bool  // there is no plan that can go on
	seekBetter bool  // a key has changed, so there may be a better one
	expanding  int32 // one more than the lazy step that awaits its plan
	seeking    purpose
	nextCrew   []blackboard.Entity // the crew of the plan being sought
}

type role uint8

const (
	noRole role = iota
	leading
	assisting
)

// purpose is what a search is for.
type purpose uint8

const (
	noSearch purpose = iota
	anyPlan
	betterPlan
	lazyPlan
)

type stage struct {
	plan     plan.Plan
	progress []plan.Progress
	began    clock.Time
}

type lane struct {
	state      laneState
	step, task int32
	program    *program.Program
	frame      []uint64
}

type laneState uint8

const (
	free laneState = iota
	assigned
	running
	succeeded
	failed
	dropped // by no fault of its operators
)

func (l *lane) busy() bool { return l.state == assigned || l.state == running }

func (e *Execution) top() *stage { return &e.stages[len(e.stages)-1] }

// Plan returns the plan that is being carried out, or nil. While a lazy step runs, it is that step's own.
func (e *Execution) Plan() *plan.Plan {
	if len(e.stages) == 0 {
		return nil
	}
	return &e.top().plan
}

// Progress returns that of a step of [Execution.Plan].
func (e *Execution) Progress(step int) plan.Progress { return e.top().progress[step] }

// Turn returns the memory of the node that has the execution now. It is for snapshots.
func (e *Execution) Turn() uint64 { return e.turn }

// Began returns the game time at which [Execution.Plan] began, in seconds.
func (e *Execution) Began() float64 { return e.top().began.Seconds() }

// Outcome returns how the last search for a plan has ended, other than one for a better plan that found none.
func (e *Execution) Outcome() search.Outcome { return e.outcome }

// Domain returns the domain that the agent has last planned in, or nil.
func (e *Execution) Domain() *program.Domain {
	if e.program == nil {
		return nil
	}
	return e.program.Domain
}

// Seeking reports whether a search that has begun is still wanted.
func (e *Execution) Seeking() bool { return e.seeking != noSearch && !e.fresh }

func (e *Execution) wantsSearch() bool {
	return e.role == leading && e.result == bt.Running && e.seeking == noSearch && (e.needsPlan || e.seekBetter || e.expanding != 0)
}

// Stop ends the agent's part, as aborting its node does. [Dispatcher.Settle] must follow.
// A node that is still running starts afresh.
func (e *Execution) Stop() {
	for i := range e.lanes {
		if e.lanes[i].busy() {
			e.lanes[i].state = dropped
		}
	}
	e.role, e.fresh = noRole, true
}

// laneOf returns the lane that has a step, or nil.
func (e *Execution) laneOf(step int32) *lane {
	for i := range e.lanes {
		if l := &e.lanes[i]; l.state != free && l.step == step {
			return l
		}
	}
	return nil
}
