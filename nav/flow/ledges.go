package flow

import (
	"math/bits"

	"github.com/noumiso/noumiso/nav"
)

// A cell's moves go both ways. A step over a one-way fence is read from the layer, as a hop is, for a cell that is a ledge.

// fenceRow is the fences round up to 62 tiles along a row, as a scanner has their walls.
type fenceRow struct {
	edges [3]nav.Edges // above, of the row and below, from the column before the first tile's
	near  uint64
}

func (f *Field) scanFences(t nav.Tile) (r fenceRow) {
	for i := range r.edges {
		r.edges[i] = f.layer.Edges(nav.Tile{X: t.X - 1, Y: t.Y - 1 + i})
		r.near |= r.edges[i].AcrossX() | r.edges[i].AcrossY()
	}
	return r
}

// fence takes the moves that fences stop from the cell of the i-th tile, and makes it a ledge if any is still possible one way.
func (r *fenceRow) fence(i int, c *cell) {
	if r.near>>i&7 == 0 {
		return
	}
	above, row, below := &r.edges[0], &r.edges[1], &r.edges[2]
	// stopped is given the edges that a move meets towards +X and -X, row by row, and those towards +Y and -Y.
	stopped := func(right, left [3]uint64, down, up uint64) uint8 {
		bit := func(edges uint64, column int) uint8 { return uint8(edges >> (i + column) & 1) }
		e, s, w, n := bit(right[1], 1), bit(down, 1), bit(left[1], 0), bit(up, 1)
		se, sw := e|s|bit(right[2], 1)|bit(down, 2), w|s|bit(left[2], 0)|bit(down, 0)
		nw, ne := w|n|bit(left[0], 0)|bit(up, 0), e|n|bit(right[0], 1)|bit(up, 2)
		return e | s<<1 | w<<2 | n<<3 | se<<4 | sw<<5 | nw<<6 | ne<<7
	}
	plus, minus := [3]uint64{above.PlusX, row.PlusX, below.PlusX}, [3]uint64{above.MinusX, row.MinusX, below.MinusX}
	out, in := stopped(plus, minus, row.PlusY, above.MinusY), stopped(minus, plus, row.MinusY, above.PlusY)
	if (out^in)&c.moves != 0 {
		c.flags |= ledge
	}
	c.moves &^= out | in
}

// fenceSector does that for a sector that has just been read.
func (f *Field) fenceSector(s *sector, corner nav.Tile) {
	const rowWork, tileWork = 4, 1
	for y := range sectorSide {
		row := f.scanFences(nav.Tile{X: corner.X, Y: corner.Y + y})
		near := uint32(row.near | row.near>>1 | row.near>>2)
		f.cache.work += rowWork + tileWork*bits.OnesCount32(near)
		for ; near != 0; near &= near - 1 {
			x := bits.TrailingZeros32(near)
			row.fence(x, &s[y*sectorSide+x])
		}
	}
}

// ways returns a bit for each neighbour that a tile can step to, or with inwards for each that can step to it.
func (f *Field) ways(p place, inwards bool) (ways uint8) {
	for way, by := range offsets {
		from, to := p.tile(), (p + by).tile()
		if inwards {
			from, to = to, from
		}
		if f.layer.CanStep(from, to) {
			ways |= 1 << way
		}
	}
	return ways
}

// around returns a cell's moves, or for a ledge every way that stays on the grid.
func (f *Field) around(p place, c *cell) uint8 {
	ways := c.moves
	for way := 0; way < len(offsets) && c.flags&ledge != 0; way++ {
		if f.cache.grid.Contains((p + offsets[way]).tile()) {
			ways |= 1 << way
		}
	}
	return ways
}
