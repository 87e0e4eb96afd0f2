package blackboard

import (
	"fmt"

	"github.com/noumiso/noumiso/internal/wire"
)

// Translation restores boards that were saved under another schema. It is for snapshots.
type Translation struct {
	scratch Board
	pairs   [][2]Slot // a saved key, and today's of the same name and type
}

// Restate declares a key of a saved schema, which has none of that name yet.
func (s *Schema) Restate(name string, t Type, scope Scope) (Slot, error) {
	if s.byName[name] != nil || scope > World {
		return Slot{}, fmt.Errorf("key %q is listed twice, or with no valid scope", name)
	}
	slot, err := s.Declare(name, t)
	if scope != Own {
		slot.share(scope)
	}
	return slot, err
}

// Shared reports whether the saved schema shares any key.
func (t *Translation) Shared() bool { return t.scratch.schema.Shares() }

// NewTranslation prepares to read boards of the schema saved into boards of the schema now.
func NewTranslation(saved, now *Schema) *Translation {
	t := &Translation{}
	t.scratch.Link(saved, nil, 0)
	for _, from := range saved.keys {
		if to := now.byName[from.name]; to != nil && to.typ == from.typ {
			t.pairs = append(t.pairs, [2]Slot{{from}, {to}})
		}
	}
	return t
}

// Read is like [Board.Code] for a reader. Keys that were not saved are left unset.
func (t *Translation) Read(c *wire.Coder, b *Board) {
	t.scratch.Code(c)
	b.first, b.rest = page{}, nil
	b.own()
	for _, pair := range t.pairs {
		from, to := pair[0].d, pair[1].d
		w := t.scratch.find(from)
		switch {
		case w == nil:
		case to.typ == TypePoints:
			Points{pair[1]}.Set(b, Points{pair[0]}.view(&t.scratch))
		case to.typ == TypeVec:
			pair[1].write(b, bits{*w, second(w)})
		default:
			pair[1].write(b, bits{*w})
		}
		// A key that has only now become shared is passed on, or its values would all be lost.
		if to.scope == from.scope && !t.scratch.dirty(from) {
			b.clean(to)
		}
	}
	if b.changed, b.watched = t.scratch.changed, t.scratch.watched; b.wake != nil {
		b.flagDirty()
	}
}
