package noumiso_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/systems"
)

func spot(x, y float64) noumiso.Vec { return noumiso.Vec{X: x, Y: y} }

// paddock is 40×20 tiles, with fences along some lines.
func paddock(tb testing.TB, f nav.Fence, lines ...[4]int) land {
	g := grids.Blank(tb, 40, 20)
	for _, l := range lines {
		grids.FenceAlong(g, l[0], l[1], l[2], l[3], f)
	}
	return newLand(tb, noumiso.NewDefinitions(), g)
}

// arrive steps until all have arrived, within some seconds, and none may cross a fence on the way.
func (l land) arrive(t *testing.T, seconds float64, walkers ...noumiso.Entity) {
	t.Helper()
	edges, before := grids.Edges(l.Grid()), make([]noumiso.Vec, len(walkers))
	active := func(e noumiso.Entity) bool { return l.progress(e).Active() }
	for first, deadline := true, l.Now()+seconds; first || l.Now() < deadline && slices.ContainsFunc(walkers, active); first = false {
		for i, e := range walkers {
			before[i] = l.Position(e)
		}
		l.Step()
		for i, e := range walkers {
			a, b := before[i], l.Position(e)
			if l.Grid().TileAt(a) != l.Grid().TileAt(b) && slices.ContainsFunc(edges, func(f grids.Edge) bool { return f.Stops(nav.Walking, a, b) }) {
				t.Fatalf("%v has crossed a fence, from %v to %v", e, a, b)
			}
		}
	}
	for _, e := range walkers {
		if l.progress(e) != nav.Arrived {
			t.Fatalf("%v is %v at %v", e, l.progress(e), l.Position(e))
		}
	}
}

func TestEveryWayAndWidthFindsItsWayAmongFences(t *testing.T) {
	for seed := range uint64(40) {
		l, r, radius := paddock(t, nav.Fence{}), rng.New(seed, 0), [...]float64{0.1, 0.4, 0.5, 0.9, 1.4}[seed%5]
		grids.ScatterFences(l.Grid(), &r, int(50/max(1, 4*radius)), 8)
		layer, from, to := l.Grid().Layer(nav.Mover{Radius: radius}), nav.Tile{X: -1}, nav.Tile{}
		for !layer.Connected(from, to) || max(from.X-to.X, to.X-from.X) < 15 {
			from, to = layer.TileAt(spot(r.Between(0, 40), r.Between(0, 20))), layer.TileAt(spot(r.Between(0, 40), r.Between(0, 20)))
		}
		e := l.walker(radius, layer.Center(from), nav.Order{Goal: layer.Center(to), By: nav.Way(seed % 4)})
		if l.arrive(t, 20, e); l.Position(e).Dist(layer.Center(to)) > 0.3 {
			t.Errorf("seed %d: it has stopped at %v, short of %v", seed, l.Position(e), layer.Center(to))
		}
	}
}

func TestCrowdsTradeSidesThroughAGateAndALaneOfOneTile(t *testing.T) {
	for _, lines := range [][][4]int{
		{{20, 0, 20, 10}, {20, 11, 20, 20}},
		{{16, 0, 16, 10}, {16, 11, 16, 20}, {24, 0, 24, 10}, {24, 11, 24, 20}, {16, 10, 24, 10}, {16, 11, 24, 11}},
	} {
		l, all := paddock(t, grids.Railing, lines...), []noumiso.Entity{}
		for i := range 20 {
			west, east := spot(4+1.5*float64(i%4), 7+1.5*float64(i/4)), spot(31+1.5*float64(i%4), 7+1.5*float64(i/4))
			all = append(all, l.walker(0.5, west, nav.Order{Goal: east}), l.walker(0.5, east, nav.Order{Goal: west}))
		}
		l.arrive(t, 40, all...)
	}
}

func TestWalkersIgnoreThoseAcrossAFence(t *testing.T) {
	l, all := paddock(t, grids.Railing, [4]int{0, 9, 40, 9}, [4]int{0, 10, 40, 10}, [4]int{0, 11, 40, 11}), []noumiso.Entity{}
	for x := 1.5; x < 9; x += 2 {
		all = append(all, l.walker(0.5, spot(x, 9.5), nav.Order{Goal: spot(x+30, 9.5)}), l.walker(0.5, spot(x+30, 10.5), nav.Order{Goal: spot(x, 10.5)}))
	}
	l.arrive(t, 30./8+0.2, all...)
}

func TestNoCrushOrLongStepPushesAnyoneOverAFence(t *testing.T) {
	for _, c := range []struct {
		step, radius, speed float64
		reduced             bool
	}{{0, 0.4, 8, false}, {1, 0.4, 200, false}, {0.1, 0.05, 1000, false}, {0, -1, 30, false}, {0.05, 0.9, 20, false}, {0, 0.3, 40, true}} {
		g := grids.Blank(t, 24, 24)
		grids.FenceAlong(g, 8, 8, 16, 8, grids.Ledge)
		grids.FenceAlong(g, 8, 8, 8, 16, grids.Screen)
		grids.FenceAlong(g, 16, 8, 16, 16, nav.Fence{Forward: nav.AllClasses})
		grids.FenceAlong(g, 8, 16, 16, 16, grids.Railing)
		ai := must(noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: g, Step: c.step, Workers: 1}))
		l, r, all := land{ai, noumiso.NewWorld(ai)}, rng.New(1, 0), []noumiso.Entity{}
		kind := noumiso.Kind{Agent: noumiso.Agent{Radius: c.radius, Speed: c.speed}, With: components.HasIntent}
		if c.reduced {
			kind.Agent.Detail = components.Reduced
		}
		for i := range 120 {
			kind.Agent.Acceleration = float64(i % 3 * 20)
			all = append(all, l.Spawn(kind, spot(r.Between(8.001, 15.999), r.Between(8.001, 15.999))))
		}
		for frame := range int(min(2/cmp.Or(c.step, 1./60), 120)) + 10 {
			for i := 0; frame%10 == 0 && i < len(all); i++ {
				l.Get(all[i]).Intent.Move = [...]noumiso.Vec{{X: 1, Y: 0.1}, {Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}}[(frame/10+i/100)%4]
			}
			l.Step()
			for _, e := range all {
				if at := l.Position(e); min(at.X, at.Y) < 8 || max(at.X, at.Y) >= 16 {
					t.Fatalf("%+v: in frame %d, %v is at %v", c, frame, e, at)
				}
			}
		}
		ai.Close()
	}
}

func TestALedgeIsCrossedOneWayAndOnlyOnPurpose(t *testing.T) {
	for _, radius := range []float64{0.4, 0.9, 1.4} {
		l := paddock(t, grids.Ledge, [4]int{0, 10, 40, 10})
		e := l.walker(radius, spot(5, 4), nav.Order{Goal: spot(8, 16)})
		l.arrive(t, 2, e)
		l.Get(e).Route.Go(nav.Order{Goal: spot(5, 4)})
		if l.Steps(3); l.Get(e).Route.Failure().Cause != nav.CutOff {
			t.Errorf("with a radius of %v, the way back is %v", radius, l.progress(e))
		}
	}
	l, all := paddock(t, grids.Ledge, [4]int{0, 3, 40, 3}), []noumiso.Entity{}
	for i := range 18 {
		west, east := spot(1.5+float64(i/3), 0.5+float64(i%3)), spot(33.5+float64(i/3), 0.5+float64(i%3))
		all = append(all, l.walker(0.4, west, nav.Order{Goal: east}), l.walker(0.4, east, nav.Order{Goal: west}))
	}
	l.arrive(t, 30, all...)
}

func TestOnlyARangeReachesOverAFence(t *testing.T) {
	for _, c := range []struct {
		fence  nav.Fence
		within float64
		round  bool
	}{{grids.Railing, 0, true}, {grids.Railing, 1, false}, {grids.Railing, 4, false}, {grids.Screen, 4, true}} {
		l := paddock(t, c.fence, [4]int{20, 0, 20, 19})
		e := l.walker(0.05, spot(19.9, 0.5), nav.Order{Goal: spot(20.06, 6), Within: c.within})
		if l.arrive(t, 8, e); l.Position(e).X > 20 != c.round {
			t.Errorf("%+v: it ends at %v", c, l.Position(e))
		}
	}
}

func TestGroupsStandOnTheirGoalsSideOfAFence(t *testing.T) {
	for i, fence := range []nav.Fence{grids.Railing, grids.Railing, {Forward: nav.AllClasses}, {Forward: nav.AllClasses}} {
		marching := i%2 == 0
		l, all, goal := paddock(t, fence, [4]int{28, 0, 28, 17}), []noumiso.Entity{}, spot(28.8, 5)
		for i := range 12 {
			all = append(all, l.Spawn(noumiso.Kind{With: components.HasRoute}, spot(14+float64(i%4), 5+float64(i/4))))
		}
		if marching {
			squad := l.Get(l.Spawn(components.VirtualLeader(), spot(16, 6))).Squad
			squad.Formation.Shape = group.Wedge
			check(t, squad.Enlist(all...))
			squad.Go(goal)
		} else {
			l.Send(all, nav.Order{Goal: goal})
		}
		l.Steps(20 * 60)
		for _, e := range all {
			if at := l.Position(e); at.X < 28 || at.Dist(goal) > 10 {
				t.Errorf("%+v, marching: %v; %v ends at %v", fence, marching, e, at)
			}
		}
	}
}

func TestAWalkerLeavesANewWallOnItsOwnSideOfAFence(t *testing.T) {
	l := paddock(t, grids.Railing, [4]int{20, 0, 20, 20})
	e := l.Spawn(noumiso.Kind{With: components.HasRoute}, spot(19.5, 10.5))
	grids.FillWalls(l.Grid(), nav.Tile{X: 17, Y: 7}, 3, 7)
	if l.Steps(120); l.Position(e).X > 20 || !l.Grid().Walkable(l.Grid().TileAt(l.Position(e))) {
		t.Errorf("it is at %v", l.Position(e))
	}
}

func TestNewFencesAreNoticedRolledBackSavedAndMoved(t *testing.T) {
	l, all := paddock(t, grids.Railing, [4]int{10, 0, 10, 12}), []noumiso.Entity{}
	for i := range 16 {
		y := 2 + float64(i)
		all = append(all, l.walker(0.4, spot(2, y), nav.Order{Goal: spot(37, y), By: nav.Way(i % 4)}))
	}
	play := func() uint64 {
		l.Steps(30)
		grids.FenceAlong(l.Grid(), 25, 4, 25, 20, grids.Screen)
		grids.FenceAlong(l.Grid(), 30, 0, 30, 20, grids.Ledge)
		l.Steps(30)
		return l.Hash()
	}
	var before systems.Snapshot
	l.Steps(60)
	l.Save(&before)
	want := play()
	check(t, l.Restore(&before))
	if got := play(); got != want {
		t.Errorf("after a rollback the hash is %x, not %x", got, want)
	}
	if n := allocs.Count(func() { l.Steps(20) }); n > 0 {
		t.Errorf("%d allocations", n)
	}

	patched := paddock(t, grids.Railing, [4]int{10, 0, 10, 12}, [4]int{0, 1, 3, 1})
	carry(t, l.AI, patched.AI)
	if got, want := len(grids.Edges(patched.Grid())), len(grids.Edges(l.Grid()))+3; got != want {
		t.Errorf("a patched level has %d fences after a load, not %d", got, want)
	}
	check(t, l.MoveGrid(spot(-3, 0), 50, 20, nil))
	l.Steps(15 * 60)
	l.arrive(t, 0, all...)
	if l.Grid().Visible(spot(24, 10), spot(26, 10)) {
		t.Error("a fence has been lost in a move")
	}
}

func TestAWalkerThatPushesAFriendOntoItsGoalInANookArrives(t *testing.T) {
	for i := range 8 {
		width, radius := 1+i/4*2, 0.4+float64(i/4)*0.9
		g := grids.Blank(t, 20, 40)
		for y := range 40 {
			for x := range 20 {
				g.SetWall(nav.Tile{X: x, Y: y}, y >= 7*width || x >= 2*width || x >= width && y < 6*width)
			}
		}
		ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: g, Workers: 1, Step: float64(1+i%2) / 60})
		if err != nil {
			t.Fatal(err)
		}
		world := noumiso.NewWorld(ai)
		walk := func(from, to noumiso.Vec) noumiso.Entity {
			kind := noumiso.Kind{Agent: noumiso.Agent{Radius: radius, Acceleration: float64(i / 2 % 2 * 6)}, With: components.HasRoute}
			e := world.Spawn(kind, from.Scale(float64(width)))
			world.Get(e).Route.Go(nav.Order{Goal: to.Scale(float64(width))})
			return e
		}
		walk(spot(0.5, 4.5), spot(0.5, 5.5))
		e := walk(spot(0.5, 0.5), spot(1.5, 6.5))
		for ai.Now() < 60 && world.Get(e).Route.Progress().Active() {
			ai.Step()
		}
		if progress := world.Get(e).Route.Progress(); progress != nav.Arrived {
			t.Errorf("case %d: it is %v at %v", i, progress, world.Position(e))
		}
	}
}
