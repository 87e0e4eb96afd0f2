package systems

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/turns"
)

// Stepping defines a way of moving from tile to tile, for [components.Agent.Movement].
func (d *Definitions) Stepping(name string, rules nav.Stepping) components.Movement {
	m, err := turns.Define(d.v, name, rules)
	d.note(err)
	return m
}

// StepsTaken returns the steps from tile to tile of the last frame, in order, after those of [AI.TryStep] before it.
// The slice is valid until the next frame.
func (ai *AI) StepsTaken() []nav.Step { return ai.turns.Taken }

// Occupant returns the agent whose body is on a tile, or zero. It is not for parallel-safe nodes.
func (ai *AI) Occupant(t nav.Tile) Entity { return ai.turns.Occupant(t) }

// TryStep moves an agent that steps to a neighbouring tile at once, if its rules allow, and costs it no points. It is for
// the player, between turns. other is whoever was there: one who has barred the step, or a friend who has swapped.
// A step into a wall takes a link that leads straight on, and any link is taken by giving the way to its far end.
// It panics for an agent that does not step.
func (ai *AI) TryStep(e Entity, dx, dy int) (other Entity, moved bool) {
	ai.enter("TryStep")
	defer ai.exit()
	ai.settle()
	defer ai.absorb()
	return ai.turns.TryStep(e, nav.Tile{X: dx, Y: dy})
}

// Points returns the action points that an agent has left, which are negative for a debt, or false if it does not step.
func (ai *AI) Points(e Entity) (points float64, steps bool) { return ai.turns.PointsOf(e) }

// Spend pays action points for what the agent does, such as an attack, or returns false if it cannot yet.
// A step on a plain tile costs 1. An agent that does not step pays nothing.
func (a *Actor) Spend(points float64) bool { return a.w.Spend(points) }

// answer finishes all that trees have asked for in a turn.
func (ai *AI) answer() {
	for more := true; more; more = ai.queries.Finish() || ai.plans.Lane.Finish(ai.t.Pool) {
		ai.noticeEdits()
		ai.flush()
		ai.t.Share()
	}
	if ai.t.Vocabulary.Flocks {
		ai.t.Survey()
	}
}
