// Package prefetch asks the processor for memory ahead of its use. It changes no result, and does nothing where
// there is no such instruction.
//
// An agent's state is scattered over the heap, so a visit is mostly spent waiting for it. Unlike a read, a prefetch
// lets the work on earlier agents go on meanwhile.
package prefetch

import "unsafe"

// Value fetches what p points to. p may be nil.
func Value[T any](p *T) { lines(unsafe.Pointer(p), unsafe.Sizeof(*p)) }

// Start fetches the first bytes of what p points to. p may be nil.
func Start[T any](p *T, bytes uintptr) { lines(unsafe.Pointer(p), bytes) }

// Slice fetches the elements of s.
func Slice[T any](s []T) {
	if len(s) > 0 {
		lines(unsafe.Pointer(&s[0]), uintptr(len(s))*unsafe.Sizeof(s[0]))
	}
}

// Two fetches the first cache line of each of two values. Either may be nil.
func Two[A, B any](a *A, b *B) { two(unsafe.Pointer(a), unsafe.Pointer(b)) }
