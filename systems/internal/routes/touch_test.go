package routes_test

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// follow sends an agent at another with no range, and returns how that ends, how far apart they then are, and when.
func follow(t *testing.T, config noumiso.Config, own, other noumiso.Kind, from, to geom.Vec) (p nav.Progress, apart, seconds float64) {
	ai, err := noumiso.New(noumiso.NewDefinitions(), config)
	if err != nil {
		t.Fatal(err)
	}
	own.With = components.HasRoute
	world := noumiso.NewWorld(ai)
	e, target := world.Spawn(own, from), world.Spawn(other, to)
	r := world.Get(e).Route
	for r.Go(nav.Order{Target: target}); r.Progress().Active() && ai.Now() < 30; {
		ai.Step()
	}
	return r.Progress(), world.Position(e).Dist(world.Position(target)), ai.Now()
}

func TestAFollowerWithNoRangeArrivesOnTouchingItsTarget(t *testing.T) {
	for seed := range uint64(60) {
		random := bt.NewRand(seed, 0)
		tile := []float64{1, 16}[random.IntN(2)]
		grid, _ := nav.NewGrid(30, 30, nav.Layout{TileSize: tile})
		radius := func() float64 { return []float64{0.2, 0.4, 0.9, 2}[random.IntN(4)] * tile }
		own := noumiso.Kind{Agent: noumiso.Agent{Radius: radius(), Acceleration: float64(random.IntN(2)) * 12 * tile}}
		other := noumiso.Kind{Agent: noumiso.Agent{Radius: radius(), Team: uint8(random.IntN(2))}, With: components.HasRoute * components.Parts(random.IntN(2))}
		config := noumiso.Config{Grid: grid, Workers: 1, Step: []float64{1. / 60, 0.1, 0.25}[random.IntN(3)]}
		middle := grid.Bounds().Max.Scale(0.5)
		p, apart, seconds := follow(t, config, own, other, middle.Add(geom.Direction(7*random.Float64()).Scale(8*tile)), middle)
		// A friend who is making way goes on for the rest of the frame, at up to 4 tiles a second.
		if gap := (apart - own.Agent.Radius - other.Agent.Radius) / tile; p != nav.Arrived || gap > 0.25+4*config.Step || seconds > 4 {
			t.Errorf("seed %d: it is %v after %.1f s, with a gap of %.2f tiles", seed, p, seconds, gap)
		}
	}
}

func TestBodiesThatPassThroughEachOtherOrAreFencedApartDoNotTouch(t *testing.T) {
	grid, _ := nav.NewGrid(12, 12, nav.Layout{})
	config, ghost := noumiso.Config{Grid: grid, Workers: 1}, noumiso.Kind{Agent: noumiso.Agent{Layers: 2}}
	if p, apart, _ := follow(t, config, ghost, noumiso.Kind{}, geom.Vec{X: 1, Y: 1}, geom.Vec{X: 8, Y: 8}); p != nav.Arrived || apart > 0.3 {
		t.Errorf("on another layer it is %v, %.2f away", p, apart)
	}
	for y := range 12 {
		grid.SetFence(nav.Tile{X: 5, Y: y}, nav.Tile{X: 6, Y: y}, nav.Fence{Forward: nav.Only(nav.Walking), Back: nav.Only(nav.Walking)})
	}
	if p, _, _ := follow(t, config, noumiso.Kind{}, noumiso.Kind{}, geom.Vec{X: 5.58, Y: 5}, geom.Vec{X: 6.42, Y: 5}); p != nav.NoPath {
		t.Errorf("across a fence it is %v", p)
	}
}
