package noumiso

import (
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// UseObject claims the nearest free place of the smart object in a key, walks there and runs the object's tree, whose
// result is its own. Its "pace" port is a fraction of top speed. An agent with a Route is offered only the places that
// its class and size can reach. The object itself may stand in a wall, as a lever does.
//
// Claims are granted when the Trees system ends, in the order in which the agents joined, and the node fails if its claim
// is refused. A claim ends when the node ends or is aborted, when either side is removed or loses its component, and when
// the SmartObject is overwritten. If the object goes, the user's tasks are aborted and the node fails. An agent holds one
// claim and a new one replaces it, so an object's tree cannot use another object. Snapshots include claims and cooldowns.
//
// UseObject is a subtree of the nodes HoldClaim, MoveToClaim and SpendClaim, and a slot named "smart object". A tree can
// arrange those differently, for example to reserve a place without going there.
func UseObject(object blackboard.Key[Entity]) bt.Node {
	return bt.SubTree("UseObject").WithKey("object", object)
}
