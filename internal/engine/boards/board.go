package boards

import (
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/geom"
)

const pageWords = 16

type page struct {
	marks
	words [pageWords]uint64 // zero for a key that is not set
}

type marks struct {
	set   uint16 // a bit for the first word of each key that is set
	dirty uint16 // the same for each shared key whose last write has not been passed on
	news  uint16 // and for each that a stimulus has written since the tree last ticked
}

func (p *page) store(d *declaration, v Bits) {
	p.words[d.word] = v.Word
	if d.typ == TypeVec {
		p.words[d.word+1] = v.Second
	}
}

// Board is a blackboard.Board.
type Board struct {
	// A linked board points to itself, which a copy of it does not.
	// These come first so that the check in each frame's sync reads one cache line.
	self   *Board
	wake   *WakeList
	slot   int32 // on the board of a Shared, minus its scope
	writes uint32

	schema *Schema
	rest   *rest // nil if the schema needs none
	masks
	first page
}

type masks struct{ changed, watched Mask }

// rest is what does not fit in a Board. It is shared with copies, so it is written in place only while linked.
type rest struct {
	pages []page
	lists [][]geom.Vec
	// A board that no agent has may stand in for the one in a slot of a table.
	table *WakeList
	slot  int32
}

// page returns the page of a key, or nil if the board lacks it.
func (b *Board) page(d *declaration) *page {
	switch {
	case d.page == 0:
		return &b.first
	case b.rest == nil || int(d.page) > len(b.rest.pages):
		return nil
	}
	return &b.rest.pages[d.page-1]
}

// find returns the first word of a key's value, or nil if it is unset.
func (b *Board) find(d *declaration) *uint64 {
	if d == nil || b.schema != d.schema || d.page != 0 {
		return b.findFar(d)
	}
	if b.first.set>>(d.word%pageWords)&1 == 0 {
		return nil
	}
	return &b.first.words[d.word%pageWords]
}

func (b *Board) findFar(d *declaration) *uint64 {
	switch {
	case d == nil:
		panic("blackboard: the zero Key was used; declare it first, and check the error")
	case b.schema == nil:
		return nil
	case b.schema != d.schema:
		panic(fmt.Sprintf("blackboard: key %q was declared in other definitions than this board's", d.name))
	}
	if p := b.page(d); p != nil && p.set>>d.word&1 != 0 {
		return &p.words[d.word]
	}
	return nil
}

// edit records that a key is about to change, and returns its page.
func (b *Board) edit(s Slot) *page {
	b.schema = s.d.schema
	b.changed |= s.Mask()
	linked := b.Linked()
	if !linked {
		b.self = nil
	} else if b.wake != nil {
		b.writes++
		b.wake.Writes[b.slot] = b.writes
		if b.watched&s.Mask() != 0 {
			b.wake.At[b.slot] = 0
		}
	}
	if linked && b.slot < 0 && Scope(-b.slot) != s.d.scope {
		panic(fmt.Sprintf("blackboard: key %q has the scope %v, so no agent would see it on the %v's board", s.Name(), s.d.scope, Scope(-b.slot)))
	}
	if linked && (s.d.page > 0 || s.d.typ == TypePoints) {
		b.fit()
	} else if !linked && (b.rest != nil || s.d.page > 0 || s.d.typ == TypePoints) {
		b.own()
	}
	p := b.page(s.d)
	if s.d.scope != Own {
		p.dirty |= 1 << s.d.word
		if linked && b.wake != nil {
			b.wake.Dirty[b.slot] = true
		}
	}
	return p
}

// fit makes room for keys that were declared after the board was linked.
func (b *Board) fit() {
	if b.rest == nil || len(b.rest.pages) < b.schema.extraPages() || len(b.rest.lists) < b.schema.lists {
		b.own()
	}
}

// own gives b a rest that no other board has, with room for the whole schema.
func (b *Board) own() {
	if b.schema.extraPages() == 0 && b.schema.lists == 0 {
		return
	}
	fresh := &rest{pages: make([]page, b.schema.extraPages()), lists: make([][]geom.Vec, b.schema.lists)}
	if b.rest != nil {
		copy(fresh.pages, b.rest.pages)
		for i, list := range b.rest.lists {
			fresh.lists[i] = slices.Clone(list)
		}
	}
	b.rest = fresh
}

// TakeChanges returns the keys that have changed since the last call. It is for the board's tree.
func TakeChanges(b *Board) Mask {
	m := b.changed
	b.changed = 0
	return m
}

// Watch sets the keys whose change wakes the agent, and reports whether one has changed already.
// It is for the board's tree.
func Watch(b *Board, keys Mask) bool {
	b.watched = keys
	return b.changed&keys != 0
}

// Link gives b storage for all of a schema, so that only a growing list allocates, and counts every key as
// changed. The agent table calls it with its wake list; for a board used alone, list is nil.
func Link(b *Board, schema *Schema, list *WakeList, slot int) {
	if b.schema != nil && b.schema != schema {
		panic("blackboard: a board written with keys of other definitions was given to an agent")
	}
	b.self, b.schema, b.wake, b.slot = b, schema, list, int32(slot)
	b.changed = ^Mask(0)
	b.own()
	if list != nil {
		list.Writes[slot]++
		b.writes, list.At[slot] = list.Writes[slot], 0
		b.flagDirty()
	}
}

// Linked reports whether b is the very board that was linked, neither a copy nor overwritten by one.
func (b *Board) Linked() bool {
	return b.self == b && (b.wake == nil || b.wake.Writes[b.slot] == b.writes)
}

// Unlink parts b from its agent. It keeps its values.
func Unlink(b *Board) { b.self, b.wake = nil, nil }
