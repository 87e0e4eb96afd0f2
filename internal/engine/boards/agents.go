package boards

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/entity"
)

// AgentPoll is how often an expression that reads agents is tested while something waits on it.
const AgentPoll clock.Time = 100

// Body is what anyone may read of an agent.
type Body struct {
	Position, Velocity, Facing geom.Vec
	Team                       uint8
}

// Agents is the agent table as expressions see it. Its methods change nothing, so workers may call them.
type Agents interface {
	// Owner returns the agent in a slot.
	Owner(slot int) entity.ID
	Alive(entity.ID) bool
	// BodyOf returns false for an agent that is gone, or has not been placed.
	BodyOf(entity.ID) (Body, bool)
	Sees(viewer, target entity.ID) bool
	// Rise returns how far one agent is above another. It is 0 unless both are there and one is in the air.
	Rise(from, to entity.ID) float64
}

// AgentsOf returns the table that a board's agent is in, and that agent. For a board that no agent has they are zero.
func AgentsOf(b *Board) (Agents, entity.ID) {
	list, slot := SeatOf(b)
	if list == nil || list.Agents == nil {
		return nil, 0
	}
	return list.Agents, list.Agents.Owner(slot)
}

// SeatOf returns the table and the slot of the agent that has a board, or that the board stands in for.
func SeatOf(b *Board) (list *WakeList, slot int) {
	if b.wake == nil && b.rest != nil {
		return b.rest.table, int(b.rest.slot)
	}
	return b.wake, int(b.slot)
}

// StandIn has expressions on a linked board that no agent has take the one in a slot for their own. A nil list ends that.
func StandIn(b *Board, list *WakeList, slot int) {
	if b.wake != nil {
		return
	}
	if b.rest == nil {
		b.rest = new(rest)
	}
	b.rest.table, b.rest.slot = list, int32(slot)
}
