package blackboard

import (
	"fmt"
	mathbits "math/bits"

	"github.com/noumiso/noumiso/internal/wake"
	"github.com/noumiso/noumiso/internal/wire"
)

const pageWords = 16

type page struct {
	set   uint16 // a bit for the first word of each key that is set
	words [pageWords]uint64
}

func (p *page) store(d *declaration, v bits) {
	p.words[d.word] = v[0]
	if d.typ == TypeVec {
		p.words[d.word+1] = v[1]
	}
}

// Board holds one agent's values. The zero value is empty and ready to use. It is not safe for concurrent use.
//
// A copy is a board of its own: writing to it never reaches the original. The schema's first 16 words are
// copied at once. Copied from a living agent, the later ones are as the original has them when the copy is
// first written or synced.
type Board struct {
	// A linked board points to itself, which a copy of it does not.
	// These come first so that the check in each frame's sync reads one cache line.
	self   *Board
	wake   *wake.List
	slot   int32
	writes uint32

	schema  *Schema
	changed Mask
	watched Mask
	first   page
	more    []page // shared with copies, so written in place only while linked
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
	case int(d.page) > len(b.more) || b.more[d.page-1].set>>d.word&1 == 0:
		return nil
	}
	return &b.more[d.page-1].words[d.word]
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
	if s.d.page == 0 {
		return &b.first
	}
	if !linked || int(s.d.page) > len(b.more) {
		b.ownPages()
	}
	return &b.more[s.d.page-1]
}

func (b *Board) ownPages() {
	pages := make([]page, b.schema.extraPages())
	copy(pages, b.more)
	b.more = pages
}

// TakeChanges returns the keys that have changed since the last call. It is for the board's tree.
func (b *Board) TakeChanges() Mask {
	m := b.changed
	b.changed = 0
	return m
}

// Watch sets the keys whose change wakes the agent, and reports whether one has changed already.
// It is for the board's tree.
func (b *Board) Watch(keys Mask) bool {
	b.watched = keys
	return b.changed&keys != 0
}

// Link gives b storage for all of a schema, so that writes never allocate, and counts every key as changed.
// The agent table calls it with its wake list; for a board used alone, list is nil.
func (b *Board) Link(schema *Schema, list *wake.List, slot int) {
	if b.schema != nil && b.schema != schema {
		panic("blackboard: a board written with keys of other definitions was given to an agent")
	}
	b.self, b.schema, b.wake, b.slot = b, schema, list, int32(slot)
	b.changed = ^Mask(0)
	b.ownPages()
	if list != nil {
		list.Writes[slot]++
		b.writes, list.At[slot] = list.Writes[slot], 0
	}
}

// Linked reports whether b is the very board that was linked, neither a copy nor overwritten by one.
func (b *Board) Linked() bool {
	return b.self == b && (b.wake == nil || b.wake.Writes[b.slot] == b.writes)
}

// Unlink parts b from its agent. It keeps its values.
func (b *Board) Unlink() { b.self, b.wake = nil, nil }

// Code saves or restores a linked board. It is for snapshots.
func (b *Board) Code(c *wire.Coder) {
	wire.Int(c, &b.changed)
	wire.Int(c, &b.watched)
	b.first.code(c)
	if len(b.more) < b.schema.extraPages() {
		b.ownPages()
	}
	for i := range b.more {
		b.more[i].code(c)
	}
}

func (p *page) code(c *wire.Coder) {
	wire.Int(c, &p.set)
	var used uint16
	for i, w := range &p.words {
		if w != 0 {
			used |= 1 << i
		}
	}
	wire.Int(c, &used)
	if c.Reading() {
		clear(p.words[:])
	}
	for ; used != 0; used &= used - 1 {
		c.Word(&p.words[mathbits.TrailingZeros16(used)])
	}
}
