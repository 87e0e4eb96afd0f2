package prefetch

import "unsafe"

// Load reads a byte from each cache line of what p points to, and returns their sum. p may be nil.
//
// A processor may drop a prefetch whose page it has not met lately, but not a read. A loop that does nothing else has many under way
// at once. Pass what they add up to to runtime.KeepAlive.
func Load[T any](p *T) (sum byte) { return LoadStart(p, unsafe.Sizeof(*p)) }

// LoadStart is Load for the first bytes of what p points to, which must have that many.
func LoadStart[T any](p *T, bytes uintptr) (sum byte) {
	if p == nil {
		return 0
	}
	return load(unsafe.Pointer(p), bytes)
}

// LoadSlice is Load for the elements of s.
func LoadSlice[T any](s []T) (sum byte) {
	if len(s) == 0 {
		return 0
	}
	return load(unsafe.Pointer(&s[0]), uintptr(len(s))*unsafe.Sizeof(s[0]))
}

func load(p unsafe.Pointer, bytes uintptr) byte {
	sum := *(*byte)(unsafe.Add(p, bytes-1))
	for i := uintptr(0); i < bytes; i += Line {
		sum += *(*byte)(unsafe.Add(p, i))
	}
	return sum
}
