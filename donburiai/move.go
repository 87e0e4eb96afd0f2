package donburiai

import (
	"errors"
	"slices"

	"github.com/quasilyte/gmath"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
)

// MoveGrid is the AI's MoveGrid: it slides or grows the grid under the agents, and changes no entity.
// It refuses the grid of a [Mirror] that the plugin follows, whose tiles are those of the tile grid.
func (p *Plugin) MoveGrid(origin gmath.Vec, width, height int, fill func(nav.Tile)) error {
	if slices.ContainsFunc(p.mirrors, func(m *Mirror) bool { return m.grid == p.ai.Grid() }) {
		return errors.New("the grid of a Mirror cannot move: make the grid with nav.NewGrid, and copy tiles to it in fill")
	}
	return p.ai.MoveGrid(noumiso.Vec(origin), width, height, fill)
}
