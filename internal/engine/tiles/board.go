package tiles

import "github.com/noumiso/noumiso/nav"

// Nobody is the holder of a free tile.
const Nobody = -1

// Board says who holds each tile of a grid, by a number that is not negative. Areas must be on the grid.
type Board struct {
	width, height int
	holders       []int32 // one more than the number
}

// Fit gives the board a grid's size. It reports whether that is new, and so has emptied it.
func (b *Board) Fit(g *nav.Grid) (emptied bool) {
	width, height := g.Size()
	if width == b.width && height == b.height {
		return false
	}
	*b = Board{width, height, make([]int32, width*height)}
	return true
}

// Holder returns who holds a tile, which may be anywhere.
func (b *Board) Holder(t nav.Tile) int {
	if uint(t.X) >= uint(b.width) || uint(t.Y) >= uint(b.height) {
		return Nobody
	}
	return int(b.holders[t.Y*b.width+t.X]) - 1
}

// Other returns the first who holds a tile of an area, apart from one.
func (b *Board) Other(area nav.Area, than int) int {
	for y := area.Min.Y; y <= area.Max.Y; y++ {
		for _, holder := range b.row(area, y) {
			if holder != 0 && int(holder)-1 != than {
				return int(holder) - 1
			}
		}
	}
	return Nobody
}

// Give hands an area to someone, or to Nobody.
func (b *Board) Give(area nav.Area, to int) {
	for y := area.Min.Y; y <= area.Max.Y; y++ {
		row := b.row(area, y)
		for x := range row {
			row[x] = int32(to + 1)
		}
	}
}

func (b *Board) row(area nav.Area, y int) []int32 {
	return b.holders[y*b.width+area.Min.X : y*b.width+area.Max.X+1]
}

// Clip returns the part of an area that is on a grid, which it must overlap.
func Clip(area nav.Area, g *nav.Grid) nav.Area {
	width, height := g.Size()
	return nav.Area{
		Min: nav.Tile{X: max(area.Min.X, 0), Y: max(area.Min.Y, 0)},
		Max: nav.Tile{X: min(area.Max.X, width-1), Y: min(area.Max.Y, height-1)},
	}
}

// Overlap reports whether two areas share a tile.
func Overlap(a, b nav.Area) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}
