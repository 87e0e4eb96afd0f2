package noumiso_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors"
)

// yard returns a grid of 40×21 tiles, with walls over some areas whose ends are both included.
func yard(walls ...[4]int) *nav.Grid {
	g := must(nav.NewGrid(40, 21, nav.Layout{}))
	for _, w := range walls {
		for y := w[1]; y <= w[3]; y++ {
			for x := w[0]; x <= w[2]; x++ {
				g.SetWall(nav.Tile{X: x, Y: y}, true)
			}
		}
	}
	return g
}

func inYard(defs *noumiso.Definitions, g *nav.Grid) (*noumiso.AI, *noumiso.World) {
	ai := must(noumiso.New(defs, noumiso.Config{Grid: g, Workers: 1}))
	return ai, noumiso.NewWorld(ai)
}

// meet reports, for a tower and then a creep, whether each sees the other, finds it by a query, has a clear shot, and strikes it.
func meet(g *nav.Grid, radius float64, tower, creep geom.Vec) (got [2][4]bool) {
	defs := noumiso.NewDefinitions()
	seen, found := noumiso.Key[noumiso.Entity](defs, "seen"), noumiso.Key[noumiso.Entity](defs, "found")
	shoot := defs.Task("Shoot", func(a *noumiso.Actor) bt.Status {
		got[a.Entity().Slot()][2] = true
		return bt.Success
	})
	tree := must(defs.Tree("t", bt.Sequence(
		queries.Best(found, queries.Entities(9), queries.VisibleFrom(queries.Self)), bt.Use("ClearShot").With("at", "found").Then(shoot), bt.Wait(9),
	)))
	ai, w := inYard(defs, g)
	eyes := noumiso.Sensors{Sight: noumiso.Sight{Range: 9}, Seen: seen}
	both := []noumiso.Entity{
		w.Spawn(noumiso.Kind{Agent: noumiso.Agent{Radius: radius, Speed: -1}, Sensors: eyes, Tree: tree}, tower),
		w.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: 1}, Sensors: eyes, Tree: tree}, creep),
	}
	ai.OnStrike(func(who, _ noumiso.Entity) { got[who.Slot()][3] = true })
	for _, e := range both {
		ai.Arm(e, noumiso.Weapon{Reach: 9})
	}
	ai.Steps(20)
	for i, e := range both {
		got[i][0], got[i][1] = seen.Get(w.Get(e).Blackboard) != 0, found.Get(w.Get(e).Blackboard) != 0
	}
	return got
}

func TestATowerSeesOutOfItsOwnTilesAndNoOthers(t *testing.T) {
	all := [2][4]bool{{true, true, true, true}, {true, true, true, true}}
	for side := 1; side <= 4; side++ {
		building, half := [4]int{10, 8, 9 + side, 7 + side}, float64(side)/2
		middle := geom.Vec{X: 10 + half, Y: 8 + half}
		for i := range 16 {
			g := yard(building)
			if i%3 == 0 {
				g.SetHeights(nav.Tile{}, 1, 0)
			}
			if at := middle.Add(geom.Direction(float64(i) * math.Pi / 8).Scale(6)); meet(g, half, middle, at) != all {
				t.Errorf("side %d, creep at %v: %v", side, at, meet(g, half, middle, at))
			}
		}
		got := meet(yard(building, [4]int{10 + side, 0, 10 + side, 20}), half, middle, middle.Add(geom.Vec{X: 6}))
		if got != [2][4]bool{} {
			t.Errorf("side %d, through a wall that it touches: %v", side, got)
		}
	}
	smoke := yard()
	smoke.SetOpaque(nav.Tile{X: 10, Y: 8}, true)
	if got := meet(smoke, 0.5, geom.Vec{X: 10.5, Y: 8.5}, geom.Vec{X: 15, Y: 8}); got != [2][4]bool{} {
		t.Errorf("in smoke: %v", got)
	}
}

// A look among many skips those in the shadows of walls, where a tower's centre lies.
func TestTowersAndCrowdsSeeEachOther(t *testing.T) {
	ai, w := inYard(noumiso.NewDefinitions(), yard([4]int{13, 0, 13, 20}))
	kind := noumiso.Kind{Agent: noumiso.Agent{Radius: -1, Speed: -1}, Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 20}}}
	kind.Sensors.Sight.Of = sensors.Anyone
	tower, creep := w.Spawn(kind, geom.Vec{X: 13.5, Y: 10.5}), w.Spawn(kind, geom.Vec{X: 12.2, Y: 10.5})
	for i := range 200 {
		w.Spawn(noumiso.Kind{Agent: kind.Agent}, geom.Vec{X: 16.5 + float64(i%10), Y: 0.5 + float64(i/10)})
	}
	ai.Steps(20)
	for _, pair := range [][2]noumiso.Entity{{tower, creep}, {creep, tower}} {
		sees := false
		for _, r := range w.Get(pair[0]).Sensors.Records() {
			sees = sees || r.Who == pair[1] && r.InView
		}
		if !sees {
			t.Errorf("%v does not see %v", pair[0], pair[1])
		}
	}
}

func TestAHeldAgentStaysInAWall(t *testing.T) {
	at := geom.Vec{X: 5.5, Y: 5.5}
	for agent, stays := range map[noumiso.Agent]bool{{}: false, {Speed: -1}: true, {Speed: -1, Radius: -1}: true, {HoldPosition: true}: true} {
		ai, w := inYard(noumiso.NewDefinitions(), yard([4]int{5, 5, 5, 5}))
		e := w.Spawn(noumiso.Kind{Agent: agent, With: components.HasRoute}, at)
		ai.Steps(60)
		if stays != (w.Position(e) == at) {
			t.Errorf("%+v is at %v", agent, w.Position(e))
		}
		w.Get(e).Route.Go(nav.Order{Goal: geom.Vec{X: 8, Y: 5}})
		ai.Steps(120)
		if arrived := w.Get(e).Route.Progress() == nav.Arrived; arrived != (agent.Speed == 0) {
			t.Errorf("%+v is %v after an order", agent, w.Get(e).Route.Progress())
		}
	}
}

func TestOneWhoWaitsAtANarrowGateLetsSmallerOnesBy(t *testing.T) {
	gate := [][4]int{{20, 0, 20, 9}, {20, 11, 20, 20}}
	porch := append([][4]int{{14, 0, 19, 9}, {14, 12, 19, 20}}, gate...) // which he fills
	for name, c := range map[string]struct {
		walls   [][4]int
		x       float64
		partial bool
	}{"from afar": {gate, 12, true}, "at the gate": {gate, 19, true}, "without partial": {gate, 19, false}, "in a porch": {porch, 12, true}} {
		g := yard(c.walls...)
		ai, w := inYard(noumiso.NewDefinitions(), g)
		order := nav.Order{Goal: geom.Vec{X: 35, Y: 10.5}, Wait: true, Partial: c.partial}
		boss := w.Spawn(noumiso.Kind{Agent: noumiso.Agent{Radius: 0.875, RightOfWay: 1}, With: components.HasRoute}, geom.Vec{X: c.x, Y: 11})
		w.Get(boss).Route.Go(order)
		ai.Steps(360)
		var grunts []noumiso.Entity
		for i := range 20 {
			e := w.Spawn(noumiso.Kind{Agent: noumiso.Agent{Radius: 0.3}, With: components.HasRoute}, geom.Vec{X: float64(2 + i%4), Y: float64(8 + i/4)})
			w.Get(e).Route.Go(order)
			grunts = append(grunts, e)
		}
		ai.Steps(20 * 60)
		for _, e := range grunts {
			if w.Position(e).X < 21 {
				t.Fatalf("%s: a grunt is at %v, and the boss at %v", name, w.Position(e), w.Position(boss))
			}
		}
		if r := w.Get(boss).Route; r.Progress() != nav.Waiting || r.Failure().Cause != nav.TooWide || w.Position(boss).X < 10 {
			t.Errorf("%s: the boss is %v at %v: %v", name, r.Progress(), w.Position(boss), r.Failure())
		}
		g.SetWall(nav.Tile{X: 20, Y: 11}, false)
		ai.Steps(8 * 60)
		if w.Position(boss).X < 21 {
			t.Errorf("%s: the gate is wide, but the boss is at %v", name, w.Position(boss))
		}
	}
}

// throng sends a hundred grunts from the west through a gate, steps until each returns false, and returns the time.
func throng(ai *noumiso.AI, w *noumiso.World, radius float64, each func(through int) bool) (seconds float64) {
	var grunts []noumiso.Entity
	for i := range 100 {
		at := geom.Vec{X: 12.5 - float64(i/15), Y: 3.5 + float64(i%15)}
		grunts = append(grunts, w.Spawn(noumiso.Kind{Agent: noumiso.Agent{Radius: radius, Speed: 3}, With: components.HasRoute}, at))
		w.Get(grunts[i]).Route.Go(nav.Order{Goal: geom.Vec{X: 37.5, Y: 10.5}, Within: 1})
	}
	for through := 0; seconds < 120 && each(through); seconds += 1. / 60 {
		ai.Step()
		for i, e := range grunts {
			if e != 0 && w.Position(e).X > 24 {
				w.Remove(e)
				grunts[i], through = 0, through+1
			}
		}
	}
	return seconds
}

func TestACrowdDoesNotBackAwayFromItsOwnGate(t *testing.T) {
	var total, inFile float64
	for _, radius := range []float64{0.28, 0.32, 0.36, 0.4} {
		ai, w := inYard(noumiso.NewDefinitions(), yard([4]int{20, 0, 20, 9}, [4]int{20, 11, 20, 20}))
		total += throng(ai, w, radius, func(through int) bool { return through < 100 })
		inFile += 4 + 100*2*radius/3
	}
	if total > 1.7*inFile {
		t.Errorf("they take %.0f s, and would take %.0f s in single file", total, inFile)
	}
}

func TestACrowdLetsOneWithRightOfWayIntoAGate(t *testing.T) {
	for _, y := range []float64{2, 4, 17, 19} {
		ai, w := inYard(noumiso.NewDefinitions(), yard([4]int{20, 0, 20, 8}, [4]int{20, 11, 20, 20}))
		agent := noumiso.Agent{Radius: 0.875, Speed: 1.5, RightOfWay: 1}
		boss := w.Spawn(noumiso.Kind{Agent: agent, With: components.HasRoute}, geom.Vec{X: 18.5, Y: y})
		w.Get(boss).Route.Go(nav.Order{Goal: geom.Vec{X: 37.5, Y: 10.5}})
		seconds := throng(ai, w, 0.32, func(int) bool { return w.Position(boss).X < 21 })
		if seconds > 1.8*(math.Abs(y-10)+2.5)/agent.Speed {
			t.Errorf("from row %v he takes %.1f s", y, seconds)
		}
	}
}

func TestCreepsThatLeaveOnArrivalAllReachTheKeep(t *testing.T) {
	ai, w := inYard(noumiso.NewDefinitions(), yard())
	creeps := make([]noumiso.Entity, 200)
	for i := range creeps {
		at := geom.Vec{X: 12.5 - float64(i/20), Y: 1 + float64(i%20)}
		creeps[i] = w.Spawn(noumiso.Kind{Agent: noumiso.Agent{Speed: float64(2 + i%3*2)}, With: components.HasRoute}, at)
		w.Get(creeps[i]).Route.Go(nav.Order{Goal: geom.Vec{X: 20, Y: 10.5}})
	}
	short := 0
	for range 30 * 60 {
		ai.Step()
		for i, e := range creeps {
			if e == 0 || w.Get(e).Route.Progress() != nav.Arrived {
				continue
			}
			if w.Get(e).Route.FellShort() {
				short++
			}
			w.Remove(e)
			creeps[i] = 0
		}
	}
	if short > 0 {
		t.Errorf("%d fell short", short)
	}
}
