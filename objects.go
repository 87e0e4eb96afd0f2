package noumiso

import (
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// UseObject claims a place of the smart object in a key, walks there and runs the object's tree, whose result is
// its own. It fails if the claim is refused, or the object goes. However it ends, the place is free again.
// Its "pace" port is a share of top speed.
func UseObject(object blackboard.Key[Entity]) bt.Node {
	return bt.SubTree("UseObject").WithKey("object", object)
}
