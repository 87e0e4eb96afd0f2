package crowd

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
)

// newHeadland returns a map whose west is walled off, and whose larger east is nearly split by a headland.
func newHeadland(t *testing.T) *nav.Grid {
	t.Helper()
	grid, err := nav.NewGrid(70, 40, nav.Layout{})
	if err != nil {
		t.Fatal(err)
	}
	for y := range 40 {
		grid.SetWall(nav.Tile{X: 8, Y: y}, true)
		grid.SetWall(nav.Tile{X: 39, Y: y}, y < 30)
	}
	return grid
}

func TestAnArmyMarchesToTheOtherEndAndBack(t *testing.T) {
	const soldiers = 150
	a, err := NewArmy(noumiso.Config{Grid: newHeadland(t), Workers: 1}, soldiers)
	if err != nil {
		t.Fatal(err)
	}
	defer a.AI.Close()
	if west, east := min(a.Camps[0].X, a.Camps[1].X), max(a.Camps[0].X, a.Camps[1].X); west < 9 || west > 39 || east < 40 {
		t.Fatalf("the camps are at %v", a.Camps)
	}
	for _, camp := range []noumiso.Vec{a.Camps[1], a.Camps[0]} {
		for a.Marching() == 0 && a.AI.Now() < 200 {
			a.Step()
		}
		for a.Marching() > 0 && a.AI.Now() < 200 {
			a.Step()
		}
		for e := range a.AI.Agents().All() {
			if at, p := a.World.Position(e), a.World.Get(e).Route.Progress(); p != nav.Arrived || at.Dist(camp) > 16 {
				t.Fatalf("%v is %v at %v, bound for %v", e, p, at, camp)
			}
		}
	}
}

func TestOnlyTheTownIsTheTown(t *testing.T) {
	town, err := newLevel(1)
	if err != nil {
		t.Fatal(err)
	}
	if !IsTown(town, 1) || IsTown(town, 2) || IsTown(newHeadland(t), 1) {
		t.Error("the town is mistaken")
	}
}
