package systems

import (
	"fmt"
	"iter"

	"github.com/noumiso/noumiso/planner/bt"
)

// Fill puts a tree in a slot of each of a group's agents from the next frame, as TreeCursor.Fill does for one.
// A nil tree empties the slots. It passes over agents that lack the slot; it is an error if all of them do.
func (ai *AI) Fill(slot string, t *bt.Tree, group iter.Seq[Entity]) (err error) {
	filled := false
	for e := range group {
		if c := ai.table.Components(e).TreeCursor; c == nil {
			if err == nil && ai.table.Alive(e) {
				err = fmt.Errorf("slot %q: %v has no tree", slot, e)
			}
		} else if refusal := c.Fill(slot, t); refusal != nil {
			err = refusal
		} else {
			filled = true
		}
	}
	if filled {
		return nil
	}
	return err
}

// Team yields the agents of one team, in the order in which they joined.
func (t *Table) Team(team uint8) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		for e := range t.All() {
			if t.rows[e.Slot()].Agent.Team == team && !yield(e) {
				return
			}
		}
	}
}
