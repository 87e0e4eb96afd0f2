package nav

import (
	"math"
)

// Hold notes one more unit on t, for searches that ask to go round units: see [Request.Detour]. It is a write,
// like an edit, but leaves [Grid.Version] alone and restarts no search. A tile off the grid is ignored.
//
// An AI holds the tiles under each agent that has a body and no active route, from its first order with a Detour or to
// surround, or from the start with Config.Occupancy. That writes to the grid, which then cannot be shared with another
// running AI. A new AI on the grid releases the holds of the last one's agents.
func (g *Grid) Hold(t Tile) {
	if g.Contains(t) {
		setPlane(&g.held, g, t, min(planeAt(&g.held, t), math.MaxUint16-1)+1)
		if g.apron != nil {
			g.apron.Hold(onApron(t))
		}
	}
}

// Release undoes one [Grid.Hold] of t, if there is any.
func (g *Grid) Release(t Tile) {
	if g.Held(t) {
		setPlane(&g.held, g, t, planeAt(&g.held, t)-1)
		if g.apron != nil {
			g.apron.Release(onApron(t))
		}
	}
}

// ReleaseAll undoes every [Grid.Hold].
func (g *Grid) ReleaseAll() {
	resetPlane(&g.held)
	g.copyHolds()
}

// Held reports whether any unit holds t.
func (g *Grid) Held(t Tile) bool { return g.Contains(t) && planeAt(&g.held, t) > 0 }
