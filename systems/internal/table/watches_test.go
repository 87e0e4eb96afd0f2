package table

import (
	"testing"
	"unsafe"

	"github.com/noumiso/noumiso/components"
)

// A plain sum would miss two changes of sign, such as those of Radius and Speed.
func TestTheDigestShowsAChangeToAnyOneOrTwoBits(t *testing.T) {
	a := components.Agent{Radius: 0.4, Speed: 4}
	all, seen := bytesOf(&a), map[uint64]bool{digest(&a, false): true, digest(&a, true): true}
	var bits []int
	for i := range 8 * len(all) {
		if offset := uintptr(i/8) - unsafe.Offsetof(a.Tags); offset >= unsafe.Sizeof(a.Tags) { // that is a pointer
			bits = append(bits, i)
		}
	}
	flip := func(bit int) { all[bit/8] ^= 1 << (bit % 8) }
	note := func() {
		if seen[digest(&a, false)] {
			t.Fatalf("%+v has the digest of other settings", a)
		}
		seen[digest(&a, false)] = true
	}
	for i, first := range bits {
		flip(first)
		note()
		for _, second := range bits[:i] {
			flip(second)
			note()
			flip(second)
		}
		flip(first)
	}
}
