package trees

import (
	"fmt"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Relink starts the tree that the game has given an agent, and fills the slots that it has asked for.
func (s *System) Relink(e table.Entity) {
	slot := e.Slot()
	c, running := s.Bound(slot).TreeCursor, s.Cursor(slot) != nil
	changed := s.Flags[slot]&table.Rebound != 0
	switch {
	case !s.Has(slot, components.HasTreeCursor):
		if running {
			s.Cursor(slot).Reset(nil, &s.Words)
			s.Wake.At[slot], s.ServeAt[slot] = clock.Never, clock.Never
		}
		s.Flags[slot] &^= table.HasCursor
	case c == nil && !running: // the cursor has had its kind's tree since it was spawned
		s.start(slot, (*bt.Tree)(s.OpenCursor(slot).Tree()))
	case c == nil:
	case !running || !s.Bound(slot).KeepsTree():
		s.start(slot, c.Tree())
		fallthrough
	case hidden.Of(c).Request.Fills():
		hidden.Of(c).Request.Fill(s.Cursor(slot))
		s.LinkCursor(slot)
		s.Wake.At[slot], changed = 0, true
	}
	s.Classify(slot)
	if changed {
		s.checkNeeds(slot)
	}
}

func (s *System) start(slot int, tree *bt.Tree) {
	if tree != nil && !s.Vocabulary.Owns(tree) {
		panic(fmt.Sprintf("noumiso: tree %q was compiled in other Definitions than this AI's", tree.Name()))
	}
	s.OpenCursor(slot).Reset((*interp.Tree)(tree), &s.Words)
	s.Flags[slot] |= table.HasCursor
	s.Wake.At[slot] = 0
}

// CodeAgents saves or restores the agents' places in their trees.
func (s *System) CodeAgents(c *wire.Coder, b *table.Batch) {
	for i, slot := range b.Slots {
		if ahead := s.Cursor(b.Ahead(i)); ahead != nil {
			ahead.Prefetch()
		}
		cursor := s.Cursor(int(slot))
		if cursor == nil {
			continue
		}
		wire.Plain(c, &s.Wake.At[slot])
		wire.Plain(c, &s.ServeAt[slot])
		tree := cursor.Tree()
		cursor.Code(c, s.Trees, &s.Words)
		if c.Reading() {
			if cursor.Tree() != tree {
				s.LinkCursor(int(slot))
			}
			s.Classify(int(slot)) // a node may have gained or lost the mark of parallel safety
		}
	}
}

// Export adds the trees, and the agents' places in them.
func (s *System) Export(out *table.Export) {
	cursors := interp.NewExporter(out.Versions, (*blackboard.Schema)(s.Vocabulary.Schema))
	for i, e := range s.Order {
		if cursor := s.Cursor(e.Slot()); cursor != nil {
			out.Agents[i].Thinking = cursors.Export(cursor)
		}
	}
	out.Trees = cursors.Trees
}

// Import resumes the trees as far as their edits allow, and fills in the outcomes.
func (s *System) Import(in *table.Import) error {
	cursors := interp.NewImporter(s.Vocabulary.CompiledTrees(), in.State, in.Keys)
	cursors.Refilled, cursors.Words = blackboard.NameOf(table.ObjectSlot), &s.Words
	err := in.EachAgent(func(a *saved.Agent, slot int, o *interp.Outcome) (err error) {
		if cursor := s.Cursor(slot); cursor != nil {
			*o, err = cursors.Import(cursor, a.Thinking, s.Board[slot])
			s.LinkCursor(slot)
			s.Wake.At[slot], s.ServeAt[slot] = 0, 0 // each finds out again when it is really needed
		}
		return err
	})
	in.ChangedTrees, in.LostNodes = cursors.Changed, cursors.Lost
	return err
}
