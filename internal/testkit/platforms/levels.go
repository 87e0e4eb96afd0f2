package platforms

import (
	"math/rand/v2"

	"github.com/noumiso/noumiso/nav"
)

// Tile is the size of a tile in the levels.
const Tile = 16

// Draw returns the level in a picture, in which # is solid, H a ladder and = a platform.
func Draw(rows ...string) *nav.Grid {
	g, err := nav.NewGrid(len(rows[0]), len(rows), nav.Layout{TileSize: Tile})
	if err != nil {
		panic(err)
	}
	for y, row := range rows {
		for x, c := range row {
			g.SetWall(nav.Tile{X: x, Y: y}, c == '#')
			g.SetFooting(nav.Tile{X: x, Y: y}, map[rune]nav.Footing{'H': nav.Ladder, '=': nav.Platform}[c])
		}
	}
	return g
}

// Random returns a level of hills and pits, with blocks, pillars, platforms and ladders strewn above them.
func Random(seed uint64, width, height int) *nav.Grid {
	r := rand.New(rand.NewPCG(seed, 22))
	g, _ := nav.NewGrid(width, height, nav.Layout{TileSize: Tile})
	fill := func(x, y, across, down int, set func(nav.Tile)) {
		for i := range across * down {
			set(nav.Tile{X: x + i%across, Y: y + i/across})
		}
	}
	wall := func(t nav.Tile) { g.SetWall(t, true) }
	for x, ground := 0, 3; x < width; {
		across := 1 + r.IntN(7)
		ground = min(max(ground+r.IntN(5)-2, 1), 7)
		fill(x, height-ground, across, ground, wall)
		if x += across; r.IntN(4) == 0 {
			x += 1 + r.IntN(4)
		}
	}
	for range width * height / 36 {
		x, y := r.IntN(width), 2+r.IntN(height-5)
		switch r.IntN(8) {
		case 0, 1, 2:
			fill(x, y, 1+r.IntN(7), 1+r.IntN(2), wall)
		case 3:
			fill(x, y, 1, 1+r.IntN(4), wall)
		case 4, 5, 6:
			fill(x, y, 1+r.IntN(6), 1, func(t nav.Tile) { g.SetFooting(t, nav.Platform) })
		default:
			fill(x, y, 1, 3+r.IntN(7), func(t nav.Tile) {
				g.SetWall(t, false)
				g.SetFooting(t, nav.Ladder)
			})
		}
	}
	return g
}

// Standable reports whether a tile is open, and has a wall, a platform or the top of a ladder under it.
func Standable(g *nav.Grid, t nav.Tile) bool {
	below := nav.Tile{X: t.X, Y: t.Y + 1}
	return g.Walkable(t) && g.Contains(below) &&
		(!g.Walkable(below) || g.Footing(below)&nav.Platform != 0 || g.Footing(below)&^g.Footing(t)&nav.Ladder != 0)
}

// Places returns all such tiles, in reading order.
func Places(g *nav.Grid) (places []nav.Tile) {
	width, height := g.Size()
	for i := range width * height {
		if t := (nav.Tile{X: i % width, Y: i / width}); Standable(g, t) {
			places = append(places, t)
		}
	}
	return places
}
