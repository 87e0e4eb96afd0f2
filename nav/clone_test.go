package nav_test

import (
	"testing"

	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
)

func TestACloneHasTheTilesAndSharesNone(t *testing.T) {
	g, a, b := grids.Blank(t, 70, 3), nav.Tile{X: 65, Y: 1}, nav.Tile{X: 66, Y: 1}
	g.SetWall(a, true)
	g.SetCost(b, nav.Swimming, 5)
	g.SetFence(a, b, nav.Fence{Opaque: true})
	clone := g.Clone()
	g.SetWall(a, false)
	clone.SetWall(b, true)
	if clone.Walkable(a) || !clone.Opaque(a) || clone.Cost(b, nav.Swimming) != 5 || !clone.Fence(a, b).Opaque || !g.Walkable(b) {
		t.Error("the clone lacks an edit from before it was made, or shares one from after")
	}
}
