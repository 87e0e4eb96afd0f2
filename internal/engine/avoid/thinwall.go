package avoid

import (
	"cmp"
	"math/bits"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/raster"
	"github.com/noumiso/noumiso/nav"
)

// The grid does not say which tiles are a new building and which are the old wall that it touches. Their shapes do:
// the wall runs on past the building, with floor on both sides.
const thinWall = 3 // tiles thick, at most

// piercesThinWall reports whether a line from inside a building comes out through a thin wall.
func piercesThinWall(floor *nav.Layer, from, to geom.Vec) bool {
	const half = 32 // of a run, so that the tile is its middle bit
	buried := true
	return !raster.Cross(from, to, func(x, y int, _, _ float64) bool {
		emerges := buried
		buried = !floor.Open(nav.Tile{X: x, Y: y})
		column := func(x int) uint64 { return floor.RunDown(nav.Tile{X: x, Y: y - half}) }
		row := func(y int) uint64 { return floor.Run(nav.Tile{X: x - half, Y: y}) }
		return buried || !emerges || !endsAtThinWall(column, int(from.X), x) && !endsAtThinWall(row, int(from.Y), y)
	})
}

// endsAtThinWall is piercesThinWall along one axis. It is given the floor of each line of tiles across that axis, and the
// lines on which the agent stands and comes out.
func endsAtThinWall(floorOf func(line int) uint64, own, out int) bool {
	back := cmp.Compare(own, out)
	var inside uint64
	for depth := 2; depth <= min(thinWall+1, (own-out)*back); depth++ {
		inside |= floorOf(out + depth*back)
	}
	return middleGap(floorOf(out+back))&floorOf(out)&inside != 0
}

// middleGap returns the unbroken run of zeros that includes bit 32, as ones.
func middleGap(open uint64) uint64 {
	above, below := bits.TrailingZeros32(uint32(open>>32)), bits.LeadingZeros32(uint32(open))
	if above == 0 {
		return 0
	}
	return (1<<(above+below) - 1) << (32 - below)
}
