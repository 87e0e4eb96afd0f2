package htn

import (
	"slices"

	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// Begin starts the search that an agent has asked for, or returns false if it needs none by now.
// Those of its crew who are assisting share the plan.
func (d *Dispatcher) Begin(who blackboard.Entity, crew []blackboard.Entity, p *Planner) bool {
	e := d.Execution(who)
	if e == nil || e.fresh || !e.wantsSearch() || e.program != e.program.domain.current.Load() {
		return false
	}
	l := d.leader(who, e)
	request := Request{Domain: e.program.domain, Board: l.board}
	e.recruits = append(e.recruits[:0], who)
	for _, other := range crew {
		if len(e.recruits) < MaxAgents && l.takesOrders(d.Execution(other)) && !slices.Contains(e.recruits, other) {
			e.recruits = append(e.recruits, other)
		}
	}
	switch request.Agents = len(e.recruits); {
	case e.lost || len(e.stages) == 0:
		e.seeking, e.lost, e.rethink = anyPlan, true, false
	case e.expanding != 0:
		e.seeking, request.Expand, request.Agents = lazyPlan, e.top().plan.Step(int(e.expanding)-1), len(e.crew)
	default:
		e.seeking, e.rethink, request.Rival = betterPlan, false, &e.stages[0].plan
	}
	p.Begin(request)
	return true
}

// Deliver hands an agent the result of its search. It reports whether that has begun a plan for the main task, and
// whether the plan replaces one that was unfinished.
func (d *Dispatcher) Deliver(who blackboard.Entity, p *Planner) (begun, replaced bool) {
	l := d.leader(who, d.Execution(who))
	sought, plan := l.seeking, p.Plan()
	l.seeking = noSearch
	switch {
	case p.outcome == Idle: // it was saved with another version of the domain
		l.rethink = true
	case plan == nil && sought == betterPlan:
	case sought == lazyPlan:
		l.outcome = p.outcome
		l.expand(plan)
	case plan == nil:
		l.dismiss()
		if l.outcome, l.lost = p.outcome, false; !l.repeat {
			l.end(bt.Failure)
		}
	default:
		begun, replaced = true, len(l.stages) > 0
		l.outcome = Found
		l.adopt(plan)
	}
	// A change that the search has not seen may allow a better plan.
	known := l.seen
	if sought != lazyPlan && p.outcome != Idle {
		known = l.program.digest(&p.initial.Board)
	}
	l.rethink = l.rethink || l.program.digest(l.board) != known
	// The node asks for any further search, so that an agent has at most one a frame.
	if l.advance(); l.wantsSearch() {
		l.Wake(who)
	}
	return begun, replaced
}

// expand goes on with the plan of a lazy step, if there is one.
func (l leader) expand(plan *Plan) {
	l.expanding = 0
	// A plan with nothing left after this step makes way, so that a task which ends in itself can go on for ever.
	if len(l.stages) > 1 && !slices.Contains(l.top().progress, Waiting) {
		l.stages = l.stages[:len(l.stages)-1]
	}
	if plan == nil || len(l.stages) > l.program.limits.Depth {
		l.lose()
		l.spendTry()
		return
	}
	l.push(plan)
}

func (l leader) push(plan *Plan) {
	l.stages = reuse.Resized(l.stages, len(l.stages)+1)
	s := l.top()
	s.plan.Set(plan)
	s.progress, s.began = reuse.Resized(s.progress, plan.Len()), l.Now()
	clear(s.progress)
}

// adopt switches to a new plan. A step that is running goes on if the new plan can start with that very step;
// the others are stopped.
func (l leader) adopt(plan *Plan) {
	l.passed = l.passed.cleared(plan.stride()) // the steps that go on
	for agent, who := range l.crew {
		m := l.member(int32(agent))
		if m == nil {
			continue
		}
		place := int32(slices.Index(l.recruits, who))
		for i := range m.lanes {
			if lane := &m.lanes[i]; !lane.busy() || place < 0 || !l.carry(lane, place, plan) {
				if lane.busy() {
					l.Wake(who)
				}
				lane.state = free
			}
		}
		m.employer = 0
	}
	l.stages, l.crew, l.expanding, l.lost = l.stages[:0], append(l.crew[:0], l.recruits...), 0, false
	for _, who := range l.crew {
		if m := l.Roster.Execution(who); who == l.who || l.takesOrders(m) {
			m.employer = l.who
		}
	}
	l.push(plan)
	for i := range l.passed.all {
		l.top().progress[i] = Running
	}
}

// carry finds a lane's step in a new plan, and gives that to the lane's agent.
func (l leader) carry(lane *lane, agent int32, plan *Plan) bool {
	for i := range int32(len(plan.steps)) {
		s, at := plan.Step(int(i)), &plan.steps[i]
		if l.passed.has(i) || lane.program != plan.program || s.entry().task != lane.task || !slices.Equal(s.frame(), lane.frame) ||
			at.agent != agent && plan.solo(at.entry) >= 0 ||
			slices.ContainsFunc(plan.steps[:i], func(other step) bool { return plan.follows(at.entry, other.entry) }) ||
			!s.Unattended() && plan.attendsBefore(i) {
			continue
		}
		l.trade(plan, at.agent, agent)
		at.agent, lane.step = agent, i
		l.passed.add(i)
		return true
	}
	return false
}

// trade swaps two agents' parts in a plan, which keeps its schedule, unless either has a step that goes on.
func (l leader) trade(plan *Plan, a, b int32) {
	for i := range l.passed.all {
		if agent := plan.steps[i].agent; agent == a || agent == b {
			return
		}
	}
	for i := range plan.steps {
		if s := &plan.steps[i]; s.agent == a || s.agent == b {
			s.agent = a + b - s.agent
		}
	}
}

// attendsBefore reports whether a step's agent has another attended step before it.
func (p *Plan) attendsBefore(i int32) bool {
	mine := p.steps[i]
	for k, other := range p.steps {
		if other.agent == mine.agent && !p.Step(k).Unattended() && (other.start < mine.start || other.start == mine.start && int32(k) < i) {
			return true
		}
	}
	return false
}
