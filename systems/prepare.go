package systems

import (
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/nav"
)

// Prepare maps the grid for one class and size now, as [New] does for walkers that fit a tile. Call it while loading a
// large level. Otherwise that is done over several frames when the first such agent is given an order, and its route waits.
func (ai *AI) Prepare(m nav.Mover) {
	ai.enter("Prepare")
	defer ai.exit()
	ai.t.Refresh()
	ai.t.Layers.Prepare(m, route.Searchable)
}
