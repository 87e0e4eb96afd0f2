package htn

import (
	"slices"

	"github.com/noumiso/noumiso/planner/blackboard"
)

// holds reports whether what is left of the plan would still work.
func (l leader) holds() bool {
	l.world.load(l.program, l.board)
	for i := len(l.stages) - 1; i >= 0; i-- {
		if !l.rehearse(&l.stages[i], l.stages[i+1:]) {
			return false
		}
	}
	return l.world.failing(l.program.goal, nil) == nil
}

// rehearse plays one stage, after the inner ones that its lazy step has become.
func (l leader) rehearse(s *stage, inner []stage) bool {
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
		if state != Running || !t.compound {
			w.apply(t.effects, frame)
			continue
		}
		for k, e := range t.effects { // a sum must not be counted both as expected and as planned
			if e.script == nil || e.constant.Set || !writes(inner, e.key) {
				w.apply(t.effects[k:k+1], frame)
			}
		}
	}
	return true
}

func writes(stages []stage, key int32) bool {
	for i := range stages {
		for k := range stages[i].plan.steps {
			if slices.ContainsFunc(stages[i].plan.Step(k).task().effects, func(e effect) bool { return e.script != nil && e.key == key }) {
				return true
			}
		}
	}
	return false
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
