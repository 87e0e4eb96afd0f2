package execution

import (
	"github.com/noumiso/noumiso/internal/engine/htn/plan"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
)

// startSteps reports whether a step has ended at once, for lack of operators, so that others may now start.
func (l leader) startSteps() (ended bool) {
	s := l.top()
	for i := range s.progress {
		if s.progress[i] != plan.Waiting || !s.due(int32(i)) {
			continue
		}
		step := s.plan.Step(i)
		// The rehearsal has counted on effects that are only expected, or yet to come.
		l.world.Load(l.program, l.board)
		if l.world.FirstFailing(step.Task().Conditions, step.Frame()) != nil {
			l.invalidate()
			return false
		}
		switch {
		case step.Task().Compound:
			l.seekBetter = l.seekBetter || l.seeking == betterPlan
			s.progress[i], l.expanding, l.seeking = plan.Running, int32(i)+1, noSearch
		case step.Task().Operators == nil:
			l.complete(s, i)
			ended = true
		case l.assign(step):
			s.progress[i] = plan.Running
		}
	}
	return ended
}

// due reports whether a step's turn has come. The schedule's order is kept on each agent and resource, not its times.
func (s *stage) due(i int32) bool {
	p := &s.plan
	step, t := p.Step(int(i)), p.Step(int(i)).Task()
	for k, other := range p.Assignments()[:i] {
		if s.progress[k] != plan.Done && p.Follows(p.Assignments()[i].Entry, other.Entry) {
			return false
		}
	}
	// ahead counts the steps for which shares is true and that run. It is too many if one should start first.
	ahead := func(shares func(plan.Step) bool) (count int32) {
		for k, progress := range s.progress {
			if other := p.Step(k); int32(k) != i && progress != plan.Done && shares(other) {
				if mine, theirs := step.Assignment().Start, other.Assignment().Start; progress == plan.Running {
					count++
				} else if theirs < mine || theirs == mine && int32(k) < i {
					return program.MaxAgents
				}
			}
		}
		return count
	}
	if !t.Unattended && ahead(func(other plan.Step) bool {
		return !other.Task().Unattended && other.Assignment().Agent == step.Assignment().Agent
	}) > 0 {
		return false
	}
	for _, u := range t.Uses {
		resource, units := p.Program().ResourceOf(u, step.Frame())
		if ahead(func(other plan.Step) bool { return other.Uses(resource) }) >= units {
			return false
		}
	}
	return true
}

// assign gives a step to its agent, if that has a lane free.
func (l leader) assign(step plan.Step) bool {
	agent := step.Assignment().Agent
	m := l.member(agent)
	if m == nil || m.role == noRole || agent > 0 && !l.isAvailable(m) {
		l.invalidate()
		return false
	}
	for i := range m.lanes {
		if lane := &m.lanes[i]; lane.state == free {
			lane.state, lane.step, lane.task, lane.program = assigned, step.Index(), step.Entry().Task, step.Plan().Program()
			lane.frame = append(lane.frame[:0], step.Frame()...)
			l.Wake(l.crew[agent])
			return true
		}
	}
	return false
}

// isAvailable reports whether another agent is at the leader's service.
func (l leader) isAvailable(m *Execution) bool {
	return m != nil && m.role == assisting && m.program != nil && m.program.Domain == l.program.Domain && (m.owner == 0 || m.owner == l.who)
}
