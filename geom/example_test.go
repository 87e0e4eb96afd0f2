package geom_test

import (
	"fmt"

	"github.com/noumiso/noumiso/geom"
)

// A guard works out where a thief is, and takes a step that way.
func Example() {
	guard, thief := geom.Vec{X: 10, Y: 10}, geom.Vec{X: 40, Y: 50}
	facing := geom.Direction(geom.Degrees(90)) // down the screen
	toward := thief.Sub(guard).Unit()

	fmt.Println("distance:", guard.Dist(thief))
	// Unlike math.Cos, this gives the same bits on every platform.
	cosine := geom.Direction(geom.Degrees(45)).X
	fmt.Println("within 45° of ahead:", facing.Dot(toward) >= cosine)
	fmt.Println("to the right:", facing.Perp().Dot(toward) > 0)
	fmt.Printf("after a step: %.0f\n", guard.Add(toward.Scale(5)))
	// Output:
	// distance: 50
	// within 45° of ahead: true
	// to the right: false
	// after a step: {13 14}
}
