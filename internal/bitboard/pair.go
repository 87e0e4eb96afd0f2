package bitboard

import "math/bits"

// The boards of a [Pair].
const (
	Rows    = 0
	Columns = 1
)

// Pair is a board and its transpose, so that a run of tiles along either axis lies within a word or two.
type Pair [2]Board

// Full returns a pair in which every tile is set.
func Full(width, height int) Pair { return Pair{full(width, height), full(height, width)} }

func full(width, height int) Board {
	b := New(width, height)
	first := b.Row(0)
	for i := range first {
		first[i] = Low(width - 64*i)
	}
	for y := 1; y < height; y++ {
		copy(b.Row(y), first)
	}
	return b
}

// Get returns one bit.
func (p *Pair) Get(x, y int) bool { return p[Rows].Get(x, y) }

// Set writes one bit and reports whether it changed.
func (p *Pair) Set(x, y int, on bool) bool { return p[Rows].Set(x, y, on) && p[Columns].Set(y, x, on) }

// Flip inverts the bits of mask in the given word of row y.
func (p *Pair) Flip(word, y int, mask uint64) {
	p[Rows].Row(y)[word] ^= mask
	columns := &p[Columns]
	first := int(columns.Index(y, 64*word) / 64)
	for ; mask != 0; mask &= mask - 1 {
		columns.Words[first+bits.TrailingZeros64(mask)*columns.Stride] ^= 1 << (uint(y) % 64)
	}
}
