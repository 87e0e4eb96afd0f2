package donburiai_test

import (
	"fmt"
	"log"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

type HealthData struct{ Points int }

var (
	Health = donburi.NewComponentType[HealthData](HealthData{Points: 100})
	Sprite = donburi.NewTag("Sprite")

	defs  = noumiso.NewDefinitions()
	Enemy = noumiso.Key[noumiso.Entity](defs, "enemy")
)

// A guard is added to a game that has a player already.
func Example() {
	e := ecs.NewECS(donburi.NewWorld())
	player := e.World.Entry(e.World.Create(transform.Transform, Health))
	transform.SetWorldPosition(player, dmath.Vec2{X: 150, Y: 64})

	strike := donburiai.Task(defs, "Strike", func(_ *donburi.Entry, a *noumiso.Actor) bt.Status {
		victim, ok := donburiai.Resolve(a, Enemy)
		if ok {
			Health.Get(victim).Points -= 10
		}
		return bt.Succeed(ok)
	})
	tree, err := defs.Tree("guard", bt.Selector(
		bt.If("enemy").Aborts(bt.Both).Then(noumiso.MoveTo(Enemy, 16), strike, bt.Wait(1)),
		bt.Wait(60),
	))
	if err != nil {
		log.Fatal(err)
	}
	guard := noumiso.Kind{Tree: tree, Sensors: components.Sensors{Sight: sensors.Sight{Range: 200}, Seen: Enemy}}

	grid, err := nav.NewGrid(40, 30, nav.Layout{TileSize: 16})
	if err != nil {
		log.Fatal(err)
	}
	ai, err := noumiso.New(defs, noumiso.Config{Grid: grid})
	if err != nil {
		log.Fatal(err)
	}
	plugin := donburiai.Install(e, ai)

	donburi.Add(player, donburiai.Agent, &components.Agent{Team: 1})
	entry := plugin.Spawn(guard, gmath.Vec{X: 40, Y: 64}, Sprite)

	for range 120 {
		e.Update()
	}
	fmt.Println("the guard is beside the player:", transform.WorldPosition(entry).Distance(transform.WorldPosition(player)) <= 16)
	fmt.Println("the player's health:", Health.Get(player).Points)
	// Output:
	// the guard is beside the player: true
	// the player's health: 90
}
