package companion

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

const (
	halls     = 5
	hallWidth = 12 // with the wall on its east side
	height    = 36
	doorway   = 4
)

// level is a row of halls with pillars. Their doorways are north and south by turns, so the way through winds.
type level struct {
	grid          *nav.Grid
	gates         [2]geom.Vec
	plants, traps []geom.Vec
}

func newLevel(seed uint64) (level, error) {
	const width = halls*hallWidth - 1
	grid, err := nav.NewGrid(width, height, nav.Layout{})
	if err != nil {
		return level{}, err
	}
	l, random := level{grid: grid}, bt.Rand(seed)
	l.gates = [2]geom.Vec{{X: 1.5, Y: height - 1.5}, {X: width - 1.5, Y: 1.5}}
	for hall := range halls {
		west, door := hall*hallWidth, 1+random.IntN(6)
		if hall%2 == 1 {
			door = height - doorway - door
		}
		for y := range height {
			grid.SetWall(nav.Tile{X: west + hallWidth - 1, Y: y}, y < door || y >= door+doorway)
		}
		// Pillars keep two tiles from the walls and from each other, so they close off nothing.
		for north := 3; north < height-6; north += 8 {
			x, y := west+2+random.IntN(6), north+random.IntN(3)
			for i := range 4 {
				grid.SetWall(nav.Tile{X: x + i%2, Y: y + i/2}, true)
			}
			beside := grid.Center(nav.Tile{X: west + 2 + random.IntN(7), Y: north + 6})
			if (hall+north/8)%2 == 0 {
				l.traps = append(l.traps, beside)
			} else if random.IntN(3) > 0 {
				l.plants = append(l.plants, beside)
			}
		}
	}
	return l, nil
}
