package systems_test

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems"
)

func TestPassagesTakeTurns(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ width, length, crowd int }{{1, 2, 30}, {2, 2, 50}, {4, 1, 50}, {1, 12, 10}, {1, 80, 12}} {
		for _, upright := range effort.Pick([]bool{c.width == 2}, []bool{false, true}) {
			grid, place := halls(t, c.width, c.length), xy
			if upright {
				grid, place = turned(t, grid), func(x, y float64) vec { return xy(y, x) }
			}
			g := newGround(t, noumiso.Config{Grid: grid})
			times := g.arrive(g.bothWays(c.crowd, c.length, soldier, place), 150, nil)
			if a, b := middleOf(times[:c.crowd]), middleOf(times[c.crowd:]); c.length <= 2 { // a long one lets a whole crowd in at once
				atMost(t, "the slower side's median time over the faster's", max(a, b)/min(a, b), 1.4)
			}
		}
	}
}

// A lone walker takes 22 s.
func TestThoseWhoOnlyJustFitAbreastTakeTurns(t *testing.T) {
	for _, crowd := range []int{2, 7} {
		g := newGround(t, noumiso.Config{Grid: halls(t, 2, 60)})
		atMost(t, "the last one's time", slices.Max(g.arrive(g.bothWays(crowd, 60, components.Agent{Radius: 0.5}, xy), 150, nil)), 50)
	}
}

// The queue of each crowd reaches the other's goal, and would pass for a crowd that has filled it.
func TestAQueueForAPassageMakesNobodyArriveEarly(t *testing.T) {
	t.Parallel()
	for _, n := range effort.Pick([]int{50}, []int{40, 50, 60}) {
		g := newGround(t, noumiso.Config{Grid: halls(t, 2, 10)})
		body, goals := components.Agent{Radius: 0.5}, [2]vec{xy(42, 15), xy(16, 15)}
		crowd := slices.Concat(
			g.send(g.muster(n, body, xy(14, 15)), nav.Order{Goal: goals[0]}),
			g.send(g.muster(n, body, xy(44, 15)), nav.Order{Goal: goals[1]}))
		g.arrive(crowd, 90, func(e entity) {
			atMost(t, "the distance from its goal", g.Position(e).Dist(goals[slices.Index(crowd, e)/n]), 7)
		})
	}
}

func TestAnUnbrokenStreamDoesNotStarveAPassage(t *testing.T) {
	t.Parallel()
	g := newGround(t, noumiso.Config{Grid: halls(t, 1, 8)})
	crowd := g.send(g.muster(120, soldier, xy(14, 14.5)), nav.Order{Goal: xy(50, 5)})
	g.Steps(480)
	times := g.arrive(slices.Concat(g.send(g.muster(1, soldier, xy(45, 25)), nav.Order{Goal: xy(3, 27)}), crowd), 200, nil)
	atMost(t, "the lone walker's time", times[0], middleOf(times))
}

func TestTheRightOfWayHasTheGreen(t *testing.T) {
	t.Parallel()
	var times [2]float64
	for rank := range int8(2) {
		g := newGround(t, noumiso.Config{Grid: halls(t, 1, 8)})
		g.send(g.muster(40, soldier, xy(42, 14.5)), nav.Order{Goal: xy(5, 25)})
		crowd := g.send(g.muster(40, components.Agent{RightOfWay: rank}, xy(14, 14.5)), nav.Order{Goal: xy(51, 25)})
		times[rank] = slices.Max(g.arrive(crowd, 200, nil))
	}
	atMost(t, "the time with the right of way, over that without", times[1]/times[0], 0.8)
}

func TestCrowdsGetThroughAtAnyDetailAndStep(t *testing.T) {
	t.Parallel()
	for _, step := range []float64{1. / 60, 1. / 20} {
		g := newGround(t, noumiso.Config{Grid: halls(t, 1, 2), Step: step, Detail: systems.DetailConfig{Levels: []systems.DetailLevel{{Beyond: 64}}}})
		g.arrive(g.bothWays(40, 2, components.Agent{Detail: components.Reduced}, xy), 120, nil)
	}
}

// A lone creep takes 38 s, and the last sets off after 20.
func TestCreepsFileThroughAWindingLane(t *testing.T) {
	grid := walled(t, 20, 10)
	for i := range 7 {
		grids.FillWalls(grid, tile(4+2*i, 1-i%2), 1, 9)
	}
	g := newGround(t, noumiso.Config{Grid: grid})
	var creeps []entity
	for range 40 {
		creeps = append(creeps, g.send(g.muster(1, components.Agent{Speed: 2}, xy(0.5, 5.5)), nav.Order{Goal: xy(19.5, 5.5)})...)
		g.Steps(30)
	}
	g.arrive(creeps, 45, func(e entity) { g.Remove(e) })
}

// Eight rooms open onto one corridor, and all the doors and the corridor are a tile wide.
func TestWorkersShareACorridorWithManyDoors(t *testing.T) {
	t.Parallel()
	grid, r := walled(t, 40, 21, [4]int{0, 9, 40, 1}, [4]int{0, 11, 40, 1}), rng.New(1, 0)
	for x := 9; x < 40; x += 10 {
		grids.FillWalls(grid, tile(x, 0), 1, 10)
		grids.FillWalls(grid, tile(x, 11), 1, 10)
		grid.SetWall(tile(x-5, 9), false)
		grid.SetWall(tile(x-3, 11), false)
	}
	anywhere := func() vec { return xy(float64(10*r.IntN(4))+r.Between(1, 8), float64(13*r.IntN(2))+r.Between(1, 7)) }
	g, goals, trips := newGround(t, noumiso.Config{Grid: grid}), map[entity]vec{}, 0
	var workers []entity
	for range 30 {
		workers = append(workers, g.muster(1, soldier, anywhere())...)
	}
	for range 120 * 60 {
		for _, e := range workers {
			switch route := g.Get(e).Route; route.Progress() {
			case nav.Arrived:
				trips++
				atMost(t, "the distance from its goal at which one arrives", g.Position(e).Dist(goals[e]), 5)
				fallthrough
			case nav.Idle:
				goals[e] = anywhere()
				route.Go(nav.Order{Goal: goals[e]})
			case nav.Stuck, nav.NoPath:
				t.Fatalf("%v: %v", e, route.Failure())
			}
		}
		g.Step()
	}
	atMost(t, "the mean seconds of a trip", 30*120/float64(trips), 25)
}

func TestNobodyArrivesAtAnothersGoal(t *testing.T) {
	for seed := range effort.Pick[uint64](4, 15) {
		g, r := newGround(t, noumiso.Config{Grid: halls(t, 1, 4)}), rng.New(seed, 0)
		var crowd []entity
		goals := map[entity]vec{}
		for i := range 24 {
			near := func(side int) vec { return xy(26+float64(1-2*side)*r.Between(2.5, 8), r.Between(10, 19)) }
			e := g.muster(1, soldier, near(i%2))[0]
			goals[e] = near(1 - i%2)
			crowd = append(crowd, g.send([]entity{e}, nav.Order{Goal: goals[e]})...)
		}
		g.arrive(crowd, 120, func(e entity) { atMost(t, "the distance from its goal", g.Position(e).Dist(goals[e]), 5) })
	}
}
