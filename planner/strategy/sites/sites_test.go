package sites_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/planner/strategy/sites"
)

const maxTiles = 128 // as documented

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// flood counts the tiles that can be walked to, with no help from package nav.
func flood(g *nav.Grid, t nav.Tile, seen map[nav.Tile]bool) int {
	if !seen[t] && g.Walkable(t) {
		seen[t] = true
		for _, d := range []nav.Tile{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			flood(g, nav.Tile{X: t.X + d.X, Y: t.Y + d.Y}, seen)
		}
	}
	return len(seen)
}

func TestBuildingUntilThereIsNoRoomWallsNothingIn(t *testing.T) {
	const side = 36
	for seed := range uint64(12) {
		g, random, mine := must(nav.NewGrid(side, side, nav.Layout{})), rng.New(seed, 0), nav.Tile{X: 18, Y: 18}
		for range 10 {
			x, y, along := random.IntN(side), random.IntN(side), random.IntN(2)
			for i := range 8 {
				g.SetWall(nav.Tile{X: x + i*along, Y: y + i*(1-along)}, true)
			}
		}
		g.SetWall(mine, false)
		rules, built := sites.Rules{Reach: 24, Corridor: 3, Clear: []sites.Clearing{{From: g.Center(mine), To: g.Center(mine), Radius: 3}}}, 0
		for ; ; built++ {
			request := sites.Request{Near: g.Center(mine), From: g.Center(mine), Width: 1 + random.IntN(4), Height: 1 + random.IntN(4)}
			whole, sliced := must(sites.New(g, rules)), must(sites.New(g, rules))
			whole.Begin(request)
			whole.Work(math.MaxInt)
			for sliced.Begin(request); sliced.Status() == sites.Searching; {
				if spent := sliced.Work(300); spent > 400 || wire.Decode(sliced, wire.Encode(sliced)) != nil {
					t.Fatalf("a slice spent %d, or cannot be saved", spent)
				}
			}
			if string(wire.Encode(whole)) != string(wire.Encode(sliced)) {
				t.Fatal("slicing changed the answer")
			} else if whole.Status() == sites.NoSite {
				break
			}
			corner, _ := whole.Site()
			before, area := flood(g, mine, map[nav.Tile]bool{}), request.Width*request.Height
			for i := range area {
				tile := nav.Tile{X: corner.X + i%request.Width, Y: corner.Y + i/request.Width}
				if min(tile.X, tile.Y) < 2 || max(tile.X, tile.Y) >= side-2 || g.Center(tile).Dist(g.Center(mine)) <= 3 {
					t.Fatalf("seed %d: %v is at the edge or the mine", seed, tile)
				}
				g.SetWall(tile, true)
			}
			if after := flood(g, mine, map[nav.Tile]bool{}); after != before-area {
				t.Fatalf("seed %d: %d tiles were built on, but %d were lost", seed, area, before-after)
			}
		}
		if built < 10 {
			t.Errorf("seed %d: only %d were built", seed, built)
		}
	}
}

func TestACorridorIsLeftFree(t *testing.T) {
	g := must(mapfile.Picture(`
		##############
		..............
		..............
		..............
		..............
		..............
		##############`, nav.Layout{}))
	middle := geom.Vec{X: 7, Y: 3}
	for _, c := range []struct {
		corridor int
		request  sites.Request
		want     sites.Status
	}{
		{5, sites.Request{Near: middle, From: middle, Width: 1, Height: 1}, sites.NoSite},
		{4, sites.Request{Near: middle, From: middle, Width: 1, Height: 1}, sites.Found},
		{4, sites.Request{Near: middle, From: middle}, sites.NoSite},
		{4, sites.Request{Near: geom.Vec{X: math.NaN()}, From: middle, Width: 1, Height: 1}, sites.NoSite},
	} {
		f := must(sites.New(g, sites.Rules{Corridor: c.corridor}))
		f.Begin(c.request)
		if f.Work(math.MaxInt); f.Status() != c.want {
			t.Errorf("%+v: status %d", c, f.Status())
		}
	}
	if _, err := sites.New(g, sites.Rules{Reach: maxTiles + 1}); err == nil {
		t.Error("a reach past the limit was accepted")
	}
}

func TestNoSiteStraddlesAFenceOrBlocksALane(t *testing.T) {
	g := grids.Blank(t, 30, 30)
	grids.FenceAlong(g, 0, 13, 25, 13, grids.Railing)
	grids.FenceAlong(g, 0, 17, 25, 17, grids.Railing)
	f, near := must(sites.New(g, sites.Rules{Corridor: 5})), geom.Vec{X: 10, Y: 15}
	f.Begin(sites.Request{Near: near, From: near, Width: 2, Height: 2})
	f.Work(math.MaxInt)
	if corner, _ := f.Site(); f.Status() == sites.NoSite || corner.Y > 10 && corner.Y < 18 {
		t.Errorf("%v at %v", f.Status(), corner)
	}
}
