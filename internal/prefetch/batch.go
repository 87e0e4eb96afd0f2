package prefetch

import "unsafe"

// Batch is cache lines that are to be read together. The processor overlaps the misses of one short loop, which it cannot
// do for reads that have other work between them. It holds what a few dozen agents need, and drops any more.
type Batch struct {
	n     uint
	lines [256]unsafe.Pointer
}

// Add lists the first bytes of what p points to. It must have that many, or be nil.
func Add[T any](b *Batch, p *T, bytes uintptr) { b.add(unsafe.Pointer(p), bytes) }

// AddValue lists what p points to. It may be nil.
func AddValue[T any](b *Batch, p *T) { b.add(unsafe.Pointer(p), unsafe.Sizeof(*p)) }

// AddSlice lists the elements of s.
func AddSlice[T any](b *Batch, s []T) {
	b.add(unsafe.Pointer(unsafe.SliceData(s)), uintptr(len(s))*unsafe.Sizeof(s[0]))
}

func (b *Batch) add(p unsafe.Pointer, bytes uintptr) {
	n := b.n
	for at := uintptr(0); p != nil && at < bytes && n < uint(len(b.lines)); n++ {
		b.lines[n] = unsafe.Add(p, at)
		at += Line - (uintptr(p)+at)%Line
	}
	b.n = n
}

// Read fetches the lines, and empties the batch. Nothing depends on what it finds, so it is hidden from the race detector.
//
//go:norace
//go:noinline
func (b *Batch) Read() (sum byte) {
	for _, p := range b.lines[:b.n] {
		sum += *(*byte)(p)
	}
	b.n = 0
	return sum
}
