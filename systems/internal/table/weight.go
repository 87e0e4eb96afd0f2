package table

import (
	"github.com/noumiso/noumiso/internal/engine/avoid"
	"github.com/noumiso/noumiso/internal/engine/stream"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors"
)

// Weight is what decides who makes way for an agent.
type Weight = stream.Weight

// WeightOf returns an agent's.
func (b *Bodies) WeightOf(slot int) Weight {
	m := &b.Motion[slot]
	return Weight{Radius: m.Radius, Layers: max(m.Layers, 1), Team: b.Team[slot], RightOfWay: m.Priority}
}

// StandsFirm reports whether an agent will stay in the way of another. One that is about some order never does, even
// while it waits.
func (b *Bodies) StandsFirm(slot int, against Weight) bool {
	m, f := &b.Motion[slot], b.t.Flags[slot]
	switch {
	case f&Steered == 0 || !(m.Speed > 0):
		return true
	case !b.isIdle(slot):
		return false
	case m.Outweighs(against.Radius, against.RightOfWay) || b.Agent(slot).HoldPosition || m.Acceleration > 0 && b.isParked(slot):
		return true
	case f&HasRoute != 0 && b.t.Route(slot).Holds():
		return true
	}
	return m.Priority == against.RightOfWay && b.Scene.Relations.Of(b.Team[slot], against.Team) == sensors.Hostile
}

// Anchored reports whether an agent is meant to stay where it is even in a wall, as a tower is on its own tile.
func (b *Bodies) Anchored(slot int) bool {
	a := b.Agent(slot)
	return a.Speed < 0 || a.HoldPosition && b.isIdle(slot)
}

// Resists is StandsFirm for avoidance. It adds that one idler does not pass a push on to another who is not its friend,
// since that push may come from the other's enemy.
func (b *Bodies) Resists(slot, other int) bool {
	if b.StandsFirm(slot, b.WeightOf(other)) || b.keepsCover(slot, other) {
		return true
	}
	return b.Scene.Relations.Of(b.Team[slot], b.Team[other]) == sensors.Neutral && b.isIdle(slot) && b.isIdle(other)
}

// keepsCover reports whether an agent has arrived at a hiding place for which another is making. It still lets others by.
func (b *Bodies) keepsCover(slot, other int) bool {
	answer, mine, theirs := b.t.Buffer(slot), b.t.Route(slot), b.t.Route(other)
	if answer == nil || mine == nil || theirs == nil || mine.Progress() != nav.Arrived || mine.FellShort() || !theirs.Progress().Active() {
		return false
	}
	goal := mine.Order().Goal
	return answer.Hides(goal) && goal.Dist(theirs.Order().Goal) < float64(b.Motion[slot].Radius+b.Motion[other].Radius)*b.t.Tile
}

// ClearsWay reports whether an agent walks ahead of another through a passage. One that has arrived where the other is
// going does not, so that they pack together. Nor does one attacker for another, which queues behind it.
func (b *Bodies) ClearsWay(slot, other int) bool {
	if b.t.Flags[slot]&b.t.Flags[other]&Attacking != 0 {
		return false
	}
	mine, theirs := b.t.Route(slot), b.t.Route(other)
	if mine != nil && mine.Yields() {
		return true
	}
	return b.isIdle(slot) && (mine == nil || theirs == nil || !mine.Awaits(theirs.Leg))
}

// IsBystander reports whether an agent is idle, and is not where another is going. Those who have come there first belong
// to the same crowd, and would spoil its arrangement by stepping aside.
func (b *Bodies) IsBystander(slot, other int) bool {
	const around = 24 // tiles: about the width of an army at rest
	mine, theirs := b.t.Route(slot), b.t.Route(other)
	return b.isIdle(slot) && (mine == nil || mine.Progress() == nav.Idle || theirs == nil || mine.Target() != theirs.Target() ||
		!(mine.Order().Goal.Dist(theirs.Order().Goal) <= around*b.t.Tile))
}

// isIdle reports whether an agent has no order and no Move, and no squad moves it.
func (b *Bodies) isIdle(slot int) bool {
	return b.t.Flags[slot]&(Steered|Walking|Driven) == Steered && b.t.want(slot) == avoid.Vec{}
}
