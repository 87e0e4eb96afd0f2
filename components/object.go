package components

import (
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// SmartObject offers something for agents to do, such as a bench to sit on. Definitions.Object returns one of each
// type. The zero value offers nothing. Overwriting it, or changing its Type, ends the claims on it.
type SmartObject struct {
	link[Claims]
	// Type is the Name of the type's name.
	Type blackboard.Name
	// Disabled refuses new claims. Those who hold one go on.
	Disabled bool
}

// Claims is who has claimed an object. It is for the agent table.
type Claims struct {
	// Type is the one that they were made for.
	Type blackboard.Name
	// Users has an element for each place.
	Users []Entity
	// ReadyAt is the game time at which its cooldown ends.
	ReadyAt float64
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

// Link joins the component to its state. It is for the agent table.
func (o *SmartObject) Link(c *Claims) { o.state = c }

// Code saves or restores a linked component. It is for snapshots.
func (o *SmartObject) Code(c *wire.Coder) {
	c.Word((*uint64)(&o.Type))
	c.Bool(&o.Disabled)
	c.Float(&o.state.ReadyAt)
	o.state.Type = o.Type
	wire.Resize(c, &o.state.Users)
	for i := range o.state.Users {
		wire.Int(c, &o.state.Users[i])
	}
}
