package kitchen

import (
	"cmp"
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/planner/htn"
)

// bar is a step of the plan, in game time.
type bar struct {
	task       string
	agent      int
	start, end float64
	progress   htn.Progress
}

// timeline notes when the steps really begin and end. A plan's schedule is only an estimate, and after a replan it counts
// a step that goes on running as if that began again.
type timeline struct {
	began        float64 // the plan that the bars are of
	bars, former []bar
}

// follow is called after each frame.
func (t *timeline) follow(p *components.Plan, now float64) {
	plan := p.Current()
	if plan == nil {
		t.bars = t.bars[:0]
		return
	}
	if p.Began() != t.began || len(t.bars) != plan.Len() {
		t.replan(p, now)
	}
	for i := range t.bars {
		b := &t.bars[i]
		if b.progress == htn.Waiting {
			b.start = now
		}
		if b.progress != htn.Done {
			b.end = now
		}
		b.progress = p.Progress(i)
	}
}

func (t *timeline) replan(p *components.Plan, now float64) {
	t.began, t.bars, t.former = p.Began(), t.former[:0], t.bars
	for i := range p.Current().Len() {
		step := p.Current().Step(i)
		b := bar{task: step.Task(), agent: step.Agent(), progress: p.Progress(i)}
		b.start = min(p.Began()+step.Start(), now) // a guess, if the game has just been loaded
		b.end = min(b.start+step.Seconds(), now)
		for _, old := range t.former {
			if old.progress == htn.Running && b.progress == htn.Running && old.task == b.task && old.agent == b.agent {
				b.start = old.start
			}
		}
		t.bars = append(t.bars, b)
	}
}

// forecast returns the bars, with each step that has not ended due as soon as the steps before it allow.
func (t *timeline) forecast(p *components.Plan, now float64) []bar {
	t.follow(p, now)
	plan, bars, order := p.Current(), slices.Clone(t.bars), make([]int, len(t.bars))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(plan.Step(a).Start(), plan.Step(b).Start()) })
	for n, i := range order {
		b, step := &bars[i], plan.Step(i)
		for _, k := range order[:n] {
			earlier := plan.Step(k)
			sameHands := earlier.Agent() == step.Agent() && !earlier.Unattended() && !step.Unattended()
			if b.progress == htn.Waiting && (step.Follows(earlier) || sameHands) {
				b.start = max(b.start, bars[k].end)
			}
		}
		if b.progress != htn.Done {
			b.end = max(b.start+step.Seconds(), now)
		}
	}
	return bars
}
