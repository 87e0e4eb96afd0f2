package group_test

import (
	"fmt"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav/group"
)

// A formation says where each member belongs, and a behaviour takes it there.
func Example() {
	wedge := group.Formation{Shape: group.Wedge, Spacing: 20}
	slots := wedge.AppendSlots(nil, 3, 6, true)
	leader, heading := geom.Vec{X: 100, Y: 100}, geom.Vec{X: 1}

	const dt = 1.0 / 60
	for i, slot := range slots[1:] { // the first is the leader's
		member := group.Body{Position: geom.Vec{Y: float64(200 * i)}, Radius: 6, Speed: 60}
		for range 300 {
			member.Velocity = group.Arrive(member, slot.Place(leader, heading)).Scale(member.Speed)
			member.Position = member.Position.Add(member.Velocity.Scale(dt))
		}
		fmt.Printf("member %d stands at %.0f\n", i+1, member.Position)
	}
	// Output:
	// member 1 stands at {86 114}
	// member 2 stands at {86 86}
}
