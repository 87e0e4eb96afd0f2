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

// SetSquare writes the 64×64 tiles from a corner whose coordinates are multiples of 64. It spoils the rows that it is given.
func (p *Pair) SetSquare(x, y int, rows *[64]uint64) {
	p[Rows].setSquare(x, y, rows)
	transpose(rows)
	p[Columns].setSquare(y, x, rows)
}

func (b *Board) setSquare(x, y int, rows *[64]uint64) {
	first := int(b.Index(x, y) / 64)
	for i, row := range rows {
		b.Words[first+i*b.Stride] = row
	}
}

// transpose exchanges the off-diagonal quarters of the square, then of each quarter, and so on.
func transpose(rows *[64]uint64) {
	for half, low := uint(32), Low(32); half > 0; half, low = half/2, low^low<<(half/2) {
		for i := uint(0); i < 64; i = (i + half + 1) &^ half {
			a, b := &rows[i%64], &rows[(i+half)%64]
			differ := (*a>>(half%64) ^ *b) & low
			*a, *b = *a^differ<<(half%64), *b^differ
		}
	}
}
