package htn

import (
	"slices"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// Roster is a dispatcher's view of the agents.
type Roster interface {
	// Execution and Board return nil for an agent that is gone, or cannot plan.
	Execution(blackboard.Entity) *Execution
	Board(blackboard.Entity) *blackboard.Board
	// Wake has the agent's tree ticked.
	Wake(blackboard.Entity)
	// Ask queues the agent for [Dispatcher.Begin].
	Ask(blackboard.Entity)
	Now() bt.Time
}

// Dispatcher advances plans between the ticks of trees, on one goroutine: it applies the effects of steps that have
// ended, checks what is left of each plan, and hands out the steps that can start. It is for package systems.
type Dispatcher struct {
	Roster
	world  world
	passed bitset
}

// leader is the agent whose plan is being advanced.
type leader struct {
	*Dispatcher
	*Execution
	who   blackboard.Entity
	board *blackboard.Board // nil if the agent is gone
}

func (d *Dispatcher) leader(who blackboard.Entity, e *Execution) leader {
	return leader{d, e, who, d.Board(who)}
}

// Settle takes in what an agent's node has reported. The agent may be gone by now.
func (d *Dispatcher) Settle(who blackboard.Entity, e *Execution) {
	if boss := d.Execution(e.employer); boss != nil && e.employer != who {
		d.leader(e.employer, boss).settle()
	}
	d.leader(who, e).settle()
}

func (l leader) settle() {
	active := l.role == leading && l.board != nil
	if active && !l.fresh && l.program.digest(l.board) != l.seen {
		l.rethink = true
	}
	l.collect()
	if l.fresh || !active {
		l.dismiss()
		l.fresh, l.lost, l.rethink, l.seeking = false, active, false, noSearch
	}
	if !active {
		return
	}
	if l.advance(); l.wantsSearch() {
		l.Ask(l.who)
	}
}

// member returns an agent of the crew, or nil if it has left.
func (l leader) member(agent int32) *Execution {
	if m := l.Roster.Execution(l.crew[agent]); m != nil && m.employer == l.who {
		return m
	}
	return nil
}

// collect takes in the steps that have ended.
func (l leader) collect() {
	if len(l.stages) == 0 || l.board == nil {
		return
	}
	s := l.top()
	for i, progress := range s.progress {
		step := s.plan.Step(i)
		if progress != Running || step.Lazy() {
			continue
		}
		state := dropped
		if m := l.member(step.step().agent); m != nil && m.laneOf(int32(i)) != nil {
			lane := m.laneOf(int32(i))
			if state = lane.state; lane.busy() {
				continue
			}
			lane.state = free
		}
		if state == succeeded {
			l.complete(s, i)
			continue
		}
		s.progress[i] = Waiting
		if l.lose(); state == failed && !l.fresh {
			l.spendTry()
		}
	}
}

func (l leader) spendTry() {
	if l.tries = max(l.tries-1, 0); l.tries == 0 && !l.repeat {
		l.end(bt.Failure)
	}
}

func (l leader) end(result bt.Status) {
	l.result, l.seeking = result, noSearch
	l.Wake(l.who)
}

// lose gives up the plan. Its steps that are running go on until there is another.
func (l leader) lose() {
	if !l.lost {
		l.lost, l.seeking = true, noSearch
	}
}

// complete writes a step's effects to the leader's board.
func (l leader) complete(s *stage, i int) {
	step, w := s.plan.Step(i), &l.world
	t := step.task()
	w.load(s.plan.program, l.board)
	effects := t.effects[:len(t.effects)-t.expected]
	w.apply(effects, step.frame())
	for _, c := range w.trail {
		if c.index >= 0 {
			w.keys[c.index].SetRaw(l.board, w.keys[c.index].Raw(&w.board.Board))
		} else if k, ok := slices.BinarySearchFunc(w.mirrors, ^c.index, func(m mirror, bit int32) int { return int(m.bit - bit) }); ok {
			w.mirrors[k].key.Set(l.board, w.has(^c.index))
		}
	}
	// A search that is under way knows nothing of this step.
	l.rethink = l.rethink || l.seeking == betterPlan
	s.progress[i], l.seeking = Done, noSearch
}

// dismiss takes back every step, and forgets the plan.
func (l leader) dismiss() {
	for agent := range int32(len(l.crew)) {
		if m := l.member(agent); m != nil {
			for i := range m.lanes {
				if m.lanes[i].busy() {
					l.Wake(l.crew[agent])
				}
				m.lanes[i].state = free
			}
			m.employer = 0
		}
	}
	l.stages, l.crew, l.expanding = l.stages[:0], l.crew[:0], 0
}

// advance starts all that can start, and notices the end of the plan.
func (l leader) advance() {
	if len(l.stages) > 0 && !l.lost && !l.holds() {
		l.lose()
	}
	for len(l.stages) > 0 && !l.lost && l.expanding == 0 && l.result == bt.Running {
		if slices.ContainsFunc(l.top().progress, func(p Progress) bool { return p != Done }) {
			if !l.startSteps() {
				break
			}
		} else if len(l.stages) > 1 {
			l.stages = l.stages[:len(l.stages)-1]
			l.top().progress[max(slices.Index(l.top().progress, Running), 0)] = Done
		} else {
			l.finish()
		}
		// What was only expected may not have come about.
		if len(l.stages) > 0 && !l.holds() {
			l.lose()
		}
	}
	l.seen = l.program.digest(l.board)
}

func (l leader) finish() {
	didSomething := l.top().plan.Len() > 0
	if l.dismiss(); !l.repeat {
		l.end(bt.Success)
	} else if didSomething {
		l.lose()
	}
}

// holds reports whether what is left of the plan would still work.
func (l leader) holds() bool {
	l.world.load(l.program, l.board)
	for i := len(l.stages) - 1; i >= 0; i-- {
		if !l.rehearse(&l.stages[i]) {
			return false
		}
	}
	return true
}

func (l leader) rehearse(s *stage) bool {
	p, w := &s.plan, &l.world
	// A method's conditions are behind us once a step has started that had to wait for them.
	l.passed = l.passed.cleared(p.stride())
	for i, step := range p.steps {
		if s.progress[i] != Waiting {
			l.passed.addAll(p.row(step.entry))
		}
	}
	progress := s.progress
	for i := range int32(len(p.entries)) {
		t, frame := p.task(i), p.frame(i)
		if m := p.method(i); m != nil {
			if !l.passed.has(i) && slices.ContainsFunc(m.checks, func(c []condition) bool { return w.failing(c, frame) != nil }) {
				return false
			}
			continue
		}
		needs, state := t.needs, progress[0]
		if progress = progress[1:]; state == Done {
			continue
		} else if state == Running {
			needs = t.lastingNeeds()
		}
		if w.failing(needs, frame) != nil {
			return false
		}
		w.apply(t.effects, frame)
	}
	return true
}

func (t *task) lastingNeeds() []condition { return t.needs[len(t.needs)-t.lasting:] }

// dropUnfounded drops the agent's own steps whose lasting conditions have failed, so that they get no further tick.
func (e *Execution) dropUnfounded(w *world, b *blackboard.Board) {
	for i := range e.lanes {
		if l := &e.lanes[i]; l.busy() && l.program.tasks[l.task].lasting > 0 {
			if w.load(l.program, b); w.failing(l.program.tasks[l.task].lastingNeeds(), l.frame) != nil {
				l.state = dropped
			}
		}
	}
}

// startSteps reports whether a step has ended at once, for lack of operators, so that others may now start.
func (l leader) startSteps() (ended bool) {
	s := l.top()
	for i := range s.progress {
		if s.progress[i] != Waiting || !s.due(int32(i)) {
			continue
		}
		switch step := s.plan.Step(i); {
		case step.Lazy():
			l.rethink = l.rethink || l.seeking == betterPlan
			s.progress[i], l.expanding, l.seeking = Running, int32(i)+1, noSearch
		case step.task().operators == nil:
			l.complete(s, i)
			ended = true
		case l.hand(step):
			s.progress[i] = Running
		}
	}
	return ended
}

// due reports whether a step's turn has come. The schedule's order is kept on each agent and resource, not its times.
func (s *stage) due(i int32) bool {
	p := &s.plan
	step, t := p.Step(int(i)), p.Step(int(i)).task()
	for k, other := range p.steps[:i] {
		if s.progress[k] != Done && p.follows(p.steps[i].entry, other.entry) {
			return false
		}
	}
	// ahead counts the steps for which shares is true and that run. It is too many if one should start first.
	ahead := func(shares func(Step) bool) (count int32) {
		for k, progress := range s.progress {
			if other := p.Step(k); int32(k) != i && progress != Done && shares(other) {
				if mine, theirs := step.step().start, other.step().start; progress == Running {
					count++
				} else if theirs < mine || theirs == mine && int32(k) < i {
					return MaxAgents
				}
			}
		}
		return count
	}
	if !t.unattended && ahead(func(other Step) bool { return !other.Unattended() && other.Agent() == step.Agent() }) > 0 {
		return false
	}
	for _, u := range t.uses {
		resource, units := p.program.resourceOf(u, step.frame())
		if ahead(func(other Step) bool { return other.uses(resource) }) >= units {
			return false
		}
	}
	return true
}

func (s Step) uses(resource int32) bool {
	for _, u := range s.task().uses {
		if r, _ := s.plan.program.resourceOf(u, s.frame()); r == resource {
			return true
		}
	}
	return false
}

// hand gives a step to its agent, if that has a lane free.
func (l leader) hand(step Step) bool {
	agent := step.step().agent
	m := l.member(agent)
	if m == nil || m.role == unemployed || agent > 0 && !l.takesOrders(m) {
		l.lose()
		return false
	}
	for i := range m.lanes {
		if lane := &m.lanes[i]; lane.state == free {
			lane.state, lane.step, lane.task, lane.program = handed, step.index, step.entry().task, step.plan.program
			lane.frame = append(lane.frame[:0], step.frame()...)
			l.Wake(l.crew[agent])
			return true
		}
	}
	return false
}

// takesOrders reports whether another agent is at the leader's service.
func (l leader) takesOrders(m *Execution) bool {
	return m != nil && m.role == assisting && m.program != nil && m.program.domain == l.program.domain && (m.employer == 0 || m.employer == l.who)
}
