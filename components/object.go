package components

import (
	"github.com/noumiso/noumiso/internal/engine/state"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// SmartObject offers something for agents to do, such as a bench to sit on. Definitions.Object returns one of each
// type. The zero value offers nothing. Overwriting it, or changing its Type, ends the claims on it.
type SmartObject struct {
	smartObjectPart
	// Type is the Name of the type's name.
	Type blackboard.Name
	// Disabled refuses new claims. Those who hold one go on.
	Disabled bool
}

type smartObjectPart = hidden.Part[state.Link[state.Claims]]

// Users returns who has claimed each of the object's places: nobody for a free one.
// The slice is valid until the next frame, and must not be changed.
func (o *SmartObject) Users() []Entity {
	linked := state.Get(hidden.Of(o))
	if linked == nil {
		return nil
	}
	return linked.Users
}

// ReadyAt returns the game time at which the object's cooldown ends.
func (o *SmartObject) ReadyAt() float64 {
	linked := state.Get(hidden.Of(o))
	if linked == nil {
		return 0
	}
	return linked.ReadyAt
}
