package table

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// MoveMap is [nav.Grid.Move], for a shift that is known to be sound. It renumbers the tiles that the table keeps.
func (t *Table) MoveMap(origin geom.Vec, width, height int, by nav.Tile, fill func(nav.Tile)) {
	held := slices.Clone(*t.held)
	t.releaseTiles(*t.held)
	_ = t.Map.Move(origin, width, height, fill) // ShiftTo has allowed it
	t.Refresh()
	t.Outdate()
	shifted := func(v uint16, by, side int) uint16 { return uint16(min(max(int(v)+by, 0), side)) }
	for slot, f := range held {
		f = Footprint{
			Left: shifted(f.Left, by.X, width), Top: shifted(f.Top, by.Y, height),
			Right: shifted(f.Right, by.X, width), Bottom: shifted(f.Bottom, by.Y, height),
		}
		if f.Left < f.Right && f.Top < f.Bottom {
			t.Occupy(slot, f)
		}
	}
	for slot := range t.Motion {
		t.Motion[slot].ForgetExit()
	}
}
