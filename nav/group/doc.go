// Package group has the geometry of moving together. It knows no agents, and works in the game's units.
//
//   - Steer one body: [Seek], [Flee], [Pursue], [Wander], [Arrive], [Follow], [Flock], [Gather], [Separate], [Avoid].
//   - Lay out a [Formation], fit it to the walls with a [Fitter], and share out the places with a [Matcher].
//   - Lead it along a path or behind a leader: [March].
//   - Find places round a target: [Ring].
//   - Find where a vehicle can meet its riders: [Survey].
package group

import "github.com/noumiso/noumiso/geom"

// turned returns an offset whose X is along a heading.
func turned(offset, heading geom.Vec) geom.Vec {
	return heading.Scale(offset.X).Add(heading.Perp().Scale(offset.Y))
}

func clamp(v, least, most float64) float64 { return min(max(v, least), most) }
