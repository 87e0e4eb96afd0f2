package docs_test

import (
	"go/types"
	"path"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/internal/testkit/manual"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

// glassed returns a floor whose right end is behind glass, and a function that breaks that.
func glassed() (*nav.Grid, func()) {
	grid := must(nav.NewGrid(80, 12, nav.Layout{}))
	glaze := func(whole bool) {
		for y := range 12 {
			grid.SetWalkable(nav.Tile{X: 50, Y: y}, !whole)
		}
	}
	glaze(true)
	return grid, func() { glaze(false) }
}

func comes(ai *noumiso.AI, world *noumiso.World, e noumiso.Entity, to noumiso.Vec) bool {
	for range 400 {
		if ai.Step(); world.Position(e).Dist(to) < 17 { // the tutorial's reach is 16
			return true
		}
	}
	return false
}

// survivesAFailedMoveTo has a chaser first find no path to its enemy, who then stays in view and so is no news.
func survivesAFailedMoveTo(t *testing.T, b manual.Block, defs *noumiso.Definitions, tree *bt.Tree, enemy string) {
	t.Helper()
	prey, beat, patrol := noumiso.Vec{X: 78, Y: 6}, noumiso.Points(defs, "beat"), noumiso.Points(defs, "patrol")
	eyes := noumiso.Sensors{Sight: noumiso.Sight{Range: 99}, Seen: noumiso.Key[noumiso.Entity](defs, enemy)}
	grid, shatter := glassed()
	ai := must(noumiso.New(defs, noumiso.Config{Grid: grid, Step: 0.1, Workers: 1}))
	world := noumiso.NewWorld(ai)
	world.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: 1}}, prey)
	e := world.Spawn(noumiso.Kind{Tree: tree, Sensors: eyes}, noumiso.Vec{X: 8, Y: 8})
	for _, key := range []blackboard.Points{beat, patrol} {
		key.Set(world.Get(e).Blackboard, []noumiso.Vec{{X: 8, Y: 8}, {X: 20, Y: 8}})
	}
	ai.Steps(50)
	failed := ai.Counters().NoPath > 0
	shatter()
	if !failed || !comes(ai, world, e, prey) {
		t.Errorf("%s:%d: it has found no path: %v; it ends at %v", b.Page, b.Line, failed, world.Position(e))
	}
}

func TestEveryChaserSurvivesAFailedMoveTo(t *testing.T) {
	tried := 0
	for _, b := range manual.Present(t, "..").Files() {
		if strings.Contains(b.Text, "MoveTo: enemy") && strings.Contains(b.Text, "\ntrees:") {
			tried++
			defs := game(path.Base(b.Page))
			survivesAFailedMoveTo(t, b, defs, must(defs.LoadTree(file("a.yaml", b.Text), "a.yaml")), "enemy")
		}
	}
	if tried == 0 {
		t.Error("no example was found")
	}
}

func TestEveryChaserInGoSurvivesAFailedMoveTo(t *testing.T) {
	chase, tried := regexp.MustCompile(`moveto\((enemy|foe|prey)\b`), 0
	for _, b := range manual.Present(t, "..").Blocks {
		for _, root := range goRoots(b) {
			m := chase.FindStringSubmatch(strings.ToLower(types.ExprString(root)))
			if m == nil {
				continue
			}
			tried++
			defs, enemy := noumiso.NewDefinitions(), m[1]
			noumiso.Points(defs, "patrol")
			noumiso.Key[noumiso.Entity](defs, enemy)
			noumiso.Key[float64](defs, "hp").Default(100)
			noumiso.Key[noumiso.Vec](defs, "noise")
			for _, place := range []string{"post", "spot"} {
				noumiso.Key[noumiso.Vec](defs, place).Default(noumiso.Vec{X: 4, Y: 4})
			}
			node, _ := reflect.TypeAssert[bt.Node](evaluate(root, nil))
			survivesAFailedMoveTo(t, b, defs, must(defs.Tree("Chaser", node)), enemy)
		}
	}
	if tried < 5 {
		t.Errorf("only %d examples were found", tried)
	}
}

func TestTheReleasedTutorialsGuardAnswersANoiseAfterOneThatItCouldNotReach(t *testing.T) {
	defs := game("tutorial.md")
	tree := must(defs.LoadTree(file("a.yaml", manual.Released(t, "..").Tutorial("yaml")[0].Text), "a.yaml"))
	ears := noumiso.Sensors{Hearing: noumiso.Hearing{Range: 99}, HeardAt: noumiso.Key[noumiso.Vec](defs, "noise")}
	grid, _ := glassed()
	ai := must(noumiso.New(defs, noumiso.Config{Grid: grid, Step: 0.1, Workers: 1}))
	world := noumiso.NewWorld(ai)
	e := world.Spawn(noumiso.Kind{Tree: tree, Sensors: ears}, noumiso.Vec{X: 2, Y: 2})
	noumiso.Points(defs, "beat").Set(world.Get(e).Blackboard, []noumiso.Vec{{X: 2, Y: 2}, {X: 2, Y: 10}})
	for _, at := range []noumiso.Vec{{X: 78, Y: 6}, {X: 48, Y: 6}} {
		ai.MakeNoise(sensors.Noise{Position: at, Radius: 99})
		if got, want := comes(ai, world, e, at), at.X < 50; got != want {
			t.Errorf("it comes to %v: %v", at, got)
		}
	}
}
