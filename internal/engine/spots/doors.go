package spots

import (
	"math"
	"math/bits"

	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/nav"
)

// In tiles.
const (
	widestDoor = 6
	leastJamb  = 3 // the length of wall on one side at least, without which a gap between two trees would be a door
)

// inDoorway reports whether an open tile is in a narrow gap of a wall or a fence.
func inDoorway(l *nav.Layer, t nav.Tile) bool {
	const middle = 32
	narrow := func(open uint64) bool {
		after, before := bits.TrailingZeros64(^(open >> middle)), bits.LeadingZeros64(^(open << middle))
		return after+before <= widestDoor &&
			max(bits.TrailingZeros64(open>>(middle+after)), bits.LeadingZeros64(open<<(middle+before))) >= leastJamb
	}
	return narrow(l.Run(nav.Tile{X: t.X - middle, Y: t.Y})) || narrow(l.RunDown(nav.Tile{X: t.X, Y: t.Y - middle})) ||
		l.Grid().HasFences() && tilemath.Gap(l, t) <= widestDoor
}

// doorToll returns the steps that a doorway counts for, so that units fill the goal's room before any is placed in its
// door or outside. It is about the reach of their crowd when that is packed into a corner.
func doorToll(g *nav.Grid, units []Unit) int {
	var area float64
	for _, u := range units {
		across := 2 * elbowRoom * min(max(u.Mover.Radius/g.TileSize(), 0), nav.MaxRadius)
		area += float64(across * across)
	}
	return int(2 * math.Sqrt(area))
}
