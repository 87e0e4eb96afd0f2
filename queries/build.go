package queries

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// Self stands for the asking agent wherever a step takes a place. Any other place is a vec or an entity key.
const Self = self("self")

type self string

func (s self) Name() string { return string(s) }

func at(n bt.Node, port string, place bt.Named) bt.Node {
	if place == Self {
		return n.With(port, place.Name())
	}
	return n.WithKey(port, place)
}

// Best runs a query and writes its best point to a key. It runs for a frame or more, and fails, leaving the key
// as it was, if no point passes or a step's place is unset or gone. Places are read when the query starts.
func Best(result blackboard.Key[geom.Vec], steps ...bt.Node) bt.Node {
	return bt.Builtin("Query").WithKey("result", result).Then(steps...)
}

// Grid generates the walkable points of a square lattice that reaches radius each way from the agent.
// To centre it elsewhere, set its "around" port.
func Grid(radius, spacing float64) bt.Node {
	return bt.Builtin("Grid").WithNumber("radius", radius).WithNumber("spacing", spacing)
}

// VisibleFrom keeps the points that can be seen from a place.
func VisibleFrom(place bt.Named) bt.Node { return at(bt.Builtin("Visible"), "from", place) }

// HiddenFrom keeps the points that cannot be seen from a place.
func HiddenFrom(place bt.Named) bt.Node { return at(bt.Builtin("Hidden"), "from", place) }

// Reachable keeps the points that the agent can walk to.
func Reachable() bt.Node { return bt.Builtin("Reachable") }

// Near favours points near a place; all beyond reach score alike. Its "weight" port is 1 unless set.
func Near(place bt.Named, reach float64) bt.Node {
	return at(bt.Builtin("Near"), "to", place).WithNumber("reach", reach)
}

// Far favours points far from a place; all beyond reach score alike. Its "weight" port is 1 unless set.
func Far(place bt.Named, reach float64) bt.Node {
	return at(bt.Builtin("Far"), "from", place).WithNumber("reach", reach)
}
