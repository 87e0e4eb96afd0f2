package sensors

import (
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

func TestAFenceOnTheRimMufflesBothWays(t *testing.T) {
	g, err := nav.NewGrid(4, 4, nav.Layout{TileSize: 2, OpenOutside: true})
	if err != nil {
		t.Fatal(err)
	}
	g.SetFence(nav.Tile{X: -1, Y: 1}, nav.Tile{Y: 1}, nav.Fence{Opaque: true})
	for y, want := range map[float64]int{3: 1, 5: 0} {
		out, in := geom.Vec{X: -9, Y: y}, geom.Vec{X: 5, Y: y}
		if inwards, outwards := opaqueTiles(g, out, in), opaqueTiles(g, in, out); inwards != want || outwards != want {
			t.Errorf("at %v there are %d inwards and %d outwards, want %d", y, inwards, outwards, want)
		}
	}
}
