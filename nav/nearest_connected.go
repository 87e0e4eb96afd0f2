package nav

import (
	"math/bits"

	"github.com/noumiso/noumiso/internal/bitboard"
)

// NearestConnected returns the tile nearest to a goal on the grid that the mover can get to from another, which must be open.
// Of equally near tiles, the one that it starts from wins. It passes over whole blocks that are out of reach.
func (l *Layer) NearestConnected(from, goal Tile) Tile {
	l.refreshRegions()
	e, own := &l.grid.edits, l.region(from)
	away := func(a Area) (Tile, int) {
		t := Tile{min(max(goal.X, a.Min.X), a.Max.X), min(max(goal.Y, a.Min.Y), a.Max.Y)}
		return t, (t.X-goal.X)*(t.X-goal.X) + (t.Y-goal.Y)*(t.Y-goal.Y)
	}
	best, least := away(Area{from, from})
	visit := func(block int) {
		if _, d := away(e.area(block)); d < least {
			l.eachRunInReach(own, block, func(run Area) {
				if t, d := away(run); d < least {
					best, least = t, d
				}
			})
		}
	}
	// Squares of blocks are taken outwards, so that the first found rules most others out.
	x0, y0 := goal.X/blockSide, goal.Y/blockSide
	for r := 0; r < 2 || (r-1)*(r-1)*blockTiles < least; r++ {
		for y := max(y0-r, 0); y <= min(y0+r, len(e.rows)-1); y++ {
			step := 2 * r
			if y == y0-r || y == y0+r {
				step = 1
			}
			for x := x0 - r; x <= x0+r; x += step {
				if x >= 0 && x < e.across {
					visit(y*e.across + x)
				}
			}
		}
	}
	return best
}

// eachRunInReach visits the runs of open tiles in a block that a region leads to.
func (l *Layer) eachRunInReach(from uint32, block int, visit func(Area)) {
	b, corner := &l.regions.blocks[block], l.grid.edits.corner(block)
	inReach := func(piece uint16) bool {
		return l.network.leads(from, l.regions.of(block, piece), true)
	}
	piece := uint16(0)
	for piece < b.pieces && !inReach(piece) {
		piece++
	}
	board := &l.tiles[bitboard.Rows]
	for y, run := corner.Y, 0; y < corner.Y+blockSide && piece < b.pieces; y++ {
		word := board.Index(corner.X, y) / 64
		for starts := l.starts(word); starts != 0; starts, run = starts&(starts-1), run+1 {
			if x := bits.TrailingZeros64(starts); inReach(b.piece[run]) {
				length := bits.TrailingZeros64(^((board.Words[word] &^ (starts & (starts - 1))) >> x))
				visit(Area{Tile{corner.X + x, y}, Tile{corner.X + x + length - 1, y}})
			}
		}
	}
}
