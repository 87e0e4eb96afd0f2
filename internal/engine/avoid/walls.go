package avoid

import (
	"math/bits"

	"github.com/noumiso/noumiso/nav"
)

const (
	// Distances in tiles. A position on the largest grid rounds by up to 1/4096 on each axis.
	skin          = 1.0 / 1024 // agents stop this short of a wall
	minWallRadius = 1.0 / 64
	squeeze       = 1.0 / 64 // how far a disc may enter both sides of a passage that is just its width

	maxWalls = 2*(2*(maxRadius+maxStride+1)+1) + 4*(2*(1+maxStride+1)+1) // two a row for each kind of barrier
)

// contact is a wall tile as an agent sees it.
type contact struct {
	away Vec     // of length 1, from the tile's nearest point towards the agent
	gap  float32 // from that point to the disc's rim; negative if they overlap
}

// findWalls appends the barriers that a disc could touch by moving stride, and reports whether its centre is on floor.
// It works outwards row by row, leaving out the tiles that lie behind a nearer one's tangent.
func findWalls(g *ground, at Vec, radius, stride float32, kind barrier, walls []contact) (_ []contact, onFloor bool) {
	reach := radius + stride + skin
	x, y := int(at.X), int(at.Y)
	left, right := roundDown(at.X-reach), int(at.X+reach)
	top, bottom := roundDown(at.Y-reach), int(at.Y+reach)
	box := uint64(2)<<uint(right-left) - 1
	column := uint64(1) << uint(x-left)
	// scan adds the nearest wall on each side of a row, and returns the columns that they do not hide.
	scan := func(row int, open uint64) uint64 {
		var solid uint64
		if kind == solids {
			solid = ^g.Run(nav.Tile{X: left, Y: row}) & open
		}
		if g.fenced {
			solid |= g.beyond(left, row, x, y, kind) & open
		}
		if solid&column != 0 {
			walls = touch(walls, at, radius, reach, x, row)
			return 0
		}
		if side := solid & (column - 1); side != 0 {
			n := bits.Len64(side)
			walls, open = touch(walls, at, radius, reach, left+n-1, row), open>>n<<n
		}
		if side := solid &^ (column - 1); side != 0 {
			n := bits.TrailingZeros64(side)
			walls, open = touch(walls, at, radius, reach, left+n, row), open&(1<<n-1)
		}
		return open
	}
	box = scan(y, box)
	if box == 0 {
		return nil, false
	}
	for row, open := y-1, box; row >= top && open != 0; row-- {
		open = scan(row, open)
	}
	for row, open := y+1, box; row <= bottom && open != 0; row++ {
		open = scan(row, open)
	}
	return walls, true
}

// touch appends tile (x, y) if it is within reach.
func touch(walls []contact, at Vec, radius, reach float32, x, y int) []contact {
	away := at.sub(clampTo(at, x, y, 0))
	distance := away.length()
	switch {
	case distance > reach:
		return walls
	case distance < 1e-9: // on the tile's very edge
		away = Vec{float32(int(at.X) - x), float32(int(at.Y) - y)}
		return append(walls, contact{away.limit(1), -radius})
	}
	return append(walls, contact{Vec{away.X / distance, away.Y / distance}, distance - radius})
}

// clampTo returns the point nearest to p that is at least inset inside tile (x, y).
func clampTo(p Vec, x, y int, inset float32) Vec {
	return Vec{
		min(max(p.X, float32(x)+inset), float32(x+1)-inset),
		min(max(p.Y, float32(y)+inset), float32(y+1)-inset),
	}
}

// keepOffWalls appends planes that forbid crossing each wall's tangent. A tile lies wholly behind its tangent, so
// nothing tunnels. It also returns want, turned away from any wall that the disc overlaps already.
func keepOffWalls(hard []plane, walls []contact, want Vec, rate float32) ([]plane, Vec) {
	var give float32
	for i, a := range walls {
		for _, b := range walls[:i] {
			if a.gap+b.gap < squeeze && a.away.dot(b.away) < -0.9 {
				give = squeeze
			}
		}
	}
	var push Vec
	for _, w := range walls {
		gap := w.gap + give
		hard = append(hard, plane{w.away, -float32(max(gap-skin, 0) * rate)})
		if gap < -skin {
			if short := float32(-gap*rate) - want.dot(w.away); short > 0 {
				push = push.add(w.away.scale(short))
			}
		}
	}
	return hard, want.add(push)
}

// crossesWall catches what rounding can do to a centre that is on a wall's very edge: put it in the wall, or
// between two that touch at a corner, or across a fence.
func crossesWall(g *ground, from, to Vec) bool {
	a, b := nav.Tile{X: int(from.X), Y: int(from.Y)}, nav.Tile{X: int(to.X), Y: int(to.Y)}
	switch {
	case !(to.X >= 0 && to.Y >= 0):
		return true
	case a == b:
		return false
	case g.fenced && g.crossesFence(from, to):
		return true
	}
	diagonal := (a.X-b.X)*(a.X-b.X) == 1 && (a.Y-b.Y)*(a.Y-b.Y) == 1
	return !g.Open(b) || diagonal && !g.Open(nav.Tile{X: a.X, Y: b.Y}) && !g.Open(nav.Tile{X: b.X, Y: a.Y})
}
