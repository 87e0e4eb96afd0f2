package inspect

import (
	"cmp"
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/planner/htn"
)

// planState is a plan in game time: what has happened, and when the rest is due.
type planState struct {
	Began, Now figure
	// Guessed is true if steps began before watching did, so that their times are the schedule's.
	Guessed bool
	Steps   []planStep
}

type planStep struct {
	Name       string
	Agent      int
	Start, End figure
	Unattended bool
	Progress   htn.Progress
}

// planLog notes when the steps of an agent's plans really begin and end. A schedule is only what the planner expected,
// and counts a step that is carried over from the last plan as if that began again.
type planLog struct {
	plans   []*planState // the latest few, since one with a lazy step is taken up again
	current *planState
}

// follow is called after each frame. unbroken says that it was also called after the one before, for the same agent.
func (l *planLog) follow(p *components.Plan, now float64, unbroken bool) {
	if !unbroken {
		*l = planLog{}
	}
	if p == nil || p.Current() == nil {
		l.current = nil
		return
	}
	i := slices.IndexFunc(l.plans, func(s *planState) bool { return s.describes(p) })
	if i < 0 {
		const kept = 16
		l.plans = append(slices.Delete(l.plans, 0, len(l.plans)/kept), l.begin(p, now, unbroken))
		i = len(l.plans) - 1
	}
	l.current = l.plans[i]
	for k := range l.current.Steps {
		s := &l.current.Steps[k]
		if s.Progress == htn.Waiting {
			s.Start = figure(now)
		}
		if s.Progress != htn.Done {
			s.End = figure(now)
		}
		s.Progress = p.Progress(k)
	}
}

func (s *planState) describes(p *components.Plan) bool {
	return s != nil && p.Current() != nil && s.Began == figure(p.Began()) && len(s.Steps) == p.Current().Len()
}

func (l *planLog) begin(p *components.Plan, now float64, unbroken bool) *planState {
	state := &planState{Began: figure(p.Began())}
	for i := range p.Current().Len() {
		planned := p.Current().Step(i)
		s := planStep{Name: planned.String(), Agent: planned.Agent(), Unattended: planned.Unattended()}
		switch progress := p.Progress(i); {
		case progress != htn.Waiting && !unbroken:
			start := min(p.Began()+planned.Start(), now)
			s.Start, s.End, s.Progress, state.Guessed = figure(start), figure(min(start+planned.Seconds(), now)), progress, true
		case progress == htn.Running && l.current != nil:
			goesOn := func(old planStep) bool { return old.Progress == htn.Running && old.Name == s.Name }
			if k := slices.IndexFunc(l.current.Steps, goesOn); k >= 0 {
				s.Start, s.Progress = l.current.Steps[k].Start, progress
			}
		}
		state.Steps = append(state.Steps, s)
	}
	return state
}

// forecast returns the current plan, with each step that has not ended due as soon as what it waits for allows.
func (l *planLog) forecast(p *components.Plan, now float64) *planState {
	if !l.current.describes(p) {
		l.follow(p, now, false)
	}
	plan, state := p.Current(), *l.current
	state.Now, state.Steps = figure(now), slices.Clone(state.Steps)
	order := make([]int, plan.Len())
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(plan.Step(a).Start(), plan.Step(b).Start()) })
	for n, i := range order {
		s, planned := &state.Steps[i], plan.Step(i)
		if s.Progress == htn.Waiting {
			for _, k := range order[:n] {
				earlier := state.Steps[k]
				if planned.Follows(plan.Step(k)) || earlier.Agent == s.Agent && !earlier.Unattended && !s.Unattended {
					s.Start = max(s.Start, earlier.End)
				}
			}
		}
		if s.Progress != htn.Done {
			s.End = max(s.Start+figure(planned.Seconds()), state.Now)
		}
	}
	return &state
}
