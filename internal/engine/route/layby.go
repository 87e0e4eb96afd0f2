package route

import (
	"math/bits"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/nav"
)

// A walker that waits because it is too wide for a gap would cork that for the smaller ones who fit. So it waits in a
// lay-by, which is a place with no narrow floor near it. Distances are in tiles.
const (
	layByMargin = 2.5     // from the walker's rim to the middle of a narrow tile
	layByReach  = 4       // from the end of its path, within which any lay-by will do
	layByWork   = 1 << 14 // tiles that one search for a lay-by may test
)

// tooWide reports whether only its size keeps the walker from a goal that it has no way to.
func (n *ground) tooWide(floor *nav.Layer) bool {
	return n.wide() && floor.Connected(tileUnder(n.standIn(n.at)), tileUnder(n.standIn(n.goal)))
}

// corks reports whether the walker, at a point, is on or near floor that leaves less than a tile beside it.
func (n *ground) corks(floor *nav.Layer, at geom.Vec) bool {
	reach := n.radius + layByMargin
	first, last := tileUnder(at.Sub(geom.Vec{X: reach, Y: reach})), tileUnder(at.Add(geom.Vec{X: reach, Y: reach}))
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			t := nav.Tile{X: x, Y: y}
			if floor.Open(t) && tilemath.Center(t).Sub(at).LenSq() <= reach*reach && float64(breadth(floor, t)-1) < 2*n.radius {
				return true
			}
		}
	}
	return false
}

// breadth returns the width of the floor at an open tile, across or down, or that of a gap in a fence there.
func breadth(floor *nav.Layer, t nav.Tile) int {
	const middle = 32
	run := func(open uint64) int {
		return bits.TrailingZeros32(uint32(^open>>middle)) + bits.LeadingZeros32(uint32(^open))
	}
	least := min(run(floor.Run(nav.Tile{X: t.X - middle, Y: t.Y})), run(floor.RunDown(nav.Tile{X: t.X, Y: t.Y - middle})))
	if gap := tilemath.Gap(floor, t); gap < middle {
		return min(least, gap)
	}
	return least
}

// pullsUp reports whether a walker on its way to wait at a gap has come as near to that as it should.
func (r *Route) pullsUp(n *ground, class nav.Class) bool {
	if !r.short || !r.patient || !n.wide() || r.end.vec().Dist(n.at) > layByReach {
		return false
	}
	floor := n.grid.Layer(nav.Mover{Class: class})
	return n.tooWide(floor) && n.corks(floor, r.end.vec()) && !n.corks(floor, n.at)
}

// pullOver sends a walker that is about to wait towards a lay-by, and reports whether it needs one and has found one.
// The walk is a partial path, at whose end it comes here again.
func (r *Route) pullOver(n *ground, floor *nav.Layer) bool {
	if !r.patient || !n.corks(floor, n.at) {
		return false
	}
	to, ok := n.towardsLayBy(floor)
	if !ok || to.Dist(n.at) <= 2*leastWithin {
		return false
	}
	r.finish(nav.Moving)
	r.short, r.ranged, r.timer = true, false, 0
	r.end, r.reachSq, r.planned = pointAt(to), leastWithin*leastWithin, pointAt(n.goal)
	r.look()
	return true
}

// towardsLayBy finds the nearest lay-by breadth first, and returns the last point of the way there that is in plain view.
func (n *ground) towardsLayBy(floor *nav.Layer) (geom.Vec, bool) {
	const half = 32 // of the side of the square that is searched
	type step struct{ x, y, from uint8 }
	var (
		queue [256]step
		seen  [2 * half]uint64
	)
	corner := tilemath.Add(n.start(), nav.Tile{X: -half, Y: -half})
	tile := func(s step) nav.Tile { return tilemath.Add(corner, nav.Tile{X: int(s.x), Y: int(s.y)}) }
	queue[0], seen[half] = step{x: half, y: half}, 1<<half
	side := int(2*(n.radius+layByMargin)) + 1
	for i, length := 0, 1; i < min(length, layByWork/(side*side)); i++ {
		at := queue[i]
		if !n.corks(floor, n.middle(tile(at))) {
			for at.from != 0 && !n.slides(n.at, n.middle(tile(at)), n.radius) {
				at = queue[at.from]
			}
			return n.middle(tile(at)), true
		}
		for _, way := range tilemath.Sides {
			next := step{at.x + uint8(way.X), at.y + uint8(way.Y), uint8(i)}
			if length < len(queue) && max(next.x, next.y) < 2*half && seen[next.y]>>next.x&1 == 0 && n.layer.CanStep(tile(at), tile(next)) {
				seen[next.y] |= 1 << next.x
				queue[length] = next
				length++
			}
		}
	}
	return geom.Vec{}, false
}
