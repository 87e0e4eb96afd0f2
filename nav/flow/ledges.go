package flow

import (
	"math/bits"

	"github.com/noumiso/noumiso/nav"
)

// A cell's moves go both ways. A step over a one-way fence is read from the layer, as a hop is, for a cell that is a ledge.

// fence takes the moves that fences stop from a tile's, and returns ledge if any is still possible one way.
func (f *Field) fence(t nav.Tile, moves uint8) (_ uint8, kind flags) {
	if !f.layer.NearFence(t) {
		return moves, 0
	}
	for rest := moves; rest != 0; rest &= rest - 1 {
		way := bits.TrailingZeros8(rest)
		next := (placeOf(t) + offsets[way]).tile()
		out, in := f.layer.Fenced(t, next), f.layer.Fenced(next, t)
		if out || in {
			moves &^= 1 << way
		}
		if out != in {
			kind = ledge
		}
	}
	return moves, kind
}

// fenceSector does that for a sector that has just been read.
func (f *Field) fenceSector(s *sector, corner nav.Tile) {
	f.cache.work += sectorWork
	for i := range s {
		s[i].moves, s[i].flags = f.fence(nav.Tile{X: corner.X + i%sectorSide, Y: corner.Y + i/sectorSide}, s[i].moves)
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
