package nav

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/bitboard"
)

// Rays are traced in fixed point, with this many bits below a tile.
const (
	fraction = 40
	oneTile  = 1 << fraction
	// graze is how near a corner counts as touching it. It exceeds the rounding of the longest ray.
	graze = oneTile >> 24
)

// orient turns a segment on the grid, in tile space, so that it crosses as few rows as it can. It returns the board
// of a pair to use, and the ends in fixed point: u runs along that board's rows, and u0 ≤ u1. Either order of a and b
// gives the same answer. It has no branches, since they could not be predicted.
func orient(a, b geom.Vec) (board int, u0, v0, u1, v1 int64) {
	u0, v0, u1, v1 = int64(a.X*oneTile), int64(a.Y*oneTile), int64(b.X*oneTile), int64(b.Y*oneTile)
	steep := (magnitude(u1-u0) - magnitude(v1-v0)) >> 63
	u0, v0 = swapIf(steep, u0, v0)
	u1, v1 = swapIf(steep, u1, v1)
	backwards := (u1 - u0) >> 63
	u0, u1 = swapIf(backwards, u0, u1)
	v0, v1 = swapIf(backwards, v0, v1)
	return int(steep & 1), u0, v0, u1, v1
}

// magnitude and positive stand in for max, which the compiler makes a branch if the result leads to an address.
func magnitude(n int64) int64 { return (n ^ n>>63) - n>>63 }
func positive(n int) int      { return n &^ int(int64(n)>>63) }

// swapIf exchanges a and b if mask is all ones, and not if it is zero.
func swapIf(mask, a, b int64) (int64, int64) {
	differ := (a ^ b) & mask
	return a ^ differ, b ^ differ
}

// Visible reports whether no opaque tile or fence lies on the segment from a to b, which are in the game's units.
// The tiles under both ends count, and so does one whose corner the segment only touches on its way, so sight never
// slips between diagonal neighbours. It is symmetric, and false if an end is NaN or on a closed outside.
//
// On the grid of a turn-based AI, it and [Grid.VisibleOver] answer as [Grid.InView] does for the tiles under the two ends,
// whatever their heights. An end on the edge of a tile, as the middle of a 2×2 monster is, stands for every tile that it touches.
func (g *Grid) Visible(a, b geom.Vec) bool {
	if g.tileSight {
		return g.visibleByTiles(a, b)
	}
	switch {
	case g.layout.OpenOutside:
		return g.visibleOutside(a, b)
	case g.fenced:
		a, b = g.ToTiles(a), g.ToTiles(b)
		return g.covers(a) && g.covers(b) && g.sees(a, b)
	}
	a, b = g.ToTiles(a), g.ToTiles(b)
	return g.covers(a) && g.covers(b) && trace(&g.transparent, a, b)
}

// sees is Visible in tile space, for ends that are on the grid.
func (g *Grid) sees(a, b geom.Vec) bool { return trace(&g.transparent, a, b) && !g.screened(a, b) }

// trace reports whether every tile on a segment is set. The ends are on the grid, in tile space.
func trace(pair *bitboard.Pair, a, b geom.Vec) bool {
	axis, u0, v0, u1, v1 := orient(a, b)
	board := &pair[axis&1]
	first, last, row := int(u0>>fraction), int(u1>>fraction), int(v0>>fraction)
	down := (v1 - v0) >> 63 // all ones if v falls
	turn := int(down | 1)
	crossings := (int(v1>>fraction) - row) * turn

	// The segment first leaves its row at u, and again after every stride.
	slope := float64(u1-u0) / float64(max(magnitude(v1-v0), 1))
	toEdge := (v0^^down)&(oneTile-1) + 1 + down
	const beyond = 2 * MaxSide * oneTile // bounds values that go unused when the segment is nearly level
	u, stride := u0+int64(min(float64(toEdge)*slope, beyond)), int64(min(slope*oneTile, beyond))

	if last-first > 61 {
		lo := first
		for ; crossings > 0; crossings-- {
			if hi := min(int((u+graze)>>fraction), last); board.NextClear(row, lo, hi) <= hi {
				return false
			}
			lo = max(int((u-graze)>>fraction), first)
			u, row = u+stride, row+turn
		}
		return board.NextClear(row, lo, last) > last
	}

	// The whole segment fits a window of one word, which starts a tile early to leave room for grazing.
	at := board.Index(first-1, row)
	words, i, shift, step := board.Words, int(at/64), at%64, turn*board.Stride
	span := (uint64(2)<<(uint(last-first)%64) - 1) << 1
	u -= int64(first-1) << fraction
	from := uint64(1)
	for ; crossings > 0; crossings-- {
		window := words[i]>>shift | words[i+1]<<1<<(63-shift)
		if (2<<(uint64(u+graze)>>fraction%64)-from)&span&^window != 0 {
			return false
		}
		from = 1 << (uint64(u-graze) >> fraction % 64)
		u, i = u+stride, i+step
	}
	return -from&span&^(words[i]>>shift|words[i+1]<<1<<(63-shift)) == 0
}
