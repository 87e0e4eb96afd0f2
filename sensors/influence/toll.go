package influence

import (
	"errors"

	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// Toll makes a map a path cost, by writing it to the tile costs of one movement class. Agents of that class then
// go round what is high on the map, by every kind of search that heeds costs.
type Toll struct {
	// Class pays the toll. Give the wary a class of their own, such as [nav.FirstCustomClass].
	Class nav.Class
	// Over is the class whose costs the toll is added to. If it is Class itself, the toll is added to 1.
	Over nav.Class
	// Weight is the cost of a tile for each unit of influence.
	Weight float64

	row int
}

// Apply goes on with a pass over the grid for about grant work units, and reports whether the pass is done. The next
// call then begins another. It edits the grid, so call it between frames or from a job.
func (t *Toll) Apply(m *Map, grant int) (spent int, done bool) {
	width, height := m.grid.Size()
	for ; t.row < height; t.row++ {
		if spent >= grant {
			return spent, false
		}
		for x := range width {
			tile, cost := nav.Tile{X: x, Y: t.row}, 1.
			if t.Over != t.Class {
				cost = m.grid.Cost(tile, t.Over)
			}
			m.grid.SetCost(tile, t.Class, cost+float64(t.Weight*float64(m.values[m.index(tile)])))
		}
		spent += 2 * width
	}
	t.row = 0
	return spent, true
}

// Code saves or restores how far the pass has got. The costs are saved with the grid.
func (t *Toll) Code(c *wire.Coder) {
	c.Int(&t.row)
	if t.row < 0 {
		t.row = 0
		c.Fail(errors.New("a saved toll is damaged"))
	}
}
