package execution

import (
	"slices"

	"github.com/noumiso/noumiso/internal/bitset"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/htn/plan"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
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
// ended, checks what is left of each plan, and hands out the steps that can start.
type Dispatcher struct {
	Roster
	world  program.World
	passed bitset.Set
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
	if boss := d.Execution(e.owner); boss != nil && e.owner != who {
		d.leader(e.owner, boss).settle()
	}
	d.leader(who, e).settle()
}

func (l leader) settle() {
	active := l.role == leading && l.board != nil
	if active && !l.fresh && l.program.Digest(l.board) != l.seen {
		l.seekBetter = true
	}
	l.collect()
	if l.fresh || !active {
		l.dropPlan()
		l.fresh, l.needsPlan, l.seekBetter, l.seeking = false, active, false, noSearch
	}
	if !active {
		return
	}
	l.advance()
	if l.wantsSearch() {
		l.Ask(l.who)
	}
}

// member returns an agent of the crew, or nil if it has left.
func (l leader) member(agent int32) *Execution {
	if m := l.Roster.Execution(l.crew[agent]); m != nil && m.owner == l.who {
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
		if progress != plan.Running || step.Task().Compound {
			continue
		}
		state := dropped
		if m := l.member(step.Assignment().Agent); m != nil && m.laneOf(int32(i)) != nil {
			lane := m.laneOf(int32(i))
			state = lane.state
			if lane.busy() {
				continue
			}
			lane.state = free
		}
		if state == succeeded {
			l.complete(s, i)
			continue
		}
		s.progress[i] = plan.Waiting
		l.invalidate()
		if state == failed && !l.fresh {
			l.spendTry()
		}
	}
}

func (l leader) spendTry() {
	l.tries = max(l.tries-1, 0)
	if l.tries == 0 && !l.repeat {
		l.end(bt.Failure)
	}
}

func (l leader) end(result bt.Status) {
	l.result, l.seeking = result, noSearch
	l.Wake(l.who)
}

// invalidate gives up the plan. Its steps that are running go on until there is another.
func (l leader) invalidate() {
	if !l.needsPlan {
		l.needsPlan, l.seeking = true, noSearch
	}
}

// complete writes a step's effects to the leader's board.
func (l leader) complete(s *stage, i int) {
	step, w := s.plan.Step(i), &l.world
	t := step.Task()
	w.Load(s.plan.Program(), l.board)
	effects := t.Effects[:len(t.Effects)-t.Expected]
	w.Apply(effects, step.Frame())
	for _, c := range w.Trail {
		if c.Index >= 0 {
			boards.Slot(w.Keys[c.Index]).CopyWrite(l.board, &w.Board.Board)
		} else if k, ok := slices.BinarySearchFunc(w.FactKeys, ^c.Index, func(m program.FactKey, bit int32) int { return int(m.Bit - bit) }); ok {
			w.FactKeys[k].Key.Set(l.board, w.Has(^c.Index))
		}
	}
	// A search that is under way knows nothing of this step.
	l.seekBetter = l.seekBetter || l.seeking == betterPlan
	s.progress[i], l.seeking = plan.Done, noSearch
}

// dropPlan takes back every step, and forgets the plan.
func (l leader) dropPlan() {
	for agent := range int32(len(l.crew)) {
		if m := l.member(agent); m != nil {
			for i := range m.lanes {
				if m.lanes[i].busy() {
					l.Wake(l.crew[agent])
				}
				m.lanes[i].state = free
			}
			m.owner = 0
		}
	}
	l.stages, l.crew, l.expanding = l.stages[:0], l.crew[:0], 0
}

// advance starts all that can start, and notices the end of the plan.
func (l leader) advance() {
	defer func() { l.seen = l.program.Digest(l.board) }()
	if len(l.stages) > 0 && !l.needsPlan && !l.planHolds() {
		l.invalidate()
	}
	for len(l.stages) > 0 && !l.needsPlan && l.expanding == 0 && l.result == bt.Running {
		switch {
		case slices.ContainsFunc(l.top().progress, func(p plan.Progress) bool { return p != plan.Done }):
			if !l.startSteps() {
				return
			}
		case len(l.stages) > 1:
			l.stages = l.stages[:len(l.stages)-1]
			l.top().progress[max(slices.Index(l.top().progress, plan.Running), 0)] = plan.Done
		default:
			l.finish()
		}
		// What was only expected may not have come about.
		if len(l.stages) > 0 && !l.planHolds() {
			l.invalidate()
		}
	}
}

func (l leader) finish() {
	didSomething := l.top().plan.Len() > 0
	l.dropPlan()
	if !l.repeat {
		l.end(bt.Success)
	} else if didSomething {
		l.invalidate()
	}
}
