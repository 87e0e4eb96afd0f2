package spatial

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// In tiles.
const (
	// headroom keeps the index's edge beyond what the widest and fastest agent can touch in a step.
	headroom = 26
	// marginStep is whole rows, so that an agent's row does not depend on how far out others are.
	marginStep = 16 * SmallRow
)

// widen has the columns of a map whose outside is open cover those who are within reach of it.
// It returns the index's number for the map's first tile.
func (c *Columns) widen() (corner nav.Tile) {
	s := spaceOf(c)
	least, most := geom.Vec{X: headroom, Y: headroom}, s.size.Sub(geom.Vec{X: headroom, Y: headroom})
	for i, p := range c.Position {
		p = s.tiles(p)
		if c.Size[i] < Absent && p.X >= -nav.OutsideReach && p.Y >= -nav.OutsideReach &&
			p.X < s.size.X+nav.OutsideReach && p.Y < s.size.Y+nav.OutsideReach {
			least, most = geom.Vec{X: min(least.X, p.X), Y: min(least.Y, p.Y)}, geom.Vec{X: max(most.X, p.X), Y: max(most.Y, p.Y)}
		}
	}
	margin := func(beyond float64) int {
		return min(int(math.Ceil((beyond+headroom)/marginStep))*marginStep, nav.OutsideReach)
	}
	corner = nav.Tile{X: margin(-least.X), Y: margin(-least.Y)}
	c.Origin = c.Origin.Sub(geom.Vec{X: float64(corner.X) / c.PerUnit, Y: float64(corner.Y) / c.PerUnit})
	c.Width += corner.X + margin(most.X-s.size.X)
	c.Height += corner.Y + margin(most.Y-s.size.Y)
	return corner
}
