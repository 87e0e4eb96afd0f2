package htn

// startSteps reports whether a step has ended at once, for lack of operators, so that others may now start.
func (l leader) startSteps() (ended bool) {
	s := l.top()
	for i := range s.progress {
		if s.progress[i] != Waiting || !s.due(int32(i)) {
			continue
		}
		step := s.plan.Step(i)
		// The rehearsal has counted on effects that are only expected, or yet to come.
		if l.world.load(l.program, l.board); l.world.failing(step.task().needs, step.frame()) != nil {
			l.lose()
			return false
		}
		switch {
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
