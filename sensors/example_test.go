package sensors_test

import (
	"fmt"
	"log"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/sensors"
)

// A guard sees a thief, loses it behind a wall, and remembers where it was.
func Example() {
	grid, err := mapfile.Picture(`
		........
		....#...
		....#...`, nav.Layout{})
	if err != nil {
		log.Fatal(err)
	}
	guard, thief := sensors.NewEntity(1, 0), sensors.NewEntity(2, 1)
	bodies := sensors.Bodies{
		Who:      []sensors.Entity{guard, thief},
		Position: []geom.Vec{{X: 0.5, Y: 0.5}, {}},
		Velocity: make([]geom.Vec, 2),
		Team:     []uint8{0, 1},
	}
	var scene sensors.Scene
	var memory sensors.Memory
	scanner := scene.NewScanner()
	eyes := sensors.Sight{Range: 10, Cone: geom.Degrees(90)}

	for second, at := range []geom.Vec{{X: 5.5, Y: 0.5}, {X: 5.5, Y: 2.5}} {
		now := float64(second)
		bodies.Position[thief.Slot()] = at
		scene.Update(grid, bodies, now)
		scanner.Retain(&memory, sensors.Retention{Span: 5})
		scanner.Look(guard, geom.Vec{X: 1}, &eyes, &memory)
		if r := memory.Recall(sensors.Filter{Who: thief}, now); r != nil {
			fmt.Printf("in view: %v, last seen at %v, confidence %.1f\n", r.InView, r.Position, r.Confidence(now))
		}
	}
	// Output:
	// in view: true, last seen at {5.5 0.5}, confidence 1.0
	// in view: false, last seen at {5.5 0.5}, confidence 0.8
}
