package bt

import "github.com/noumiso/noumiso/planner/blackboard"

// Key returns the key that the place is read from. It is zero for the agent itself and for a fixed point.
func (p Place) Key() blackboard.Slot {
	if !p.entity.IsZero() {
		return p.entity.Slot
	}
	return p.point.Slot
}
