package noumiso

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/planner/bt"
)

// Flight is a way of flying with altitude. Definitions.Flying makes an agent's Movement of it.
type Flight = components.Flight

// FlyAt sets the altitude at which a flier hovers and comes to its goals, and succeeds at once. Zero lands it.
// With("wait", "true") keeps it running until the flier is there.
func FlyAt(altitude float64) bt.Node { return bt.Builtin("FlyAt").WithNumber("altitude", altitude) }
