package heist

import (
	"strings"

	"github.com/kelindar/tile"
	"github.com/quasilyte/gmath"
)

// The level's size in pixels. Package tile needs a multiple of 3 tiles each way.
const (
	TileSize = 20
	Width    = 48 * TileSize
	Height   = 27 * TileSize
)

// A tile's value is its character in the plan.
const (
	wall     tile.Value = '#'
	shutDoor tile.Value = '+'
	openDoor tile.Value = '/'
)

// The thief comes and goes by @, and wants $. One guard walks between A and a, one between B and b, and so on.
const (
	beats = "ABCDEF"
	plan  = `
################################################
#..............#.................#.............#
#..A...........#..B...........b..#.............#
#..............#.................#...##...##...#
#.....###............###...###...#......$......#
#.....###............###...###...#...##...##...#
#.....###......#.................#.............#
#..............#.................#.............#
#...........a..#.................#######+#######
#..............#####...#####...###.............#
####...#########.................#..F.......f..#
#..............................................#
#..C.......##.......##.....##..................#
#..........##.......##.....##.......##....##...#
#..............................c....##....##...#
#..............................................#
#####...######...#########...#####.............#
#..........#...........#.........#####...#######
#..........#..D........#.........#.............#
#...##.....#...........#...###...#..e..........#
#...##..........###........###.........###.....#
#...............###........###.........###.....#
####...#........###....#...............###.....#
#......#...#...........#.........#.............#
#.@....#...#........d..#.........#..........E..#
#......#...#...........#.........#.............#
################################################`
)

func newTiles() *tile.Grid[string] {
	tiles := tile.NewGrid(Width/TileSize, Height/TileSize)
	for y, row := range strings.Fields(plan) {
		for x, mark := range row {
			tiles.WriteAt(int16(x), int16(y), tile.Value(mark))
		}
	}
	return tiles
}

func cost(v tile.Value) uint16 {
	if v == wall || v == shutDoor {
		return 0
	}
	return 1
}

// find returns the middle of the tile that has a mark.
func (g *Game) find(mark tile.Value) (at gmath.Vec) {
	g.tiles.Each(func(p tile.Point, t tile.Tile[string]) {
		if t.Value() == mark {
			at = g.mirror.Center(p)
		}
	})
	return at
}

// passable reports whether a point is on the floor.
func (g *Game) passable(at gmath.Vec) bool {
	p, _ := g.mirror.TileAt(at)
	t, ok := g.tiles.At(p.X, p.Y)
	return ok && cost(t.Value()) != 0
}
