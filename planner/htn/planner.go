package htn

import (
	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/engine/htn/search"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// MaxAgents is the most agents that can share a schedule: 64.
const MaxAgents = program.MaxAgents

// Outcome is how a search stands. It is a small integer that prints as words.
type Outcome = search.Outcome

// The outcomes, in ascending order. The last three mean that one of the domain's [Limits] was reached, so a plan may
// yet exist.
const (
	Idle       Outcome = search.Idle // no search has begun
	Searching  Outcome = search.Searching
	Found      Outcome = search.Found
	Impossible Outcome = search.Impossible
	NoBetter   Outcome = search.NoBetter // there is no plan of higher priority than the rival
	OutOfWork  Outcome = search.OutOfWork
	TooDeep    Outcome = search.TooDeep
	TooLarge   Outcome = search.TooLarge
)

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

func (r *Request) core() search.Request {
	return search.Request{Domain: r.Domain.core(), Board: r.Board, Agents: r.Agents, Rival: r.Rival.core(), Expand: r.Expand.core()}
}

// Planner finds and schedules plans, one at a time. The zero value is ready to use. It keeps its memory, so once
// warm it allocates nothing. It is not safe for concurrent use, and must not be copied.
type Planner struct{ core search.Planner }

// Solve plans for a request in one go.
func (p *Planner) Solve(r Request) Outcome { return p.core.Solve(r.core()) }

// Begin begins a search, in place of any that is under way. It panics if the request has no domain, or too many agents.
func (p *Planner) Begin(r Request) { p.core.Begin(r.core()) }

// Work works for about grant units, of some 10 ns each, and returns how many it has spent.
// The result does not depend on how the work is cut up.
func (p *Planner) Work(grant int) (spent int) { return p.core.Work(grant) }

// Outcome says how the last search stands.
func (p *Planner) Outcome() Outcome { return p.core.Outcome() }

// Plan returns the plan that was found, or nil. It is overwritten by the next search; keep it with [Plan.Set].
func (p *Planner) Plan() *Plan { return (*Plan)(p.core.Plan()) }

// Why says in words why the last search has found no plan, or returns "" if it has found one or none has begun.
//
// For each method of the task that was planned for, it gives the conditions that failed where the search got
// furthest. It runs the search again to learn them, so it is for people, not for every frame.
func (p *Planner) Why() string { return p.core.Why() }
