package nav

// Footing is what an open tile offers a body that is seen from the side, with +Y down. Other movers ignore it.
type Footing uint8

// The footings, which may be combined.
const (
	// Ladder can be climbed up and down. The top of the highest tile of a ladder can be stood on, like a Platform.
	Ladder Footing = 1 << iota
	// Platform is a one-way platform along the top of its tile. A body jumps up through it, stands on it, and can drop
	// through it.
	Platform
	// Ramp marks a tile that a slope of up to 45 degrees passes through. The tiles wholly below the slope must be walls.
	// A body walks between such a tile and the top of a wall beside it, rather than jump. The shape of the slope is up to
	// the game's physics. A body that noumiso moves takes it as a stair, a whole tile at a step.
	Ramp

	allFootings = Ladder | Platform | Ramp
)

// SetFooting puts a ladder, a platform or a ramp on t, or with 0 takes them away. A tile off the grid is ignored.
// It leaves the tile as open or as shut as it was: a wall is solid whatever its footing.
func (g *Grid) SetFooting(t Tile, f Footing) {
	if g.Contains(t) && setPlane(&g.footings, g, t, uint16(f&allFootings)) {
		g.edits.note(t)
	}
}

// Footing returns what [Grid.SetFooting] has set, or 0 off the grid.
func (g *Grid) Footing(t Tile) Footing {
	if !g.Contains(t) {
		return 0
	}
	return Footing(planeAt(&g.footings, t))
}

// HasFootings reports whether any tile has a footing.
func (g *Grid) HasFootings() bool { return g.footings.used > 0 }
