package nav

import (
	"math"
	"math/bits"

	"github.com/noumiso/noumiso/internal/bitboard"
)

// Gaps run from a tile's centre to the nearest point of a wall. In half tiles, and squared, they are whole numbers.
const (
	widestRoom = 4 * MaxRadius * MaxRadius
	noRoom     = (2*MaxRadius + 1) * (2*MaxRadius + 1) // what a mover past MaxRadius needs, and no tile has
)

// gap returns one axis's share of the gap to a wall that is n ≥ 0 columns or rows away.
func gap(n int) int { return max(2*n-1, 0) * max(2*n-1, 0) }

// roomFor returns the least gap that any map can have and that holds a radius, which is in tiles.
func roomFor(radius float64) int {
	if radius > MaxRadius {
		return noRoom
	}
	need := int(math.Ceil(4 * radius * radius))
	room := noRoom
	for dx, dy := span(need, 0)+1, 0; dy <= dx; dy++ {
		for dx > 0 && gap(dx-1)+gap(dy) >= need {
			dx--
		}
		room = min(room, gap(dx)+gap(dy))
	}
	return room
}

// span returns how many columns away a wall dy rows away still leaves less than room, or -1 if none does.
func span(room, dy int) int {
	dx := -1
	for gap(dx+1)+gap(dy) < room {
		dx++
	}
	return dx
}

// Clearance returns the distance from t's centre to the nearest wall of a class, or to the grid's edge, in the game's
// units: the radius of the widest mover that may stand there. It is 0 in a wall, and at most [MaxRadius] tiles.
// It reads one word of the grid for each row within that distance, so there is nothing for an edit to outdate.
func (g *Grid) Clearance(t Tile, class Class) float64 {
	class.check()
	if !g.Contains(t) {
		return 0
	}
	board, least := &g.passable[class][bitboard.Rows], widestRoom
	for dy := 0; gap(dy) < least; dy++ {
		walls := ^(board.Run(t.X-32, t.Y-dy) & board.Run(t.X-32, t.Y+dy))
		dx := min(bits.TrailingZeros64(walls>>32), bits.LeadingZeros64(walls<<31))
		least = min(least, gap(dx)+gap(dy))
	}
	return float64(math.Sqrt(float64(least)) / 2 * g.layout.TileSize)
}

// erode works out a wide layer's open tiles in an area, from the walls of its class.
func (l *Layer) erode(area Area) {
	var spans [MaxRadius + 1]int
	for dy := range l.reach + 1 {
		spans[dy] = span(l.room, dy)
	}
	board := &l.grid.passable[l.class][bitboard.Rows]
	for y := area.Min.Y; y <= area.Max.Y; y++ {
		row := l.tiles[bitboard.Rows].Row(y)
		for word := area.Min.X / 64; word <= area.Max.X/64; word++ {
			var open uint64
			if l.room < noRoom {
				open = ^open
			}
			for dy := 0; dy <= l.reach && open != 0; dy++ {
				for x := 64*word - spans[dy]; x <= 64*word+spans[dy]; x++ {
					open &= board.Run(x, y-dy) & board.Run(x, y+dy)
				}
			}
			l.tiles.Flip(word, y, open^row[word])
		}
	}
}
