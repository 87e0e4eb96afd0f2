package noumiso

import (
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/planner/bt"
)

// Steer moves by a behaviour, scaled by a weight, with no path. Run several under a Parallel to blend them.
// Those that need a point or an agent take it with WithKey("target", key).
func Steer(by group.Behaviour, weight float64) bt.Node {
	return bt.Builtin("Steer").With("by", by.String()).WithNumber("weight", weight)
}

// Surround takes a place in a ring round the agent in a key and keeps it, or queues for one. A distance of zero is as
// near as the bodies allow. It runs until that agent is gone or out of reach, and then fails.
func Surround(target bt.Named, distance float64) bt.Node {
	return bt.Builtin("Surround").WithKey("target", target).WithNumber("distance", distance)
}

// SquadGo sends the squad that the agent heads to the place in a key, and succeeds once it has formed up there.
func SquadGo(goal bt.Named) bt.Node { return bt.Builtin("SquadGo").WithKey("goal", goal) }

// SquadSurround has each member of the squad that the agent heads do as [Surround] does.
func SquadSurround(target bt.Named, distance float64) bt.Node {
	return bt.Builtin("SquadSurround").WithKey("target", target).WithNumber("distance", distance)
}

// SquadFerry is like [SquadGo], but the vehicle in a key carries the squad, so many at a time.
func SquadFerry(goal, vehicle bt.Named, capacity int) bt.Node {
	return bt.Builtin("SquadFerry").WithKey("goal", goal).WithKey("vehicle", vehicle).WithNumber("capacity", float64(capacity))
}
