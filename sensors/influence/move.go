package influence

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
)

// FollowGrid lays the cells out again after the grid has moved. They keep their places in the world, and their values.
// An AI calls it for the maps that it keeps; call it for any other before using that.
func (m *Map) FollowGrid() {
	from, values := m.extent(), m.values
	m.lay()
	own := m.extent()
	for i := range m.values {
		m.values[i] = from.at(values, own.centre(i))
	}
}

// lay makes empty cells for the grid as it is now. They are larger than was asked only if there would be too many.
func (m *Map) lay() {
	w, h := m.grid.Size()
	m.cell = min(max(m.asked, (max(w, h)+maxSide-1)/maxSide), max(w, h, 1))
	moved, _ := hidden.Of(m.grid).ShiftTo(m.anchor, 1, 1) // at worst, values move by less than a cell
	m.lead = nav.Tile{X: (moved.X%m.cell + m.cell) % m.cell, Y: (moved.Y%m.cell + m.cell) % m.cell}
	m.origin = m.grid.FromTiles(geom.Vec{X: float64(-m.lead.X), Y: float64(-m.lead.Y)})
	m.width, m.height = (m.lead.X+w+m.cell-1)/m.cell, (m.lead.Y+h+m.cell-1)/m.cell
	m.values = make([]float32, m.width*m.height)
}

func (m *Map) extent() extent { return extent{m.width, m.height, m.CellSize(), m.origin} }

// cellOf returns the column and the row of a tile's cell.
func (m *Map) cellOf(x, y int) (column, row int) {
	return (x + m.lead.X) / m.cell, (y + m.lead.Y) / m.cell
}
