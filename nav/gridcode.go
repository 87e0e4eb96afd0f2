package nav

import (
	"errors"
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/internal/bitboard"
	"github.com/noumiso/noumiso/internal/wire"
)

var errDamagedGrid = errors.New("the saved grid is damaged")

// Code saves or restores every tile. Restoring is an edit only where the tiles differ.
// A saved grid of another size, or one cut short, fails the coder and leaves g as it was.
func (g *Grid) Code(c *wire.Coder) {
	width, height := g.width, g.height
	wire.Int(c, &width)
	wire.Int(c, &height)
	if width != g.width || height != g.height {
		c.Fail(fmt.Errorf("the saved grid is %d×%d tiles, but this one is %d×%d", width, height, g.width, g.height))
		return
	}
	walkable, transparent := &g.walkable[bitboard.Rows], &g.transparent[bitboard.Rows]
	// Where every wall is opaque and nothing else is, one layer serves for both.
	layered := !c.Reading() && !slices.Equal(walkable.Words, transparent.Words)
	c.Bool(&layered)
	size := 8 * len(walkable.Row(0)) * height
	if layered {
		size *= 2
	}
	if c.Len(size) != size {
		c.Fail(errDamagedGrid)
		return
	}
	for y := range height {
		if c.Reading() {
			g.readRow(c, y, layered)
			continue
		}
		c.Words(walkable.Row(y))
		if layered {
			c.Words(transparent.Row(y))
		}
	}
}

func (g *Grid) readRow(c *wire.Coder, y int, layered bool) {
	var buffer [MaxSide / 64]uint64
	walkable, transparent := g.walkable[bitboard.Rows].Row(y), g.transparent[bitboard.Rows].Row(y)
	saved, last := buffer[:len(walkable)], len(walkable)-1
	inside := bitboard.Low(g.width - 64*last) // damaged bytes must not open the margin

	c.Words(saved)
	saved[last] &= inside
	for i, word := range saved {
		if changed := word ^ walkable[i]; changed != 0 {
			g.walkable.Flip(i, y, changed)
			g.edits.note(Tile{64 * i, y})
		}
	}
	if layered {
		c.Words(saved)
		saved[last] &= inside
	}
	for i, word := range saved {
		if changed := word ^ transparent[i]; changed != 0 {
			g.transparent.Flip(i, y, changed)
		}
	}
}
