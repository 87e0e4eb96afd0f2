package nav

import (
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/internal/bitboard"
)

// label finds the pieces of the block at a corner. Shared ones are numbered first, in their order round the edge,
// so an edit that joins or parts none of them leaves their numbers, and the seams, as they were.
func (r *regions) label(b *regionBlock, l *Layer, corner Tile) {
	board := &l.tiles[bitboard.Rows]
	var rows [blockSide]uint64 // where runs start
	b.ledged = false
	at, runs, above := int(board.Index(corner.X, corner.Y)/64), uint16(0), uint64(0)
	for y := range rows {
		word := board.Words[at+y*board.Stride]
		starts, joined := runStarts(word, 0), word&above
		if l.grid.fenced {
			t := Tile{corner.X, corner.Y + y}
			e := l.Edges(t)
			starts, joined = l.starts(uint(at+y*board.Stride)), joined&^l.Edges(t.step(3)).AcrossY()
			b.ledged = b.ledged || e.PlusX != e.MinusX || e.PlusY != e.MinusY
		}
		rows[y], b.before[y] = starts, runs
		for range bits.OnesCount64(starts) {
			r.parent[runs] = runs
			runs++
		}
		for touching := runStarts(joined, 0) | joined&(starts|rows[(y-1)&63]); touching != 0; touching &= touching - 1 {
			x := bits.TrailingZeros64(touching)
			unite(r.parent, b.run(starts, x, y), b.run(rows[(y-1)&63], x, y-1))
		}
		above = word
	}
	parent, number := r.parent[:runs], r.number[:runs]
	flatten(parent)
	clear(number)

	pieces := uint16(0)
	name := func(run uint16) uint16 {
		n := &number[parent[run]]
		if *n == 0 {
			pieces++
			*n = pieces
		}
		return *n - 1
	}
	for axis := range 2 {
		for _, side := range [2]int{-1, blockSide - 1} {
			for open := l.doorways(corner, axis, side); open != 0; open &= open - 1 {
				x, y := onEdge(axis, max(side, 0), bits.TrailingZeros64(open))
				name(b.run(rows[y], x, y))
			}
		}
	}
	b.shared, b.piece = pieces, resized(b.piece, int(runs))
	for run := range runs {
		b.piece[run] = name(run)
	}
	b.pieces = pieces
}

// doorways returns the first bit of each stretch along which a block's column (on axis 0) or row (on axis 1) of
// the given number is open, and so is the next, with no fence among them.
func (l *Layer) doorways(corner Tile, axis, line int) uint64 {
	board, along, first := &l.tiles[bitboard.Columns], corner.Y, corner.X
	if axis == 1 {
		board, along, first = &l.tiles[bitboard.Rows], corner.X, corner.Y
	}
	open := board.Run(along, first+line) & board.Run(along, first+line+1)
	if !l.grid.fenced {
		return runStarts(open, 0)
	}
	fenced := func(h heading, line int) uint64 {
		return l.fences.stops[h][1-axis].Run(along, first+line) | l.fences.stops[h^2][1-axis].Run(along, first+line)
	}
	across := heading(axis)
	open &^= fenced(across, line)
	return open &^ ((open &^ (fenced(across^1, line) | fenced(across^1, line+1))) << 1)
}

// onEdge returns the place in a block of a bit that doorways gave.
func onEdge(axis, line, bit int) (x, y int) {
	if axis == 1 {
		return bit, line
	}
	return line, bit
}

// stitch finds the seams between a block and the next along an axis, and reports whether they have changed.
func (r *regions) stitch(l *Layer, block, axis int) bool {
	var buffer [blockSide]seam
	e := &l.grid.edits
	seams, corner := buffer[:0], e.corner(block)
	pieceAt := func(line, bit int) uint16 {
		x, y := onEdge(axis, line, bit)
		t := Tile{corner.X + x, corner.Y + y}
		b := &r.blocks[blockOf(t, e.across)]
		return b.piece[b.run(l.starts(l.tiles[bitboard.Rows].Index(t.X, t.Y)/64), x, y)]
	}
	for open := l.doorways(corner, axis, blockSide-1); open != 0; open &= open - 1 {
		bit := bits.TrailingZeros64(open)
		if s := (seam{pieceAt(blockSide-1, bit), pieceAt(blockSide, bit)}); !slices.Contains(seams, s) {
			seams = append(seams, s)
		}
	}
	old := &r.blocks[block].seams[axis]
	if slices.Equal(seams, *old) {
		return false
	}
	*old = append(slices.Grow((*old)[:0], blockSide/2), seams...)
	return true
}
