// Package claims holds the state of a smart object, which its component and the agent table share.
package claims

import "github.com/noumiso/noumiso/planner/blackboard"

// List is who has claimed an object.
type List struct {
	// Type is the one that they were made for.
	Type blackboard.Name
	// Users has an element for each place.
	Users []blackboard.Entity
	// ReadyAt is the game time at which its cooldown ends.
	ReadyAt float64
}
