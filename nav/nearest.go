package nav

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/bitboard"
)

// NearestWalkable returns the walkable tile whose centre is nearest p, which is in the game's units and may be off
// the grid. It looks at most within tiles (capped at 2²⁰) across and down from the tile under p.
// Of equally near tiles, that under p wins, then the one with the least Y, then the least X.
// If there is none, or p is NaN, it returns (-1, -1) and false.
func (g *Grid) NearestWalkable(p geom.Vec, within int) (Tile, bool) {
	return g.narrow[Walking].Nearest(p, within)
}

// Nearest is [Grid.NearestWalkable] for the layer's open tiles, each of which is at its [Layer.Center].
func (l *Layer) Nearest(p geom.Vec, within int) (Tile, bool) {
	g := l.grid
	const farthest = 1 << 20
	best, bestDist := Tile{-1, -1}, math.Inf(1)
	p, within = g.ToTiles(p).Sub(geom.Vec{X: l.Offset(), Y: l.Offset()}), min(within, farthest)
	if within < 0 || !(math.Abs(p.X) <= 2*farthest && math.Abs(p.Y) <= 2*farthest) {
		return best, false
	}
	under := Tile{int(math.Floor(p.X)), int(math.Floor(p.Y))}
	if l.Open(under) {
		return under, true
	}
	left, right := max(under.X-within, 0), min(under.X+within, g.width-1)
	top, bottom := max(under.Y-within, 0), min(under.Y+within, g.height-1)
	if left > right || top > bottom {
		return best, false
	}
	from := Tile{min(max(under.X, left), right), min(max(under.Y, top), bottom)}
	// Rows are taken outwards, until a whole row is farther than the best tile.
	for offset, near := 0, true; near; offset++ {
		near = false
		for _, y := range [2]int{from.Y - offset, from.Y + 1 + offset} {
			dy := float64(y) + 0.5 - p.Y
			if y < top || y > bottom || dy*dy > bestDist {
				continue
			}
			near = true
			board := &l.openIn(Area{Tile{left - 64, y}, Tile{right + 64, y}})[bitboard.Rows]
			for _, x := range [2]int{board.PrevSet(y, left, from.X-1), board.NextSet(y, from.X, right)} {
				dist := geom.Vec{X: float64(x) + 0.5 - p.X, Y: dy}.LenSq()
				if x >= left && x <= right && (dist < bestDist || dist == bestDist && y < best.Y) {
					best, bestDist = Tile{x, y}, dist
				}
			}
		}
	}
	return best, best.X >= 0
}
