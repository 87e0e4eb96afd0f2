package nav_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
)

func TestARangeEndsTheSearchAtItsCheapestTile(t *testing.T) {
	var search nav.Search
	cost := func(g *nav.Grid, request nav.Request) float64 {
		search.Begin(g, request)
		search.Work(1 << 30)
		if search.Status() != nav.Found {
			return math.Inf(1)
		}
		return search.Cost()
	}
	for seed := range uint64(60) {
		r := rng.New(seed, 0)
		g := grids.Scattered(t, &r, 24, 24, 1, 0.15)
		for range 60 {
			g.SetPassable(grids.AnyTile(g, &r), nav.Only(nav.Swimming))
		}
		if _, err := g.AddLink(nav.Link{From: nav.Tile{X: 2, Y: 2}, To: nav.Tile{X: 20, Y: 20}, Cost: 3}); err != nil {
			t.Fatal(err)
		}
		plain := nav.Request{From: grids.AnyTile(g, &r), To: grids.AnyTile(g, &r)}
		request, least := plain, cost(g, plain)
		request.Range = nav.Range{Center: g.Center(plain.To), Radius: r.Between(1, 7)}
		for i := 0; i < 24*24 && !math.IsInf(least, 1); i++ {
			plain.To = nav.Tile{X: i % 24, Y: i / 24}
			if _, ok := request.Range.Place(g, plain.Mover, plain.To); ok {
				least = min(least, cost(g, plain))
			}
		}
		if got := cost(g, request); got != least && !(math.Abs(got-least) < 1e-3) {
			t.Errorf("seed %d: the path costs %v, and the cheapest to any tile in range %v", seed, got, least)
		}
	}
}

func TestOnlyItsOwnBuildingDoesNotHideAPoint(t *testing.T) {
	g := grids.Blank(t, 16, 12)
	grids.FillWalls(g, nav.Tile{X: 3}, 3, 6)
	grids.FillWalls(g, nav.Tile{Y: 3}, 6, 3)
	grids.FillWalls(g, nav.Tile{X: 7}, 3, 3)
	for goal, want := range map[nav.Tile]bool{
		{X: 3, Y: 2}: true, {X: 1, Y: 3}: true, {X: 5, Y: 2}: true, {X: 3, Y: 3}: true, {X: 5, Y: 5}: true,
		{X: 6, Y: 1}: false, {X: 7, Y: 1}: false, {X: 8, Y: 1}: false, {X: 6, Y: 6}: false,
	} {
		scope := nav.Range{Center: g.Center(goal), Radius: 9}
		if got := scope.Holds(g.Layer(nav.Mover{}), g.Center(nav.Tile{X: 1, Y: 1})); got != want {
			t.Errorf("tile %v: got %v, want %v", goal, got, want)
		}
	}
}
