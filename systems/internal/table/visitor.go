package table

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/paged"
)

// Visit lends a slot at the end of the table, in which nobody lives, to a question that the game asks with no agent.
// So nodes need not tell it from one. The caller gives it back with EndVisit.
func (t *Table) Visit(agent *components.Agent, board *components.Blackboard, intent *components.Intent) (slot int) {
	slot = len(t.IDs)
	t.Resize(slot + 1)
	b := paged.Open(&t.bound, slot)
	b.Agent, b.Intent = agent, intent
	t.pointTo(slot, agent)
	t.bindIntent(slot, intent)
	t.Board[slot], t.Team[slot] = board, agent.Team
	paged.Open(&t.buffers, slot)
	t.Flags[slot] |= HasBuffer
	t.visited = slot + 1
	boards.StandIn(board, &t.Wake, slot)
	return slot
}

// EndVisit undoes Visit.
func (t *Table) EndVisit(slot int) {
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
