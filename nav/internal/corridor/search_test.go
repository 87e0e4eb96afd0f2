package corridor_test

import (
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

func TestAnswersAgreeWithTheExactSearch(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		var exact nav.Search
		met := map[nav.Status]bool{}
		for seed := range seeds(80) {
			r := rng.New(seed, 1)
			f := k.on(anyGrid(&r, 220))
			for range 12 {
				f.find(anyRequest(f.grid, &r))
				if err := f.check(&exact); err != nil {
					t.Errorf("seed %d, %+v: %v", seed, f.Request(), err)
				}
				met[f.Status()] = true
			}
		}
		if len(met) != 6 && effort.Full() {
			t.Errorf("not every result was met: %v", met)
		}
	})
}

func TestPublishedQueriesAreNearlyOptimal(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		for name, n := range map[string]uint64{
			"Berlin_0_1024": 200, "Berlin_0_256": 80, "den520d": 80, "AR0011SR": 80, "16room_000": 40,
			"random512-10-0": 40, "maze512-4-0": 8, "warehouse-20-40-10-2-2": 80,
		} {
			g, queries := published(t, name, int(seeds(n)))
			f, sum, worst := k.on(g), 0.0, 0.0
			for _, q := range queries {
				f.find(q.Request)
				if err := f.checkPath(); err != nil || f.Status() != nav.Found {
					t.Fatalf("%s, %+v: %v, %v", name, q, f.Status(), err)
				}
				ratio := (f.Length() + 1e-9) / (q.optimal + 1e-9)
				sum, worst = sum+ratio, max(worst, ratio)
			}
			mean := sum / float64(len(queries))
			if t.Logf("%s: %.3f times the optimum, and at worst %.3f", name, mean, worst); mean > 1.03 {
				t.Errorf("%s: the paths are over 3%% too long", name)
			}
		}
	})
}

func TestSlicingChangesNothing(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		for seed := range seeds(60) {
			r := rng.New(seed, 2)
			f := k.on(anyGrid(&r, 220))
			q := anyRequest(f.grid, &r)
			whole, legs, spent := f.find(q), f.AppendLegs(nil), 0
			for f.begin(q); f.Status() == nav.Searching; {
				step := f.Work(1)
				if spent += step; step > 1000 {
					t.Fatalf("seed %d: one step took %d units", seed, step)
				}
			}
			if spent != whole || !slices.Equal(legs, f.AppendLegs(nil)) {
				t.Fatalf("seed %d: %d units for %v in slices, but %d for %v at once", seed, spent, f.AppendLegs(nil), whole, legs)
			}
		}
	})
}

func TestWideMoverClipsNoCorner(t *testing.T) {
	g := must(mapfile.Picture(`
		...........
		...........
		...........
		##.####...#
		...........
		...........
		...........`, nav.Layout{TileSize: 16}))
	eachKind(t, func(t *testing.T, k kind) {
		f := k.on(g)
		for radius, want := range map[float64][]nav.Tile{
			8:  {tile(2, 1), tile(2, 5)},
			20: {tile(2, 1), tile(8, 1), tile(8, 5), tile(2, 5)},
		} {
			f.find(nav.Request{From: tile(2, 1), To: tile(2, 5), Mover: nav.Mover{Radius: radius}})
			if path := f.AppendPath(nil); !slices.Equal(path, want) || f.checkPath() != nil {
				t.Errorf("radius %v goes %v, want %v", radius, path, want)
			}
		}
	})
}

func TestLastRowsOfAnOddSizeAreReachable(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		for _, size := range [][2]int{{1, 1}, {63, 65}, {65, 64}, {129, 191}, {nav.MaxSide, 1}, {3, nav.MaxSide}} {
			f, corner := k.on(blank(size[0], size[1])), tile(size[0]-1, size[1]-1)
			for _, r := range []nav.Request{{To: corner}, {From: corner}} {
				if f.find(r); f.Status() != nav.Found || f.Length() > 1.03*apart(r.From, r.To) {
					t.Errorf("%+v is %v: %v", r, f.Status(), f.AppendPath(nil))
				}
			}
		}
	})
}

func TestOpenGroundGivesAStraightLine(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		f, r := k.on(blank(700, 500)), rng.New(1, 3)
		for range 100 {
			if f.find(nav.Request{From: anyTile(f.grid, &r), To: anyTile(f.grid, &r)}); len(f.AppendPath(nil)) > 2 {
				t.Fatalf("the path is %v", f.AppendPath(nil))
			}
		}
	})
}

func TestHopelessRequestsEndAtOnce(t *testing.T) {
	g := blank(200, 200)
	fill(g, tile(100, 0), 1, 200, 0)
	eachKind(t, func(t *testing.T, k kind) {
		f := k.on(g)
		for r, want := range map[nav.Request]nav.Status{
			{To: tile(150, 9)}:                   nav.Unreachable,
			{To: tile(100, 9)}:                   nav.BadGoal,
			{To: tile(math.MaxInt, math.MinInt)}: nav.BadGoal,
			{From: tile(100, 9), Partial: true}:  nav.BadStart,
			{From: tile(-1, 1<<16)}:              nav.BadStart,
			{Mover: nav.Mover{Radius: 99}}:       nav.BadStart,
		} {
			if f.begin(r); f.Status() != want || f.Work(9) != 0 {
				t.Errorf("%+v is %v, want %v", r, f.Status(), want)
			}
		}
		if spent := f.find(nav.Request{To: tile(90, 90), MaxCost: 100}); f.Status() != nav.TooFar || spent > 50 {
			t.Errorf("a goal beyond the bound is %v after %d units", f.Status(), spent)
		}
		for to, want := range map[nav.Tile]nav.Tile{tile(190, 9): tile(99, 9), tile(7, math.MaxInt): tile(7, 199)} {
			if f.find(nav.Request{To: to, Partial: true}); f.Status() != nav.Partial || last(f) != want {
				t.Errorf("the way towards %v is %v: %v", to, f.Status(), f.AppendPath(nil))
			}
		}
	})
}

func TestTeleporterBehindTheStartIsTaken(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		f := k.on(blank(900, 300))
		id := must(f.grid.AddLink(nav.Link{From: tile(10, 50), To: tile(880, 50), Cost: 2, OneWay: true}))
		r := nav.Request{From: tile(150, 50), To: tile(890, 50)}
		want := []nav.Leg{{To: r.From}, {To: tile(10, 50)}, {To: tile(880, 50), Link: id}, {To: r.To}}
		if f.find(r); !slices.Equal(f.AppendLegs(nil), want) || f.Length() != 152 {
			t.Errorf("the path is %v, of length %v", f.AppendLegs(nil), f.Length())
		}
		f.grid.SetLinkShut(id, true)
		if f.find(r); f.Length() != 740 {
			t.Errorf("with the link shut, the path is %v", f.AppendLegs(nil))
		}
	})
}

func town(side int) *nav.Grid {
	g, r := blank(side, side), rng.New(1, 4)
	for i := range side / 20 * (side / 20) {
		fill(g, tile(i%(side/20)*20+1+r.IntN(4), i/(side/20)*20+1+r.IntN(4)), 5+r.IntN(10), 5+r.IntN(10), 0)
	}
	return g
}

func TestSearchingAndRepairingAllocateNothing(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		f, legs := k.on(town(300)), make([]nav.Leg, 0, 256)
		must(f.grid.AddLink(nav.Link{From: tile(0, 100), To: tile(0, 110)}))
		f.Reserve()
		if n := testing.AllocsPerRun(5, func() {
			for _, wall := range [...]bool{true, false} {
				f.begin(nav.Request{To: tile(299, 299)})
				f.Work(100)
				f.grid.SetWall(tile(20, 20), wall)
				f.Work(math.MaxInt)
				legs = f.AppendLegs(legs[:0])
			}
		}); n != 0 || len(legs) < 3 {
			t.Errorf("%v allocations for %v", n, legs)
		}
	})
}
