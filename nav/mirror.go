package nav

import (
	"math/bits"
	"sync/atomic"
)

// markSide is the side of the square of tiles that one mark covers.
const markSide = 8

// Mirror keeps a grid in step with a map that the game holds elsewhere. Marked tiles follow at the next update,
// and a slow rescan catches the edits that nobody marked.
type Mirror struct {
	grid    *Grid
	copy    func(Tile)
	rescan  int
	columns int             // of squares
	marks   []atomic.Uint64 // a bit for each square
}

// NewMirror fills g by calling copyTile for every tile. That function sets the tile on g as the game's map has it:
// with [Grid.SetWall], [Grid.SetCost] and the like, which count as edits only if they change something.
// Each update then rescans so many tiles: zero means 4,096, and a negative number none.
func NewMirror(g *Grid, copyTile func(Tile), rescan int) *Mirror {
	if rescan == 0 {
		rescan = 4096
	}
	m := &Mirror{grid: g, copy: copyTile, rescan: min(max(rescan, 0), g.width*g.height), columns: (g.width + markSide - 1) / markSide}
	m.marks = make([]atomic.Uint64, m.columns*((g.height+markSide-1)/markSide)/64+1)
	m.copyRun(0, g.width*g.height)
	return m
}

// Mark notes that the tiles from one corner to another, both included, may have changed.
// It never blocks, and any goroutine may call it at any time.
func (m *Mirror) Mark(from, to Tile) {
	left, right := max(min(from.X, to.X), 0), min(max(from.X, to.X), m.grid.width-1)
	top, bottom := max(min(from.Y, to.Y), 0), min(max(from.Y, to.Y), m.grid.height-1)
	if left > right || top > bottom {
		return
	}
	for y := top / markSide; y <= bottom/markSide; y++ {
		for x := left / markSide; x <= right/markSide; x++ {
			square := y*m.columns + x
			m.marks[square/64].Or(1 << (square % 64))
		}
	}
}

// Update copies the marked tiles, and the part of the map whose turn it is in that frame.
// The turn depends on the frame's number alone, so a rollback repeats it.
func (m *Mirror) Update(frame int) {
	for i := range m.marks {
		if m.marks[i].Load() == 0 {
			continue
		}
		for word := m.marks[i].Swap(0); word != 0; word &= word - 1 {
			square := 64*i + bits.TrailingZeros64(word)
			corner := Tile{square % m.columns * markSide, square / m.columns * markSide}
			for k := range markSide * markSide {
				if t := (Tile{corner.X + k%markSide, corner.Y + k/markSide}); m.grid.Contains(t) {
					m.copy(t)
				}
			}
		}
	}
	if tiles := m.grid.width * m.grid.height; m.rescan > 0 {
		first := max(frame, 0) % ((tiles + m.rescan - 1) / m.rescan) * m.rescan
		m.copyRun(first, min(m.rescan, tiles-first))
	}
}

// copyRun copies n tiles in reading order.
func (m *Mirror) copyRun(first, n int) {
	t := Tile{first % m.grid.width, first / m.grid.width}
	for range n {
		m.copy(t)
		t.X++
		if t.X == m.grid.width {
			t = Tile{0, t.Y + 1}
		}
	}
}
