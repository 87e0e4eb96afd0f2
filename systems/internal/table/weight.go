package table

import (
	"github.com/noumiso/noumiso/internal/engine/avoid"
	"github.com/noumiso/noumiso/sensors"
)

// muchLarger is the ratio of radii from which a body that stands does not make way.
const muchLarger = 2

// Weight is what decides who makes way for an agent.
type Weight struct {
	Radius     float32 // in tiles
	Layers     uint16
	Team       uint8
	RightOfWay int8
}

// WeightOf returns an agent's.
func (b *Bodies) WeightOf(slot int) Weight {
	m := &b.Motion[slot]
	return Weight{m.Radius, max(m.Layers, 1), b.Team[slot], m.Priority}
}

// StandsFirm reports whether an agent will stay in the way of another. One that is about some order never does, even
// while it waits.
func (b *Bodies) StandsFirm(slot int, against Weight) bool {
	m, f := &b.Motion[slot], b.t.Flags[slot]
	switch {
	case f&Steered == 0 || !(m.Speed > 0):
		return true
	case f&(Walking|Driven) != 0 || m.Move != avoid.Vec{}:
		return false
	case m.Priority != against.RightOfWay:
		return m.Priority > against.RightOfWay
	}
	return m.Radius >= muchLarger*against.Radius || b.Scene.Relations.Of(b.Team[slot], against.Team) == sensors.Hostile
}
