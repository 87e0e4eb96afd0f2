// Package town is the scene that the frame is timed on: guards patrol, investigate noises, chase the intruders that they see and take cover
// when hurt, while intruders sneak and flee. All of its logic is in its trees, so it runs on any host.
//
// It serves the example, the tests and the benchmarks, and is no part of the library's API.
package town

import (
	"fmt"
	"math"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems"
)

// Options set up the scene.
type Options struct {
	Agents int
	// Config has a generated town if its Grid is nil.
	Config noumiso.Config
	// Serial leaves the scene's own nodes unmarked, so that its trees run on the calling goroutine.
	Serial bool
	// FullShare, unless it is zero, keeps only about that share of the agents at full detail: those in the middle.
	FullShare float64
}

// Scene is the guards' minds and the AI that runs them.
type Scene struct {
	*Minds
	AI      *noumiso.AI
	options Options
}

// New returns the scene with nobody in it. Give its AI a host, and then call [Scene.Populate].
func New(o Options) (*Scene, error) {
	var nodeOptions []bt.Option
	if !o.Serial {
		nodeOptions = append(nodeOptions, bt.ParallelSafe())
	}
	minds, err := newMinds(nodeOptions...)
	if err == nil && o.Config.Grid == nil {
		o.Config.Grid, err = Generate(o.Agents, o.Config.Seed)
	}
	if err != nil {
		return nil, err
	}
	ai, err := NewAI(minds.Definitions, o.Config, o.FullShare)
	return &Scene{minds, ai, o}, err
}

// NewAI is [noumiso.New]. Unless fullShare is zero, only about that share of the map, in its middle, is at full detail.
func NewAI(defs *noumiso.Definitions, config noumiso.Config, fullShare float64) (*noumiso.AI, error) {
	bounds := config.Grid.Bounds()
	if size := bounds.Max.Sub(bounds.Min); fullShare > 0 {
		config.Detail.Levels = []systems.DetailLevel{{Beyond: math.Sqrt(fullShare * size.X * size.Y / math.Pi)}}
	}
	ai, err := noumiso.New(defs, config)
	if err == nil && fullShare > 0 {
		ai.SetFocus(bounds.Min.Add(bounds.Max).Scale(0.5))
	}
	return ai, err
}

// NewEmbedded returns the scene, populated, in the embedded world.
func NewEmbedded(o Options) (*Scene, *noumiso.World, error) {
	s, err := New(o)
	if err != nil {
		return nil, nil, err
	}
	world := noumiso.NewWorld(s.AI)
	return s, world, s.Populate(func(kind noumiso.Kind, at noumiso.Vec) { world.Spawn(kind, at) })
}

// Populate spawns the agents.
func (s *Scene) Populate(spawn func(noumiso.Kind, noumiso.Vec)) error {
	return Scatter(s.AI.Grid(), s.options.Agents, s.options.Config.Seed, func(at noumiso.Vec, intruder bool) {
		if intruder {
			spawn(s.Intruder, at)
		} else {
			spawn(s.Guard, at)
		}
	})
}

// Scatter places so many agents, each on a tile of its own. One in 20 is an intruder.
func Scatter(grid *nav.Grid, wanted int, seed uint64, spawn func(at noumiso.Vec, intruder bool)) error {
	width, _ := grid.Size()
	tile := func(i int) nav.Tile { return nav.Tile{X: i % width, Y: i / width} }
	floor := floorOf(grid)
	if floor < wanted {
		return fmt.Errorf("the map has %d walkable tiles, too few for %d agents", floor, wanted)
	}
	// Taking each tile with the chance of wanted in floor gives exactly that many, evenly.
	random := bt.Rand(^seed)
	for i := 0; wanted > 0; i++ {
		if !grid.Walkable(tile(i)) {
			continue
		}
		if random.IntN(floor) < wanted {
			wanted--
			spawn(grid.Center(tile(i)), wanted%20 == 1)
		}
		floor--
	}
	return nil
}
