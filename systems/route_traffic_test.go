package systems_test

import (
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems"
)

var soldier components.Agent

// walled returns a grid with some walls, each a corner and a size.
func walled(t *testing.T, width, height int, walls ...[4]int) *nav.Grid {
	g := grids.Blank(t, width, height)
	for _, w := range walls {
		grids.FillWalls(g, tile(w[0], w[1]), w[2], w[3])
	}
	return g
}

// halls returns two halls of 24 by 30, and between them a passage that begins at row 14.
func halls(t *testing.T, width, length int) *nav.Grid {
	return walled(t, 48+length, 30, [4]int{24, 0, length, 14}, [4]int{24, 14 + width, length, 16 - width})
}

// turned returns a grid with its axes exchanged.
func turned(t *testing.T, g *nav.Grid) *nav.Grid {
	width, height := g.Size()
	other := grids.Blank(t, height, width)
	for i := range width * height {
		other.SetWall(tile(i/width, i%width), !g.Walkable(tile(i%width, i/width)))
	}
	return other
}

func middleOf(times []float64) float64 { return slices.Sorted(slices.Values(times))[len(times)/2] }

func atMost(t *testing.T, what string, got, most float64) {
	t.Helper()
	if !(got <= most) {
		t.Errorf("%s is %.2f, want at most %.2f", what, got, most)
	}
}

// bothWays sends two crowds through the passage of halls, each to the far side of the other's hall.
func (g ground) bothWays(n, length int, agent components.Agent, place func(x, y float64) vec) []entity {
	far := float64(length)
	return slices.Concat(
		g.send(g.muster(n, agent, place(14, 14.5)), nav.Order{Goal: place(43+far, 14.5)}),
		g.send(g.muster(n, agent, place(34+far, 14.5)), nav.Order{Goal: place(5, 14.5)}))
}

// In single file, 300 would take over a minute to pass the corner. A lone walker takes 21 s in all.
func TestAnArmyRoundsACornerAbreast(t *testing.T) {
	t.Parallel()
	for name, order := range map[string]func(from vec) nav.Order{
		"one goal":  func(vec) nav.Order { return nav.Order{Goal: xy(75, 15)} },
		"own goals": func(from vec) nav.Order { return nav.Order{Goal: from.Add(xy(58, 0)), By: nav.BySearch} },
	} {
		if name == "own goals" && !effort.Full() {
			continue
		}
		g := newGround(t, noumiso.Config{Grid: walled(t, 90, 70, [4]int{38, 0, 14, 40})})
		army := g.muster(300, soldier, xy(17, 15))
		for _, e := range army {
			g.Get(e).Route.Go(order(g.Position(e)))
		}
		atMost(t, name+": the median time", middleOf(g.arrive(army, 120, nil)), 1.5*21)
	}
}

func TestAnArmySplitsBetweenDoorsAndPacksRoundItsGoal(t *testing.T) {
	t.Parallel()
	g := newGround(t, noumiso.Config{Grid: walled(t, 64, 44, [4]int{30, 0, 2, 21}, [4]int{30, 23, 2, 6}, [4]int{30, 35, 2, 9})})
	goal := xy(50, 22)
	army, wide := g.send(g.muster(200, soldier, xy(14, 22)), nav.Order{Goal: goal}), map[entity]bool{}
	for range 900 {
		g.Step()
		for _, e := range army {
			if at := g.Position(e); math.Abs(at.X-31) < 1 && at.Y > 26 {
				wide[e] = true
			}
		}
	}
	g.arrive(army, 30, nil)
	atMost(t, "the share that has queued for the nearer, narrow door", 1-float64(len(wide))/200, 0.5)
	var sum vec
	for _, e := range army {
		sum = sum.Add(g.Position(e))
	}
	atMost(t, "the distance of the crowd's centre from the goal", sum.Scale(1./200).Dist(goal), 3)
}

func (g ground) line(n int, agent components.Agent, first vec) (line []entity) {
	for i := range n {
		line = append(line, g.Spawn(kind{Agent: agent, With: walker.With}, first.Add(xy(0, 0.8*float64(i)))))
	}
	return line
}

func TestWalkersGoRoundThoseWhoStandFirm(t *testing.T) {
	t.Parallel()
	for _, by := range []nav.Way{nav.BySearch, nav.ByField} {
		for _, n := range []int{1, 30} {
			g := newGround(t, noumiso.Config{Grid: walled(t, 60, 90)})
			g.line(70, components.Agent{Team: 1}, xy(30.5, 17))
			g.arrive(g.send(g.muster(n, soldier, xy(10, 45)), nav.Order{Goal: xy(52, 45), By: by}), 50, nil)

			// The other door is 150 tiles off.
			g = newGround(t, noumiso.Config{Grid: walled(t, 50, 170, [4]int{24, 0, 2, 10}, [4]int{24, 12, 2, 150})})
			g.Spawn(kind{Agent: components.Agent{Radius: 0.9, HoldPosition: true}, With: walker.With}, xy(25, 11))
			g.arrive(g.send(g.muster(n, soldier, xy(10, 11)), nav.Order{Goal: xy(40, 11), By: by}), 120, nil)
		}
	}
}

func TestASealedDoorNamesItsBlocker(t *testing.T) {
	for _, partial := range []bool{false, true} {
		g := newGround(t, noumiso.Config{Grid: halls(t, 4, 4)})
		g.Report(systems.Stuck)
		guards := g.line(5, components.Agent{Team: 1}, xy(26, 14.4))
		crowd := g.send(g.muster(25, soldier, xy(12, 16)), nav.Order{Goal: xy(45, 16), Partial: partial})
		times := g.march(crowd, 60, func(e entity) {
			route := g.Get(e).Route
			if partial {
				equal(t, "has fallen short", route.Progress() == nav.Arrived && route.FellShort(), true)
				return
			}
			failure := route.Failure()
			if failure.Cause != nav.Blocked || !slices.Contains(guards, failure.Blocker) || failure.Tile != g.Grid().TileAt(g.Position(failure.Blocker)) {
				t.Errorf("%v is %v: %v", e, route.Progress(), failure)
			}
			equal(t, "has been reported", slices.Contains(g.Events(), systems.Event{Kind: systems.Stuck, Who: e, Other: failure.Blocker}), true)
		})
		equal(t, "some orders have not ended", slices.Contains(times, 0), false)
	}
}

func TestAFailureSaysWhy(t *testing.T) {
	r := newRig(t)
	target := r.Spawn(gamepad, east)
	r.Grid().SetWall(tile(10, 7), true)
	r.Grid().SetWall(tile(10, 9), true)
	for _, c := range []struct {
		agent components.Agent
		from  vec
		order nav.Order
		want  nav.Failure
		text  string
	}{
		{soldier, west, nav.Order{Goal: inWall}, nav.Failure{Cause: nav.GoalShut, Tile: tile(10, 2)}, "the goal's tile (10, 2) is shut"},
		{soldier, west, nav.Order{Goal: inCell}, nav.Failure{Cause: nav.CutOff, Tile: tile(18, 1)}, "walls cut off tile (18, 1)"},
		{components.Agent{Radius: 0.9}, west, nav.Order{Goal: xy(14.5, 6.5)}, nav.Failure{Cause: nav.TooWide, Tile: tile(14, 6)}, "it is too wide for every way to tile (14, 6)"},
		{soldier, xy(-3, 2), nav.Order{Goal: west}, nav.Failure{Cause: nav.Stranded, Tile: tile(-3, 2)}, "it has no floor at tile (-3, 2)"},
		{components.Agent{GameMoves: true}, west, nav.Order{Goal: east}, nav.Failure{Cause: nav.Hindered, Tile: tile(2, 2)}, "something holds it back on tile (2, 2)"},
		{soldier, west, nav.Order{Target: target}, nav.Failure{Cause: nav.TargetGone, Tile: tile(14, 2)}, "its target is gone from tile (14, 2)"},
	} {
		e := r.Spawn(kind{Agent: c.agent, With: walker.With}, c.from)
		r.Get(e).Route.Go(c.order)
		r.Steps(10)
		r.Remove(c.order.Target)
		r.Steps(400)
		equal(t, "the failure", r.Get(e).Route.Failure(), c.want)
		equal(t, "its text", c.want.String(), c.text)
		r.Get(e).Route.Go(nav.Order{Goal: c.from})
		equal(t, "the failure after a new order", r.Get(e).Route.Failure(), nav.Failure{})
		r.Remove(e)
	}
}

func TestAGateDoesNotMakeAnyonePace(t *testing.T) {
	for _, n := range []int{1, 60} {
		g := newGround(t, noumiso.Config{Grid: walled(t, 50, 70, [4]int{24, 0, 1, 10}, [4]int{24, 13, 1, 52})})
		crowd := g.send(g.muster(n, soldier, xy(8, 30)), nav.Order{Goal: xy(42, 11), By: nav.ByField})
		for turn := range 30 {
			for y := range 3 {
				g.Grid().SetWall(tile(24, 10+y), turn%2 == 1)
			}
			g.Steps(120)
		}
		g.arrive(crowd, 0.1, nil)
	}
}

func TestACrowdTakesAWayThatOpens(t *testing.T) {
	t.Parallel()
	g := newGround(t, noumiso.Config{Grid: walled(t, 44, 40, [4]int{20, 0, 1, 28}, [4]int{20, 30, 1, 10})})
	crowd := g.send(g.muster(400, soldier, xy(8, 14)), nav.Order{Goal: xy(34, 10), By: nav.ByField})
	g.Steps(600)
	for y := range 6 {
		g.Grid().SetWall(tile(20, 8+y), false)
	}
	// The first door alone would take 50 s more.
	atMost(t, "the median time", middleOf(g.arrive(crowd, 60, nil)), 28)
}

func TestAnArmyKeepsOffDearGround(t *testing.T) {
	t.Parallel()
	grid := walled(t, 70, 60)
	for i := range 10 * 35 {
		grid.SetCost(tile(30+i%10, i/10), nav.Walking, 50)
	}
	g, trespass := newGround(t, noumiso.Config{Grid: grid}), 0
	army := g.send(g.muster(200, soldier, xy(12, 15)), nav.Order{Goal: xy(58, 15)})
	for range 40 {
		g.Steps(60)
		for _, e := range army {
			if at := g.Position(e); math.Abs(at.X-35) < 4 && at.Y < 33 {
				trespass++
			}
		}
	}
	g.arrive(army, 20, nil)
	atMost(t, "the seconds spent well inside the bog, in all", float64(trespass), 5)
}

func TestChasersSettleRoundTheirTargetAndCloseInAgain(t *testing.T) {
	t.Parallel()
	g := newGround(t, noumiso.Config{Grid: walled(t, 70, 50)})
	prey := g.Spawn(kind{Agent: components.Agent{Team: 1, Speed: -1}}, xy(50, 25))
	pack := g.send(g.muster(150, soldier, xy(15, 25)), nav.Order{Target: prey, Within: 1})
	for range 2 {
		g.Steps(1500)
		var sum vec
		caught := 0
		for _, e := range pack {
			sum = sum.Add(g.Position(e))
			atMost(t, "a chaser's speed", g.Agents().Velocity(e).Len(), 0.1)
		}
		atMost(t, "the distance of the pack's centre from its prey", sum.Scale(1/float64(len(pack))).Dist(g.Position(prey)), 2)
		pack = slices.DeleteFunc(pack, func(e entity) bool {
			arrived := g.Get(e).Route.Progress() == nav.Arrived
			if arrived {
				caught++
				g.Remove(e)
			}
			return arrived
		})
		equal(t, "some have caught it, and only those who could", caught >= 3 && caught < 20, true)
	}
	equal(t, "those who have given up", g.Counters().Stuck, 0)
}

// newJam has streams of every scope, and a signal.
func newJam(t *testing.T, workers int) ground {
	g := newGround(t, noumiso.Config{Grid: halls(t, 2, 3), Workers: workers, Budget: 6000})
	g.line(30, components.Agent{Team: 1}, xy(45.5, 0.5))
	g.bothWays(30, 3, soldier, xy)
	g.send(g.muster(1, soldier, xy(49, 3)), nav.Order{Goal: xy(30, 3)})
	return g
}

func TestTrafficReplaysFromAnyFrame(t *testing.T) {
	t.Parallel()
	g, other, cold := newJam(t, 1), newJam(t, 3), newJam(t, 2)
	var saved noumiso.Snapshot
	cold.Hash() // takes in the agents
	busy := 0
	for range 120 {
		g.Save(&saved)
		busy += min(g.Queues().Traffic.Backlog, 1)
		if err := cold.Restore(&saved); err != nil {
			t.Fatal(err)
		}
		for _, w := range []ground{g, other, cold} {
			w.Steps(7)
		}
		if g.Hash() != other.Hash() || g.Hash() != cold.Hash() {
			t.Fatalf("by frame %d the hashes are %x, %x with more workers and %x once restored", g.Frame(), g.Hash(), other.Hash(), cold.Hash())
		}
	}
	equal(t, "has been saved in the midst of a build", busy > 0, true)
}

func TestSteadyTrafficAllocatesNothing(t *testing.T) {
	g := newGround(t, noumiso.Config{Grid: halls(t, 2, 2)})
	for _, e := range g.bothWays(30, 2, soldier, xy) {
		g.Get(e).Route.Tour(nav.Tour{Stops: []vec{xy(8, 14), xy(42, 14)}, Repeat: nav.Loop, FromNearest: true}, nav.Order{Within: 4})
	}
	g.Steps(3600)
	before := g.Queues().Traffic
	equal(t, "allocations", allocs.Count(func() { g.Steps(600) }), 0)
	equal(t, "streams have been renewed", g.Queues().Traffic != before, true)
}
