package components

import (
	"slices"

	"github.com/noumiso/noumiso/internal/engine/state"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/htn"
)

// Plan lets an agent's tree carry out plans, one at a time. Without it the nodes Plan and Assist fail.
type Plan struct {
	planPart
}

type planPart = hidden.Part[state.Plan]

// Lead shares the agent's plans with a crew, in place of any other, and makes it plan afresh. Each plan is for
// those of them whose trees are in an Assist node at the time, and at most [htn.MaxAgents] with the leader.
func (p *Plan) Lead(crew ...Entity) { *hidden.Of(p) = state.Plan{Crew: slices.Clone(crew)} }

// Current returns the plan that is being carried out, or nil. It is valid until the next frame, and must not be changed.
func (p *Plan) Current() *htn.Plan {
	linked := state.Get(&hidden.Of(p).Link)
	if linked == nil {
		return nil
	}
	return (*htn.Plan)(linked.Plan())
}

// Progress returns that of a step of the current plan, which must exist.
func (p *Plan) Progress(step int) htn.Progress {
	linked := state.Get(&hidden.Of(p).Link)
	return linked.Progress(step)
}

// Began returns the game time at which the current plan began, or 0 without one.
func (p *Plan) Began() float64 {
	linked := state.Get(&hidden.Of(p).Link)
	if p.Current() == nil {
		return 0
	}
	return linked.Began()
}

// Outcome returns how the agent's last search has ended. AI.WhyNoPlan says more.
func (p *Plan) Outcome() htn.Outcome {
	linked := state.Get(&hidden.Of(p).Link)
	if linked == nil {
		return htn.Idle
	}
	return linked.Outcome()
}
