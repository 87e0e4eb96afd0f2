package systems_test

import (
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems"
)

// Running the systems one by one, in place of Step, lets a game time them and put its own work between them.
func Example() {
	grid, err := nav.NewGrid(16, 16, nav.Layout{})
	if err != nil {
		log.Fatal(err)
	}
	ai, err := noumiso.New(noumiso.NewDefinitions(), systems.Config{Grid: grid})
	if err != nil {
		log.Fatal(err)
	}
	world := noumiso.NewWorld(ai)
	unit := world.Spawn(components.Kind{With: components.HasIntent | components.HasRoute}, geom.Vec{X: 1.5, Y: 1.5})
	world.Get(unit).Route.Go(nav.Order{Goal: geom.Vec{X: 14.5, Y: 1.5}})
	intent := world.Get(unit).Intent

	spent := map[systems.System]time.Duration{} // for the game's profiler
	for range 60 {
		for system := range systems.Schedule() {
			if system == systems.Steering {
				// Mud: the route has filled the Intent, and nobody has moved yet.
				intent.Move = intent.Move.Scale(0.5)
			}
			start := time.Now()
			ai.Run(system)
			spent[system] += time.Since(start)
		}
	}
	fmt.Printf("after %d frames: %.1f tiles a second, of a possible 4\n", ai.Frame(), intent.Velocity.Len())
	// Output: after 60 frames: 2.0 tiles a second, of a possible 4
}

// sprite is the game's own entity. It holds the components, which must stay where they were bound.
type sprite struct {
	at    geom.Vec
	route components.Route
	agent systems.Entity
	dead  bool
}

type stage struct{ sprites []*sprite }

func (s *stage) SyncIn(t *systems.Table) {
	for _, sp := range s.sprites {
		if sp.dead {
			t.Leave(sp.agent)
			continue
		}
		if !t.Alive(sp.agent) {
			sp.agent = t.Join()
			t.Bind(sp.agent, components.Set{Route: &sp.route})
		}
		t.Place(sp.agent, sp.at)
	}
	s.sprites = slices.DeleteFunc(s.sprites, func(sp *sprite) bool { return sp.dead })
}

func (s *stage) SyncOut(t *systems.Table) {
	for _, sp := range s.sprites {
		sp.at = t.Position(sp.agent)
	}
}

// Two methods join any store of entities to an AI.
func ExampleHost() {
	grid, err := nav.NewGrid(16, 16, nav.Layout{})
	if err != nil {
		log.Fatal(err)
	}
	ai, err := noumiso.New(noumiso.NewDefinitions(), systems.Config{Grid: grid})
	if err != nil {
		log.Fatal(err)
	}
	cat := &sprite{at: geom.Vec{X: 1.5, Y: 1.5}}
	ai.Attach(&stage{sprites: []*sprite{cat}})

	cat.route.Go(nav.Order{Goal: geom.Vec{X: 6.5, Y: 4.5}})
	ai.Steps(120)
	fmt.Println(cat.route.Progress(), "on tile", grid.TileAt(cat.at))

	cat.dead = true
	ai.Step()
	fmt.Println("agents left:", ai.Agents().Len())
	// Output:
	// arrived on tile {6 4}
	// agents left: 0
}
