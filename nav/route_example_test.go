package nav_test

import (
	"fmt"
	"log"

	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

// A route needs no AI: the game runs its searches and moves its walker.
func ExampleRoute() {
	grid, err := mapfile.Picture(`
		...#...
		...#...
		.......`, nav.Layout{TileSize: 16})
	if err != nil {
		log.Fatal(err)
	}
	var (
		route  nav.Route
		search nav.Search
		store  nav.RouteStore // one serves every route
	)
	walker := nav.Walker{Position: grid.Center(nav.Tile{}), Radius: 6, Speed: 64}
	route.Start(nav.Order{Goal: grid.Center(nav.Tile{X: 6})})

	const dt = 1.0 / 60
	frames := 0
	for ; route.Progress().Active(); frames++ {
		move, ask := route.Steer(grid, &walker, dt)
		walker.Position = walker.Position.Add(move.Scale(walker.Speed * dt))
		if !ask {
			continue
		}
		if request, ok := route.BeginSearch(grid, &walker); ok {
			for search.Begin(grid, request); search.Status() == nav.Searching; {
				search.Work(1000) // or once a frame, while the walker waits
			}
			route.Follow(grid, &walker, search.Status(), grid.SmoothLegs(search.AppendLegs(nil), request), &store)
		}
	}
	fmt.Printf("%v on tile %v after %.1f s\n", route.Progress(), grid.TileAt(walker.Position), float64(frames)*dt)
	route.Release(&store)
	// Output:
	// arrived on tile {6 0} after 1.9 s
}
