// Package search finds plans in a compiled domain, a little at a time, and says why there is none.
package search

import (
	"fmt"
	"math"

	"github.com/noumiso/noumiso/internal/engine/htn/plan"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Outcome is how a search stands.
type Outcome uint8

// The outcomes. The last three mean that one of the domain's limits was reached, so a plan may yet exist.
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

// Request is what to plan for. Package htn documents it.
type Request struct {
	Domain *program.Domain
	Board  *blackboard.Board
	Agents int
	Rival  *plan.Plan
	Expand plan.Step
}

// Planner finds and schedules plans, one at a time. The zero value is ready to use. It keeps its memory, so once
// warm it allocates nothing. It is not safe for concurrent use, and must not be copied.
type Planner struct {
	search
	orderer   plan.Orderer
	scheduler plan.Scheduler

	outcome    Outcome
	scheduling bool
	agents     int
	plan       plan.Plan
	initial    program.Scratch // the board as it was at the start
}

// Solve plans for a request in one go.
func (p *Planner) Solve(r Request) Outcome {
	p.Begin(r)
	p.Work(math.MaxInt)
	return p.outcome
}

// Begin begins a search, in place of any that is under way. It panics if the request has no domain, or too many agents.
func (p *Planner) Begin(r Request) {
	if r.Agents < 0 || r.Agents > program.MaxAgents {
		panic(fmt.Sprintf("htn: Request.Agents must be 0 to %d, not %d", program.MaxAgents, r.Agents))
	}
	var version *program.Program
	switch {
	case r.Expand.Plan() != nil:
		version, p.root = r.Expand.Plan().Program(), r.Expand.Entry().Task
		p.arguments = append(p.arguments[:0], r.Expand.Frame()...)
	case r.Domain == nil:
		panic("htn: Request.Domain is nil")
	default:
		version = r.Domain.Current()
		p.root, p.arguments = version.Main, p.arguments[:0]
	}
	if r.Board == nil {
		r.Board = new(blackboard.Board)
	}
	p.rival, p.rivalled = p.rival[:0], r.Rival != nil && r.Rival.Program() == version
	if p.rivalled {
		p.rival = r.Rival.AppendMethods(p.rival)
	}
	p.Program, p.agents = version, r.Agents
	p.initial.Copy(version.Domain.Schema(), r.Board)
	p.restart()
}

func (p *Planner) restart() {
	p.Load(p.Program, &p.initial.Board)
	p.outcome, p.scheduling, p.repeats, p.Hashing = Searching, false, 0, p.Recursive
	p.early = false
	p.Spent = 8 + len(p.FactKeys)/2
	p.plan.Reset()
	p.begin()
}

// Work works for about grant units, of some 10 ns each, and returns how many it has spent.
// The result does not depend on how the work is cut up.
func (p *Planner) Work(grant int) (spent int) {
	began := p.Spent
	for p.outcome == Searching && p.Spent-began < grant {
		switch {
		case p.scheduling:
			if p.scheduler.Advance(&p.Spent) {
				p.outcome = Found
			}
		case p.Spent >= p.Limits.Work:
			p.outcome = OutOfWork
			p.Spent++
		default:
			p.outcome = p.advance()
			if p.outcome == Found {
				p.found()
			} else if p.outcome != Searching {
				p.Spent++
			}
		}
	}
	return p.Spent - began
}

func (p *Planner) found() {
	p.build(&p.plan)
	if p.agents > 0 && len(p.taken) <= program.MaxSize {
		p.Undo(0)
		p.orderer.Derive(&p.World, &p.plan)
		p.scheduler.Begin(&p.plan, p.agents, p.Spent+min(p.Limits.Work, math.MaxInt-p.Spent))
		p.outcome, p.scheduling = Searching, true
	}
}

// Outcome says how the last search stands.
func (p *Planner) Outcome() Outcome { return p.outcome }

// Board returns the planner's copy of the blackboard, as it was when the search began.
func (p *Planner) Board() *blackboard.Board { return &p.initial.Board }

// Plan returns the plan that was found, or nil. It is overwritten by the next search.
func (p *Planner) Plan() *plan.Plan {
	if p.outcome != Found {
		return nil
	}
	return &p.plan
}
