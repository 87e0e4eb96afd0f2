package htn

import (
	"fmt"
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// MaxAgents is the most agents that can share a schedule.
const MaxAgents = 64

// Outcome is how a search stands.
type Outcome uint8

// The outcomes. The last three mean that one of the domain's [Limits] was reached, so a plan may yet exist.
const (
	Idle Outcome = iota
	Searching
	Found
	Impossible
	// NoBetter means that there is no plan of higher priority than the rival.
	NoBetter
	OutOfWork
	TooDeep
	TooLarge
)

func (o Outcome) String() string {
	return [...]string{"idle", "searching", "found", "impossible", "no better", "out of work", "too deep", "too large", "invalid"}[min(o, TooLarge+1)]
}

// Request is what to plan for.
type Request struct {
	Domain *Domain
	// Board is copied when the search starts. Nil is an empty one.
	Board *blackboard.Board
	// Agents is how many share the steps, up to [MaxAgents]. With 0 there is no scheduling: each step follows the
	// one before it.
	Agents int
	// Rival, if set, is a plan that the new one must beat: see [Plan.Beats].
	Rival *Plan
	// Expand, if set, is a lazy step to plan for, in place of the main task. Domain is then not needed.
	Expand Step
}

// Planner finds and schedules plans, one at a time. The zero value is ready to use. It keeps its memory, so once
// warm it allocates nothing. It is not safe for concurrent use, and must not be copied.
type Planner struct {
	search
	orderer   orderer
	scheduler scheduler

	outcome    Outcome
	scheduling bool
	agents     int
	plan       Plan
	initial    scratch // the board as it was at the start
}

// Solve plans for a request in one go.
func (p *Planner) Solve(r Request) Outcome {
	p.Begin(r)
	p.Work(math.MaxInt)
	return p.outcome
}

// Begin begins a search, in place of any that is under way. It panics if the request has no domain, or too many agents.
func (p *Planner) Begin(r Request) {
	if r.Agents < 0 || r.Agents > MaxAgents {
		panic(fmt.Sprintf("htn: Request.Agents must be 0 to %d, not %d", MaxAgents, r.Agents))
	}
	var version *program
	switch {
	case r.Expand.plan != nil:
		version, p.root = r.Expand.plan.program, r.Expand.entry().task
		p.arguments = append(p.arguments[:0], r.Expand.frame()...)
	case r.Domain == nil:
		panic("htn: Request.Domain is nil")
	default:
		version = r.Domain.current.Load()
		p.root, p.arguments = version.main, p.arguments[:0]
	}
	if r.Board == nil {
		r.Board = new(blackboard.Board)
	}
	p.rival, p.rivalled = p.rival[:0], r.Rival != nil && r.Rival.program == version
	if p.rivalled {
		p.rival = r.Rival.appendMethods(p.rival)
	}
	p.program, p.agents = version, r.Agents
	p.initial.copy(version.domain.schema, r.Board)
	p.restart()
}

func (p *Planner) restart() {
	p.load(p.program, &p.initial.Board)
	p.outcome, p.scheduling, p.repeats, p.hashing = Searching, false, 0, p.recursive
	p.work = 8 + len(p.mirrors)/2
	p.plan.reset()
	p.begin()
}

// Work works for about grant units, of some 10 ns each, and returns how many it has spent.
// The result does not depend on how the work is cut up.
func (p *Planner) Work(grant int) (spent int) {
	began := p.work
	for p.outcome == Searching && p.work-began < grant {
		switch {
		case p.scheduling:
			if p.scheduler.advance(&p.work) {
				p.outcome = Found
			}
		case p.work >= p.limits.Work:
			p.outcome = OutOfWork
			p.work++
		default:
			if p.outcome = p.advance(); p.outcome == Found {
				p.found()
			} else if p.outcome != Searching {
				p.work++
			}
		}
	}
	return p.work - began
}

func (p *Planner) found() {
	p.plan.build(&p.search)
	if p.agents > 0 && len(p.plan.entries) <= maxSize {
		p.undo(0)
		p.orderer.derive(&p.world, &p.plan)
		p.scheduler.begin(&p.plan, p.agents, p.work+min(p.limits.Work, math.MaxInt-p.work))
		p.outcome, p.scheduling = Searching, true
	}
}

// Outcome says how the last search stands.
func (p *Planner) Outcome() Outcome { return p.outcome }

// Plan returns the plan that was found, or nil. It is overwritten by the next search; keep it with [Plan.Set].
func (p *Planner) Plan() *Plan {
	if p.outcome != Found {
		return nil
	}
	return &p.plan
}

// Code saves or restores the planner, even in mid-search; domains are its library's. It is for snapshots.
//
// Only the request and the work spent are saved, and restoring does that work again. If the domain has changed since,
// the planner is restored as [Idle].
func (p *Planner) Code(c *wire.Coder, domains []*Domain) {
	version, work := p.program, p.work
	if p.outcome == Idle {
		version = nil
	}
	if c.Reading() {
		p.outcome = Idle
	}
	if !codeProgram(c, &version, domains) {
		return
	}
	wire.Int(c, &work)
	wire.Int(c, &p.agents)
	wire.Int(c, &p.root)
	codeInts(c, &p.arguments)
	c.Bool(&p.rivalled)
	codeInts(c, &p.rival)
	if p.codeKeys(c, version); !c.Reading() || version == nil {
		return
	}
	if c.Err() != nil || p.agents < 0 || p.agents > MaxAgents || !version.fits(p.root, -1, p.arguments) {
		c.Fail(errDamaged)
		return
	}
	p.program = version
	p.restart()
	p.Work(work - p.work)
}

// codeKeys codes what a version reads of the first board. Without a version it passes over that.
func (p *Planner) codeKeys(c *wire.Coder, version *program) {
	if version == nil {
		version = &program{}
	} else if c.Reading() {
		p.initial.copy(version.domain.schema, new(blackboard.Board))
	}
	for i := range c.Len(len(version.keys) + len(version.mirrors)) {
		var key blackboard.Slot
		if k := i - len(version.keys); k < 0 {
			key = version.keys[i]
		} else if k < len(version.mirrors) {
			key = version.mirrors[k].key.Slot
		}
		var v value
		if !c.Reading() {
			v = key.Raw(&p.initial.Board)
		}
		if c.Bool(&v.Set); v.Set {
			c.Word(&v.Word)
			wire.Int(c, &v.Second)
		}
		if c.Reading() && !key.IsZero() {
			key.SetRaw(&p.initial.Board, v)
		}
	}
}

func codeInts[T ~uint8 | ~int32 | ~uint64](c *wire.Coder, list *[]T) {
	wire.Resize(c, list)
	for i := range *list {
		wire.Int(c, &(*list)[i])
	}
}

// fits reports whether saved words are a frame of a task, or of one of its methods if that is not -1.
func (p *program) fits(task, method int32, frame []uint64) bool {
	if task < 0 || int(task) >= len(p.tasks) || method < -1 || int(method) >= len(p.tasks[task].methods) {
		return false
	}
	misfit := func(v variable) bool {
		return v.objects != nil && (frame[v.word] >= uint64(len(p.objects)) || v.objects.rank[frame[v.word]] < 0)
	}
	t := &p.tasks[task]
	if method < 0 {
		return len(frame) == int(t.words) && !slices.ContainsFunc(t.params, misfit)
	}
	m := &t.methods[method]
	return len(frame) == int(m.words) && !slices.ContainsFunc(t.params, misfit) && !slices.ContainsFunc(m.chosen, misfit)
}
