package dungeon

import (
	"math"

	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// lot is the side of the square that each room has to itself.
const lot = 13

// dig returns a level with so many rooms or a few more, and a tile in each that an ogre fits on. Corridors of one or two
// tiles join each room to the one on its left, or above it, or both.
func dig(least int, random *bt.Rand) (grid *nav.Grid, rooms []nav.Tile, err error) {
	down := int(math.Ceil(math.Sqrt(float64(least) * 2 / 3)))
	across := (least + down - 1) / down
	grid, err = nav.NewGrid(across*lot+1, down*lot+1, nav.Layout{})
	if err != nil {
		return nil, nil, err
	}
	fill := func(a, b nav.Tile, extra int, wall bool) {
		for y := min(a.Y, b.Y); y <= max(a.Y, b.Y)+extra; y++ {
			for x := min(a.X, b.X); x <= max(a.X, b.X)+extra; x++ {
				grid.SetWall(nav.Tile{X: x, Y: y}, wall)
			}
		}
	}
	fill(nav.Tile{}, nav.Tile{X: across * lot, Y: down * lot}, 0, true)
	for i := range across * down {
		at := nav.Tile{X: i%across*lot + 5 + random.IntN(3), Y: i/across*lot + 5 + random.IntN(3)}
		fill(nav.Tile{X: at.X - 2 - random.IntN(3), Y: at.Y - 2 - random.IntN(3)}, nav.Tile{X: at.X + 2 + random.IntN(3), Y: at.Y + 2 + random.IntN(3)}, 0, false)
		join := func(to nav.Tile) {
			bend, extra := nav.Tile{X: to.X, Y: at.Y}, random.IntN(2)
			fill(at, bend, extra, false)
			fill(bend, to, extra, false)
		}
		choice := random.IntN(3)
		if i%across > 0 && (choice != 0 || i < across) {
			join(rooms[i-1])
		}
		if i >= across && (choice != 1 || i%across == 0) {
			join(rooms[i-across])
		}
		rooms = append(rooms, at)
	}
	return grid, rooms, nil
}
