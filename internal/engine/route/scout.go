package route

import (
	"math"
	"math/bits"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// Distances are in tiles.
const (
	// rangeAtOnce is the longest range that is looked through outside the budget.
	rangeAtOnce = 32
	// screenFrom is the shortest range that reaches over a tile.
	screenFrom = 1.4
	// scoutCost is the work units that a tile of a range is charged.
	scoutCost = 4
)

// scout looks through a range for the places from which a mover has its goal in sight. It goes outwards in square rings.
type scout struct {
	grid  *nav.Grid
	mover nav.Mover
	scope nav.Range
	ring  int
}

// next visits the places of one ring. It returns the work units spent, and whether a farther ring may have any.
func (s *scout) next(visit func(nav.Tile, geom.Vec)) (spent int, more bool) {
	g, k := s.grid, s.ring
	floor, center := g.Layer(nav.Mover{Class: s.mover.Class}), g.TileAt(s.scope.Center)
	width, height := g.Size()
	// A solid ring hides the goal from all that lies beyond, unless it may be part of the goal's own building.
	solid := func(t nav.Tile) bool { return g.Opaque(t) && !floor.Open(t) }
	sealed := k > rangeAtOnce || k > 0 && !solid(center)
	for y := max(center.Y-k, 0); y <= min(center.Y+k, height-1); y++ {
		first, last, step := center.X-k, center.X+k, 2*k
		if y == center.Y-k || y == center.Y+k {
			first, last, step = max(first, 0), min(last, width-1), 1
		}
		for x := first; x <= last; x += step {
			t := nav.Tile{X: x, Y: y}
			spent, sealed = spent+scoutCost, sealed && solid(t)
			if p, ok := s.scope.Place(g, s.mover, t); ok {
				visit(t, p)
			}
		}
	}
	s.ring++
	return spent + 1, !sealed && float64(k) < s.scope.Radius/g.TileSize()+1
}

// all visits the places within rangeAtOnce, until visit has returned false.
func (s *scout) all(visit func(nav.Tile) bool) {
	for more, wanted := true, true; more && wanted && s.ring <= rangeAtOnce+1; {
		_, more = s.next(func(t nav.Tile, _ geom.Vec) { wanted = wanted && visit(t) })
	}
}

// screened reports whether anything near the goal stops the mover's class but not its sight, as water does. Without that,
// a narrow mover can walk straight to the goal from every place in range.
func (s *scout) screened() bool {
	g := s.grid
	tiles := s.scope.Radius / g.TileSize()
	if tiles <= rangeAtOnce && g.HasFences() && s.fenced(int(math.Ceil(tiles))) {
		return true
	}
	if tiles < screenFrom || tiles > rangeAtOnce {
		return tiles > rangeAtOnce
	}
	floor, center, reach := g.Layer(nav.Mover{Class: s.mover.Class}), g.TileAt(s.scope.Center), min(int(math.Ceil(tiles)), 31)
	width, height := g.Size()
	left, right := max(center.X-reach, 0), min(center.X+reach, width-1)
	for y := max(center.Y-reach, 0); y <= min(center.Y+reach, height-1); y++ {
		for shut := ^floor.Run(nav.Tile{X: left, Y: y}) & (2<<(right-left) - 1); shut != 0; shut &= shut - 1 {
			if !g.Opaque(nav.Tile{X: left + bits.TrailingZeros64(shut), Y: y}) {
				return true
			}
		}
	}
	return false
}

// fenced is screened for the fences within some tiles of the goal. Any range reaches over a fence.
func (s *scout) fenced(reach int) bool {
	g := s.grid
	floor, center := g.Layer(nav.Mover{Class: s.mover.Class}), g.TileAt(s.scope.Center)
	reach = min(reach, 31)
	for y := center.Y - reach; y <= center.Y+reach; y++ {
		e := floor.Edges(nav.Tile{X: center.X - reach, Y: y})
		for edges := (e.AcrossX() | e.AcrossY()) & (2<<(2*reach) - 1); edges != 0; edges &= edges - 1 {
			i := bits.TrailingZeros64(edges)
			t := nav.Tile{X: center.X - reach + i, Y: y}
			if e.AcrossX()>>i&1 != 0 && !g.Fence(t, nav.Tile{X: t.X + 1, Y: y}).Opaque ||
				e.AcrossY()>>i&1 != 0 && !g.Fence(t, nav.Tile{X: t.X, Y: y + 1}).Opaque {
				return true
			}
		}
	}
	return false
}
