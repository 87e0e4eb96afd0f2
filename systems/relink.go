package systems

import (
	"fmt"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/planner/bt"
)

// relink starts afresh whatever the game has added, replaced or overwritten, and frees what it has taken away.
// It reports whether it has aborted a running tree.
func (ai *AI) relink(e Entity) (aborted bool) {
	t, slot := &ai.table, e.Slot()
	r := &t.rows[slot]
	if r.cursor != nil && (t.flags[slot]&bereaved != 0 || !r.keepsTree()) {
		aborted = r.cursor.Status() == bt.Running
		ai.abort(e)
		r = &t.rows[slot] // a hook may have spawned, which moves the rows
		t.wake.At[slot] = 0
	}
	ai.relinkTree(slot)
	r.bind(r.Only(r.parts)) // drops the stand-ins that only the old tree needed
	if r.Blackboard != nil && !r.Blackboard.Linked() {
		boards.Link(r.Blackboard, (*boards.Schema)(ai.vocabulary.schema), &t.wake, slot)
		r.joined = 0
	}
	if t.team[slot] = r.Agent.Team; (*boards.Schema)(ai.vocabulary.schema).Shares() && r.changesTeam() {
		r.joined, ai.sharing.joining = int16(r.Agent.Team)+1, append(ai.sharing.joining, e)
	}
	ai.relinkSensors(e)
	ai.relinkRoute(slot)
	ai.relinkBuffer(slot)
	ai.relinkPlan(slot)
	ai.relinkObject(slot)
	ai.squads.relink(e)
	t.limbs[slot] = limbs{t.rows[slot].route, t.rows[slot].Intent}

	if t.flags[slot] &^= rebound | bereaved | steered; r.parts&(components.HasIntent|components.HasRoute) != 0 {
		t.flags[slot] |= steered
	} else {
		t.flags[slot] &^= aiming
	}
	return aborted
}

// keepsTree compares the trees too, since a copy from before a change of tree still points to the cursor.
func (r *row) keepsTree() bool {
	return r.TreeCursor != nil && wiring.TreeCursorLinked(r.TreeCursor, r.cursor) && r.TreeCursor.Tree() == r.tree
}

func (r *row) linkTree() {
	wiring.LinkTreeCursor(r.TreeCursor, r.cursor)
	r.tree = (*bt.Tree)(r.cursor.Tree())
}

func (ai *AI) relinkTree(slot int) {
	t, r := &ai.table, &ai.table.rows[slot]
	switch {
	case r.TreeCursor == nil:
		ai.dropClaim(slot)
		r.cursor, r.tree, t.claims[slot] = nil, nil, claim{}
	case !r.keepsTree():
		tree := r.TreeCursor.Tree()
		if tree != nil && tree.Schema() != ai.vocabulary.schema {
			panic(fmt.Sprintf("noumiso: tree %q was compiled in other Definitions than this AI's", tree.Name()))
		}
		if r.cursor == nil {
			r.cursor = new(interp.Cursor)
		}
		r.cursor.Reset((*interp.Tree)(tree), nil)
		r.linkTree()
		t.wake.At[slot] = 0
	case wiring.TreeCursorPending(r.TreeCursor):
		r.linkTree()
		t.wake.At[slot] = 0
	}
	t.classify(slot)
}

// classify decides whether an agent's tree may run on the workers.
func (t *Table) classify(slot int) {
	if t.flags[slot] &^= serialTree; t.rows[slot].cursor != nil && !t.rows[slot].cursor.ParallelSafe() {
		t.flags[slot] |= serialTree
	}
}

// noticeReloads wakes every tree after a reload, so that those which have changed start again.
func (ai *AI) noticeReloads() {
	if reloads := ai.vocabulary.library.Reloads(); reloads != ai.reloads {
		ai.reloads = reloads
		for slot := range ai.table.rows {
			if ai.table.rows[slot].cursor != nil {
				ai.table.wake.At[slot] = 0
				ai.table.classify(slot)
			}
		}
	}
}

func (r *row) changesTeam() bool { return r.Blackboard != nil && r.joined != int16(r.Agent.Team)+1 }
