package heist

import (
	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/planner/bt"
)

// defs holds the keys, nodes and trees. They belong to no world, so a restart reuses them.
var defs = noumiso.NewDefinitions()

const (
	guardTeam = iota
	thiefTeam
)

// spot holds the answer to an agent's last query.
var spot = noumiso.Key[noumiso.Vec](defs, "spot")

// try runs some steps, and carries on even if one fails.
func try(steps ...bt.Node) bt.Node { return bt.ForceSuccess(steps...) }

func must(tree *bt.Tree, err error) *bt.Tree {
	if err != nil {
		panic(err)
	}
	return tree
}
