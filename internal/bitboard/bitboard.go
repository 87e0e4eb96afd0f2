// Package bitboard stores one bit per tile, so that 64 tiles are tested at once.
package bitboard

import "math/bits"

// Margin is how many clear rows and columns surround a board. Reads that stay within it need no range check.
const Margin = 64

// Board is a rectangle of bits, row by row, with column x at bit x%64 of its word.
type Board struct {
	Words  []uint64
	Stride int // words per row, margins included
}

// New returns a clear board.
func New(width, height int) Board {
	stride := (width+63)/64 + 2*Margin/64
	// The spare word lets Run read past the last row.
	return Board{make([]uint64, stride*(height+2*Margin)+1), stride}
}

// Index returns the position of a tile's bit, counted from the start of Words.
func (b *Board) Index(x, y int) uint { return uint((y+Margin)*b.Stride*64 + x + Margin) }

// Get returns one bit.
func (b *Board) Get(x, y int) bool {
	i := b.Index(x, y)
	return b.Words[i/64]>>(i%64)&1 != 0
}

// Set writes one bit and reports whether it changed.
func (b *Board) Set(x, y int, on bool) bool {
	if b.Get(x, y) == on {
		return false
	}
	i := b.Index(x, y)
	b.Words[i/64] ^= 1 << (i % 64)
	return true
}

// Run returns the 64 bits of row y from column x on, with x lowest.
func (b *Board) Run(x, y int) uint64 {
	i := b.Index(x, y)
	return b.Words[i/64]>>(i%64) | b.Words[i/64+1]<<1<<(63-i%64)
}

// Row returns the words that hold row y, without the margins.
func (b *Board) Row(y int) []uint64 {
	start := (y + Margin) * b.Stride
	return b.Words[start+Margin/64 : start+b.Stride-Margin/64]
}

// NextClear returns the first column from lo to hi whose bit in row y is clear, or a column past hi.
func (b *Board) NextClear(y, lo, hi int) int {
	for ; lo <= hi; lo += 64 {
		if w := ^b.Run(lo, y); w != 0 {
			return lo + bits.TrailingZeros64(w)
		}
	}
	return lo
}

// NextSet returns the first column from lo to hi whose bit in row y is set, or a column past hi.
func (b *Board) NextSet(y, lo, hi int) int {
	for ; lo <= hi; lo += 64 {
		if w := b.Run(lo, y); w != 0 {
			return lo + bits.TrailingZeros64(w)
		}
	}
	return lo
}

// PrevSet returns the last column from lo to hi whose bit in row y is set, or a column before lo.
func (b *Board) PrevSet(y, lo, hi int) int {
	for ; hi >= lo; hi -= 64 {
		if w := b.Run(hi-63, y); w != 0 {
			return hi - bits.LeadingZeros64(w)
		}
	}
	return hi
}

// Low returns a word whose lowest n bits are set: all of them if n is over 64. n must not be negative.
func Low(n int) uint64 { return 1<<uint(n) - 1 }
