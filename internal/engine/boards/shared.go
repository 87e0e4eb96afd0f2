package boards

import (
	"fmt"
	"slices"
)

// Scope says who has the same value in a key.
type Scope uint8

// The scopes. A key is its agent's own unless declared otherwise.
const (
	Own Scope = iota
	Team
	World
)

func (s Scope) String() string {
	return [...]string{"own", "team", "world", "invalid"}[min(s, World+1)]
}

// Scope returns who shares the key.
func (s Slot) Scope() Scope { return s.d.scope }

// Share sets who shares the key. It ignores the zero Slot.
func (s Slot) Share(scope Scope) {
	if s.d == nil {
		return
	}
	s.d.scope = scope
	schema := s.d.schema
	if slices.Contains(schema.shared, s.d) {
		return
	}
	schema.shared = append(schema.shared, s.d)
	if t := s.d.typ; t == TypeInt || t == TypeFloat || t == TypeVec {
		s.d.added = &declaration{schema: schema, typ: t}
		schema.place(s.d.added)
	}
}

func (b *Board) dirty(d *declaration) bool {
	p := b.page(d)
	return p != nil && p.dirty>>d.word&1 != 0
}

func (b *Board) clean(d *declaration) {
	if b.dirty(d) {
		b.page(d).dirty &^= 1 << d.word
	}
}

func (b *Board) flagDirty() {
	if slices.ContainsFunc(b.schema.shared, b.dirty) {
		b.wake.Dirty[b.slot] = true
	}
}

// Shared holds the true values of the keys of one team, or of the world. Each member's board has a replica, so
// reading is as fast as for any key, and workers need no lock.
//
// Between systems, on one goroutine: Collect from each dirty board in agent order; then, if Changed, Publish to
// every member and Settle. The boards must be linked.
type Shared struct {
	scope  Scope
	values Board // its dirty keys are those yet to be published
}

// NewShared returns a store, all unset, for the keys of a schema that have that scope.
func NewShared(schema *Schema, scope Scope) *Shared {
	if scope != Team && scope != World {
		panic(fmt.Sprintf("blackboard: a Shared is for the scope team or world, not %v", scope))
	}
	s := &Shared{scope: scope}
	Link(&s.values, schema, nil, -int(scope))
	return s
}

// Board returns the true values, which the game may read and write between systems.
// Writing a key of another scope panics.
func (s *Shared) Board() *Board { return &s.values }

func (s *Shared) keys(yield func(*declaration) bool) {
	for _, d := range s.values.schema.shared {
		if d.scope == s.scope && !yield(d) {
			return
		}
	}
}

// Collect takes over what has been written on a member's board. Additions add up, and of other writes the last
// collected wins.
func (s *Shared) Collect(b *Board) {
	for d := range s.keys {
		if !b.dirty(d) {
			continue
		}
		if added := (Slot{d.added}); !added.IsZero() && added.IsSet(b) {
			amount := added.Raw(b)
			Slot{d}.Add(&s.values, Bits{amount.Word, amount.Second})
			s.values.edit(Slot{d}) // the member's own sum must be replaced, even if the true one is as it was
			added.Clear(b)
		} else {
			Slot{d}.copy(&s.values, b)
			Slot{d}.passNews(&s.values, b)
		}
		b.clean(d)
	}
}

// Changed reports whether there is anything to publish.
func (s *Shared) Changed() bool {
	for d := range s.keys {
		if s.values.dirty(d) {
			return true
		}
	}
	return false
}

// Publish writes what has changed since the last Settle on a member's board, which wakes its observers.
// It leaves alone a write there that is yet to be collected.
func (s *Shared) Publish(b *Board) {
	for d := range s.keys {
		if s.values.dirty(d) && !b.dirty(d) {
			s.send(b, d)
		}
	}
}

// Settle records that every member has been published to.
func (s *Shared) Settle() {
	for d := range s.keys {
		s.values.clean(d)
	}
	TakeNews(&s.values)
}

// Join writes every value on a new member's board. To keep what was written there before, Collect first.
func (s *Shared) Join(b *Board) {
	for d := range s.keys {
		s.send(b, d)
	}
}

// send writes a key on b without making b dirty.
func (s *Shared) send(b *Board, d *declaration) {
	flagged := b.wake == nil || b.wake.Dirty[b.slot]
	Slot{d}.copy(b, &s.values)
	Slot{d}.passNews(b, &s.values)
	b.clean(d)
	if !flagged {
		b.wake.Dirty[b.slot] = false
	}
}
