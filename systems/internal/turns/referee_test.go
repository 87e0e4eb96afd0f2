package turns_test

import (
	"flag"
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/internal/testkit/hosttest"
	"github.com/noumiso/noumiso/nav"
)

var (
	refereed = flag.Int("turns", 100, "how many turns of 200 monsters the referee checks")
	levels   = flag.Int("levels", 24, "on how many levels throngs are tried")
)

func TestNoSharedTileAndNoIllegalStep(t *testing.T) {
	hosttest.Turns(t, 1, 200, *refereed, hosttest.Embedded)
}

// cheapest finds the least points between two tiles by relaxing every step until nothing changes.
func cheapest(g *nav.Grid, rules noumiso.Stepping, from, to nav.Tile) float64 {
	passes := func(a, b nav.Tile) bool { return !g.Fence(a, b).Forward.Has(nav.Walking) }
	costs := map[nav.Tile]float64{from: 0}
	for queue := []nav.Tile{from}; len(queue) > 0; queue = queue[1:] {
		a := queue[0]
		offer := func(b nav.Tile, price float64) {
			if known, ok := costs[b]; g.Walkable(b) && (!ok || costs[a]+price < known) {
				costs[b], queue = costs[a]+price, append(queue, b)
			}
		}
		for i := range 9 {
			b := nav.Tile{X: a.X + i%3 - 1, Y: a.Y + i/3 - 1}
			by := func(side nav.Tile) bool {
				return (g.Walkable(side) || rules.Diagonals == nav.Squeeze) && passes(a, side) && passes(side, b)
			}
			if i%2 == 1 && passes(a, b) {
				offer(b, g.Cost(b, nav.Walking))
			} else if i%2 == 0 && i != 4 && rules.Diagonals != nav.NoDiagonals {
				one, other := by(nav.Tile{X: b.X, Y: a.Y}), by(nav.Tile{X: a.X, Y: b.Y})
				if one && other || one != other && rules.Diagonals != nav.ClearCorners {
					offer(b, g.Cost(b, nav.Walking)*rules.DiagonalCost)
				}
			}
		}
		for _, link := range g.Links() {
			if link.From == a {
				offer(link.To, max(link.Cost, 1))
			}
		}
	}
	if cost, ok := costs[to]; ok {
		return cost
	}
	return math.Inf(1)
}

func TestAWayIsTheCheapestAndIsFoundIfThereIsAny(t *testing.T) {
	for seed := range uint64(64) {
		r := rng.New(seed, 0)
		grid := grids.Scattered(t, &r, 70, 12, 2, 0.35*r.Float64())
		for range r.IntN(2) * 200 {
			grid.SetCost(grids.AnyTile(grid, &r), nav.Walking, float64(1+r.IntN(4)))
		}
		for range r.IntN(2) * 60 {
			at := grids.AnyTile(grid, &r)
			grid.SetFence(at, nav.Tile{X: at.X + 1, Y: at.Y}, nav.Fence{Forward: nav.AllClasses, Back: nav.Classes(r.IntN(2))})
		}
		for range r.IntN(4) / 3 * 2 {
			_, _ = grid.AddLink(nav.Link{From: grids.AnyTile(grid, &r), To: grids.AnyTile(grid, &r), Cost: float64(r.IntN(4)), OneWay: true})
		}
		rules := noumiso.Stepping{Diagonals: nav.Diagonals(seed % 4), DiagonalCost: 1 + float64(r.IntN(3))/2}
		from, to := grids.AnyTile(grid, &r), grids.AnyTile(grid, &r)
		grid.SetWall(from, false)

		defs := noumiso.NewDefinitions()
		agent := noumiso.Agent{Movement: defs.Stepping("monster", rules), Speed: 1000}
		g := &game{T: t, ai: must(noumiso.New(defs, noumiso.Config{Grid: grid, Turns: true, Workers: 1})), grid: grid}
		g.World = noumiso.NewWorld(g.ai)
		e := g.Spawn(noumiso.Kind{Agent: agent, With: components.HasRoute}, grid.Center(from))
		g.Get(e).Route.Go(nav.Order{Goal: grid.Center(to)})
		g.ai.Step()
		left, _ := g.ai.Points(e)
		got := 1000 - left
		if g.Get(e).Route.Progress() == nav.NoPath && got == 0 {
			got = math.Inf(1)
		}
		if want := cheapest(grid, rules, from, to); got != want || got < 1000 && g.tile(e) != to {
			t.Errorf("seed %d: from %v to %v it is %v on %v for %v points; want %v", seed, from, to, g.Get(e).Route.Progress(), g.tile(e), got, want)
		}
	}
}

// throng fills a cramped level with friends, each bound for a tile of its own, of whom so many are ogres.
func throng(t *testing.T, seed uint64, ogres int) (*game, []noumiso.Entity) {
	r, defs := rng.New(seed, 0), noumiso.NewDefinitions()
	grid := grids.Scattered(t, &r, 24, 16, 4, 0.5*r.Float64())
	movement := defs.Stepping("friend", noumiso.Stepping{Diagonals: nav.Diagonals(seed % 4)})
	g := &game{T: t, ai: must(noumiso.New(defs, noumiso.Config{Grid: grid, Turns: true, Workers: 1})), grid: grid}
	g.World = noumiso.NewWorld(g.ai)
	var all []noumiso.Entity
	for goals := map[nav.Tile]bool{}; len(all) < 50; {
		from, to := grids.AnyTile(grid, &r), grids.AnyTile(grid, &r)
		if goals[to] || !grid.Connected(from, to) {
			continue
		}
		agent := noumiso.Agent{Movement: movement, Speed: float64(1+r.IntN(4)) / 2}
		if len(all) < ogres {
			agent.Radius = 1
		}
		e := g.Spawn(noumiso.Kind{Agent: agent, With: components.HasRoute}, grid.Center(from))
		g.Get(e).Route.Go(nav.Order{Goal: grid.Center(to)})
		goals[to], all = true, append(all, e)
	}
	return g, all
}

// allGetThrough plays a throng until its orders have ended. A spawn on a full island is put elsewhere, and the walls may be
// too close for an ogre, so some may have no path.
func allGetThrough(t *testing.T, seed uint64, ogres int) {
	t.Helper()
	g, all := throng(t, seed, ogres)
	for turn := 0; turn < 300+50*ogres && slices.ContainsFunc(all, func(e noumiso.Entity) bool { return g.Get(e).Route.Progress().Active() }); turn++ {
		g.ai.Step()
	}
	for _, e := range all {
		if r := g.Get(e).Route; r.Progress() != nav.Arrived && r.Progress() != nav.NoPath {
			t.Errorf("seed %d: %v is %v on %v: %v", seed, e, r.Progress(), g.tile(e), r.Failure())
		}
	}
}

func TestFriendsAllGetThroughEachOther(t *testing.T) {
	seeds := []uint64{107, 547, 1030, 1840} // these have slow idlers in a gap, dense traffic both ways, and rings
	for seed := range uint64(*levels) {
		seeds = append(seeds, seed)
	}
	for _, seed := range seeds {
		allGetThrough(t, seed, 0)
	}
}

func TestOgresGetThroughFriendsAndEachOther(t *testing.T) {
	seeds := []uint64{39, 42, 52, 76, 113, 174, 240} // these have friends in corners, idle ogres in gaps, and ogres head on
	for seed := range uint64(*levels) {
		seeds = append(seeds, seed)
	}
	for _, seed := range seeds {
		allGetThrough(t, seed, 3)
	}
}

func TestNobodyDithersOrGivesUpAmongManyOgres(t *testing.T) {
	seeds := []uint64{51, 71, 160} // in these they step to and fro
	for seed := range uint64(*levels) {
		seeds = append(seeds, seed)
	}
	for _, seed := range seeds {
		allGetThrough(t, seed, 8)
	}
}

func TestATurnDependsOnNothingButTheSnapshot(t *testing.T) {
	for seed := range uint64(*levels / 8) {
		g, all := throng(t, seed, 4)
		for _, e := range all[40:] {
			g.Get(e).Route.Go(nav.Order{Target: all[5]})
		}
		twin, _ := throng(t, seed, 4)
		var saved noumiso.Snapshot
		for turn := range 30 {
			g.grid.SetWall(nav.Tile{X: turn % 24, Y: turn * 7 % 16}, turn%2 == 0)
			g.ai.Save(&saved)
			twin.ai.Steps(2)
			if err := twin.ai.Restore(&saved); err != nil {
				t.Fatal(err)
			}
			g.ai.Step()
			if twin.ai.Step(); g.ai.Hash() != twin.ai.Hash() {
				t.Fatalf("seed %d: turn %d differs after a restore", seed, turn)
			}
		}
	}
}
