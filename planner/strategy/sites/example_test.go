package sites_test

import (
	"fmt"
	"log"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy/sites"
)

// Two houses go as near to a mine as they may.
func Example() {
	grid, err := nav.NewGrid(32, 32, nav.Layout{})
	if err != nil {
		log.Fatal(err)
	}
	mine := geom.Vec{X: 16, Y: 16}
	finder, err := sites.New(grid, sites.Rules{Clear: []sites.Clearing{{From: mine, To: mine, Radius: 3}}})
	if err != nil {
		log.Fatal(err)
	}

	house := sites.Request{Near: mine, From: mine, Width: 2, Height: 2}
	for range 2 {
		for finder.Begin(house); finder.Status() == sites.Searching; {
			finder.Work(1000) // once a frame, in a game
		}
		if finder.Status() != sites.Found {
			log.Fatal("no room for a house")
		}
		corner, middle := finder.Site()
		fmt.Printf("build at %v, %.1f tiles from the mine\n", middle, middle.Dist(mine))

		// The finder knows of a building only through the grid.
		for y := range house.Height {
			for x := range house.Width {
				grid.SetWalkable(nav.Tile{X: corner.X + x, Y: corner.Y + y}, false)
			}
		}
	}
	// Output:
	// build at {16 12}, 4.0 tiles from the mine
	// build at {12 16}, 4.0 tiles from the mine
}
