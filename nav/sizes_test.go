package nav_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/flow"
	"github.com/noumiso/noumiso/nav/quadtree"
	"github.com/noumiso/noumiso/nav/zones"
)

func TestEveryWidthTakesAGapOfItsOwnAndNoLess(t *testing.T) {
	for gap := 1; gap < 2*nav.MaxRadius; gap++ {
		for _, turned := range []bool{false, true} {
			at := func(along, across int) nav.Tile {
				if turned {
					return nav.Tile{X: across, Y: along}
				}
				return nav.Tile{X: along, Y: across}
			}
			g := grids.Blank(t, 80, 80)
			for across := range 80 {
				g.SetWall(at(40, across), across < 30 || across >= 30+gap)
			}
			for _, spare := range []float64{0.95, 0.8, 0.5, 0.2, 0, -0.05} {
				l := g.Layer(nav.Mover{Radius: (float64(gap) - spare) / 2})
				if got := l.Connected(at(18, 40), at(60, 40)); got != (spare >= 0) {
					t.Errorf("a gap of %d, with %v to spare, lets it through: %v", gap, spare, got)
				}
			}
		}
	}
}

// planner is one way of finding paths, which may keep what it has learnt of a grid.
type planner struct {
	begin func(nav.Request)
	work  func(budget int) (done bool)
	legs  func() []nav.Leg
	state wire.State
}

type codeFunc func(*wire.Coder)

func (f codeFunc) Code(c *wire.Coder) { f(c) }

func planners(g *nav.Grid) map[string]planner {
	exact := func(method nav.Method) planner {
		var s nav.Search
		return planner{
			func(r nav.Request) { r.Method = method; s.Begin(g, r) },
			func(budget int) bool { s.Work(budget); return s.Status() != nav.Searching },
			func() []nav.Leg { return g.SmoothLegs(s.AppendLegs(nil), s.Request()) },
			codeFunc(func(c *wire.Coder) { s.Code(c, g) }),
		}
	}
	zoned := func(m *zones.Map) planner {
		var s zones.Search
		return planner{
			func(r nav.Request) { s.Begin(m, r) },
			func(budget int) bool { s.Work(budget); return s.Status() != nav.Searching },
			func() []nav.Leg { return s.AppendLegs(nil) },
			codeFunc(func(c *wire.Coder) { s.Code(c, m) }),
		}
	}
	return map[string]planner{
		"A*": exact(nav.AStar), "jumps": exact(nav.JumpPoint), "zones": zoned(zones.New(g)), "quadtree": zoned(quadtree.New(g)),
		"field": fieldPlanner(g),
	}
}

func fieldPlanner(g *nav.Grid) planner {
	var r nav.Request
	var id flow.ID
	cache := flow.NewCache(g, 0)
	return planner{
		func(request nav.Request) {
			var goals flow.Goals
			goals.Set(g, request.To)
			if r, id = request, cache.Find(request.Mover, &goals); id == 0 {
				id = cache.Open(r.Mover, &goals)
			}
		},
		func(budget int) bool {
			cache.Trim()
			cache.Update()
			cache.Use(id).Want(r.From)
			cache.Work(budget)
			_, status := cache.Field(id).Cost(r.From)
			return status != nav.Searching
		},
		func() (legs []nav.Leg) {
			for at := r.From; len(legs) < 1e4; {
				next, status := cache.Field(id).Step(at)
				if status != nav.Found {
					return nil
				}
				if legs = append(legs, nav.Leg{To: at}); next.To == at {
					break
				}
				at = next.To
			}
			return legs
		},
		codeFunc(func(c *wire.Coder) {
			cache.Code(c)
			r.Code(c)
			wire.Int(c, &id)
		}),
	}
}

func (p planner) finish() []nav.Leg {
	for {
		if p.work(math.MaxInt) {
			return p.legs()
		}
	}
}

// checkSweep checks that a path joins a request's ends, and that the mover's disc meets no wall on the way.
func checkSweep(t *testing.T, name string, g *nav.Grid, r nav.Request, path []nav.Leg) {
	t.Helper()
	if len(path) == 0 || path[0].To != r.From || path[len(path)-1].To != r.To {
		t.Fatalf("%s, %+v: the path is %v", name, r, path)
	}
	l, radius := g.Layer(r.Mover), r.Mover.Radius/g.TileSize()
	for i, leg := range path[1:] {
		a, b := g.ToTiles(l.Center(path[i].To)), g.ToTiles(l.Center(leg.To))
		for y := int(min(a.Y, b.Y)-radius) - 1; y <= int(max(a.Y, b.Y)+radius); y++ {
			for x := int(min(a.X, b.X)-radius) - 1; x <= int(max(a.X, b.X)+radius); x++ {
				if wall := (nav.Tile{X: x, Y: y}); !g.Walkable(wall) && gapToTile(a, b, wall) < radius-0.002 {
					t.Fatalf("%s, %+v: %v meets the wall at %v", name, r, path, wall)
				}
			}
		}
	}
}

// A square that holds the disc gives the ways that must be found, and the disc itself must fit each way that is.
func TestEveryPlannerAgreesWithASweptBody(t *testing.T) {
	found, refused := 0, 0
	for seed := range seedCount(48) {
		r := rng.New(seed, 21)
		side := 1 + int(seed%6)
		g, mover := grids.Rooms(t, &r, 72, side), nav.Mover{Radius: (float64(side) - max(r.Between(-0.4, 0.95), 0)) / 2}
		all, l := planners(g), g.Layer(mover)
		from, to := grids.AnyRoomFor(g, &r, side), grids.AnyRoomFor(g, &r, side)
		for range 6 {
			request := nav.Request{From: l.TileAt(from), To: l.TileAt(to), Mover: mover}
			if l.Center(request.From) != from && l.Open(request.From) && g.ClearFor(mover, from, from) {
				t.Fatalf("seed %d: %v stands at %v for %v", seed, mover, l.Center(request.From), from)
			}
			must, may := grids.SquarePasses(g, side, from, to), grids.DiscMayPass(g, mover.Radius, from, to)
			for name, p := range all {
				p.begin(request)
				switch path := p.finish(); {
				case must || len(path) > 0 && l.Connected(request.From, request.To):
					checkSweep(t, name, g, request, path)
					found++
				case len(path) > 0 || l.Connected(request.From, request.To):
					t.Fatalf("seed %d, %s: %v disagrees with Connected", seed, name, path)
				case !may:
					refused++
				}
			}
			for range 12 {
				at := grids.AnyTile(g, &r)
				if min(g.Center(at).Dist(from), g.Center(at).Dist(to)) > float64(side+1) {
					g.SetWall(at, g.Walkable(at))
				}
			}
			from = grids.AnyRoomFor(g, &r, side)
		}
	}
	if found < 50 || refused < 20 {
		t.Errorf("the cases are too tame: %d ways found, and %d refused", found, refused)
	}
}

// Version 1 had every mover on centres. Tiles of twice the size put this one there too.
func TestWorkSavedOnCentresBeginsAgainOnCorners(t *testing.T) {
	for seed := range seedCount(24) {
		r := rng.New(seed, 22)
		g, mover := grids.Rooms(t, &r, 72, 3), nav.Mover{Radius: 1}
		old, err := nav.NewGrid(72, 72, nav.Layout{TileSize: 2})
		if err != nil {
			t.Fatal(err)
		}
		eachTile(g, func(c nav.Tile) { old.SetWall(c, !g.Walkable(c)) })
		anywhere := func() nav.Tile { return g.Layer(mover).TileAt(grids.AnyRoomFor(g, &r, 2).Add(geom.Vec{X: 0.1})) }
		request := nav.Request{From: anywhere(), To: anywhere(), Mover: mover}
		now, budget := planners(g), 1+r.IntN(1<<(6+seed%8))
		for name, p := range planners(old) {
			p.begin(request)
			if name == "field" { // only one that is under repair has its costs saved
				p.finish()
				for _, grid := range []*nav.Grid{old, g} {
					grid.SetCost(request.To, nav.Walking, 200)
				}
			}
			if p.work(budget) || !g.Layer(mover).Connected(request.From, request.To) {
				continue
			}
			if err := wire.Decode(now[name].state, wire.Encode(p.state)); err != nil {
				t.Fatalf("seed %d, %s: %v", seed, name, err)
			}
			checkSweep(t, name, g, request, now[name].finish())
		}
	}
}
