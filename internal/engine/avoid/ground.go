package avoid

import (
	"github.com/noumiso/noumiso/internal/bitboard"
	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/nav"
)

// ground is a layer in the tiles of an index, which takes in as much of an open outside as agents are on.
type ground struct {
	layer  *nav.Layer
	index  *spatial.Index // nil if the outside is closed
	fenced bool           // the grid is

	metLedge bool // a one-way fence was in a row that findWalls has read
}

// corner returns where the layer's first tile is.
func (g *ground) corner() Vec {
	if g.index == nil {
		return Vec{}
	}
	return Vec{float32(g.index.Corner.X), float32(g.index.Corner.Y)}
}

// Run is as a layer's.
func (g *ground) Run(t nav.Tile) uint64 {
	if g.index == nil {
		return g.layer.Run(t)
	}
	return g.runOutside(t)
}

// readSolid fills a window's rows. It tests for a closed outside only once, since it does most of the reading.
// A tile on one side of each fence counts, so that no box of floor has a fence inside.
func (g *ground) readSolid(rows *[windowRows]uint64, left, top int) {
	if g.index == nil && !g.fenced {
		for i := range rows {
			rows[i] = ^g.layer.Run(nav.Tile{X: left, Y: top + i})
		}
		return
	}
	for i := range rows {
		t := nav.Tile{X: left, Y: top + i}
		rows[i] = ^g.Run(t)
		if g.fenced {
			rows[i] |= g.layer.AnyEdges(g.own(t))
		}
	}
}

func (g *ground) runOutside(t nav.Tile) uint64 {
	width, height := g.layer.Grid().Size()
	own := nav.Tile{X: t.X - g.index.Corner.X, Y: t.Y - g.index.Corner.Y}
	return g.layer.Run(own) | covered(t.X, t.Y, g.index.Width, g.index.Height)&^covered(own.X, own.Y, width, height)
}

// RunDown is as a layer's.
func (g *ground) RunDown(t nav.Tile) uint64 {
	if g.index == nil {
		return g.layer.RunDown(t)
	}
	width, height := g.layer.Grid().Size()
	own := nav.Tile{X: t.X - g.index.Corner.X, Y: t.Y - g.index.Corner.Y}
	return g.layer.RunDown(own) | covered(t.Y, t.X, g.index.Height, g.index.Width)&^covered(own.Y, own.X, height, width)
}

// Open is as a layer's.
func (g *ground) Open(t nav.Tile) bool {
	if g.index == nil {
		return g.layer.Open(t)
	}
	return g.runOutside(t)&1 != 0
}

// covered returns a bit for each of the 64 tiles from (x, y) along a row, set if it is within a rectangle at the origin.
func covered(x, y, width, height int) uint64 {
	if uint(y) >= uint(height) {
		return 0
	}
	return bitboard.Low(max(width-x, 0)) &^ bitboard.Low(max(-x, 0))
}
