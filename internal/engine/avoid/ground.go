package avoid

import (
	"math/bits"

	"github.com/noumiso/noumiso/internal/bitboard"
	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
)

// ground is a layer in the tiles of an index, which takes in as much of an open outside as agents are on.
type ground struct {
	layer  *nav.Layer
	index  *spatial.Index  // nil if the outside is closed
	fenced bool            // the grid is
	plain  *bitboard.Board // the layer's floor, if the outside is closed and nothing is fenced

	metLedge bool // a one-way fence was in a row that findWalls has read
}

// use makes it a layer's, as that and an index are now.
func (g *ground) use(layer *nav.Layer, index *spatial.Index) {
	g.layer, g.index, g.fenced, g.plain = layer, nil, layer.Grid().HasFences(), nil
	if index.OpenOutside {
		g.index = index
	} else if !g.fenced {
		g.plain = hidden.Of(layer).Board()
	}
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

// isOpen reports that all within reach of a point, on each axis, is floor. It may miss that for a reach of a tile or more.
func (g *ground) isOpen(at Vec, reach float32) bool {
	left, top := roundDown(at.X-reach), roundDown(at.Y-reach)
	right, bottom := int(at.X+reach), int(at.Y+reach)
	if bottom-top > 2 {
		return false
	}
	var open uint64
	if b := g.plain; b != nil {
		open = b.Run(left, top) & b.Run(left, (top+bottom)>>1) & b.Run(left, bottom)
	} else {
		open = g.unfenced(left, top) & g.unfenced(left, (top+bottom)>>1) & g.unfenced(left, bottom)
	}
	return bits.TrailingZeros64(^open) > right-left
}

// isEmpty reports that all within two tiles of a box is floor. It misses that unless the box is small, as that of a batch
// in a dense crowd is.
func (g *ground) isEmpty(b box) bool {
	if g.plain == nil || !(b.left >= 0 && b.top >= 0 && b.right-b.left < 24 && b.bottom-b.top < 8) {
		return false
	}
	open := ^uint64(0)
	for y := int(b.top) - 2; y <= int(b.bottom)+2; y++ {
		open &= g.plain.Run(int(b.left)-2, y)
	}
	return bits.TrailingZeros64(^open) > int(b.right)-int(b.left)+4
}

// isRoomy reports whether all tiles within two of a point's are floor.
func (g *ground) isRoomy(at Vec) bool {
	open := uint64(0b11111)
	for y := int(at.Y) - 2; y <= int(at.Y)+2; y++ {
		open &= g.unfenced(int(at.X)-2, y)
	}
	return open == 0b11111
}

// unfenced is Run without a tile on one side of each fence, so that no box of such tiles has a fence inside.
func (g *ground) unfenced(x, y int) uint64 {
	t := nav.Tile{X: x, Y: y}
	switch {
	case g.plain != nil:
		return g.plain.Run(x, y)
	case g.fenced:
		return g.Run(t) &^ hidden.Of(g.layer).AnyEdges(g.own(t))
	}
	return g.Run(t)
}

// roundDown is right for any x above -32, and quicker than math.Floor.
func roundDown(x float32) int { return int(float64(x)+32) - 32 }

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
