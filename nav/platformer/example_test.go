package platformer_test

import (
	"fmt"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/nav/platformer"
)

func Example() {
	grid, _ := mapfile.Picture(`
		..........
		.......H##
		.......H..
		.......H..
		.......H..
		###..#####`, nav.Layout{})
	level, _ := platformer.New(grid, nav.SideView{Gravity: 40, JumpHeight: 1.5})
	legs, status := level.Path(geom.Vec{X: 0.5, Y: 4.5}, geom.Vec{X: 9.5, Y: 0.5})
	fmt.Println(status)
	for _, l := range legs {
		fmt.Println(l.Move, "to", l.To)
	}
	// Output:
	// found
	// walk to {2 4}
	// jump to {5 4}
	// walk to {7 4}
	// climb to {7 0}
	// walk to {9 0}
}
