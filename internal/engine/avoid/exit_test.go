package avoid

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
)

func wallUp(g *nav.Grid, solid func(x, y int) bool) *nav.Grid {
	width, height := g.Size()
	for i := range width * height {
		g.SetWall(nav.Tile{X: i % width, Y: i / width}, solid(i%width, i/width))
	}
	return g
}

// walkOut steps an agent until it is on floor, or for a minute, and returns where it is and how far it has walked.
func walkOut(g *nav.Grid, a Agent) (end Vec, walked float32) {
	c, agents := NewStepper(g, nil), []Agent{a}
	for i := 0; i < 3600 && !g.Walkable(nav.Tile{X: int(agents[0].Position.X), Y: int(agents[0].Position.Y)}); i++ {
		c.Step(agents, frame)
		walked += agents[0].Velocity.length() * frame
	}
	return agents[0].Position, walked
}

func TestTheWayOutOfAnyBuildingIsShort(t *testing.T) {
	const side = 200
	for seed := range rng.Stream(120) {
		r := seed
		cx, cy, size := r.IntN(side), r.IntN(side), 2+r.IntN(90)
		g := wallUp(field(side, side), func(x, y int) bool {
			dx, dy := max(x-cx, cx-x), max(y-cy, cy-y)
			return []bool{max(dx, dy) < size, dx+dy < size, dx*dx+dy*dy < size*size, min(dx, dy) < size/3+1}[seed%4]
		})
		at, least := Vec{float32(cx) + 0.3, float32(cy) + 0.6}, float32(2*side)
		for i := range side * side {
			if g.Walkable(nav.Tile{X: i % side, Y: i / side}) {
				least = min(least, at.sub(clampTo(at, i%side, i/side, 0)).length())
			}
		}
		if _, walked := walkOut(g, Agent{Position: at, Radius: 0.4, Speed: 8}); walked < least-0.01 || walked > 1.05*least+0.5 {
			t.Errorf("seed %d: it walked %v, and the nearest floor was %v away", seed, walked, least)
		}
	}
}

func TestTheWayOutLeadsToRoom(t *testing.T) {
	// Floor to the west of x = 10, a pocket at x = 18, and an alley at x = 23.
	g := wallUp(field(40, 21), func(x, y int) bool { return x >= 10 && x != 23 && (x != 18 || y != 13) })
	for name, c := range map[string]struct {
		Agent
		x float32
	}{
		"small":       {Agent{Position: Vec{21.5, 10.5}, Radius: 0.4, Speed: 4}, 23},
		"large":       {Agent{Position: Vec{21.5, 10.5}, Radius: 0.9, Speed: 4}, 10},
		"by a pocket": {Agent{Position: Vec{18.5, 11.5}, Radius: 0.4, Speed: 4}, 23},
		"fixed, near": {Agent{Position: Vec{13.5, 10.5}, Radius: 0.4}, 10},
		"fixed, deep": {Agent{Position: Vec{14.5, 10.5}, Radius: 0.4}, 14.5},
	} {
		if end, _ := walkOut(g, c.Agent); abs(end.X-c.x) > 0.1 {
			t.Errorf("%s: it ended at %v", name, end)
		}
	}
}

func TestOnAMapWithNoFloorAnAgentStands(t *testing.T) {
	if _, walked := walkOut(wallUp(field(90, 90), func(_, _ int) bool { return true }), Agent{Position: Vec{40, 3}, Speed: 4}); walked > 0 {
		t.Errorf("it walked %v", walked)
	}
}

func TestAnExitThatIsBuiltOverIsReplaced(t *testing.T) {
	g := wallUp(field(60, 5), func(x, _ int) bool { return x >= 10 && x < 50 })
	second := slices.Repeat([]float32{frame}, 60)
	agents := after(g, []Agent{{Position: Vec{25, 2}, Radius: 0.4, Speed: 4}}, second...)
	wallUp(g, func(x, _ int) bool { return x < 50 })
	if end, _ := walkOut(g, agents[0]); agents[0].Position.X > 22.5 || end.X < 50 {
		t.Errorf("it went to %v, and then to %v", agents[0].Position, end)
	}
}

func TestSearchesForFarFloorAreSpreadOverSteps(t *testing.T) {
	g := wallUp(field(200, 200), func(x, _ int) bool { return x >= 10 })
	agents := make([]Agent, 8*firstSearch)
	for i := range agents {
		agents[i] = Agent{Position: Vec{100, float32(i)}, Radius: 0.4, Speed: 4}
	}
	c := NewStepper(g, nil)
	for step := range firstSearch + 1 {
		c.Step(agents, frame)
		if got := len(slices.DeleteFunc(slices.Clone(agents), func(a Agent) bool { return a.Velocity.isZero() })); got != 8*step {
			t.Fatalf("by step %d, %d have set off", step, got)
		}
	}
}
