package flow_test

import (
	"fmt"
	"log"

	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/flow"
	"github.com/noumiso/noumiso/nav/mapfile"
)

// One field leads everyone to the nearer of two exits.
func Example() {
	grid, err := mapfile.Picture(`
		.........
		.#######.
		.........`, nav.Layout{})
	if err != nil {
		log.Fatal(err)
	}
	var exits flow.Goals
	exits.Set(grid, nav.Tile{}, nav.Tile{X: 8})
	cache := flow.NewCache(grid, 0)
	id := cache.Open(nav.Mover{}, &exits)

	units := []nav.Tile{{X: 2, Y: 2}, {X: 5, Y: 2}}
	for range 10 { // frames
		cache.Update()
		field := cache.Use(id) // nil if it has been evicted, which one small field never is
		for i, at := range units {
			switch leg, status := field.Step(at); status {
			case nav.Found:
				units[i] = leg.To
			case nav.Searching:
				field.Want(at) // a field grows only as far as it is needed
			}
		}
		cache.Work(10_000)
		cache.Trim()
	}
	fmt.Println(units)
	// Output: [{0 0} {8 0}]
}
