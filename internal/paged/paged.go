// Package paged is a column that takes memory only where it is used, and whose elements never move. It is for cold state,
// and for what few agents have.
//
// It has functions rather than methods, and no atomic.Pointer. Go compiles the methods of a generic type again in every
// package that can reach it through a field, which would be every game.
package paged

import (
	"sync/atomic"
	"unsafe"
)

// pageSize is the number of slots in a page. The allocator rounds smaller pages up by a tenth or so.
const pageSize = 1024

// Column is indexed by slot. Workers may use different slots at once. The zero value has no slots.
type Column[T any] struct {
	pages []unsafe.Pointer // each nil or a *[pageSize]T
	full  bool
}

// Fit makes sure of so many slots.
func Fit[T any](c *Column[T], slots int) {
	for len(c.pages)*pageSize < slots {
		c.pages = append(c.pages, nil)
		if c.full {
			Open(c, (len(c.pages)-1)*pageSize)
		}
	}
}

// Fill gives every slot its memory from now on, so that no later frame allocates it.
func Fill[T any](c *Column[T]) {
	for i := 0; !c.full && i < len(c.pages); i++ {
		Open(c, i*pageSize)
	}
	c.full = true
}

// Open returns an element, after making its page if need be.
func Open[T any](c *Column[T], slot int) *T {
	if page := &c.pages[uint(slot)/pageSize]; atomic.LoadPointer(page) == nil {
		atomic.CompareAndSwapPointer(page, nil, unsafe.Pointer(new([pageSize]T)))
	}
	return At(c, slot)
}

// At returns an element whose page has been made.
func At[T any](c *Column[T], slot int) *T {
	return &(*[pageSize]T)(atomic.LoadPointer(&c.pages[uint(slot)/pageSize]))[uint(slot)%pageSize]
}

// Peek returns an element, or nil if its page has not been made.
func Peek[T any](c *Column[T], slot int) *T {
	if page := atomic.LoadPointer(&c.pages[uint(slot)/pageSize]); page != nil {
		return &(*[pageSize]T)(page)[uint(slot)%pageSize]
	}
	return nil
}

// Get returns a copy of an element, which is zero if its page has not been made.
func Get[T any](c *Column[T], slot int) (v T) {
	if page := atomic.LoadPointer(&c.pages[uint(slot)/pageSize]); page != nil {
		v = (*[pageSize]T)(page)[uint(slot)%pageSize]
	}
	return v
}

// Put sets an element, but makes no page for a zero.
func Put[T comparable](c *Column[T], slot int, v T) {
	if Get(c, slot) != v {
		*Open(c, slot) = v
	}
}

// Clear zeroes an element.
func Clear[T any](c *Column[T], slot int) {
	if at := Peek(c, slot); at != nil {
		var zero T
		*at = zero
	}
}
