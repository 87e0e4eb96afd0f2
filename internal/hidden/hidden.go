// Package hidden gives a public struct a part that only this module can reach.
package hidden

import "unsafe"

// Part is embedded as a struct's first field, under an unexported alias. It has no exported field or method, so it adds
// nothing to an API.
type Part[T any] struct{ value T }

func (p *Part[T]) part() *T { return &p.value }

// View is embedded as a Part is, but takes no room: [Of] returns the struct itself, as the pointer type P. A type that is
// defined as the struct, with methods of its own, thus holds the methods that only this module may call.
type View[P any] struct{}

func (*View[P]) part() (none P) { return none }

// Holder is a pointer to a struct that embeds a Part or a View.
type Holder[S, T any] interface {
	*S
	part() *T
}

// Of returns the part of a struct. It does not call the method that gives the part's type, since that call would be
// indirect, and would move the struct to the heap. So pass the struct that declares the part, never one that embeds
// or points to that.
func Of[S, T any, H Holder[S, T]](holder H) *T { return (*T)(unsafe.Pointer(holder)) }
