package skirmish

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// span is the side of the map, in tiles.
const span = 64

func middle() geom.Vec { return geom.Vec{X: span / 2, Y: span / 2} }

// base is a mine, and the place for a hall beside it.
type base struct{ hall, mine geom.Vec }

// level is what both sides know from the start. It looks the same from each corner.
type level struct {
	terrain *nav.Grid
	bases   [8]base // those in the corners first
}

func turned(p geom.Vec) geom.Vec { return geom.Vec{X: span - p.Y, Y: p.X} }

func newLevel(seed uint64) (l level, err error) {
	l.terrain, err = nav.NewGrid(span, span, nav.Layout{})
	if err != nil {
		return l, err
	}
	l.bases[0] = base{geom.Vec{X: 9.5, Y: 9.5}, geom.Vec{X: 4.5, Y: 4.5}}
	l.bases[4] = base{geom.Vec{X: 27.5, Y: 8.5}, geom.Vec{X: 27.5, Y: 2.5}}
	for i := range l.bases {
		if i%4 > 0 {
			l.bases[i] = base{turned(l.bases[i-1].hall), turned(l.bases[i-1].mine)}
		}
	}
	random := bt.NewRand(seed, 0)
	for range 24 {
		l.addRock(nav.Tile{X: random.IntN(span / 2), Y: random.IntN(span / 2)}, 2+random.IntN(6), 2+random.IntN(6))
	}
	return l, nil
}

// addRock adds a rock to each quarter, unless it would be near a base or another rock. So all ground stays joined.
func (l *level) addRock(corner nav.Tile, width, height int) {
	const gap = 3
	if corner.X+width > span/2-1 || corner.Y+height > span/2-1 {
		return
	}
	var rock []geom.Vec
	for y := -gap; y < height+gap; y++ {
		for x := -gap; x < width+gap; x++ {
			t := nav.Tile{X: corner.X + x, Y: corner.Y + y}
			at := l.terrain.Center(t)
			if !l.terrain.Walkable(t) || slices.ContainsFunc(l.bases[:], func(b base) bool { return b.hall.Dist(at) < 5 }) {
				return
			}
			if x >= 0 && y >= 0 && x < width && y < height {
				rock = append(rock, at)
			}
		}
	}
	for _, at := range rock {
		for range 4 {
			l.terrain.SetWall(l.terrain.TileAt(at), true)
			at = turned(at)
		}
	}
}

func toward(from, to geom.Vec, distance float64) geom.Vec {
	return from.Add(to.Sub(from).Unit().Scale(distance))
}
