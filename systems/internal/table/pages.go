package table

import (
	"sync/atomic"
)

// PageSize is the number of slots in a page. It divides [Grain].
const PageSize = 64

// Pages is a column that takes memory only where it is used, and whose elements never move. It is for cold state, and for
// what few agents have. Workers may use different slots at once. The zero value has no slots.
type Pages[T any] struct {
	pages []atomic.Pointer[[PageSize]T]
	full  bool
}

// Fit makes sure of so many slots.
func (p *Pages[T]) Fit(slots int) {
	for len(p.pages)*PageSize < slots {
		p.pages = append(p.pages, atomic.Pointer[[PageSize]T]{})
		if p.full {
			p.pages[len(p.pages)-1].Store(new([PageSize]T))
		}
	}
}

// Fill gives every slot its memory from now on, so that no later frame allocates it.
func (p *Pages[T]) Fill() {
	for i := 0; !p.full && i < len(p.pages); i++ {
		p.Open(i * PageSize)
	}
	p.full = true
}

// Open returns an element, after making its page if need be.
func (p *Pages[T]) Open(slot int) *T {
	if page := &p.pages[uint(slot)/PageSize]; page.Load() == nil {
		page.CompareAndSwap(nil, new([PageSize]T))
	}
	return p.At(slot)
}

// At returns an element whose page has been made.
func (p *Pages[T]) At(slot int) *T { return &p.pages[uint(slot)/PageSize].Load()[uint(slot)%PageSize] }

// Peek returns an element, or nil if its page has not been made.
func (p *Pages[T]) Peek(slot int) *T {
	if page := p.pages[uint(slot)/PageSize].Load(); page != nil {
		return &page[uint(slot)%PageSize]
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

// Fit sets the length of a flat column. It grows by an eighth at a time, since spare room counts towards every agent.
func Fit[T any](column *[]T, slots int) {
	if slots > cap(*column) {
		grown := make([]T, slots, slots+min(max(slots/8, 256), slots))
		copy(grown, *column)
		*column = grown
	}
	*column = (*column)[:slots]
}
