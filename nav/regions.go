package nav

import (
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/internal/bitboard"
)

// regions labels the connected parts of a grid. Labels belong to runs of walkable tiles along a row, which are
// far fewer than tiles; counting the runs that start at or before a tile finds its own.
type regions struct {
	before []uint32 // for each word of the board, how many runs start in earlier words
	label  []uint32 // for each run, the first run of its region
}

// Connected reports whether an agent can walk from a to b. It is false if either is a wall or off the grid.
// It takes constant time, except that the first call after an edit labels the grid again.
func (g *Grid) Connected(a, b Tile) bool {
	if !g.Walkable(a) || !g.Walkable(b) {
		return false
	}
	g.refresh()
	r, board := &g.derived.regions, &g.walkable[bitboard.Rows]
	return r.label[r.run(board.Words, board.Index(a.X, a.Y))] == r.label[r.run(board.Words, board.Index(b.X, b.Y))]
}

// runStarts keeps the first bit of each run in word, given the word before it.
func runStarts(word, previous uint64) uint64 { return word &^ (word<<1 | previous>>63) }

// run returns the number of the run that holds a set bit.
func (r *regions) run(words []uint64, bit uint) uint32 {
	i := bit / 64
	return r.before[i] + uint32(bits.OnesCount64(runStarts(words[i], words[i-1])<<(63-bit%64))) - 1
}

func (r *regions) build(g *Grid) {
	board := &g.walkable[bitboard.Rows]
	words, stride := board.Words, board.Stride
	first, end := int(board.Index(0, 0)/64), int(board.Index(0, g.height)/64)
	if r.before == nil {
		r.before = make([]uint32, end)
	}
	runs := 0
	for i := first; i < end; i++ {
		r.before[i] = uint32(runs)
		runs += bits.OnesCount64(runStarts(words[i], words[i-1]))
	}
	if runs > cap(r.label) {
		const spare = 1024 // an edit adds at most one run
		r.label = slices.Grow(r.label[:0], runs+runs/4+spare)
	}
	r.label = r.label[:runs]
	for i := range r.label {
		r.label[i] = uint32(i)
	}
	for i := first; i < end; i++ {
		touching := runStarts(words[i]&words[i-stride], words[i-1]&words[i-1-stride])
		for ; touching != 0; touching &= touching - 1 {
			bit := uint(64*i + bits.TrailingZeros64(touching))
			a, b := r.root(r.run(words, bit)), r.root(r.run(words, bit-uint(64*stride)))
			r.label[max(a, b)] = min(a, b)
		}
	}
	// Every run points at an earlier one, so one pass in order reaches the roots.
	for i, parent := range r.label {
		r.label[i] = r.label[parent]
	}
}

func (r *regions) root(run uint32) uint32 {
	label := r.label
	for label[run] != run {
		label[run] = label[label[run]]
		run = label[run]
	}
	return run
}
