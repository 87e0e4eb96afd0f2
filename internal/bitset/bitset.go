// Package bitset is a set of small numbers, a bit for each.
package bitset

import (
	"math/bits"

	"github.com/noumiso/noumiso/internal/reuse"
)

// Set is a set of small numbers.
type Set []uint64

// Cleared returns an empty set with room for so many words, reusing the room in b.
func (b Set) Cleared(words int) Set {
	b = reuse.Resized(b, words)
	clear(b)
	return b
}

// Has reports whether i is in the set.
func (b Set) Has(i int32) bool { return b[i>>6]>>(i&63)&1 != 0 }

// Add puts i in the set, which must have room for it.
func (b Set) Add(i int32) { b[i>>6] |= 1 << (i & 63) }

// Remove takes i out of the set.
func (b Set) Remove(i int32) { b[i>>6] &^= 1 << (i & 63) }

// AddAll adds the members of a set that has no more words.
func (b Set) AddAll(other Set) {
	for i, w := range other {
		b[i] |= w
	}
}

// All yields the members in ascending order.
func (b Set) All(yield func(int32) bool) {
	for i, w := range b {
		for ; w != 0; w &= w - 1 {
			if !yield(int32(i*64 + bits.TrailingZeros64(w))) {
				return
			}
		}
	}
}
