package table

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/paged"
)

// Visit lends a slot at the end of the table, in which nobody lives, to a question that the game asks with no agent.
// So nodes need not tell it from one. The caller gives it back with EndVisit.
func (t *Table) Visit(agent *components.Agent, board *components.Blackboard, intent *components.Intent, at geom.Vec) (slot int) {
	slot = len(t.IDs)
	t.Resize(slot + 1)
	b := paged.Open(&t.bound, slot)
	b.Agent, b.Intent = agent, intent
	t.pointTo(slot, agent)
	t.bindIntent(slot, intent)
	t.Board[slot], t.Team[slot], t.Position[slot] = board, agent.Team, at
	paged.Open(&t.buffers, slot)
	t.Flags[slot] |= HasBuffer
	t.visited = slot + 1
	boards.StandIn(board, &t.Wake, slot)
	if agent.Movement != 0 {
		t.pilotVisitor(slot)
	}
	return slot
}

// pilotVisitor hands a question to the pilot of its movement, so that it sees the map as such an agent does.
func (t *Table) pilotVisitor(slot int) {
	t.Flags[slot] |= Rebound // as a new agent is, which starts in the air if it flies
	t.relinkMovement(slot)
	for _, pilot := range t.Pilots {
		pilot.Relink(entity.New(0, slot))
	}
	if t.Profile != nil {
		t.Profile[slot].Height = t.Agent(slot).Height
	}
}

// EndVisit undoes Visit.
func (t *Table) EndVisit(slot int) {
	if t.MovementOf(slot) != 0 {
		for _, pilot := range t.Pilots {
			pilot.Release(slot)
		}
	}
	boards.StandIn(t.Board[slot], nil, 0)
	t.visited = 0
	t.Board[slot] = nil // the question's stays linked
	t.Vacate(slot)
	if len(t.IDs) == slot+1 {
		t.Resize(slot)
	} else { // a node has spawned an agent
		t.PutInLimbo(slot)
	}
}
