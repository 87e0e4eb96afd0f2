package noumiso

import (
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// MoveTo walks to within a distance of the point or the agent in a key, and follows it if it moves.
// It fails if there is no way, or the key is unset, or the agent is gone. Its "pace" port is a share of top speed.
func MoveTo(goal bt.Named, within float64) bt.Node {
	return bt.Builtin("MoveTo").WithKey("goal", goal).WithNumber("within", within)
}

// MoveAlong walks through the points in a key without pausing, and starts again if they change.
// It succeeds at the last if it goes [nav.Once], and fails if there are none or one cannot be reached.
// Its "nearest" port makes it begin at the nearest point, which suits a patrol that is resumed.
func MoveAlong(points bt.Named, repeat nav.Repeat) bt.Node {
	return bt.Builtin("MoveAlong").WithKey("points", points).With("repeat", repeat.String())
}
