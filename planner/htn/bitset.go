package htn

import (
	"math/bits"

	"github.com/noumiso/noumiso/internal/reuse"
)

// bitset is a set of small numbers.
type bitset []uint64

// cleared returns an empty set with room for so many words, reusing the room in b.
func (b bitset) cleared(words int) bitset {
	b = reuse.Resized(b, words)
	clear(b)
	return b
}

func (b bitset) has(i int32) bool { return b[i>>6]>>(i&63)&1 != 0 }
func (b bitset) add(i int32)      { b[i>>6] |= 1 << (i & 63) }
func (b bitset) remove(i int32)   { b[i>>6] &^= 1 << (i & 63) }

func (b bitset) addAll(other bitset) {
	for i, w := range other {
		b[i] |= w
	}
}

func (b bitset) all(yield func(int32) bool) {
	for i, w := range b {
		for ; w != 0; w &= w - 1 {
			if !yield(int32(i*64 + bits.TrailingZeros64(w))) {
				return
			}
		}
	}
}
