// Package bitboard stores one bit per tile, so that 64 tiles are tested at once.
package bitboard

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
