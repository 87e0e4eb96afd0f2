package tilemath

import (
	"math/bits"

	"github.com/noumiso/noumiso/nav"
)

// Squares returns a bit for each of the 64 tiles from t towards +X, set if it is the first of a square of 2×2 open tiles
// with no fence inside.
func Squares(l *nav.Layer, t nav.Tile) uint64 {
	right, below := Add(t, Sides[0]), Add(t, Sides[1])
	open := l.Run(t) & l.Run(right) & l.Run(below) & l.Run(Add(below, Sides[0]))
	own := l.Edges(t)
	return open &^ (own.AcrossX() | own.AcrossY() | l.Edges(right).AcrossY() | l.Edges(below).AcrossX())
}

// Gap returns the width in tiles of the narrowest gap in a fence that is on a side of t, up to 32. A gap has a fence at one
// end at least. It has no depth, so the tiles on both sides of it may have any amount of room.
func Gap(l *nav.Layer, t nav.Tile) int {
	const middle = 32
	least := middle
	// The tiles on either side of a line are open, the edges on it stop, and the others meet it after each tile.
	measure := func(open, on, meeting uint64) {
		ahead, behind := on>>1|meeting, on|meeting
		after := bits.TrailingZeros32(uint32((^open>>1 | ahead) >> middle))
		before := bits.LeadingZeros32(uint32(^open | behind))
		if open&^on>>middle&1 != 0 && (ahead>>(middle+after)|behind>>max(middle-1-before, 0))&1 != 0 {
			least = min(least, before+1+after)
		}
	}
	for side := -1; side <= 0 && l.Grid().HasFences(); side++ {
		upper, left := nav.Tile{X: t.X - middle, Y: t.Y + side}, nav.Tile{X: t.X + side, Y: t.Y - middle}
		above, below := l.Edges(upper), l.Edges(Add(upper, Sides[1]))
		measure(l.Run(upper)&l.Run(Add(upper, Sides[1])), above.PlusY&above.MinusY, above.PlusX&above.MinusX|below.PlusX&below.MinusX)
		before, after := l.EdgesDown(left), l.EdgesDown(Add(left, Sides[0]))
		measure(l.RunDown(left)&l.RunDown(Add(left, Sides[0])), before.PlusX&before.MinusX, before.PlusY&before.MinusY|after.PlusY&after.MinusY)
	}
	return least
}
