package mapfile_test

import (
	"fmt"
	"log"
	"os"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/planner/bt"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// A map's objects give spawn points, patrol routes and smart objects.
func Example() {
	defs := noumiso.NewDefinitions()
	beat := noumiso.Points(defs, "beat")
	patrol, err := defs.Tree("patrol", noumiso.MoveAlong(beat, nav.Loop))
	check(err)
	guard := noumiso.Kind{Agent: components.Agent{Radius: 6, Speed: 32}, Tree: patrol}
	sit, err := defs.Tree("sit", bt.Wait(5))
	check(err)
	_, err = defs.Object("Bench", noumiso.ObjectType{Use: sit})
	check(err)

	level, err := mapfile.Open(os.DirFS("testdata"), "keep.tmx", mapfile.Options{})
	check(err)
	ai, err := noumiso.New(defs, noumiso.Config{Grid: level.Grid})
	check(err)
	defer ai.Close()
	world := noumiso.NewWorld(ai)

	var captain noumiso.Entity
	for _, o := range level.Objects {
		if o.Type == "Guard" {
			captain = world.Spawn(guard, o.Position)
			beat.Set(world.Get(captain).Blackboard, o.Points)
		} else if object, err := defs.FindObject(o.Type); err == nil {
			world.Spawn(noumiso.Kind{Object: object}, o.Position)
			fmt.Println(o.Type, "with", o.Properties["seats"], "seats at", o.Position)
		}
	}
	ai.Steps(100)
	fmt.Println("the captain is on", level.Grid.TileAt(world.Position(captain)))
	// Output:
	// Bench with 2 seats at {72 40}
	// the captain is on {4 1}
}

func ExampleRule() {
	level, err := mapfile.Open(os.DirFS("testdata"), "keep.ldtk", mapfile.Options{Level: "Keep/Yard", Rules: []mapfile.Rule{
		{Layer: "Ground", Values: []int{1}, Terrain: mapfile.Wall},
		{Property: "class=water", Terrain: mapfile.Water},
		{Property: "class=mud", Cost: 3},
	}})
	check(err)
	fmt.Println(level.Grid.Walkable(nav.Tile{X: 6, Y: 1}), level.Grid.Cost(nav.Tile{X: 3, Y: 1}, nav.Walking))
	// Output: false 3
}

func ExampleOpenPicture() {
	level, err := mapfile.OpenPicture(`
		g..#.
		.@.#g`, mapfile.Options{Markers: "@g", Layout: nav.Layout{TileSize: 16}})
	check(err)
	for _, at := range level.Positions("g") {
		fmt.Println("a goblin at", at.X, at.Y)
	}
	// Output:
	// a goblin at 8 8
	// a goblin at 72 24
}
