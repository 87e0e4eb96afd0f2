package flight_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/internal/testkit/hosttest"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors"
)

var seeds = flag.Int("seeds", 1, "of the cities that swarms cross, and of the havoc")

// tile is the size of one. Tests give and check everything in tiles.
const tile = 16

// sky is a level of 48×48 tiles, whose bats cruise at 2 under a ceiling of 8. It checks in each frame that none is in a wall.
type sky struct {
	*noumiso.AI
	t      testing.TB
	defs   *noumiso.Definitions
	world  *noumiso.World
	bat    noumiso.Kind
	buried bool    // is allowed
	top    float64 // the greatest altitude so far
	gap    float64 // the least distance between two bodies so far
}

func vec(x, y float64) noumiso.Vec { return noumiso.Vec{X: x * tile, Y: y * tile} }

func newSky(t testing.TB, config noumiso.Config, build func(*nav.Grid)) *sky {
	s := &sky{t: t, defs: noumiso.NewDefinitions(), gap: math.Inf(1)}
	s.bat = noumiso.Kind{Agent: noumiso.Agent{Movement: s.defs.Flying("bat", noumiso.Flight{Ceiling: 8 * tile})}, With: components.HasRoute}
	if config.Grid == nil {
		config.Grid, _ = nav.NewGrid(48, 48, nav.Layout{TileSize: tile})
	}
	if build != nil {
		build(config.Grid)
	}
	var err error
	if s.AI, err = noumiso.New(s.defs, config); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	s.world = noumiso.NewWorld(s.AI)
	return s
}

// wall builds one of some height, or an endless one for 0.
func wall(g *nav.Grid, left, top, right, bottom int, height float64) {
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			g.SetWall(nav.Tile{X: x, Y: y}, true)
			g.SetHeights(nav.Tile{X: x, Y: y}, 0, height*tile)
		}
	}
}

func city(seed uint64) func(*nav.Grid) {
	return func(g *nav.Grid) {
		random := rand.New(rand.NewPCG(seed, 2))
		for range 45 {
			x, y := 4+random.IntN(36), random.IntN(46)
			wall(g, x, y, x+random.IntN(4), y+random.IntN(4), float64(random.IntN(12)))
		}
	}
}

func (s *sky) send(kind noumiso.Kind, from noumiso.Vec, o nav.Order) noumiso.Entity {
	e := s.world.Spawn(kind, from)
	s.route(e).Go(o)
	return e
}

func (s *sky) route(e noumiso.Entity) *components.Route { return s.world.Get(e).Route }
func (s *sky) altitude(e noumiso.Entity) float64        { return s.Altitude(e) / tile }

func (s *sky) thinker(root bt.Node) noumiso.Kind {
	tree, err := s.defs.Tree(string(rune('a'+len(s.defs.Library().Trees()))), root)
	if err != nil {
		s.t.Fatal(err)
	}
	return noumiso.Kind{Agent: s.bat.Agent, Tree: tree}
}

func (s *sky) run(frames int) {
	s.t.Helper()
	g := s.Grid()
	middle := func(e noumiso.Entity) float64 {
		floor, _ := g.Heights(g.TileAt(s.world.Position(e)))
		return floor + s.Altitude(e) + s.Radius(e)
	}
	for range frames {
		s.Step()
		for e := range s.Agents().All() {
			at, r := s.world.Position(e), s.Radius(e)-0.1
			s.top = max(s.top, s.altitude(e))
			for _, corner := range []noumiso.Vec{{X: r, Y: r}, {X: -r, Y: r}, {X: r, Y: -r}, {X: -r, Y: -r}} {
				t := g.TileAt(at.Add(corner))
				floor, obstacle := g.Heights(t)
				if shut := obstacle == 0 && !g.Walkable(t) && !g.Layout().OpenOutside; s.Altitude(e) > 0 && !s.buried && (shut || middle(e)-r < floor+obstacle) {
					s.t.Fatalf("in frame %d, %v is in the tile %v at an altitude of %v", s.Frame(), e, t, s.altitude(e))
				}
			}
			for other := range s.Agents().All() {
				if other < e {
					s.gap = min(s.gap, (math.Hypot(at.Dist(s.world.Position(other)), middle(e)-middle(other))-s.Radius(e)-s.Radius(other))/tile)
				}
			}
		}
	}
}

// finish runs until some agents' orders have ended in one way, and returns the seconds that took.
func (s *sky) finish(want nav.Progress, agents ...noumiso.Entity) float64 {
	s.t.Helper()
	start := s.Now()
	s.run(1)
	for _, e := range agents {
		for s.route(e).Progress().Active() && s.Now()-start < 60 {
			s.run(1)
		}
		if r := s.route(e); r.Progress() != want {
			s.t.Fatalf("%v is %v (%v) at %v, altitude %v; want %v", e, r.Progress(), r.Failure(), s.world.Position(e).Scale(1./tile), s.altitude(e), want)
		}
	}
	return s.Now() - start
}

func (s *sky) expectAt(e noumiso.Entity, at noumiso.Vec, altitude float64) {
	s.t.Helper()
	if got := s.world.Position(e); !(math.Hypot(got.Dist(at)/tile, s.altitude(e)-altitude) <= 0.3) {
		s.t.Errorf("%v is at %v, altitude %v; want %v, altitude %v", e, got.Scale(1./tile), s.altitude(e), at.Scale(1./tile), altitude)
	}
}

func TestOverLowWallsAndRoundTallOnes(t *testing.T) {
	for name, c := range map[string]struct{ height, top, length float64 }{
		"under its altitude": {1, 2, 20}, "low": {5, 5, 21}, "over its ceiling": {9, 2, 46.3}, "endless": {0, 2, 46.3},
	} {
		for _, step := range []float64{1. / 60, 0.5} {
			s := newSky(t, noumiso.Config{Step: step}, func(g *nav.Grid) { wall(g, 20, 0, 20, 30, c.height) })
			e := s.send(s.bat, vec(10.5, 11), nav.Order{Goal: vec(30.5, 11)})
			if flown := 4 * s.finish(nav.Arrived, e); math.Abs(flown-c.length) > 0.6+4*step || math.Abs(s.top-c.top) > 0.6 {
				t.Errorf("%s, in steps of %v: it has flown %v tiles, up to %v", name, step, flown, s.top)
			}
			s.expectAt(e, vec(30.5, 11), 2)
		}
	}
}

func TestSwarmsCrossACityWithoutTouching(t *testing.T) {
	for seed := range uint64(*seeds) {
		s := newSky(t, noumiso.Config{}, city(seed))
		var bats []noumiso.Entity
		for i := range 24 {
			from, to, kind := vec(1.5, 2+1.8*float64(i)), vec(46, 45-1.8*float64(i)), s.bat
			if i%2 == 1 {
				from.X, to.X = to.X, from.X
			}
			if i%5 == 0 {
				kind.Agent.Acceleration = 8 * tile
			} else if i%7 == 0 {
				kind.Agent.Radius = 0.8 * tile
			}
			bats = append(bats, s.send(kind, from, nav.Order{Goal: to}))
		}
		if seconds := s.finish(nav.Arrived, bats...); s.gap < -0.02 || seconds > 25 {
			t.Errorf("seed %d: it took %v s, and the least gap was %v", seed, seconds, s.gap)
		}
	}
}

func TestASwarmSharesAGoalBeyondAWindow(t *testing.T) {
	s := newSky(t, noumiso.Config{}, func(g *nav.Grid) {
		wall(g, 20, 0, 21, 47, 0)
		wall(g, 20, 20, 21, 20, 7)
	})
	var bats []noumiso.Entity
	for i := range 24 {
		from, to := vec(10+float64(i%5), 16+float64(i/5)), vec(30, 20)
		if i%8 == 0 {
			from.X, to.X = from.X+20*tile, 10*tile
		}
		bats = append(bats, s.send(s.bat, from, nav.Order{Goal: to}))
	}
	if seconds := s.finish(nav.Arrived, bats...); s.gap < -0.02 || seconds > 45 {
		t.Errorf("it took %v s, and the least gap was %v", seconds, s.gap)
	}
	for _, e := range bats {
		if at := s.world.Position(e); min(at.Dist(vec(30, 20)), at.Dist(vec(10, 20))) > 4*tile {
			t.Errorf("%v has arrived at %v", e, at.Scale(1./tile))
		}
	}
}

func TestOnlyThoseAtOneHeightAvoidEachOther(t *testing.T) {
	for _, c := range []struct {
		own, other float64 // a negative altitude walks
		swerves    bool
	}{{2, 2, true}, {2, 2.5, true}, {2, 3, false}, {2, -1, false}, {0, -1, true}} {
		s := newSky(t, noumiso.Config{}, nil)
		kind := s.bat
		if c.other < 0 {
			kind.Agent.Movement = 0
		}
		a, b := s.send(s.bat, vec(10, 10), nav.Order{Goal: vec(20, 10)}), s.send(kind, vec(20, 10), nav.Order{Goal: vec(10, 10)})
		for e, altitude := range map[noumiso.Entity]float64{a: c.own, b: c.other} {
			if s.FlyAt(e, altitude*tile) != (altitude >= 0) || s.SetAltitude(e, altitude*tile) != (altitude >= 0) {
				t.Error("a flier has been refused, or a walker accepted")
			}
		}
		swerve := 0.0
		for range 200 {
			s.run(1)
			swerve = max(swerve, math.Abs(s.world.Position(a).Y/tile-10), math.Abs(s.world.Position(b).Y/tile-10), math.Abs(s.altitude(a)-c.own))
		}
		if s.finish(nav.Arrived, a, b); swerve > 0.01 != c.swerves || s.gap < -0.02 {
			t.Errorf("%+v: they swerved by %v, and the least gap was %v", c, swerve, s.gap)
		}
	}
}

func TestEditsInMidFlight(t *testing.T) {
	s := newSky(t, noumiso.Config{}, func(g *nav.Grid) { wall(g, 20, 0, 20, 47, 1) })
	e := s.send(s.bat, vec(10.5, 11), nav.Order{Goal: vec(30.5, 11), Wait: true})
	s.run(30)
	wall(s.Grid(), 20, 0, 20, 47, 9)
	if s.run(30); s.route(e).Progress() != nav.Waiting || s.route(e).Failure().Cause != nav.CutOff {
		t.Fatalf("it is %v: %v", s.route(e).Progress(), s.route(e).Failure())
	}
	wall(s.Grid(), 20, 30, 20, 30, 6)
	s.finish(nav.Arrived, e)

	for _, height := range []float64{5, 0} { // it rises out of the one, and leaves the other by the side
		wall(s.Grid(), 29, 9, 32, 13, height)
		s.buried = true
		s.run(90)
		s.buried = false
		s.run(1)
	}
}

func TestWhyThereIsNoWay(t *testing.T) {
	for cause, goal := range map[nav.Cause]noumiso.Vec{nav.GoalShut: vec(20.5, 5), nav.CutOff: vec(45, 5), nav.TooWide: vec(30, 5)} {
		s := newSky(t, noumiso.Config{}, func(g *nav.Grid) {
			wall(g, 19, 0, 22, 46, 0)
			wall(g, 40, 0, 40, 47, 8.5)
		})
		s.bat.Agent.Radius = 0.8 * tile
		e := s.send(s.bat, vec(5, 5), nav.Order{Goal: goal})
		if seconds := s.finish(nav.NoPath, e); s.route(e).Failure().Cause != cause || seconds > 0.06 {
			t.Errorf("after %v s: %v; want %v", seconds, s.route(e).Failure(), cause)
		}
		s.route(e).Go(nav.Order{Goal: goal, Partial: true})
		if s.finish(nav.Arrived, e); !s.route(e).FellShort() {
			t.Error("it has not fallen short")
		}
		s.expectAt(e, vec(18, 5), 2)
	}
}

func TestToursAndChoices(t *testing.T) {
	s := newSky(t, noumiso.Config{}, func(g *nav.Grid) { wall(g, 20, 0, 20, 40, 0) })
	stops := noumiso.Points(s.defs, "stops")
	tourist := s.world.Spawn(s.thinker(bt.Sequence(noumiso.MoveAlong(stops, nav.Once), bt.Wait(99))), vec(18, 5))
	chooser := s.world.Spawn(s.thinker(bt.Sequence(noumiso.MoveToNearest(stops, 0), bt.Wait(99))), vec(18, 7))
	for _, e := range []noumiso.Entity{tourist, chooser} {
		stops.Set(s.world.Get(e).Blackboard, []noumiso.Vec{vec(3, 20), vec(23, 5)})
	}
	s.finish(nav.Arrived, chooser)
	s.expectAt(chooser, vec(3, 20), 2)
	s.finish(nav.Arrived, tourist)
	s.expectAt(tourist, vec(23, 5), 2)
}

func TestChasingOnTheGroundAndInTheAir(t *testing.T) {
	for _, altitude := range []float64{0, 6} {
		s := newSky(t, noumiso.Config{}, city(1))
		kind := s.bat
		if kind.Agent.Speed = 2 * tile; altitude == 0 {
			kind.Agent.Movement = 0
		}
		prey := s.send(kind, vec(46, 2), nav.Order{Goal: vec(46, 46)})
		s.FlyAt(prey, altitude*tile)
		s.SetAltitude(prey, altitude*tile)
		e := s.send(s.bat, vec(2, 30), nav.Order{Target: prey})
		seconds := s.finish(nav.Arrived, e)
		if apart := math.Hypot(s.world.Position(e).Dist(s.world.Position(prey))/tile, s.altitude(e)-altitude); apart > 1 || seconds > 16 {
			t.Errorf("prey at %v: they are %v apart after %v s", altitude, apart, seconds)
		}
	}
}

func TestAChaseEndsWithARunnerStillInRange(t *testing.T) {
	s := newSky(t, noumiso.Config{Step: 0.1}, nil)
	runner := s.send(noumiso.Kind{Agent: noumiso.Agent{Speed: 3.5 * tile}, With: components.HasRoute}, vec(7, 10), nav.Order{Goal: vec(47, 10)})
	e := s.send(s.bat, vec(2, 10), nav.Order{Within: 3 * tile, Target: runner})
	s.finish(nav.Arrived, e)
	if apart := math.Hypot(s.world.Position(e).Dist(s.world.Position(runner))/tile, s.altitude(e)); apart > 3 {
		t.Errorf("they are %v apart", apart)
	}
}

func TestPathLengthGoesThroughTheAir(t *testing.T) {
	for most, want := range map[float64]bool{20.5: false, 21.5: true} {
		s := newSky(t, noumiso.Config{}, func(g *nav.Grid) { wall(g, 20, 0, 20, 47, 5) })
		far := noumiso.Key[noumiso.Vec](s.defs, "far")
		e := s.world.Spawn(s.thinker(bt.Sequence(
			queries.Best(far, queries.Items(far), queries.Offset(noumiso.Vec{}, 2*tile), bt.Use("PathLength").WithNumber("max", most*tile)), bt.Wait(9),
		)), vec(10.5, 11))
		far.Set(s.world.Get(e).Blackboard, vec(30.5, 11))
		if s.run(10); len(s.world.Get(e).QueryBuffer.Items()) > 0 != want {
			t.Errorf("a way of 21 tiles, and at most %v: want %v", most, want)
		}
	}
}

func TestRaisedPointsOfQueries(t *testing.T) {
	s := newSky(t, noumiso.Config{}, func(g *nav.Grid) { wall(g, 14, 8, 18, 12, 4) })
	perch, other := noumiso.Key[noumiso.Vec](s.defs, "perch"), noumiso.Key[noumiso.Vec](s.defs, "other")
	kind := s.thinker(bt.Sequence(
		// The highest point that is in reach, since the box goes through the ceiling.
		queries.Best(perch, queries.Box(vec(8, 8), 12*tile, tile),
			bt.Use("Reachable"), bt.Use("Height").With("prefer", "High")),
		queries.Best(other, queries.Grid(2*tile, tile)),
		noumiso.MoveTo(perch, 0), bt.Wait(99),
	))
	kind.Agent.Height = 0.5 * tile
	e := s.world.Spawn(kind, vec(12, 10))
	s.run(10)
	s.finish(nav.Arrived, e)
	s.run(60)
	s.expectAt(e, perch.Get(s.world.Get(e).Blackboard), 7.5)
}

func TestLandingAndTakingOff(t *testing.T) {
	s := newSky(t, noumiso.Config{}, func(g *nav.Grid) { wall(g, 20, 0, 20, 47, 3) })
	landed := false
	e := s.world.Spawn(s.thinker(bt.Sequence(noumiso.FlyAt(0).With("wait", "true"), s.defs.Task("Walk", func(a *noumiso.Actor) bt.Status {
		landed, a.Agent().Movement = a.Altitude() < 1e-3, 0
		return bt.Success
	}), bt.Wait(99))), vec(10, 10))
	s.run(40)
	s.route(e).Go(nav.Order{Goal: vec(30, 10)})
	if s.finish(nav.NoPath, e); !landed {
		t.Error("it was not on the floor when FlyAt ended")
	}
	s.world.Get(e).Agent.Movement = s.bat.Agent.Movement
	s.run(1)
	s.expectAt(e, vec(10, 10), 0)
	s.run(40)
	s.expectAt(e, vec(10, 10), 2)
}

func TestAPlayersFlierRisesOverWhatIsAhead(t *testing.T) {
	for _, gameMoves := range []bool{false, true} {
		s := newSky(t, noumiso.Config{}, func(g *nav.Grid) {
			wall(g, 12, 0, 13, 47, 4)
			wall(g, 20, 0, 20, 47, 0)
		})
		s.bat.With, s.bat.Agent.GameMoves = components.HasIntent, gameMoves
		e := s.world.Spawn(s.bat, vec(10, 10))
		intent := s.world.Get(e).Intent
		intent.Move = noumiso.Vec{X: 1}
		for range 240 {
			if s.run(1); gameMoves {
				s.world.Place(e, s.world.Position(e).Add(intent.Velocity.Scale(1./60)))
			}
		}
		s.expectAt(e, vec(19.6, 10), 2)
	}
}

func TestAFlierThatIsHeldBackGivesUp(t *testing.T) {
	s := newSky(t, noumiso.Config{}, nil)
	s.bat.Agent.GameMoves = true
	e := s.send(s.bat, vec(10, 10), nav.Order{Goal: vec(20, 10)})
	if s.finish(nav.Stuck, e); s.route(e).Failure().Cause != nav.Hindered {
		t.Error(s.route(e).Failure())
	}
}

func TestSensesUseAltitude(t *testing.T) {
	for altitude, want := range map[float64]sensors.Sense{0: 0, 5: sensors.Seen, 8: 0} { // hidden, in view, and out of range
		s := newSky(t, noumiso.Config{}, func(g *nav.Grid) { wall(g, 14, 0, 14, 47, 2) })
		s.bat.Agent.Team, s.bat.Sensors = 1, noumiso.Sensors{Sight: noumiso.Sight{Range: 10 * tile}, Touch: sensors.Touch{Range: tile}}
		bat, guard := s.world.Spawn(s.bat, vec(18, 10)), s.world.Spawn(noumiso.Kind{Sensors: s.bat.Sensors}, vec(10, 10))
		s.SetAltitude(bat, altitude*tile)
		s.run(20)
		sensed := func(e noumiso.Entity) (all sensors.Sense) {
			for _, r := range s.world.Get(e).Sensors.Records() {
				all |= r.Sense
			}
			return all
		}
		if sensed(bat) != want || sensed(guard) != want {
			t.Errorf("at %v, they sense %v and %v", altitude, sensed(bat), sensed(guard))
		}
		s.world.Place(guard, vec(18, 10.9))
		if s.run(20); sensed(guard)&sensors.Touched != 0 != (altitude == 0) {
			t.Errorf("at %v, the guard beneath senses %v", altitude, sensed(guard))
		}
	}
}

func TestBeyondTheMapAndAsItMoves(t *testing.T) {
	grid, _ := nav.NewGrid(48, 48, nav.Layout{TileSize: tile, OpenOutside: true})
	s := newSky(t, noumiso.Config{Grid: grid}, func(g *nav.Grid) { wall(g, 20, 0, 20, 47, 9) })
	e := s.send(s.bat, vec(-60, 10), nav.Order{Goal: vec(30, 10)})
	s.run(300)
	if err := s.MoveGrid(vec(-7, -3), 70, 60, nil); err != nil {
		t.Fatal(err)
	}
	s.finish(nav.Arrived, e)
	s.expectAt(e, vec(30, 10), 2)
}

// busy has bats of two sizes wander over a city, on a budget that leaves searches and a space unfinished between frames.
func busy(t testing.TB, workers, bats, budget int) *sky {
	s := newSky(t, noumiso.Config{Workers: workers, Budget: budget}, city(3))
	spot := noumiso.Key[noumiso.Vec](s.defs, "spot")
	kind := s.thinker(bt.Sequence(
		queries.Random(spot, queries.Box(vec(24, 24), 6*tile, 6*tile)),
		noumiso.MoveTo(spot, 0),
	))
	for i := range bats {
		kind.Agent.Radius = []float64{0.4, 0.4, 0.3, 0.7}[i%4] * tile
		s.SetAltitude(s.world.Spawn(kind, vec(1+float64(i/230%3), 1+2*float64(i%23))), float64(i/23%10)*0.8*tile)
	}
	return s
}

func TestSnapshotsAndWorkersChangeNothing(t *testing.T) {
	play := func(s *sky, until int) {
		for s.Frame() < until {
			if s.Step(); s.Frame()%25 == 0 {
				wall(s.Grid(), 5, s.Frame()/25*3, 9, s.Frame()/25*3, float64(s.Frame()%7))
			}
		}
	}
	straight, rolled := busy(t, 1, 20, 6000), busy(t, 1, 20, 6000)
	var saved noumiso.Snapshot
	for _, frame := range []int{0, 1, 3, 20, 50, 125, 200} {
		play(straight, frame)
		play(rolled, frame)
		rolled.Save(&saved)
		play(rolled, frame+30)
		if err := rolled.Restore(&saved); err != nil || rolled.Hash() != straight.Hash() {
			t.Fatalf("frame %d: the hashes differ, or %v", frame, err)
		}
	}
	data, _ := saved.MarshalBinary()
	loaded := busy(t, 1, 0, 6000)
	if err := saved.UnmarshalBinary(data); err != nil {
		t.Fatal(err)
	}
	if _, err := loaded.Load(&saved); err != nil {
		t.Fatal(err)
	}
	one, many := busy(t, 1, 300, 0), busy(t, 4, 300, 0)
	for a, b := range map[*sky]*sky{straight: loaded, one: many} {
		until := a.Frame() + 30
		play(a, until)
		if play(b, until); a.Hash() != b.Hash() || a.Counters().Paths == 0 {
			t.Errorf("with %d agents the hashes differ, after %d paths", a.Agents().Len(), a.Counters().Paths)
		}
	}
}

func TestAFlightOutlivesAPatch(t *testing.T) {
	old := newSky(t, noumiso.Config{}, nil)
	e := old.send(old.bat, vec(10, 10), nav.Order{Goal: vec(30, 10)})
	old.FlyAt(e, 6*tile)
	old.run(120)
	var saved noumiso.Snapshot
	old.Save(&saved)
	s := newSky(t, noumiso.Config{}, func(g *nav.Grid) { wall(g, 25, 0, 25, 47, 7) })
	if _, err := s.Load(&saved); err != nil {
		t.Fatal(err)
	}
	s.expectAt(e, old.world.Position(e), old.altitude(e))
	s.finish(nav.Arrived, e)
	s.expectAt(e, vec(30, 10), 6)
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	s := busy(t, 1, 40, 0)
	s.Steps(300)
	if n := allocs.Count(func() { s.Steps(60) }); n > 0 {
		t.Errorf("%d allocations", n)
	}
}

func TestBadSettingsAreRefusedByName(t *testing.T) {
	for field, f := range map[string]noumiso.Flight{"Altitude is -1": {Altitude: -1}, "Ceiling is NaN": {Ceiling: math.NaN()}} {
		defs := noumiso.NewDefinitions()
		if defs.Flying("bat", f); defs.Err() == nil || !strings.Contains(defs.Err().Error(), `"bat": its `+field) {
			t.Errorf("%s: %v", field, defs.Err())
		}
	}
}

func TestTheEmbeddedWorldConforms(t *testing.T) { hosttest.Flight(t, hosttest.Embedded) }

func TestWhatCannotApplyIsReported(t *testing.T) {
	s, warnings := newSky(t, noumiso.Config{}, nil), ""
	s.defs.OnWarning(func(fault error) { warnings += fault.Error() })
	spot := noumiso.Key[noumiso.Vec](s.defs, "spot")
	kind := s.thinker(queries.Best(spot, queries.Grid(tile, tile), queries.Snap(tile)))
	kind.Agent.Turning = components.TurnRate(1)
	s.world.Spawn(kind, vec(5, 5))
	s.world.Spawn(kind, vec(9, 5))
	if s.run(3); strings.Count(warnings, `"bat"`) != 2 || !strings.Contains(warnings, "Turning") || !strings.Contains(warnings, "node Snap") {
		t.Error(warnings)
	}
}

func TestAHeightThatOutlivesItsWallIsBlamed(t *testing.T) {
	s := newSky(t, noumiso.Config{}, func(g *nav.Grid) { wall(g, 20, 0, 20, 47, 9) })
	gap := nav.Tile{X: 20, Y: 11}
	s.Grid().SetWall(gap, false)
	e := s.send(s.bat, vec(10.5, 11), nav.Order{Goal: vec(30.5, 11)})
	if s.finish(nav.NoPath, e); s.route(e).Failure().Cause != nav.TooHigh {
		t.Errorf("it is told that %v", s.route(e).Failure())
	}
	s.route(e).Go(nav.Order{Goal: vec(30.5, 11), Wait: true})
	s.run(30)
	s.Grid().SetHeights(gap, 0, 0)
	s.finish(nav.Arrived, e)
}
