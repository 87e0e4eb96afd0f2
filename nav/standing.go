package nav

import (
	"math"

	"github.com/noumiso/noumiso/geom"
)

// Offset returns how far the mover stands from the centre of its tile, in tiles along both +X and +Y. It is ½ for
// a mover of an even size, which stands on the tile's corner, and otherwise 0.
func (l *Layer) Offset() float64 { return float64(float64(l.lattice) * 0.5) }

// Center returns where the mover's centre is when it stands on a tile, in the game's units.
func (l *Layer) Center(t Tile) geom.Vec { return l.grid.FromTiles(l.middle(t)) }

// middle is Center in tile space.
func (l *Layer) middle(t Tile) geom.Vec {
	return tileMiddle(t).Add(geom.Vec{X: l.Offset(), Y: l.Offset()})
}

// TileAt returns the tile that stands for a point in the game's units, or (-1, -1) if that is off the grid or NaN.
// It is the tile under the point, unless the mover stands on corners: then it is the one for the nearest corner of
// that tile on which the mover fits, if there is any.
func (l *Layer) TileAt(p geom.Vec) Tile {
	under := l.grid.TileAt(p)
	if l.lattice == centres || under.X < 0 {
		return under
	}
	p = l.grid.ToTiles(p)
	best, least := under, math.Inf(1)
	for _, t := range cornersOf(under) {
		distance := l.middle(t).Sub(p).LenSq()
		if l.grid.fenced && l.nearFence(t) && l.straddles(t) {
			distance += 2 // any other corner is nearer, and on the point's own side of the fence
		}
		if distance < least && l.Open(t) {
			best, least = t, distance
		}
	}
	return best
}

// straddles reports whether a corner is on the line of a one-way fence, from which the mover can only go straight on.
func (l *Layer) straddles(t Tile) bool {
	return l.stops(t, t.step(0)) && l.stops(t, t.step(2)) || l.stops(t, t.step(1)) && l.stops(t, t.step(3))
}

// cornersOf returns the tiles that stand for the corners of t, its own first. The first and the last are opposite.
func cornersOf(t Tile) [4]Tile {
	return [...]Tile{t, {t.X - 1, t.Y}, {t.X, t.Y - 1}, {t.X - 1, t.Y - 1}}
}

// meetingAt returns the tiles that meet at the corner that t stands for.
func meetingAt(t Tile) [4]Tile { return cornersOf(Tile{t.X + 1, t.Y + 1}) }

// appendEnds appends the open tiles from which the mover takes a link that ends on t. There are two only if it fits on
// opposite corners of t, and cannot step from one to the other.
func (l *Layer) appendEnds(dst []Tile, t Tile) []Tile {
	around := cornersOf(t)
	if l.lattice == centres {
		if l.Open(t) {
			dst = append(dst, t)
		}
		return dst
	}
	for i, corner := range around {
		if !l.Open(corner) {
			continue
		}
		dst = append(dst, corner)
		if i < 2 && l.Open(around[3-i]) && !l.Open(around[i^1]) && !l.Open(around[i^2]) {
			dst = append(dst, around[3-i])
		}
		break
	}
	return dst
}

// Cost is [Grid.Cost] for the layer's class. A wide mover pays for the tile under its centre, or on a corner the mean
// of the four that meet there, rounded up to a sixteenth.
func (l *Layer) Cost(t Tile) float64 {
	switch {
	case !l.grid.Contains(t):
		return 1
	case l.lattice == corners:
		return float64(l.cornerExtra(t)+costScale) / costScale
	}
	return float64(planeAt(&l.grid.costs[l.class], t)+costScale) / costScale
}

// extrasAround fills a zeroed array, by rows, with the sixteenths above 1 that a tile and its neighbours cost.
func (l *Layer) extrasAround(t Tile, extras *[3][3]uint16) {
	costs, first := &l.grid.costs[l.class], Tile{t.X - 1, t.Y - 1}
	if l.lattice == centres && uint(first.X)%blockSide < blockSide-2 && uint(first.Y)%blockSide < blockSide-2 {
		if b := costs.blocks[blockOf(t, costs.across)]; b != nil { // all nine are in it
			for y := range extras {
				extras[y] = [3]uint16(b.values[placeInBlock(first)+y*blockSide:])
			}
		}
		return
	}
	for y := range extras {
		for x := range extras[y] {
			extras[y][x] = uint16(l.Cost(Tile{first.X + x, first.Y + y})*costScale) - costScale
		}
	}
}

// cornerExtra returns the sixteenths above 1 that the corner of a tile of the grid costs.
func (l *Layer) cornerExtra(t Tile) int64 {
	var sum int64
	for _, under := range meetingAt(t) {
		if l.grid.Contains(under) {
			sum += int64(planeAt(&l.grid.costs[l.class], under))
		}
	}
	return (sum + 3) / 4
}

// Held reports whether any unit holds the tile under the mover's centre, or on a corner any of the four that meet there.
func (l *Layer) Held(t Tile) bool {
	if l.lattice == centres {
		return l.grid.Held(t)
	}
	under := meetingAt(t)
	return l.grid.Held(under[0]) || l.grid.Held(under[1]) || l.grid.Held(under[2]) || l.grid.Held(under[3])
}

// shares reports whether movers on a and b would have a tile in common under their centres.
func (l *Layer) shares(a, b Tile) bool {
	by := int(l.lattice)
	return a.X-by <= b.X && b.X <= a.X+by && a.Y-by <= b.Y && b.Y <= a.Y+by
}
