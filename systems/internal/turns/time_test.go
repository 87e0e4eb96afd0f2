package turns_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn"
	"github.com/noumiso/noumiso/queries"
)

func TestSpeedAndCostsDecideTheStepsOfEachTurn(t *testing.T) {
	for _, c := range []struct {
		row    string
		speed  float64
		points bool
		want   []int // its column after each turn
	}{
		{"a......z", 0, false, []int{1, 2, 3, 4}},
		{"a......z", 2, false, []int{2, 4, 6, 7}},
		{"a......z", 1.5, false, []int{1, 3, 4, 6}},
		{"a......z", 1. / 3, false, []int{0, 0, 1, 1, 1, 2}},
		{"a......z", -1, false, []int{0, 0}},
		{"a.~....z", 1, false, []int{1, 2, 2, 2, 3}},
		{"a..~...z", 4, true, []int{2, 4, 7}},
		{"a.~....z", 2, true, []int{1, 2, 4}},
	} {
		g := newGame(t, c.row)
		e := g.send('a', 'z', noumiso.Agent{Speed: c.speed, Movement: g.defs.Stepping("rules", noumiso.Stepping{ActionPoints: c.points})})
		var columns []int
		for range c.want {
			g.ai.Step()
			columns = append(columns, g.tile(e).X)
		}
		g.expect(fmt.Sprint(c), columns, c.want)
	}
}

func TestABlowTakesAsLongAsAStep(t *testing.T) {
	for speed, want := range map[float64][]int{1: {3, 4, 5, 6}, 2: {2, 2, 3, 3, 4, 4, 5, 5, 6, 6}, 0.5: {6}, 3: {1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6}} {
		g := newGame(t, "o..@")
		_, orcs := g.pack(noumiso.Agent{Speed: speed})
		g.ai.Steps(6)
		g.expect(fmt.Sprint("blows at speed ", speed), g.hits[orcs[0]], want)
	}
}

func TestNobodyIsHitFromAfarAfterSteppingAway(t *testing.T) {
	g := newGame(t, "o@.......")
	player, orcs := g.pack(noumiso.Agent{})
	for range 6 {
		g.ai.TryStep(player, 1, 0)
		g.ai.Step()
		g.expect("the gap", g.tile(player).X-g.tile(orcs[0]).X, 1)
	}
	g.ai.Step()
	g.expect("blows", g.hits[orcs[0]], []int{7})
}

func TestWaitsAndCooldownsCountTurns(t *testing.T) {
	g := newGame(t, "abcd@")
	player := g.Spawn(noumiso.Kind{}, g.at('@'))
	polls := g.defs.Task("Poll", func(a *noumiso.Actor) bt.Status {
		g.hits[a.Entity()] = append(g.hits[a.Entity()], g.ai.Frame())
		return bt.Running
	})
	trees := map[rune]*bt.Tree{
		'a': g.tree(bt.Wait(3), g.hit),
		'b': g.tree(bt.Cooldown(4, bt.Sequence(noumiso.Spend(1), g.hit))),
		'c': g.tree(polls),
		'd': g.tree(bt.Repeat(-1, bt.Sequence(noumiso.MoveTo(g.foe, 0), g.hit))), // it forgets to spend
	}
	var agents []noumiso.Entity
	for _, mark := range "abcd" {
		agents = append(agents, g.Spawn(noumiso.Kind{Tree: trees[mark]}, g.at(mark)))
	}
	g.foe.Set(g.Get(agents[3]).Blackboard, player)
	g.ai.Steps(10)
	every := []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}
	for i, want := range [][]int{{4, 7, 10}, {1, 5, 9}, every, every} {
		g.expect(fmt.Sprint("the turns of tree ", i), g.hits[agents[i]], want)
	}
}

func TestSightQueriesPlansAndPathsAreAnsweredWithinTheTurn(t *testing.T) {
	const monsters = 100
	g := newGameWith(t, strings.Repeat(strings.Repeat(".", 60)+" ", 3*monsters), noumiso.Config{Turns: true, Budget: 1})
	spot := noumiso.Key[noumiso.Vec](g.defs, "spot")
	approach := bt.Sequence(queries.Best(spot, queries.Ring(9, 0.2), queries.Near(g.foe, 40)), noumiso.MoveTo(spot, 0))
	hunt := htn.Define("hunt")
	hunt.Compound("Hunt").Method("approach").Do("Approach")
	hunt.Primitive("Approach").Run(approach)
	domain := must(g.defs.Domain(hunt))
	kind := noumiso.Kind{Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 30}, Seen: g.foe}, Domain: domain}
	for i := range monsters {
		g.Spawn(kind, noumiso.Vec{X: 1, Y: float64(3 * i)})
		g.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: 1}}, noumiso.Vec{X: 25, Y: float64(3 * i)})
	}
	for turn := range 8 {
		g.ai.Step()
		g.expect(fmt.Sprint("steps in turn ", turn), len(g.ai.StepsTaken()), monsters)
	}
}

func TestAWandererLosesNoTurnBetweenGoals(t *testing.T) {
	g := newGame(t, strings.Repeat("......... ", 9))
	spot := noumiso.Key[noumiso.Vec](g.defs, "spot")
	g.Spawn(noumiso.Kind{Tree: g.tree(queries.Random(spot, queries.Ring(3, 1)), noumiso.MoveTo(spot, 0))}, noumiso.Vec{X: 4, Y: 4})
	g.ai.Steps(50)
	g.expect("steps", len(g.ai.StepsTaken()), 50)
}

func TestATaskThatGivesAnOrderLosesNoTurn(t *testing.T) {
	g := newGame(t, "a.....z")
	walk := g.defs.Task("Walk", func(a *noumiso.Actor) bt.Status {
		g.hits[a.Entity()] = append(g.hits[a.Entity()], g.ai.Frame())
		a.Route().Go(nav.Order{Goal: g.at('z')})
		return bt.Running
	})
	e := g.Spawn(noumiso.Kind{Tree: g.tree(walk)}, g.at('a'))
	g.ai.Steps(3)
	g.expect("its column", g.tile(e).X, 3)
	g.expect("the turns of its ticks", g.hits[e], []int{1, 2, 3})
}

func TestInRealTimeAStepperKeepsItsSpeed(t *testing.T) {
	g := newGameWith(t, "a...........z", noumiso.Config{})
	e := g.send('a', 'z', noumiso.Agent{Movement: g.defs.Stepping("piece", noumiso.Stepping{})})
	g.expect("frames", g.finish(nav.Arrived, e), 180)
}

func TestBadSettingsAreRefusedByName(t *testing.T) {
	grid := must(nav.NewGrid(2, 2, nav.Layout{}))
	for want, c := range map[string]struct {
		rules  noumiso.Stepping
		config noumiso.Config
	}{
		`movement "orc": DiagonalCost is NaN`: {rules: noumiso.Stepping{DiagonalCost: math.NaN()}},
		`movement "orc": DiagonalCost is 0.5`: {rules: noumiso.Stepping{DiagonalCost: 0.5}},
		`movement "orc": Diagonals is 9`:      {rules: noumiso.Stepping{Diagonals: 9}},
		"Config.Turns allows no Step":         {config: noumiso.Config{Turns: true, Step: 0.5}},
	} {
		defs := noumiso.NewDefinitions()
		defs.Stepping("orc", c.rules)
		c.config.Grid = grid
		if _, err := noumiso.New(defs, c.config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %s", err, want)
		}
	}
}
