package platformer

import (
	"math"
	"math/rand/v2"

	"github.com/noumiso/noumiso/nav"
)

// storey is how many rows apart the floors are.
const storey = 7

// newLevel returns a level of storeys, with about twenty tiles of floor for each agent.
func newLevel(random *rand.Rand, agents int) (*nav.Grid, error) {
	storeys := max(4, int(math.Sqrt(float64(agents)*1.4)))
	width := 14 * storeys
	g, err := nav.NewGrid(width, storeys*storey, nav.Layout{})
	if err != nil {
		return nil, err
	}
	fill := func(x, y, across, down int, wall bool, footing nav.Footing) {
		for i := range across * down {
			t := nav.Tile{X: x + i%across, Y: y + i/across}
			g.SetWall(t, wall)
			g.SetFooting(t, footing)
		}
	}
	fill(0, storeys*storey-1, width, 1, true, 0)
	for floor := storey - 1; floor < (storeys-1)*storey; floor += storey {
		for x := random.IntN(3); x < width; {
			length, gap := 5+random.IntN(8), 2+random.IntN(3)
			fill(x, floor, length, 1, true, 0)
			switch at := x + 1 + random.IntN(length-3); random.IntN(4) {
			case 0:
				fill(at, floor, 1, storey, false, nav.Ladder)
			case 1: // steps up through the floor
				fill(at, floor, 2, 1, false, nav.Platform)
				fill(at-1, floor+2, 3, 1, false, nav.Platform)
				fill(at+2, floor+5, 3, 1, false, nav.Platform)
			case 2:
				fill(x+length, floor+3, gap, 1, false, nav.Platform)
				fill(x+length-3, floor+5, 2, 2, true, 0)
			}
			x += length + gap
		}
	}
	return g, nil
}
