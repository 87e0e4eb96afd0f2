package table

import (
	"sync/atomic"
)

// pageSize is the number of slots in a page. The allocator rounds smaller pages up by a tenth or so.
const pageSize = 1024

// Pages is a column that takes memory only where it is used, and whose elements never move. It is for cold state, and for
// what few agents have. Workers may use different slots at once. The zero value has no slots.
type Pages[T any] struct {
	pages []atomic.Pointer[[pageSize]T]
	full  bool
}

// Fit makes sure of so many slots.
func (p *Pages[T]) Fit(slots int) {
	for len(p.pages)*pageSize < slots {
		p.pages = append(p.pages, atomic.Pointer[[pageSize]T]{})
		if p.full {
			p.pages[len(p.pages)-1].Store(new([pageSize]T))
		}
	}
}

// Fill gives every slot its memory from now on, so that no later frame allocates it.
func (p *Pages[T]) Fill() {
	for i := 0; !p.full && i < len(p.pages); i++ {
		p.Open(i * pageSize)
	}
	p.full = true
}

// Open returns an element, after making its page if need be.
func (p *Pages[T]) Open(slot int) *T {
	if page := &p.pages[uint(slot)/pageSize]; page.Load() == nil {
		page.CompareAndSwap(nil, new([pageSize]T))
	}
	return p.At(slot)
}

// At returns an element whose page has been made.
func (p *Pages[T]) At(slot int) *T { return &p.pages[uint(slot)/pageSize].Load()[uint(slot)%pageSize] }

// Peek returns an element, or nil if its page has not been made.
func (p *Pages[T]) Peek(slot int) *T {
	if page := p.pages[uint(slot)/pageSize].Load(); page != nil {
		return &page[uint(slot)%pageSize]
	}
	return nil
}

// Get returns a copy of an element, which is zero if its page has not been made.
func (p *Pages[T]) Get(slot int) (v T) {
	if at := p.Peek(slot); at != nil {
		v = *at
	}
	return v
}

// Clear zeroes an element.
func (p *Pages[T]) Clear(slot int) {
	if at := p.Peek(slot); at != nil {
		var zero T
		*at = zero
	}
}

// Put sets an element, but makes no page for a zero.
func Put[T comparable](p *Pages[T], slot int, v T) {
	if p.Get(slot) != v {
		*p.Open(slot) = v
	}
}

// Fit sets the length of a flat column. It grows by a sixteenth at a time, since spare room counts towards every agent.
func Fit[T any](column *[]T, slots int) {
	if slots > cap(*column) {
		grown := make([]T, slots, slots+min(max(slots/16, 256), slots))
		copy(grown, *column)
		*column = grown
	}
	*column = (*column)[:slots]
}
