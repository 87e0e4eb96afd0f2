package docs_test

import (
	"path"
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/internal/testkit/manual"
	"github.com/noumiso/noumiso/nav"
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

// Each chaser first finds no way to its enemy, who then stays in view and so is no news.
func TestEveryChaserSurvivesAFailedMoveTo(t *testing.T) {
	tried := 0
	for _, b := range manual.Present(t, "..").Files() {
		if !strings.Contains(b.Text, "MoveTo: enemy") || !strings.Contains(b.Text, "\ntrees:") {
			continue
		}
		tried++
		defs, prey := game(path.Base(b.Page)), noumiso.Vec{X: 78, Y: 6}
		tree, enemy := must(defs.LoadTree(file("a.yaml", b.Text), "a.yaml")), noumiso.Key[noumiso.Entity](defs, "enemy")
		beat := noumiso.Points(defs, "beat")
		grid, shatter := glassed()
		ai := must(noumiso.New(defs, noumiso.Config{Grid: grid, Step: 0.1, Workers: 1}))
		world := noumiso.NewWorld(ai)
		world.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: 1}}, prey)
		e := world.Spawn(noumiso.Kind{Tree: tree, Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 99}, Seen: enemy}}, noumiso.Vec{X: 8, Y: 8})
		beat.Set(world.Get(e).Blackboard, []noumiso.Vec{{X: 8, Y: 8}, {X: 20, Y: 8}})
		ai.Steps(50)
		failed := ai.Counters().NoPath > 0
		shatter()
		if !failed || !comes(ai, world, e, prey) {
			t.Errorf("%s:%d: it has found no way: %v; it ends at %v", b.Page, b.Line, failed, world.Position(e))
		}
	}
	if tried == 0 {
		t.Error("no example was found")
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
