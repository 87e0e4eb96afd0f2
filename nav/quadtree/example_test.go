package quadtree_test

import (
	"fmt"
	"log"

	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/quadtree"
)

// A tree follows the grid's edits by itself.
func Example() {
	grid, err := nav.NewGrid(64, 64, nav.Layout{})
	if err != nil {
		log.Fatal(err)
	}
	tree := quadtree.New(grid)
	var search quadtree.Search
	find := func() {
		request := nav.Request{From: nav.Tile{X: 2, Y: 10}, To: nav.Tile{X: 60, Y: 10}}
		for search.Begin(tree, request); search.Status() == nav.Searching; {
			search.Work(1000) // once a frame, in a game
		}
		fmt.Printf("%v, %.1f tiles: %v\n", search.Status(), search.Length(), search.AppendPath(nil))
	}

	find()
	for y := range 32 {
		grid.SetWall(nav.Tile{X: 32, Y: y}, true)
	}
	find()
	// Output:
	// found, 58.0 tiles: [{2 10} {60 10}]
	// found, 74.0 tiles: [{2 10} {31 32} {36 32} {60 10}]
}
