package systems_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems"
)

var (
	skater = components.Agent{Speed: 8, Acceleration: 4}
	tank   = components.Agent{Acceleration: 8, Turning: components.TurnRate(1.5)}
	car    = components.Agent{Speed: 6, Acceleration: 6, Turning: components.Vehicle(2, 0)}
	plane  = components.Agent{Speed: 10, Acceleration: 12, Turning: components.Vehicle(3, 5)}

	inert = map[string]components.Agent{"skater": skater, "tank": tank, "car": car, "plane": plane}
)

// cadence is a step length and a level of detail.
type cadence struct {
	step   float64
	detail components.Detail
}

var cadences = []cadence{{1. / 60, components.Full}, {1. / 20, components.Full}, {1. / 60, components.Reduced}, {0.5, components.Full}}

// track is a square of open ground.
type track struct {
	*rig
	cadence
}

func newTrack(t *testing.T, side int, g cadence, workers int) track {
	return newTrackWith(t, side, g, workers, nav.Layout{})
}

func newTrackWith(t *testing.T, side int, g cadence, workers int, layout nav.Layout) track {
	grid, err := nav.NewGrid(side, side, layout)
	r := &rig{t: t, defs: noumiso.NewDefinitions()}
	r.must(err)
	r.AI, err = noumiso.New(r.defs, noumiso.Config{Grid: grid, Step: g.step, Workers: workers})
	r.must(err)
	t.Cleanup(r.Close)
	r.World = noumiso.NewWorld(r.AI)
	return track{r, g}
}

// eachBody runs a test for each kind of body, with each cadence.
func eachBody(t *testing.T, test func(t *testing.T, body components.Agent, g cadence)) {
	for name, body := range inert {
		for _, g := range cadences {
			t.Run(fmt.Sprintf("%s/%.2f/%d", name, g.step, g.detail), func(t *testing.T) { test(t, body, g) })
		}
	}
}

func (k track) put(body components.Agent, at vec) entity {
	body.Detail = k.detail
	return k.Spawn(kind{Agent: body, With: walker.With}, at)
}

func (k track) build(x0, y0, x1, y1 int, wall bool) {
	for y := y0; y <= y1; y++ {
		for x := x0; x <= x1; x++ {
			k.Grid().SetWall(nav.Tile{X: x, Y: y}, wall)
		}
	}
}

// stride is how an agent was before a frame and after it.
type stride struct{ was, velocity, faced, facing vec }

// turn returns the radians by which it has turned.
func (s stride) turn() float64 {
	return math.Abs(math.Atan2(s.faced.Perp().Dot(s.facing), s.faced.Dot(s.facing)))
}

func (k track) stride(e entity) stride {
	all := k.Agents()
	s := stride{was: all.Velocity(e), faced: all.Facing(e)}
	k.Step()
	s.velocity, s.facing = all.Velocity(e), all.Facing(e)
	return s
}

// drive gives an order, and watches each frame but the last of it, for so many seconds at most.
func (k track) drive(e entity, o nav.Order, seconds float64, watch func(stride)) nav.Progress {
	route := k.Get(e).Route
	route.Go(o)
	for end := k.Now() + seconds; k.Now() < end && route.Progress().Active(); {
		if s := k.stride(e); watch != nil && route.Progress().Active() {
			watch(s)
		}
	}
	return route.Progress()
}

func TestAnyBodyWithInertiaGetsAnywhereAndKeepsOutOfWalls(t *testing.T) {
	for seed := range effort.Pick[uint64](12, 60) {
		random := bt.NewRand(seed, 0)
		between := func(lo, hi float64) float64 { return lo + (hi-lo)*random.Float64() }
		body := components.Agent{Radius: between(0.25, 0.9), Speed: between(2, 12), Acceleration: between(1, 20)}
		switch seed % 3 {
		case 1:
			body.Turning = components.TurnRate(between(0.5, 6))
		case 2:
			body.Turning = components.Vehicle(between(0.5, 4), max(between(-3, 3), 0))
		}
		k := newTrack(t, 40, cadences[random.IntN(len(cadences))], 1)
		for range 14 {
			x, y := random.IntN(34), random.IntN(34)
			k.build(x, y, x+random.IntN(6), y+random.IntN(6), true)
		}
		floor := k.Grid().Layer(nav.Mover{Radius: body.Radius})
		somewhere := func() (at nav.Tile) {
			for at.X = -1; !floor.Open(at); {
				at = nav.Tile{X: random.IntN(40), Y: random.IntN(40)}
			}
			return at
		}
		from := somewhere()
		e := k.put(body, floor.Center(from))
		for range 5 {
			to := somewhere()
			if !floor.Connected(from, to) {
				continue
			}
			k.drive(e, nav.Order{Goal: floor.Center(somewhere())}, between(0, 2), nil) // so that it is under way
			got := k.drive(e, nav.Order{Goal: floor.Center(to)}, 90, func(s stride) {
				if at := k.Position(e); !k.Grid().ClearFor(nav.Mover{Radius: body.Radius - 0.02}, at, at) || s.velocity.Len() > body.Speed*1.001 {
					t.Fatalf("seed %d: it is at %v, with %+v", seed, at, s)
				}
			})
			if got != nav.Arrived {
				t.Fatalf("seed %d: it is %v at %v, for %v", seed, got, k.Position(e), to)
			}
		}
	}
}

func TestInTheOpenABodyKeepsToItsLimits(t *testing.T) {
	for name, body := range inert {
		k, random := newTrack(t, 400, cadences[0], 1), bt.NewRand(1, 0)
		e, turning := k.put(body, xy(200, 200)), body.Turning
		check := func(s stride) {
			speed, turn := s.velocity.Len(), s.turn()/k.step
			for rule, kept := range map[string]bool{
				"its acceleration": s.velocity.Dist(s.was)/k.step <= 1.5*body.Acceleration, // a turn and a change of speed add up
				"faces its way":    speed < 0.5 || s.velocity.Unit().Dot(s.facing) > 0.9999,
				"its turn rate":    turning.Rate() == 0 || turn <= 1.001*turning.Rate(),
				"its radius":       turn*turning.Radius() <= speed+0.001,
				"its least speed":  speed >= min(s.was.Len(), turning.LeastSpeed())-0.001,
			} {
				if !kept {
					t.Fatalf("%s, frame %d: %s: %+v", name, k.Frame(), rule, s)
				}
			}
		}
		for range 30 {
			near := func() vec { return k.Position(e).Add(xy(random.Float64()-0.5, random.Float64()-0.5).Scale(12)) }
			k.drive(e, nav.Order{Goal: k.Position(e).Add(near().Sub(k.Position(e)).Unit().Scale(60))}, 2*random.Float64(), check)
			equal(t, name+", sent close by at speed", k.drive(e, nav.Order{Goal: near()}, 12, check), nav.Arrived)
		}
	}
}

func TestABodyBrakesForADoorAndForItsGoal(t *testing.T) {
	for y := 2.5; y < 30; y += 3 {
		k := newTrack(t, 32, cadences[0], 1)
		k.build(15, 0, 18, 31, true)
		k.build(15, 15, 18, 15, false)
		var last, worst float64
		got := k.drive(k.put(skater, xy(12.5, y)), nav.Order{Goal: xy(22.5, 4.5)}, 15, func(s stride) {
			last, worst = s.velocity.Len(), max(worst, s.velocity.Dist(s.was))
		})
		if got != nav.Arrived || last > 1 || worst > skater.Speed/8 {
			t.Errorf("from row %v it is %v at a speed of %v, after a jolt of %v", y, got, last, worst)
		}
	}
}

func TestCrowdsWithInertiaPassThroughADoorBothWays(t *testing.T) {
	t.Parallel()
	eachBody(t, func(t *testing.T, body components.Agent, g cadence) {
		k := newTrack(t, 48, g, 1)
		k.build(23, 0, 24, 47, true)
		k.build(23, 22, 24, 24, false)
		var all []entity
		for i := range 16 {
			ends := [2]vec{xy(8+float64(i%4*3), 18+float64(i/4*3)), xy(31+float64(i%4*3), 18+float64(i/4*3))}
			all = append(all, k.put(body, ends[i%2]))
			k.Get(all[i]).Route.Go(nav.Order{Goal: ends[1-i%2]})
		}
		k.Steps(int(60 / g.step))
		for _, e := range all {
			equal(t, fmt.Sprint(e, " at ", k.Position(e)), k.Get(e).Route.Progress(), nav.Arrived)
		}
	})
}

func TestABodyWithInertiaCatchesOneWhoFlees(t *testing.T) {
	eachBody(t, func(t *testing.T, body components.Agent, g cadence) {
		k := newTrack(t, 100, g, 1)
		prey := k.put(components.Agent{Speed: 3}, xy(15, 50))
		k.Get(prey).Intent.Move = xy(1, 0)
		equal(t, "the chase", k.drive(k.put(body, xy(10, 45)), nav.Order{Target: prey, Within: 1.5}, 20, nil), nav.Arrived)
	})
}

func TestABodyWithInertiaGivesUpWhereItsWayIsBarred(t *testing.T) {
	eachBody(t, func(t *testing.T, body components.Agent, g cadence) {
		k := newTrack(t, 32, g, 1)
		k.build(15, 0, 15, 31, true)
		k.build(15, 15, 15, 15, false)
		k.Spawn(kind{}, xy(15.5, 15.5))
		equal(t, "the order", k.drive(k.put(body, xy(5, 10)), nav.Order{Goal: xy(25, 15)}, 60, nil), nav.Stuck)
	})
}

func TestASquadOfBodiesWithInertiaArrivesAndRests(t *testing.T) {
	for _, body := range []components.Agent{skater, tank, car} {
		b := newField(t).squad(virtual, group.Line, 4, camp)
		for _, e := range b.members {
			*b.Get(e).Agent = body
		}
		b.orders().Go(front)
		b.await(nav.Arrived, nil)
		b.Steps(600)
		equal(t, "those at rest there", b.tally(func(e entity) bool {
			return b.Position(e).Dist(front) < 4 && b.Agents().Velocity(e) == vec{}
		}), 4)
	}
}

func TestAPlaneCirclesUntilItIsStopped(t *testing.T) {
	k, goal := newTrack(t, 60, cadences[1], 1), xy(30, 30)
	e := k.put(plane, xy(5, 20))
	k.drive(e, nav.Order{Goal: goal}, 10, nil)
	for range 400 {
		if s := k.stride(e); math.Abs(s.velocity.Len()-5) > 1 || k.Position(e).Dist(goal) > 7 {
			t.Fatalf("it is at %v, with %+v", k.Position(e), s)
		}
	}
	k.Get(e).Agent.Speed = 0
	equal(t, "its velocity once stopped", k.stride(e).velocity, vec{})
}

func TestATankTurnsToItsAimAndACarDoesNot(t *testing.T) {
	k := newTrack(t, 60, cadences[0], 1)
	gunner, driver := k.put(tank, xy(10, 10)), k.put(car, xy(10, 30))
	k.Agents().Face(driver, xy(0, 1))
	*k.Get(gunner).Intent = components.Intent{Move: xy(1, 0), Aim: xy(0, 1)}
	*k.Get(driver).Intent = components.Intent{Move: xy(0, 1), Aim: xy(1, 0)}
	k.Steps(40)
	near(t, "the tank's facing", k.Agents().Facing(gunner), xy(math.Cos(1), math.Sin(1)), 1e-4)
	near(t, "its velocity", k.Agents().Velocity(gunner), xy(4, 0), 1e-4)
	near(t, "the car's facing", k.Agents().Facing(driver), xy(0, 1), 1e-4)
	near(t, "its velocity", k.Agents().Velocity(driver), xy(0, 4), 1e-4)
}

func TestAParkedCarIsNotPushedAside(t *testing.T) {
	k := newTrack(t, 30, cadences[0], 1)
	parked := k.put(car, xy(15, 15))
	equal(t, "the walker", k.drive(k.put(components.Agent{}, xy(15, 5)), nav.Order{Goal: xy(15, 25)}, 8, nil), nav.Arrived)
	equal(t, "the car's place", k.Position(parked), xy(15, 15))
}

func TestTheGameCanMoveAVehicle(t *testing.T) {
	k, body := newTrack(t, 40, cadences[0], 1), car
	body.GameMoves = true
	e := k.put(body, xy(20, 20))
	k.Get(e).Route.Go(nav.Order{Goal: xy(10, 20)})
	var widest float64
	for range 600 {
		k.Step()
		k.Place(e, k.Position(e).Add(k.Get(e).Intent.Velocity.Scale(k.step)))
		widest = max(widest, math.Abs(k.Position(e).Y-20))
	}
	equal(t, "the order", k.Get(e).Route.Progress(), nav.Arrived)
	equal(t, "it has swung out by twice its radius", math.Abs(widest-4) < 0.2, true)
}

func TestInertiaReplaysWithAnyWorkersAndSettings(t *testing.T) {
	t.Parallel()
	bodies := []components.Agent{skater, tank, car, plane, {}}
	for _, v := range []float64{math.NaN(), math.Inf(1), -1, 1e-30, 1e30} {
		bodies = append(bodies,
			components.Agent{Acceleration: v, Turning: components.TurnRate(v)}, components.Agent{Turning: components.Vehicle(v, v)},
			components.Agent{Acceleration: v, Turning: components.Vehicle(2, 1)})
	}
	play := func(workers int, rewinds bool) uint64 {
		k := newTrack(t, 64, cadences[2], workers)
		k.build(30, 10, 32, 50, true)
		for i := range 600 {
			at := xy(2+float64(i%24), 8+float64(i/24*2))
			k.Get(k.put(bodies[i%len(bodies)], at)).Route.Go(nav.Order{Goal: xy(64, 64).Sub(at)})
		}
		var s systems.Snapshot
		for range 6 {
			if rewinds {
				k.Save(&s)
				k.Steps(20)
				k.must(k.Restore(&s))
			}
			k.Steps(37)
		}
		for e := range k.Agents().All() {
			equal(t, "a sound body", k.Position(e).IsFinite() && math.Abs(k.Agents().Facing(e).Len()-1) < 1e-6, true)
		}
		return k.Hash()
	}
	want := play(1, false)
	equal(t, "the hash with more workers", play(3, false), want)
	equal(t, "the hash after rewinds", play(1, true), want)
}

func TestAVehicleOutlivesAPatch(t *testing.T) {
	r := newRig(t)
	e := r.Spawn(kind{Agent: components.Agent{Acceleration: 5, Turning: components.Vehicle(1.3, 0.7)}, With: walker.With}, west)
	r.Get(e).Route.Go(nav.Order{Goal: east})
	r.run(60)
	next := r.patched()
	equal(t, "its settings", *next.Get(e).Agent, *r.Get(e).Agent)
	r.run(5)
	next.run(5)
	near(t, "its velocity", next.Agents().Velocity(e), r.Agents().Velocity(e), 0.1)
	next.run(600)
	equal(t, "its order", next.Get(e).Route.Progress(), nav.Arrived)
}

func TestBodiesWithInertiaQueueForALinkAndLeaveTheMap(t *testing.T) {
	t.Parallel()
	eachBody(t, func(t *testing.T, body components.Agent, g cadence) {
		k := newTrackWith(t, 32, g, 1, nav.Layout{OpenOutside: true})
		k.build(10, 10, 26, 26, true)
		k.build(12, 12, 24, 24, false)
		_, err := k.Grid().AddLink(nav.Link{From: nav.Tile{X: 14, Y: 18}, To: nav.Tile{X: 7, Y: 18}, Duration: 1, Capacity: 1})
		k.must(err)
		var all []entity
		for i := range 3 {
			all = append(all, k.put(body, xy(20, float64(15+3*i))))
			k.Get(all[i]).Route.Go(nav.Order{Goal: xy(-20, float64(-10+20*i))})
		}
		k.Steps(int(40 / g.step))
		for _, e := range all {
			equal(t, fmt.Sprint(e, " at ", k.Position(e)), k.Get(e).Route.Progress(), nav.Arrived)
		}
	})
}
