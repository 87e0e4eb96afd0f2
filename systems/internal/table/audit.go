package table

import (
	"encoding/binary"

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
	var room [Handful]int32
	for lo < hi {
		due := room[:0]
		for lo = p.nextDue(lo, hi); lo < hi && len(due) < Handful; lo = p.nextDue(lo+1, hi) {
			if t.IDs[lo] != 0 {
				due = append(due, int32(lo))
			}
		}
		t.fetchToAudit(due)
		for _, slot := range due {
			if !p.audit(int(slot)) {
				changed = append(changed, t.IDs[slot])
			}
		}
	}
	return changed
}

// nextDue returns the first slot from lo that is within reach of the game or a node and has no watch, or else hi.
func (p *Parts) nextDue(lo, hi int) int {
	const lowBits = 0x0101010101010101
	for ; lo+8 <= hi; lo += 8 { // the two bits of those reaches differ, and those of the others do not
		if w := binary.LittleEndian.Uint64(p.reach[lo:]); (w^w>>1)&lowBits != 0 {
			break
		}
	}
	for lo < hi && p.reach[lo] != ofNodes && p.reach[lo] != ofGame {
		lo++
	}
	return lo
}

// audit reports whether an agent is in order.
func (p *Parts) audit(slot int) bool {
	t, reach, agent := p.t, p.reach[slot], p.t.Agent(slot)
	if reach == ofNodes {
		p.reach[slot] = ofNobody
	}
	if agent.GameMoves && p.hasIntent(slot) && t.Flags[slot]&OwnsIntent == 0 {
		p.Make(slot, components.HasIntent) // the game is to read its Velocity
	}
	t.Flags[slot].Set(GameMoves, agent.GameMoves)
	if !t.show(slot) || t.Flags[slot]&Rebound != 0 || !p.Intact(slot) || agent.Movement != t.MovementOf(slot) ||
		t.Vocabulary.Schema.Shares() && t.changesTeam(slot) {
		return false
	}
	if reach == ofGame {
		p.startWatch(slot)
	}
	return true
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

// Rewatch audits an agent that has just been relinked, while its components are in the cache, to spare the next sync that.
func (p *Parts) Rewatch(e Entity) {
	if p.t.Alive(e) && p.reach[e.Slot()] == ofGame {
		p.audit(e.Slot())
	}
}
