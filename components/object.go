package components

import (
	"github.com/noumiso/noumiso/internal/claims"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// SmartObject offers something for agents to do, such as a bench to sit on. Definitions.Object returns one of each
// type. The zero value offers nothing. Overwriting it, or changing its Type, ends the claims on it.
type SmartObject struct {
	link[claims.List]
	// Type is the Name of the type's name.
	Type blackboard.Name
	// Disabled refuses new claims. Those who hold one go on.
	Disabled bool
}

// Users returns who has claimed each of the object's places: nobody for a free one.
// The slice is valid until the next frame, and must not be changed.
func (o *SmartObject) Users() []Entity {
	if o.state == nil {
		return nil
	}
	return o.state.Users
}

// ReadyAt returns the game time at which the object's cooldown ends.
func (o *SmartObject) ReadyAt() float64 {
	if o.state == nil {
		return 0
	}
	return o.state.ReadyAt
}
