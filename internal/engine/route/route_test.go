package route_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

// The tile (13, 6) is cut off.
const warren = `
	....#.........
	.##.#.######..
	.#..#.#....#..
	.#.##.#.##.#..
	.#....#..#....
	.#######.#.###
	.........#.##.`

const twoDoors = `
	..........#..........
	.....................
	..........#..........
	..........#..........
	..........#..........
	..........#..........
	.....................`

func spot(x, y int) geom.Vec { return middle(nav.Tile{X: x, Y: y}) }

func TestLoneWalkerArrivesInGoodTime(t *testing.T) {
	r := rng.New(3, 0)
	pixels, err := mapfile.Picture(warren, nav.Layout{TileSize: 16, Origin: geom.Vec{X: -50, Y: 1000}})
	if err != nil {
		t.Fatal(err)
	}
	for name, g := range map[string]*nav.Grid{
		"warren": grids.Drawn(t, warren), "pixels": pixels, "town": grids.Town(t, 100), "rubble": grids.Scattered(t, &r, 40, 40, 2, 0.35),
	} {
		t.Run(name, func(t *testing.T) {
			r, taken, best := rng.New(4, 0), 0.0, 0.0
			anywhere := func(t nav.Tile) geom.Vec {
				return geom.Vec{X: float64(t.X) + r.Between(0.01, 0.99), Y: float64(t.Y) + r.Between(0.01, 0.99)}
			}
			for _, q := range grids.NearbyQueries(g, 100, 0, 60) {
				w, goal := newWalk(g), anywhere(q.To)
				a := w.add(anywhere(q.From), goal)
				w.bodies[0].Radius, w.bodies[0].Speed = []float32{0, 0.2, 0.4, 0.5}[r.IntN(4)], []float32{2, 4, 12}[r.IntN(3)]
				seconds := w.best(a)
				w.expect(t, a, nav.Arrived, 1.15*seconds+1.5/float64(w.bodies[0].Speed), 1)
				if miss := w.at(a).Dist(goal); miss > 0.26+1.42*float64(w.bodies[0].Radius) {
					t.Errorf("stopped %.2f from %v", miss, goal)
				}
				taken, best = taken+a.seconds, best+seconds
			}
			t.Logf("%.3f of the time of the shortest paths of tiles", taken/best)
			if taken > best {
				t.Error("that is too slow")
			}
		})
	}
}

func TestImpossibleOrderGivesNoPath(t *testing.T) {
	nowhere := geom.Vec{X: math.NaN()}
	for _, ends := range [][2]geom.Vec{
		{spot(0, 0), spot(4, 0)}, {spot(0, 0), spot(13, 6)}, {spot(0, 0), spot(-1, 0)}, {spot(0, 0), nowhere},
		{spot(-1, 0), spot(0, 0)}, {nowhere, spot(0, 0)},
	} {
		w := newWalk(grids.Drawn(t, warren))
		w.expect(t, w.add(ends[0], ends[1]), nav.NoPath, 0.02, 1)
	}
}

func TestWithinAndPace(t *testing.T) {
	w := newWalk(grids.Drawn(t, twoDoors))
	a := w.add(spot(0, 1), geom.Vec{})
	a.Start(nav.Order{Goal: spot(20, 1), Within: 5, Pace: 0.5})
	w.expect(t, a, nav.Arrived, 7.6, 0)
	if a.seconds < 7.4 {
		t.Errorf("15 tiles at half of speed 4 took %.2f s", a.seconds)
	}

	w = newWalk(grids.Drawn(t, twoDoors))
	a = w.add(spot(9, 4), geom.Vec{})
	a.Start(nav.Order{Goal: spot(11, 4), Within: 3})
	w.expect(t, a, nav.Arrived, 1.2, 1)
	if !w.grid.Visible(w.at(a), spot(11, 4)) {
		t.Errorf("arrived through a wall, at %v", w.at(a))
	}
}

func TestGoalBesideAWall(t *testing.T) {
	for _, radius := range []float32{0.4, 0.9, 2} {
		w, goal := newWalk(grids.Blank(t, 20, 20)), geom.Vec{X: 10.95, Y: 0.05}
		a := w.add(spot(10, 10), goal)
		w.bodies[0].Radius = radius
		w.expect(t, a, nav.Arrived, 3, 0)
		if math.Abs(w.at(a).X-goal.X) > 0.15 {
			t.Errorf("radius %v stopped at %v, to one side of the goal", radius, w.at(a))
		}
	}
}

func TestOddNumbersNeverReachTheMove(t *testing.T) {
	g := grids.Drawn(t, twoDoors)
	for _, odd := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), -1, 0} {
		for field := range 4 {
			r := route.Route{Leg: new(route.Leg)}
			self, order := route.Walker{Position: spot(0, 0), Radius: 0.4, Speed: 4, Traffic: new(route.Traffic)}, nav.Order{Goal: geom.Vec{X: 5, Y: 0.1}}
			*[]*float64{&self.Radius, &self.Speed, &order.Within, &order.Pace}[field] = odd
			r.Start(order)
			for range 200 {
				move, _ := r.Steer(g, &self, frameTime)
				if !(move.Len() <= 1+1e-9) {
					t.Fatalf("%+v, %+v: the move is %v", self, order, move)
				}
				self.Position = self.Position.Add(move.Scale(4 * frameTime))
			}
			if field != 1 && r.Progress() != nav.Arrived {
				t.Errorf("%+v, %+v: %v", self, order, r.Progress())
			}
		}
	}
}

func TestEndedRouteStaysEnded(t *testing.T) {
	w := newWalk(grids.Drawn(t, warren))
	a := w.add(spot(0, 0), spot(13, 0))
	w.step()
	ticket := a.Ticket()
	a.Stop()
	a.Follow(w.grid, &route.Walker{}, nav.Found, []nav.Leg{{}}, route.Tolls{}, &w.store)
	a.LoseTarget(w.grid)
	a.Replan()
	w.step()
	if _, ok := a.BeginSearch(w.grid, &route.Walker{}); ok || a.Progress() != nav.Idle || a.Ticket() == ticket {
		t.Errorf("a stopped route is %v, keeps its ticket or searches: %v", a.Progress(), ok)
	}
}

func TestMovingTargetIsCaught(t *testing.T) {
	g := grids.Town(t, 100)
	trips, searches, seconds := grids.NearbyQueries(g, 60, 20, 40), 0, 0.0
	for i, q := range trips {
		w := newWalk(g)
		w.delay = 1 + i%3*5
		prey, hunter := w.add(middle(q.To), middle(trips[(i+1)%len(trips)].To)), w.add(middle(q.From), middle(q.To))
		w.bodies[prey.index].Speed = 2.5
		limit := w.best(hunter) * 4 / (4 - 2.5) // as if it fled straight away
		for hunter.Start(nav.Order{Target: entity.New(1, 0), Within: 1}); hunter.Progress().Active() && hunter.seconds < limit; w.step() {
			hunter.Retarget(w.at(prey))
		}
		if gap := w.at(hunter).Dist(w.at(prey)); hunter.Progress() != nav.Arrived || gap > 1.3 {
			t.Errorf("chase %d is %v after %.1f s, %.1f behind", i, hunter.Progress(), hunter.seconds, gap)
		}
		searches, seconds = searches+hunter.searches, seconds+hunter.seconds
	}
	t.Logf("%d searches in %.0f s", searches, seconds)
	if float64(searches) > seconds/2 {
		t.Error("those are too many")
	}
}

func TestBlockedWalkerEndsStuck(t *testing.T) {
	const corridor = `
		...###.......
		.............
		...###.......`
	for name, target := range map[string]func(frame int) geom.Vec{
		"still":   func(int) geom.Vec { return spot(9, 1) },
		"pacing":  func(frame int) geom.Vec { return geom.Vec{X: 9 + 2*math.Sin(float64(frame)/30), Y: 1.5} },
		"leaping": func(frame int) geom.Vec { return spot(6+frame/40%2*6, 0) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWalk(grids.Drawn(t, corridor))
			w.block(spot(4, 1))
			a := w.add(geom.Vec{X: 3.7, Y: 1.5}, geom.Vec{})
			for a.Start(nav.Order{Target: entity.New(9, 9)}); a.Progress().Active() && a.seconds < 30; w.step() {
				a.Retarget(target(w.frame))
			}
			w.expect(t, a, nav.Stuck, 8, 12)
			if a.seconds < 4.5 {
				t.Errorf("gave up after %.1f s", a.seconds)
			}
		})
	}
	t.Run("goal taken", func(t *testing.T) {
		w := newWalk(grids.Blank(t, 12, 12))
		w.block(spot(6, 6))
		w.expect(t, w.add(spot(1, 5), spot(6, 6)), nav.Stuck, 8, 2)
	})
	t.Run("held in a wall", func(t *testing.T) {
		w := newWalk(grids.Drawn(t, warren))
		a := w.add(spot(1, 3), spot(13, 0))
		w.bodies[0].Passive = true
		w.expect(t, a, nav.Stuck, 6, 3)
	})
}

func TestWalkersPressedTogetherPass(t *testing.T) {
	for _, y := range []float64{0.4, 3.5} { // along a wall, and in the open
		w := newWalk(grids.Blank(t, 20, 7))
		a, b := w.add(geom.Vec{X: 9.6, Y: y}, geom.Vec{X: 15, Y: y}), w.add(geom.Vec{X: 10.4, Y: y}, geom.Vec{X: 5, Y: y})
		w.expect(t, a, nav.Arrived, 3.5, 0)
		w.expect(t, b, nav.Arrived, 3.5, 0)
	}
}

func TestDelaysAreNotBeingStuck(t *testing.T) {
	t.Run("slow searches", func(t *testing.T) {
		w := newWalk(grids.Drawn(t, twoDoors))
		a := w.add(spot(0, 1), spot(20, 1))
		w.delay = 600
		w.run(1)
		w.grid.SetWall(nav.Tile{X: 10, Y: 1}, true)
		w.expect(t, a, nav.Arrived, 20, 2)
	})
	t.Run("held up now and then", func(t *testing.T) {
		w := newWalk(grids.Drawn(t, warren))
		a := w.add(spot(0, 6), spot(13, 0))
		for a.Progress().Active() && w.frame < 6000 {
			w.bodies[0].Passive = w.frame%150 > 20
			w.step()
		}
		w.expect(t, a, nav.Arrived, 60, 30)
	})
	t.Run("slow or rooted", func(t *testing.T) {
		w := newWalk(grids.Drawn(t, warren))
		a := w.add(spot(3, 1), spot(2, 3))
		w.bodies[0].Speed = 0
		w.run(10)
		w.bodies[0].Speed = 0.1
		w.expect(t, a, nav.Arrived, 40, 1)
	})
}

func TestWalkerReplans(t *testing.T) {
	upper, lower := nav.Tile{X: 10, Y: 1}, nav.Tile{X: 10, Y: 6}
	for name, c := range map[string]struct {
		upset    func(*walk)
		want     nav.Progress
		seconds  float64
		searches int
	}{
		"pushed behind a wall": {func(w *walk) { w.bodies[0].Position = narrowed(spot(9, 4)) }, nav.Arrived, 5.2, 1},
		"pushed into a wall":   {func(w *walk) { w.bodies[0].Position = narrowed(geom.Vec{X: 10.2, Y: 3.5}) }, nav.Arrived, 5.2, 1},
		"pushed back":          {func(w *walk) { w.bodies[0].Position = narrowed(spot(0, 1)) }, nav.Arrived, 6.1, 0},
		"door shut":            {func(w *walk) { w.grid.SetWall(upper, true) }, nav.Arrived, 6.4, 1},
		"both doors shut":      {func(w *walk) { w.grid.SetWall(upper, true); w.grid.SetWall(lower, true) }, nav.NoPath, 1.4, 1},
		"goal walled up":       {func(w *walk) { w.grid.SetWall(nav.Tile{X: 20, Y: 1}, true) }, nav.NoPath, 1.4, 0},
		"goal moved":           {func(w *walk) { w.walkers[0].Retarget(spot(11, 4)) }, nav.Arrived, 3.8, 1},
		"told to":              {func(w *walk) { w.bodies[0].Position = narrowed(spot(9, 4)); w.walkers[0].Replan() }, nav.Arrived, 4.8, 1},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWalk(grids.Drawn(t, twoDoors))
			a := w.add(spot(0, 1), spot(20, 1))
			w.run(1)
			c.upset(w)
			w.expect(t, a, c.want, c.seconds, c.searches)
		})
	}
}
