package nav

import (
	"math"
	"math/bits"

	"github.com/noumiso/noumiso/internal/bitboard"
)

// Clearance returns the distance from t's centre to the nearest wall or two-way fence of a class, or to the grid's edge,
// in the game's units: the radius of the widest disc that fits there. It is 0 in a wall, and at most [MaxRadius] tiles.
// It reads one word of the grid for each row within that distance, so there is nothing for an edit to outdate.
func (g *Grid) Clearance(t Tile, class Class) float64 {
	class.check()
	return g.narrow[class].Clearance(t)
}

// Clearance is [Grid.Clearance] for the layer's class, from [Layer.Center].
func (l *Layer) Clearance(t Tile) float64 {
	g, on := l.grid, l.lattice
	if !g.Contains(t) {
		return 0
	}
	board, least := &g.passable[l.class][bitboard.Rows], widestRoom
	for dy := 0; on.gap(dy) < least; dy++ {
		walls := ^(board.Run(t.X-32, t.Y-dy) & board.Run(t.X-32, t.Y+dy+int(on)))
		dx := min(bits.TrailingZeros64(walls>>(32+on)), bits.LeadingZeros64(walls<<31))
		least = min(least, on.gap(dx)+on.gap(dy))
	}
	if fences := g.narrow[l.class].barriers(); fences != nil {
		least = fences.gap(on, t, least)
	}
	return float64(math.Sqrt(float64(least)) / 2 * g.layout.TileSize)
}

// gap returns the squared gap, in half tiles, from a point of a lattice to the nearest solid fence, or least if that is less.
func (b *barriers) gap(on lattice, t Tile, least int) int {
	const middle = 32
	for dy := 0; on.gap(dy) < least; dy++ {
		for _, aside := range [2]int{-dy, dy + int(on)} {
			x, y := t.X-middle, t.Y+aside
			walls := b.behind(x, y, -1, aside)&bitboard.Low(middle) | b.behind(x, y, 0, aside)&(1<<middle) | b.behind(x, y, 1, aside)&^bitboard.Low(middle+1)
			dx := min(bits.TrailingZeros64(walls>>(middle+on)), bits.LeadingZeros64(walls<<(middle-1)))
			least = min(least, on.gap(dx)+on.gap(dy))
		}
	}
	return least
}
