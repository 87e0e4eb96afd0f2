package execution

import (
	"slices"

	"github.com/noumiso/noumiso/internal/engine/htn/plan"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// planHolds reports whether what is left of the plan would still work.
func (l leader) planHolds() bool {
	l.world.Load(l.program, l.board)
	for i := len(l.stages) - 1; i >= 0; i-- {
		if !l.simulate(&l.stages[i], l.stages[i+1:]) {
			return false
		}
	}
	return l.world.FirstFailing(l.program.Goal, nil) == nil
}

// simulate plays one stage, after the inner ones that its lazy step has become.
func (l leader) simulate(s *stage, inner []stage) bool {
	p, w := &s.plan, &l.world
	// A method's conditions are behind us once a step has started that had to wait for them.
	l.passed = l.passed.Cleared(p.Stride())
	for i, step := range p.Assignments() {
		if s.progress[i] != plan.Waiting {
			l.passed.AddAll(p.Row(step.Entry))
		}
	}
	progress := s.progress
	for i := range int32(len(p.Entries())) {
		t, frame := p.Task(i), p.Frame(i)
		if m := p.Method(i); m != nil {
			if !l.passed.Has(i) && slices.ContainsFunc(m.Checks, func(c []program.Condition) bool { return w.FirstFailing(c, frame) != nil }) {
				return false
			}
			continue
		}
		needs, state := t.Conditions, progress[0]
		progress = progress[1:]
		if state == plan.Done {
			continue
		} else if state == plan.Running {
			needs = t.LastingConditions()
		}
		if w.FirstFailing(needs, frame) != nil {
			return false
		}
		if state != plan.Running || !t.Compound {
			w.Apply(t.Effects, frame)
			continue
		}
		for k, e := range t.Effects { // a sum must not be counted both as expected and as planned
			if e.Script == nil || e.Constant.Set || !writes(inner, e.Key) {
				w.Apply(t.Effects[k:k+1], frame)
			}
		}
	}
	return true
}

func writes(stages []stage, key int32) bool {
	for i := range stages {
		for k := range stages[i].plan.Assignments() {
			if slices.ContainsFunc(stages[i].plan.Step(k).Task().Effects, func(e program.Effect) bool { return e.Script != nil && e.Key == key }) {
				return true
			}
		}
	}
	return false
}

// dropFailing drops the agent's own steps whose lasting conditions have failed, so that they get no further tick.
func (e *Execution) dropFailing(w *program.World, b *blackboard.Board) {
	for i := range e.lanes {
		if l := &e.lanes[i]; l.busy() && l.program.Tasks[l.task].Lasting > 0 {
			w.Load(l.program, b)
			if w.FirstFailing(l.program.Tasks[l.task].LastingConditions(), l.frame) != nil {
				l.state = dropped
			}
		}
	}
}
