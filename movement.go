package noumiso

import (
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// MoveTo walks to within a distance of the point or the agent in a key, and follows it if it moves.
// It fails if there is no way, or the key is unset, or the agent is gone.
// Like the other nodes of movement, it has a port for each setting of a [nav.Order], as in With("partial", "true").
func MoveTo(goal bt.Named, within float64) bt.Node {
	return bt.Builtin("MoveTo").WithKey("goal", goal).WithNumber("within", within)
}

// MoveAlong walks through the points in a key without pausing, and starts again if they change.
// It succeeds at the last if it goes [nav.Once], and fails if there are none or one cannot be reached.
// Its "nearest" port makes it begin at the nearest point, which suits a patrol that is resumed.
func MoveAlong(points bt.Named, repeat nav.Repeat) bt.Node {
	return bt.Builtin("MoveAlong").WithKey("points", points).With("repeat", repeat.String())
}

// MoveToNearest walks to within a distance of whichever of the points in a key is the cheapest to reach, and starts
// again if they change. Agents with the same points share a flow field. It fails if there is no way to any.
func MoveToNearest(points bt.Named, within float64) bt.Node {
	return bt.Builtin("MoveToNearest").WithKey("points", points).WithNumber("within", within)
}
