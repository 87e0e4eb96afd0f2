package noumiso

import (
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// Stepping is the rules of an agent that steps from tile to tile.
type Stepping = nav.Stepping

// Spend pays action points for what follows it, such as an attack, and waits until the agent can.
func Spend(points float64) bt.Node { return bt.Builtin("Spend").WithNumber("points", points) }
