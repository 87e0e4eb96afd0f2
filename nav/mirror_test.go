package nav_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/noumiso/noumiso/nav"
)

func TestMirrorFollowsItsSource(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width, height := rapid.IntRange(1, 90).Draw(t, "width"), rapid.IntRange(1, 70).Draw(t, "height")
		rescan := rapid.SampledFrom([]int{-1, 7, 500}).Draw(t, "rescan")
		tiles := rapid.Custom(func(t *rapid.T) nav.Tile {
			return nav.Tile{X: rapid.IntRange(-3, width+2).Draw(t, "x"), Y: rapid.IntRange(-3, height+2).Draw(t, "y")}
		})
		source, reads := map[nav.Tile]int{}, 0
		edit := func() nav.Tile {
			tile := tiles.Draw(t, "tile")
			source[tile] = (source[tile] + 1) % 4
			return tile
		}
		edit()
		grid, _ := nav.NewGrid(width, height, nav.Layout{})
		m := nav.NewMirror(grid, func(tile nav.Tile) {
			if reads++; !grid.Contains(tile) {
				t.Fatalf("read %v, which is off the grid", tile)
			}
			grid.SetWalkable(tile, source[tile]&1 == 0)
			grid.SetOpaque(tile, source[tile]&2 != 0)
		}, rescan)
		check := func(when string) {
			for tile, v := range source {
				if grid.Contains(tile) && (grid.Walkable(tile) != (v&1 == 0) || grid.Opaque(tile) != (v&2 != 0)) {
					t.Fatalf("%s: %v is not as its source", when, tile)
				}
			}
		}
		check("at first")

		m.Mark(edit(), edit())
		frame := rapid.IntRange(0, 1000).Draw(t, "frame")
		m.Update(frame)
		check("after a mark")

		edit()
		for turn := 0; turn*rescan < width*height && rescan > 0; turn++ {
			reads = 0
			if m.Update(frame + turn); reads > rescan {
				t.Fatalf("an update read %d tiles, over its budget of %d", reads, rescan)
			}
		}
		if rescan > 0 {
			check("after a rescan")
		}
	})
}
