package systems

import (
	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/engine/htn/execution"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/engine/htn/search"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// plans is the Plans system, and the budget's view of it.
type plans struct {
	ai         *AI
	lane       *budget.Lane
	planners   [budget.Seats]*search.Planner // made when first needed
	dispatcher execution.Dispatcher
}

func (p *plans) init(ai *AI) {
	p.ai, p.lane, p.dispatcher.Roster = ai, ai.scheduler.NewLane(p), (*roster)(p)
}

func (p *plans) run() { p.lane.Serve(p.ai.pool) }

func (p *plans) planner(seat int) *search.Planner {
	if p.planners[seat] == nil {
		p.planners[seat] = new(search.Planner)
	}
	return p.planners[seat]
}

func (p *plans) Seat(seat int, who Entity) (ok, serial bool) {
	if p.dispatcher.Execution(who) == nil {
		return false, false
	}
	return p.dispatcher.Begin(who, wiring.Crew(p.ai.table.rows[who.Slot()].Plan), p.planner(seat)), false
}

func (p *plans) Wanted(_ int, who Entity) bool {
	e := p.dispatcher.Execution(who)
	return e != nil && e.Seeking()
}

func (p *plans) Run(_, seat int, _ Entity, grant int) (spent int, done bool) {
	planner := p.planners[seat]
	return planner.Work(grant), planner.Outcome() != search.Searching
}

func (p *plans) Deliver(seat int, who Entity) {
	begun, replaced := p.dispatcher.Deliver(who, p.planners[seat])
	if begun {
		p.ai.counters.Plans++
	}
	if replaced {
		p.ai.counters.Replans++
	}
}

func (p *plans) code(c *wire.Coder) {
	for seat := range p.planners {
		if p.lane.Taken(seat) {
			p.planner(seat).Code(c, p.ai.coding.domains)
		}
	}
}

// codeAgent is for an agent that has a Plan.
func (p *plans) codeAgent(c *wire.Coder, r *row) {
	wiring.CodePlan(r.Plan, c)
	r.execution.Code(c, p.ai.coding.domains)
}

// stop ends an agent's part in any plan, behind the back of its node.
func (p *plans) stop(slot int) {
	if e := p.ai.table.rows[slot].execution; e != nil {
		e.Stop()
		p.dispatcher.Settle(p.ai.table.ids[slot], e)
		p.ai.table.wake.At[slot] = 0
	}
}

func (ai *AI) relinkPlan(slot int) {
	r := &ai.table.rows[slot]
	if r.Plan != nil && wiring.PlanLinked(r.Plan, r.execution) {
		return
	}
	if ai.plans.stop(slot); r.Plan == nil {
		r.execution = nil
		return
	}
	if r.execution == nil {
		r.execution = new(execution.Execution)
	}
	wiring.LinkPlan(r.Plan, r.execution)
}

// WhyNoPlan says in words why the domain that an agent has last planned in has no plan for its blackboard as it is
// now. It returns "" if there is a plan, or if the agent has never planned. It searches, so it is not for every frame.
func (ai *AI) WhyNoPlan(e Entity) string {
	state := ai.plans.dispatcher.Execution(e)
	if state == nil || state.Domain() == nil {
		return ""
	}
	planner := new(search.Planner)
	planner.Solve(search.Request{Domain: state.Domain(), Board: ai.plans.dispatcher.Board(e)})
	return planner.Why()
}

// roster is the dispatcher's view of the table.
type roster plans

func (r *roster) Execution(e Entity) *execution.Execution {
	if t := &r.ai.table; t.Alive(e) && t.rows[e.Slot()].Plan != nil && t.rows[e.Slot()].Blackboard != nil {
		return t.rows[e.Slot()].execution
	}
	return nil
}

func (r *roster) Board(e Entity) *blackboard.Board {
	if r.Execution(e) == nil {
		return nil
	}
	return r.ai.table.rows[e.Slot()].Blackboard
}

func (r *roster) Wake(e Entity) { r.ai.table.wake.At[e.Slot()] = 0 }
func (r *roster) Ask(e Entity)  { r.lane.Ask(e, int(r.ai.table.rows[e.Slot()].Agent.Priority)) }
func (r *roster) Now() bt.Time  { return r.ai.now }

// cast is the plan nodes' view of agents.
type cast struct{}

func (cast) Runner(a interp.Agent) *interp.Runner          { return &(*Actor)(a).runner }
func (cast) Execution(a interp.Agent) *execution.Execution { return (*Actor)(a).row().execution }
func (cast) Scratch(a interp.Agent) *program.World         { return &(*Actor)(a).world }

func (cast) Report(agent interp.Agent) {
	a := (*Actor)(agent)
	a.put(a.entity, effect{kind: effectPlan, cargo: a.stow(cargo{execution: a.row().execution})})
}
