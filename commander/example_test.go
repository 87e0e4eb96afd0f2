package commander_test

import (
	"fmt"
	"io/fs"
	"log"
	"os"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/commander"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/techtree"
)

// opponent gives a level an enemy, which is team 1. It returns the function with which the game makes any unit or building.
func opponent(ai *noumiso.AI, world *noumiso.World, assets fs.FS) (spawn func(uint8, strategy.Kind, noumiso.Vec), err error) {
	tree, err := techtree.Load(assets, "clans.yaml")
	if err != nil {
		return nil, err
	}
	pieces, stock := map[noumiso.Entity]commander.Status{}, []float64{80, 0}
	occupy := func(k strategy.Kind, at noumiso.Vec, taken bool) {
		for tile := range commander.Footprint(ai.Grid(), at, tree.Types[k].Size) {
			ai.Grid().SetWalkable(tile, !taken)
		}
	}
	spawn = func(team uint8, k strategy.Kind, at noumiso.Vec) {
		e := world.Spawn(commander.Agent(&tree.Types[k], team, ai.Grid()), at)
		pieces[e] = commander.Status{Kind: k, Health: tree.Types[k].Health}
		occupy(k, at, true)
	}
	buy := func(_ noumiso.Entity, k strategy.Kind, at noumiso.Vec) bool {
		if cost := tree.Cost(k); stock[0] >= cost[0] && stock[1] >= cost[1] {
			stock[0], stock[1] = stock[0]-cost[0], stock[1]-cost[1]
			spawn(1, k, at)
			return true
		}
		return false
	}
	ai.OnStrike(func(who, foe noumiso.Entity) {
		hit := pieces[foe]
		hit.Health -= tree.Types[pieces[who].Kind].Damage
		pieces[foe] = hit
		if hit.Health <= 0 {
			occupy(hit.Kind, world.Position(foe), false)
			world.Remove(foe)
			delete(pieces, foe)
		}
	})
	const wood, iron = 0, 1
	home := noumiso.Vec{X: 68.5, Y: 35.5}
	_, err = commander.New(ai, commander.Game{
		Describe: func(e noumiso.Entity) (commander.Status, bool) { s, ok := pieces[e]; return s, ok },
		Stock:    func(resource int) float64 { return stock[resource] },
		Train: func(e noumiso.Entity, k strategy.Kind) bool {
			return buy(e, k, world.Position(e).Add(noumiso.Vec{Y: 2}))
		},
		Build:  buy,
		Gather: func(_ noumiso.Entity, deposit int, seconds float64) bool { stock[deposit%2] += seconds; return true },
	}, commander.Options{Team: 1, Tree: tree, Home: home, APM: 120, Aggression: 0.3, Deposits: []commander.Deposit{
		{At: noumiso.Vec{X: 74, Y: 41}, Resource: wood}, {At: noumiso.Vec{X: 74, Y: 29}, Resource: iron, Seats: 4},
		{At: noumiso.Vec{X: 67, Y: 5}, Resource: wood}, {At: noumiso.Vec{X: 55, Y: 4}, Resource: iron, Seats: 4},
	}})
	spawn(1, tree.Kind("lodge"), home)
	spawn(1, tree.Kind("serf"), home.Add(noumiso.Vec{X: 3}))
	return spawn, err
}

// The player has a lodge beyond a ridge, and does nothing. The commander builds an army, finds the lodge and destroys it.
func Example() {
	assets := os.DirFS("testdata")
	grid, err := mapfile.Load(assets, "ridge.map", nav.Layout{})
	if err != nil {
		log.Fatal(err)
	}
	ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: grid, Step: 0.1})
	if err != nil {
		log.Fatal(err)
	}
	spawn, err := opponent(ai, noumiso.NewWorld(ai), assets)
	if err != nil {
		log.Fatal(err)
	}
	const lodge = 3
	spawn(0, lodge, noumiso.Vec{X: 11.5, Y: 12.5})

	stands := func() bool { return !grid.Walkable(nav.Tile{X: 11, Y: 12}) }
	for stands() && ai.Now() < 360 {
		ai.Step()
	}
	fmt.Println("the lodge stands:", stands())
	// Output:
	// the lodge stands: false
}
