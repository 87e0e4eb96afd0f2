// Package plans is the Plans system, and the nodes that carry out plans.
package plans

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/htn/execution"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/engine/htn/search"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// System searches for the plans that agents need, within the budget, and hands out their steps.
type System struct {
	table.Plain

	// The columns that it reads and writes.
	*table.Frame
	*table.Roster
	*table.Parts
	*table.Bodies
	*table.Minds
	*table.Ties
	Reports *table.Queue[*execution.Execution]

	Lane       *budget.Lane
	planners   [budget.Seats]*search.Planner // made when first needed
	dispatcher execution.Dispatcher
}

// New returns the system.
func New(
	frame *table.Frame, roster *table.Roster, parts *table.Parts, bodies *table.Bodies, minds *table.Minds,
	ties *table.Ties, reports *table.Queue[*execution.Execution],
) *System {
	s := &System{
		Frame: frame, Roster: roster, Parts: parts, Bodies: bodies, Minds: minds, Ties: ties, Reports: reports,
	}
	s.Lane, s.dispatcher.Roster = s.Scheduler.NewLane(seats{s}), members{s}
	return s
}

// Run spends the lane's share of the budget.
func (s *System) Run() { s.Lane.Serve(s.Pool) }

// Apply acts on what the agents' trees have done with their plans, and reports whether they had done anything.
func (s *System) Apply() bool {
	reports := table.Drain(s.Reports)
	for i := range reports {
		s.dispatcher.Settle(reports[i].Who, reports[i].Value)
	}
	return len(reports) > 0
}

// WhyNoPlan is the AI's.
func (s *System) WhyNoPlan(e table.Entity) string {
	x := s.dispatcher.Execution(e)
	if x == nil || x.Domain() == nil {
		return ""
	}
	planner := new(search.Planner)
	planner.Solve(search.Request{Domain: x.Domain(), Board: s.Board[e.Slot()]})
	return planner.Why()
}

func (s *System) planner(seat int) *search.Planner {
	if s.planners[seat] == nil {
		s.planners[seat] = new(search.Planner)
	}
	return s.planners[seat]
}

// crew returns the one that the game has given an agent with a Plan.
func (s *System) crew(slot int) *[]table.Entity { return &hidden.Of(s.Bound(slot).Plan).Crew }

// seats is the budget's view of the system.
type seats struct{ s *System }

func (p seats) Seat(seat int, who table.Entity) (ok, serial bool) {
	return p.s.dispatcher.Execution(who) != nil && p.s.dispatcher.Begin(who, *p.s.crew(who.Slot()), p.s.planner(seat)), false
}

func (p seats) Wanted(_ int, who table.Entity) bool {
	e := p.s.dispatcher.Execution(who)
	return e != nil && e.Seeking()
}

func (p seats) Run(_, seat int, _ table.Entity, grant int) (spent int, done bool) {
	planner := p.s.planners[seat]
	return planner.Work(grant), planner.Outcome() != search.Searching
}

func (p seats) Deliver(seat int, who table.Entity) {
	begun, replaced := p.s.dispatcher.Deliver(who, p.s.planners[seat])
	if begun {
		p.s.Counters.Plans++
	}
	if replaced {
		p.s.Counters.Replans++
	}
}

// members is the dispatcher's view of the table.
type members struct{ s *System }

func (r members) Execution(e table.Entity) *execution.Execution {
	if !r.s.Alive(e) || r.s.Board[e.Slot()] == nil || !r.s.Has(e.Slot(), components.HasPlan) {
		return nil
	}
	return paged.Get(&r.s.Executions, e.Slot())
}

func (r members) Board(e table.Entity) *blackboard.Board {
	if r.Execution(e) == nil {
		return nil
	}
	return r.s.Board[e.Slot()]
}

func (r members) Wake(e table.Entity) { r.s.Wake.At[e.Slot()] = 0 }
func (r members) Ask(e table.Entity)  { r.s.Lane.Ask(e, int(r.s.Agent(e.Slot()).Priority)) }
func (r members) Now() clock.Time     { return r.s.Now }

// DefineNodes defines Plan and Assist, and gives the vocabulary its library of domains.
func DefineNodes(v *table.Vocabulary) { v.Domains = execution.DefineNodes(v.Nodes, cast{}) }

// cast is the nodes' view of a worker.
type cast struct{}

func (cast) Runner(a interp.Agent) *interp.Runner  { return &(*table.Worker)(a).Runner }
func (cast) Scratch(a interp.Agent) *program.World { return &(*table.Worker)(a).World }

func (cast) Execution(a interp.Agent) *execution.Execution {
	w := (*table.Worker)(a)
	return paged.Get(&w.Executions, w.Slot)
}

func (c cast) Report(a interp.Agent) {
	w := (*table.Worker)(a)
	table.Put(&w.Reports, w, w.Self, c.Execution(a))
}
