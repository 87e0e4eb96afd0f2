package nav_test

import (
	"fmt"
	"log"

	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

func ExampleSearch() {
	grid, err := mapfile.Picture(`
		...~...
		...~...
		...~...
		.......`, nav.Layout{TileSize: 16})
	if err != nil {
		log.Fatal(err)
	}
	var search nav.Search
	for _, class := range []nav.Class{nav.Walking, nav.Swimming} {
		request := nav.Request{To: nav.Tile{X: 6}, Mover: nav.Mover{Class: class, Radius: 6}}
		for search.Begin(grid, request); search.Status() == nav.Searching; {
			search.Work(1000) // once a frame, in a game
		}
		fmt.Printf("%v, for %.2f:", search.Status(), search.Cost())
		for _, leg := range grid.SmoothLegs(search.AppendLegs(nil), request) {
			fmt.Print(" ", leg.To)
		}
		fmt.Println()
	}
	// Output:
	// found, for 9.66: {0 0} {2 3} {4 3} {6 0}
	// found, for 6.00: {0 0} {6 0}
}

func ExampleGrid_AddLink() {
	grid, err := mapfile.Picture("..#..", nav.Layout{})
	if err != nil {
		log.Fatal(err)
	}
	door, err := grid.AddLink(nav.Link{From: nav.Tile{X: 1}, To: nav.Tile{X: 3}, Cost: 2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(grid.Connected(nav.Tile{}, nav.Tile{X: 4}))
	grid.SetLinkShut(door, true)
	fmt.Println(grid.Connected(nav.Tile{}, nav.Tile{X: 4}))
	// Output:
	// true
	// false
}
