package nav

import (
	"math"
	"math/bits"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/bitboard"
)

// skin is how deep, in tiles, a disc may sink into a wall and only be touching it: 1e-3, and room for rounding.
const skin = 1e-3 + 1e-6

// Clear reports whether a disc can slide from a to b without overlapping an unwalkable tile, a fence or a closed outside.
// All three arguments are in the game's units. Touching is allowed, as is any overlap up to a thousandth of a tile,
// so a disc that rests against a wall can move along it. A radius above half a tile counts as half a tile. One below
// a thousandth counts as a point, which walls stop as they stop [Grid.Visible].
// It is symmetric but for one-way fences, and false if an end is on a closed outside or any argument is NaN.
func (g *Grid) Clear(a, b geom.Vec, radius float64) bool {
	a, b = g.ToTiles(a), g.ToTiles(b)
	return g.narrow[Walking].Clear(a, b, min(float64(radius*g.perUnit), 0.5))
}

// ClearFor is [Grid.Clear] for the walls of a mover's class and for its whole radius, up to [MaxRadius].
func (g *Grid) ClearFor(m Mover, a, b geom.Vec) bool {
	m.Class.check()
	a, b = g.ToTiles(a), g.ToTiles(b)
	radius := g.radiusOf(m)
	return radius-skin <= MaxRadius && g.narrow[m.Class].Clear(a, b, radius)
}

// radiusOf returns a mover's radius in tiles.
func (g *Grid) radiusOf(m Mover) float64 {
	if m.Radius > 0 {
		return float64(m.Radius * g.perUnit)
	}
	return 0
}

// slide reports whether a disc overlaps only set tiles on its way between two points of the grid, all in tile space.
func slide(pair *bitboard.Pair, a, b geom.Vec, radius float64) bool {
	if !(radius > skin) {
		return !math.IsNaN(radius) && trace(pair, a, b)
	}
	radius -= skin
	axis, u0, v0, u1, v1 := orient(a, b)
	board := &pair[axis&1]
	r := int64(radius * oneTile)
	down := (v1 - v0) >> 63 // all ones if v falls
	turn := int(down | 1)
	first, last := int((u0-r)>>fraction), int((u1+r)>>fraction)
	row := int((v0 - r*int64(turn)) >> fraction)
	rows := (int((v1+r*int64(turn))>>fraction)-row)*turn + 1

	// Only tiles in both the bounding box and the endless strip that the disc sweeps can be in the way.
	// In each row the strip spans enter to enter+width. A nearly level strip is no narrower than the box.
	enter, width, stride := u0-r, u1-u0+2*r, int64(0)
	sureFrom, sure := 0, 0 // columns away from both ends, where a tile in the strip is certainly in the way
	if du, dv := u1-u0, magnitude(v1-v0); dv > du/MaxSide {
		slope := float64(du) / float64(dv)
		half := int64(float64(r)*math.Sqrt(float64(slope*slope)+1)) + graze
		behind := (v0 - (int64(row)-down)<<fraction) * int64(turn)
		stride = int64(slope * oneTile)
		enter, width = u0-int64(float64(behind)*slope)-half, stride+2*half
		sureFrom = int((u0+r)>>fraction) + 1
		sure = positive(int((u1-r)>>fraction) - sureFrom)
	}
	for ; rows > 0; rows-- {
		lo, hi := first+positive(int(enter>>fraction)-first), min(int((enter+width)>>fraction), last)
		for ; lo <= hi; lo += 64 {
			for walls := ^board.Run(lo, row) & bitboard.Low(hi-lo+1); walls != 0; walls &= walls - 1 {
				u := lo + bits.TrailingZeros64(walls)
				if uint(u-sureFrom) < uint(sure) {
					return false
				}
				cu, cv := int64(u)<<fraction+oneTile/2, int64(row)<<fraction+oneTile/2
				if sweepsTile(fromFixed(u0-cu, v0-cv), fromFixed(u1-cu, v1-cv), radius) {
					return false
				}
			}
		}
		enter, row = enter+stride, row+turn
	}
	return true
}

func fromFixed(u, v int64) geom.Vec {
	return geom.Vec{X: float64(u), Y: float64(v)}.Scale(1.0 / oneTile)
}

// sweepsTile reports whether a disc that slides from a to b overlaps the tile centred on the origin.
func sweepsTile(a, b geom.Vec, radius float64) bool {
	// The disc sweeps a rectangle with a disc at each end. The rectangle meets the tile unless an edge of
	// either separates them.
	if length := a.Dist(b); length > 0 {
		along, middle, half := b.Sub(a).Scale(1/length), a.Add(b).Scale(0.5), float64(length*0.5)
		x, y := math.Abs(along.X), math.Abs(along.Y)
		tile := float64((x + y) * 0.5)
		if math.Abs(middle.Dot(along)) < half+tile &&
			math.Abs(middle.Dot(along.Perp())) < radius+tile &&
			math.Abs(middle.X) < 0.5+float64(half*x)+float64(radius*y) &&
			math.Abs(middle.Y) < 0.5+float64(half*y)+float64(radius*x) {
			return true
		}
	}
	return touchesTile(a, radius) || touchesTile(b, radius)
}

func touchesTile(p geom.Vec, radius float64) bool {
	return geom.Vec{X: max(math.Abs(p.X)-0.5, 0), Y: max(math.Abs(p.Y)-0.5, 0)}.LenSq() < radius*radius
}
