package zones_test

import (
	"fmt"

	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/nav/zones"
)

func Example() {
	grid, _ := mapfile.Picture(`
		....####....
		....####....
		............
		............
		....####....`, nav.Layout{})
	m := zones.New(grid)

	var s zones.Search
	s.Begin(m, nav.Request{From: nav.Tile{X: 0, Y: 0}, To: nav.Tile{X: 11, Y: 0}})
	for s.Status() == nav.Searching {
		s.Work(1000) // once a frame
	}
	fmt.Println(s.Status(), s.AppendPath(nil))

	// A follower shares the leader's corridor, and needs no search.
	corridor := s.AppendCorridor(nil)
	var funnel zones.Funnel
	legs, _ := funnel.AppendLegs(nil, corridor, nav.Tile{X: 0, Y: 3}, nav.Tile{X: 11, Y: 3})
	fmt.Println(legs, "through", corridor[0].Portal(corridor[1]))
	// Output:
	// found [{0 0} {3 2} {8 2} {11 0}]
	// [{{0 3} 0} {{11 3} 0}] through {{3 2} {3 3}}
}
