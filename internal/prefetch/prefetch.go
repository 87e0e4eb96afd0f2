// Package prefetch asks the processor for memory ahead of its use. It changes no result, and does nothing where
// there is no such instruction.
//
// It is for pooled cold state and a host's components, which lie anywhere. Unlike a read, a prefetch lets other work go on meanwhile.
package prefetch

import "unsafe"

// Value fetches what p points to. p may be nil.
func Value[T any](p *T) { lines(unsafe.Pointer(p), unsafe.Sizeof(*p)) }

// Line is the usual size of a cache line, in bytes.
const Line = 64

// Start fetches the first bytes of what p points to.
func Start[T any](p *T, bytes uintptr) { lines(unsafe.Pointer(p), bytes) }

// Slice fetches the elements of s.
func Slice[T any](s []T) {
	if len(s) > 0 {
		lines(unsafe.Pointer(&s[0]), uintptr(len(s))*unsafe.Sizeof(s[0]))
	}
}

// Each fetches the first cache line of what each field of a struct points to. All its fields must be pointers.
func Each[T any](p *T) { each(unsafe.Pointer(p), unsafe.Sizeof(*p)) }
