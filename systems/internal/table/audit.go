package table

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/state"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/paged"
)

// Audit looks at the components that the game or a node can have changed, in some slots. It copies their settings to the
// columns, and appends the agents that must be relinked. It follows CheckWatches.
func (p *Parts) Audit(changed []Entity, lo, hi int) []Entity {
	t := p.t
	for i, reach := range p.reach[lo:hi] {
		slot := lo + i
		if reach == ofNobody || reach == ofWatch || t.IDs[slot] == 0 {
			continue
		}
		if reach == ofNodes {
			p.reach[slot] = ofNobody
		}
		agent := t.Agent(slot)
		if agent.GameMoves && p.hasIntent(slot) && t.Flags[slot]&OwnsIntent == 0 {
			p.Make(slot, components.HasIntent) // the game is to read its Velocity
		}
		t.Flags[slot].Set(GameMoves, agent.GameMoves)
		switch {
		case !t.show(slot), t.Flags[slot]&Rebound != 0, !p.Intact(slot), agent.Movement != t.MovementOf(slot),
			t.Vocabulary.Schema.Shares() && t.changesTeam(slot):
			changed = append(changed, t.IDs[slot])
		case reach == ofGame:
			p.startWatch(slot)
		}
	}
	return changed
}

// Intact reports whether the game has left the links of an agent's components alone.
func (p *Parts) Intact(slot int) bool {
	if board := p.t.Board[slot]; board != nil && !board.Linked() {
		return false
	}
	b := p.Bound(slot)
	return (b.TreeCursor == nil || b.KeepsTree() && !hidden.Of(b.TreeCursor).Request.Fills()) &&
		(b.Route == nil || state.Holds(&hidden.Of(b.Route).Link, &b.Generation) && !hidden.Of(b.Route).Listed) &&
		(b.Sensors == nil || state.Holds(&hidden.Of(b.Sensors).Link, &b.Generation)) &&
		(b.QueryBuffer == nil || state.Holds(hidden.Of(b.QueryBuffer), &b.Generation)) &&
		(b.Plan == nil || p.t.KeepsPlan(slot)) &&
		(b.Squad == nil || p.t.KeepsSquad(slot) && !hidden.Of(b.Squad).Enlisted && !hidden.Of(b.Squad).Ordered) &&
		(b.SmartObject == nil || p.t.KeepsObject(slot))
}

// KeepsTree is for an agent that has a TreeCursor. It compares the trees too, since a copy from before a change of tree
// is still linked.
func (b *Binding) KeepsTree() bool {
	c := hidden.Of(b.TreeCursor)
	return state.Holds(&c.Link, &b.Generation) && c.Tree() == b.Tree
}

// touch has the next sync look at an agent's components.
func (p *Parts) touch(slot int) { p.reach[slot] = min(max(p.reach[slot], ofNodes), ofGame) }

// RelinkBody follows the relinking of an agent's tree, and goes before that of the other systems.
func (t *Table) RelinkBody(e Entity) {
	slot := e.Slot()
	t.fitBoard(slot)
	if !t.hasIntent(slot) { // only the old tree needed one
		t.bindIntent(slot, nil)
		if b := paged.Peek(&t.bound, slot); b != nil {
			b.Intent = nil
		}
	}
	t.showWhole(slot)
	t.relinkMovement(slot)
	if board := t.Board[slot]; board != nil && !board.Linked() {
		boards.Link(board, t.Vocabulary.Schema, &t.Wake, slot)
		paged.Clear(&t.joined, slot)
	}
	if t.Vocabulary.Schema.Shares() && t.changesTeam(slot) {
		paged.Put(&t.joined, slot, int16(t.Team[slot])+1)
		t.joining = append(t.joining, e)
	}
}

// Relinked follows the relinking of all an agent's systems.
func (t *Table) Relinked(slot int) {
	f := &t.Flags[slot]
	steered := *f&Piloted == 0 && t.Has(slot, components.HasIntent|components.HasRoute)
	*f &^= Rebound | When(!steered, Aiming)
	if b := t.Bound(slot); b.LostPart {
		b.LostPart = false
	}
	if steered != (*f&Steered != 0) {
		*f ^= Steered
		t.showAnswer(slot)
	}
}
