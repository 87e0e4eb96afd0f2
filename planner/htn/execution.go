package htn

import (
	"slices"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// maxRunning is the most steps with operators that one agent runs at once. Further ones wait.
const maxRunning = 8

// Progress is how far a step of a running plan has come.
type Progress uint8

// The stages of a step.
const (
	Waiting Progress = iota
	Running
	Done
)

// Execution is one agent's part in carrying out plans. The zero value has none.
//
// It has two halves. The lanes are the steps that the agent has been handed, which its tree runs. The rest is its own
// plan, which a [Dispatcher] advances between ticks, and whose steps it hands to the agent and to its crew.
type Execution struct {
	lanes    [maxRunning]lane
	employer blackboard.Entity // whose plan the lanes serve, which may be the agent itself
	role     role
	turn     uint64 // counts the nodes that have started

	// The Plan node sets these when it starts.
	program *program
	repeat  bool
	tries   int32
	result  bt.Status
	fresh   bool // the node has started or stopped, so what follows is void

	stages  []stage // the main task's plan, and then that of each lazy step under way
	crew    []blackboard.Entity
	seen    uint64 // a digest of the keys that matter, as the plan last left them
	outcome Outcome

	lost      bool  // there is no plan that can go on
	rethink   bool  // a key has changed, so there may be a better one
	expanding int32 // one more than the lazy step that awaits its plan
	seeking   aim
	recruits  []blackboard.Entity // the crew of the plan being sought
}

type role uint8

const (
	unemployed role = iota
	leading
	assisting
)

// aim is what a search is for.
type aim uint8

const (
	noSearch aim = iota
	anyPlan
	betterPlan
	lazyPlan
)

type stage struct {
	plan     Plan
	progress []Progress
	began    clock.Time
}

type lane struct {
	state      laneState
	step, task int32
	program    *program
	frame      []uint64
}

type laneState uint8

const (
	free laneState = iota
	handed
	running
	succeeded
	failed
	dropped // by no fault of its operators
)

func (l *lane) busy() bool { return l.state == handed || l.state == running }

func (e *Execution) top() *stage { return &e.stages[len(e.stages)-1] }

// Plan returns the plan that is being carried out, or nil. While a lazy step runs, it is that step's own.
func (e *Execution) Plan() *Plan {
	if len(e.stages) == 0 {
		return nil
	}
	return &e.top().plan
}

// Progress returns that of a step of [Execution.Plan].
func (e *Execution) Progress(step int) Progress { return e.top().progress[step] }

// Began returns the game time at which [Execution.Plan] began, in seconds.
func (e *Execution) Began() float64 { return e.top().began.Seconds() }

// Outcome returns how the last search for a plan has ended, other than one for a better plan that found none.
func (e *Execution) Outcome() Outcome { return e.outcome }

// Domain returns the domain that the agent has last planned in, or nil.
func (e *Execution) Domain() *Domain {
	if e.program == nil {
		return nil
	}
	return e.program.domain
}

// Seeking reports whether a search that has begun is still wanted.
func (e *Execution) Seeking() bool { return e.seeking != noSearch && !e.fresh }

func (e *Execution) wantsSearch() bool {
	return e.role == leading && e.result == bt.Running && e.seeking == noSearch && (e.lost || e.rethink || e.expanding != 0)
}

// Stop ends the agent's part, as aborting its node does. [Dispatcher.Settle] must follow.
// A node that is still running starts afresh.
func (e *Execution) Stop() {
	for i := range e.lanes {
		if e.lanes[i].busy() {
			e.lanes[i].state = dropped
		}
	}
	e.role, e.fresh = unemployed, true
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

// digest hashes the keys that a condition or an argument depends on.
func (p *program) digest(b *blackboard.Board) (hash uint64) {
	for _, key := range p.watchedKeys {
		hash = key.Digest(b, hash)
	}
	return rng.Mix(hash)
}

// Code saves or restores the execution; domains are its library's. It is for snapshots.
// If its domain has changed since, the plan is dropped, and the agent plans again.
func (e *Execution) Code(c *wire.Coder, domains []*Domain) {
	wire.Int(c, &e.employer)
	wire.Int(c, &e.role)
	wire.Int(c, &e.turn)
	stale := codeProgram(c, &e.program, domains) && e.program == nil
	for i := range e.lanes {
		e.lanes[i].code(c, domains)
	}
	for _, flag := range [...]*bool{&e.repeat, &e.fresh, &e.lost, &e.rethink} {
		c.Bool(flag)
	}
	wire.Int(c, &e.tries)
	wire.Int(c, &e.result)
	wire.Int(c, &e.outcome)
	wire.Int(c, &e.expanding)
	wire.Int(c, &e.seeking)
	c.Word(&e.seen)
	codeInts(c, &e.crew)
	codeInts(c, &e.recruits)
	wire.Resize(c, &e.stages)
	for i := range e.stages {
		s := &e.stages[i]
		s.plan.Code(c, domains)
		codeInts(c, &s.progress)
		wire.Int(c, &s.began)
	}
	switch {
	case !c.Reading():
	case stale:
		e.stages, e.expanding = e.stages[:0], 0
		if e.role != assisting {
			e.Stop()
		}
	case !e.sound():
		c.Fail(errDamaged)
		*e = Execution{}
	}
}

func (e *Execution) sound() bool {
	misfit := func(s stage) bool {
		return s.plan.program == nil || len(s.plan.before) == 0 || len(s.progress) != s.plan.Len() ||
			slices.ContainsFunc(s.plan.steps, func(st step) bool { return int(st.agent) >= len(e.crew) })
	}
	return (e.program != nil || e.role != leading) && max(len(e.crew), len(e.recruits)) <= MaxAgents && !slices.ContainsFunc(e.stages, misfit) &&
		(e.expanding == 0 || len(e.stages) > 0 && e.expanding > 0 && int(e.expanding) <= len(e.top().progress))
}

func (l *lane) code(c *wire.Coder, domains []*Domain) {
	if wire.Int(c, &l.state); l.state == free {
		return
	}
	codeProgram(c, &l.program, domains)
	wire.Int(c, &l.step)
	wire.Int(c, &l.task)
	codeInts(c, &l.frame)
	switch {
	case !c.Reading():
	case l.program == nil:
		l.state = free
	case !l.program.fits(l.task, -1, l.frame) || l.program.tasks[l.task].operators == nil:
		l.state = free
		c.Fail(errDamaged)
	}
}
