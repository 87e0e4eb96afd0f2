package execution

import (
	"slices"

	"github.com/noumiso/noumiso/internal/engine/htn/plan"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/engine/htn/search"
	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// Begin starts the search that an agent has asked for, or returns false if it needs none by now.
// Those of its crew who are assisting share the plan.
func (d *Dispatcher) Begin(who blackboard.Entity, crew []blackboard.Entity, p *search.Planner) bool {
	e := d.Execution(who)
	if e == nil || e.fresh || !e.wantsSearch() || e.program != e.program.Domain.Current() {
		return false
	}
	l := d.leader(who, e)
	request := search.Request{Domain: e.program.Domain, Board: l.board}
	e.nextCrew = append(e.nextCrew[:0], who)
	for _, other := range crew {
		if len(e.nextCrew) < program.MaxAgents && l.isAvailable(d.Execution(other)) && !slices.Contains(e.nextCrew, other) {
			e.nextCrew = append(e.nextCrew, other)
		}
	}
	request.Agents = len(e.nextCrew)
	switch {
	case e.needsPlan || len(e.stages) == 0:
		e.seeking, e.needsPlan, e.seekBetter = anyPlan, true, false
	case e.expanding != 0:
		e.seeking, request.Expand, request.Agents = lazyPlan, e.top().plan.Step(int(e.expanding)-1), len(e.crew)
	default:
		e.seeking, e.seekBetter, request.Rival = betterPlan, false, &e.stages[0].plan
	}
	p.Begin(request)
	return true
}

// Deliver hands an agent the result of its search. It reports whether that has begun a plan for the main task, and
// whether the plan replaces one that was unfinished.
func (d *Dispatcher) Deliver(who blackboard.Entity, p *search.Planner) (begun, replaced bool) {
	l := d.leader(who, d.Execution(who))
	sought, next := l.seeking, p.Plan()
	l.seeking = noSearch
	switch {
	case p.Outcome() == search.Idle: // it was saved with another version of the domain
		l.seekBetter = true
	case next == nil && sought == betterPlan:
	case sought == lazyPlan:
		l.outcome = p.Outcome()
		l.expand(next)
	case next == nil:
		l.dropPlan()
		l.outcome, l.needsPlan = p.Outcome(), false
		if !l.repeat {
			l.end(bt.Failure)
		}
	default:
		begun, replaced = true, len(l.stages) > 0
		l.outcome = search.Found
		l.adopt(next)
	}
	// A change that the search has not seen may allow a better plan.
	known := l.seen
	if sought != lazyPlan && p.Outcome() != search.Idle {
		known = l.program.Digest(p.Board())
	}
	l.seekBetter = l.seekBetter || l.program.Digest(l.board) != known
	// The node asks for any further search, so that an agent has at most one a frame.
	l.advance()
	if l.wantsSearch() {
		l.Wake(who)
	}
	return begun, replaced
}

// expand goes on with the plan of a lazy step, if there is one.
func (l leader) expand(next *plan.Plan) {
	l.expanding = 0
	// A plan with nothing left after this step makes way, so that a task which ends in itself can go on for ever.
	if len(l.stages) > 1 && !slices.Contains(l.top().progress, plan.Waiting) {
		l.stages = l.stages[:len(l.stages)-1]
	}
	if next == nil || len(l.stages) > l.program.Limits.Depth {
		l.invalidate()
		l.spendTry()
		return
	}
	l.push(next)
}

func (l leader) push(next *plan.Plan) {
	l.stages = reuse.Resized(l.stages, len(l.stages)+1)
	s := l.top()
	s.plan.Set(next)
	s.progress = reuse.Resized(s.progress, next.Len())
	s.began = l.Now()
	clear(s.progress)
}

// adopt switches to a new plan. A step that is running goes on if the new plan can start with that very step;
// the others are stopped.
func (l leader) adopt(next *plan.Plan) {
	l.passed = l.passed.Cleared(next.Stride()) // the steps that go on
	for agent, who := range l.crew {
		m := l.member(int32(agent))
		if m == nil {
			continue
		}
		place := int32(slices.Index(l.nextCrew, who))
		for i := range m.lanes {
			if lane := &m.lanes[i]; !lane.busy() || place < 0 || !l.carryOver(lane, place, next) {
				if lane.busy() {
					l.Wake(who)
				}
				lane.state = free
			}
		}
		m.owner = 0
	}
	l.stages = l.stages[:0]
	l.crew = append(l.crew[:0], l.nextCrew...)
	l.expanding = 0
	l.needsPlan = false
	for _, who := range l.crew {
		if m := l.Roster.Execution(who); who == l.who || l.isAvailable(m) {
			m.owner = l.who
		}
	}
	l.push(next)
	for i := range l.passed.All {
		l.top().progress[i] = plan.Running
	}
}

// carryOver finds a lane's step in a new plan, and gives that to the lane's agent.
func (l leader) carryOver(lane *lane, agent int32, next *plan.Plan) bool {
	for i := range int32(len(next.Assignments())) {
		s, at := next.Step(int(i)), &next.Assignments()[i]
		if l.passed.Has(i) || lane.program != next.Program() || s.Entry().Task != lane.task || !slices.Equal(s.Frame(), lane.frame) ||
			at.Agent != agent && next.Solo(at.Entry) >= 0 ||
			slices.ContainsFunc(next.Assignments()[:i], func(other plan.Assignment) bool { return next.Follows(at.Entry, other.Entry) }) ||
			!s.Task().Unattended && attendsBefore(next, i) {
			continue
		}
		l.swapAgents(next, at.Agent, agent)
		at.Agent, lane.step = agent, i
		l.passed.Add(i)
		return true
	}
	return false
}

// swapAgents swaps two agents' parts in a plan, which keeps its schedule, unless either has a step that goes on.
func (l leader) swapAgents(next *plan.Plan, a, b int32) {
	for i := range l.passed.All {
		if agent := next.Assignments()[i].Agent; agent == a || agent == b {
			return
		}
	}
	for i := range next.Assignments() {
		if s := &next.Assignments()[i]; s.Agent == a || s.Agent == b {
			s.Agent = a + b - s.Agent
		}
	}
}

// attendsBefore reports whether a step's agent has another attended step before it.
func attendsBefore(p *plan.Plan, i int32) bool {
	mine := p.Assignments()[i]
	for k, other := range p.Assignments() {
		if other.Agent == mine.Agent && !p.Step(k).Task().Unattended && (other.Start < mine.Start || other.Start == mine.Start && int32(k) < i) {
			return true
		}
	}
	return false
}
