package passage

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/nav"
)

// Renumber follows a move of the grid, which has added some numbers to each tile's. Signals that are still on it keep
// their lights.
func (s *Set) Renumber(by nav.Tile) {
	s.request = Request{}
	clear(s.refused[:])
	for _, signal := range s.open {
		signal.area = nav.Area{Min: tilemath.Add(signal.area.Min, by), Max: tilemath.Add(signal.area.Max, by)}
		for i := range signal.cells {
			signal.cells[i].key = tilemath.Pack(tilemath.Add(tilemath.Unpack(signal.cells[i].key), by))
		}
		for i := range signal.count {
			signal.mouths[i].at = signal.mouths[i].at.Add(geom.Vec{X: float64(by.X), Y: float64(by.Y)})
		}
	}
	s.closeIf(func(signal *Signal) bool {
		return !s.grid.Contains(signal.area.Min) || !s.grid.Contains(signal.area.Max)
	})
	s.markAll()
}
