package table

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/paged"
)

// Middle returns the middle of an agent's body if its position were at a point. Senses and rays go by that, since a
// position at the feet lies in the floor. It reads only columns that no tree changes.
//
// Of a mere point, or an agent with no Movement, no offset is known. If that lies in a wall, it is taken to be placed as
// the game's other bodies are.
func (t *Table) Middle(e Entity, at geom.Vec) geom.Vec {
	v := t.Vocabulary
	if v.Offset == (geom.Vec{}) {
		return at
	}
	if t.Alive(e) {
		if m := paged.Get(&t.movements, e.Slot()); m != 0 {
			return at.Add(v.Movement(m).Offset)
		}
	}
	if middle := at.Add(v.Offset); t.inWall(at) && !t.inWall(middle) {
		return middle
	}
	return at
}

func (t *Table) inWall(at geom.Vec) bool {
	tile := t.Map.TileAt(at)
	return t.Map.Opaque(tile) && !t.Map.Walkable(tile)
}

// Core returns the middle of the agent's own body.
func (w *Worker) Core() geom.Vec { return w.Middle(w.Self, w.Here()) }

// findMiddles returns everyone's middles, which in most games are their positions.
func (b *Bodies) findMiddles() []geom.Vec {
	if b.t.Vocabulary.Offset == (geom.Vec{}) {
		return b.Position
	}
	Fit(&b.middles, len(b.Position))
	for slot, at := range b.Position {
		if middle := b.t.Middle(b.t.IDs[slot], at); !SamePoint(middle, b.middles[slot]) {
			b.middles[slot] = middle
			b.stale.Store(true)
		}
	}
	return b.middles
}
