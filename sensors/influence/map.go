package influence

import (
	"errors"
	"fmt"
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

const (
	// maxSide is the most cells that a map may have along a side.
	maxSide = 1024
	// usualSide keeps a pass over the whole map to a few thousand units.
	usualSide = 128
	// most keeps sums and products finite, and least keeps decay clear of slow subnormal numbers.
	most, least = 1e18, 1e-18
)

// Options shape a map. The zero value is for walkers.
type Options struct {
	// Cell is the side of a cell, in tiles. Zero means the smallest that makes at most 128 cells a side.
	Cell int
	// Class is the movement class whose walls Spread goes round.
	Class nav.Class
}

// Map has a value for each cell of a grid. All start at zero.
type Map struct {
	grid                *nav.Grid
	class               nav.Class
	cell, width, height int
	values              []float32

	// These keep the cells in their places when the grid moves.
	asked  int      // the side of a cell
	anchor geom.Vec // a corner of some cell: the grid's first origin
	origin geom.Vec // the corner of the first cell
	lead   nav.Tile // how many tiles of that are off the grid

	flood flood
	peaks []int32
}

// New returns an empty map over a grid, whose later edits Spread follows.
func New(grid *nav.Grid, o Options) (*Map, error) {
	if grid == nil {
		return nil, errors.New("influence: the grid is nil")
	}
	w, h := grid.Size()
	if o.Cell == 0 {
		o.Cell = max(1, (max(w, h)+usualSide-1)/usualSide)
	}
	if fewest := max(1, (max(w, h)+maxSide-1)/maxSide); o.Cell < fewest {
		return nil, fmt.Errorf("influence: Cell is %d, but a grid of %d×%d tiles needs %d or more", o.Cell, w, h, fewest)
	}
	m := &Map{grid: grid, class: o.Class, asked: o.Cell, anchor: grid.Bounds().Min}
	m.lay()
	return m, nil
}

// CellSize returns the side of a cell in the game's units.
func (m *Map) CellSize() float64 { return float64(float64(m.cell) * m.grid.TileSize()) }

// At returns the value at a point, which is zero off the grid.
func (m *Map) At(p geom.Vec) float64 {
	t := m.grid.TileAt(p)
	if !m.grid.Contains(t) {
		return 0
	}
	return float64(m.values[m.index(t)])
}

func (m *Map) index(t nav.Tile) int {
	x, y := m.cellOf(t.X, t.Y)
	return y*m.width + x
}

// centre returns the middle of the part of a cell that is on the grid, in tiles.
func (m *Map) centre(x, y int) geom.Vec {
	w, h := m.grid.Size()
	middle := func(first, side int) float64 { return float64(float64(max(first, 0)+min(first+m.cell, side)) / 2) }
	return geom.Vec{X: middle(x*m.cell-m.lead.X, w), Y: middle(y*m.cell-m.lead.Y, h)}
}

// tame turns NaN into 0, and keeps any other value within the limits.
func tame(v float64) float32 {
	if !(math.Abs(v) >= least) {
		return 0
	}
	return float32(max(-most, min(v, most)))
}

// pass is the cost of visiting every cell.
func (m *Map) pass() int { return 1 + len(m.values)/4 }

// Clear sets every value to zero.
func (m *Map) Clear() (units int) {
	clear(m.values)
	return 1 + len(m.values)/64
}

// Decay lets some seconds pass, in which values halve every halfLife seconds.
func (m *Map) Decay(seconds, halfLife float64) (units int) {
	if !(seconds > 0) {
		return 1
	}
	kept := geom.Exp(-math.Ln2 * (seconds / max(halfLife, 0)))
	for i, v := range m.values {
		m.values[i] = tame(float64(v) * kept)
	}
	return m.pass()
}

// Add adds another map, times a weight, which may be negative. It panics unless the two have the same cells.
func (m *Map) Add(other *Map, weight float64) (units int) {
	weight = float64(tame(weight))
	for i, v := range m.like(other) {
		m.values[i] = tame(float64(m.values[i]) + float64(float64(v)*weight))
	}
	return m.pass()
}

// Multiply multiplies by another map, which so leaves only where the two overlap. It panics as Add does.
func (m *Map) Multiply(other *Map) (units int) {
	for i, v := range m.like(other) {
		m.values[i] = tame(float64(m.values[i]) * float64(v))
	}
	return m.pass()
}

func (m *Map) like(other *Map) []float32 {
	if other.cell != m.cell || other.width != m.width || other.height != m.height {
		panic(fmt.Sprintf("influence: a map of %d×%d cells of %d tiles cannot be combined with one of %d×%d cells of %d",
			m.width, m.height, m.cell, other.width, other.height, other.cell))
	}
	return other.values
}
