package techtree_test

import (
	"fmt"
	"testing/fstest"

	"github.com/noumiso/noumiso/planner/strategy/techtree"
)

func ExampleLoad() {
	assets := fstest.MapFS{"game.yaml": {Data: []byte(`
version: 1
resources: [gold]
start: [hall]
units:
  worker: {cost: {gold: 50}, from: hall, gathers: true}
  knight: {cost: {gold: 80}, from: stable, health: 100, damage: 10}
buildings:
  hall: {size: 3}
  stable: {cost: {gold: 120}, from: worker, needs: knight, size: 2}
`)}}
	_, err := techtree.Load(assets, "game.yaml")
	fmt.Println(err)
	// Output:
	// game.yaml:7:3: "knight": it is in a cycle: "knight" is made by "stable", which needs "knight"
}
