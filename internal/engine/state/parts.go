package state

import (
	"github.com/noumiso/noumiso/internal/engine/htn/execution"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/engine/squad"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// Cursor is the hidden part of a TreeCursor.
type Cursor struct {
	Link[interp.Cursor]
	Request *interp.Request // its fillings are those that the next sync has yet to make
}

// Tree returns the tree that has been asked for, or nil.
func (c *Cursor) Tree() *bt.Tree {
	if c.Request == nil {
		return nil
	}
	return (*bt.Tree)(c.Request.Tree)
}

// Route is the hidden part of a Route.
type Route struct {
	Link[route.Route]
	Ordered bool
	Listed  bool // there are Errands; here, to spare each sync a cache line
	Order   nav.Order
	// Errands follow the Order, or the linked route's. They are never changed, so copies of the component may share them.
	Errands *[]route.Errand
}

// Pending returns the Errands, if there are any.
func (r *Route) Pending() []route.Errand {
	if !r.Listed {
		return nil
	}
	return *r.Errands
}

// Plan is the hidden part of a Plan.
type Plan struct {
	Link[execution.Execution]
	Crew []entity.ID // never changed, so copies may share it
}

// Squad is the hidden part of a Squad.
type Squad struct {
	Link[squad.State]
	Enlisted, Ordered bool
	Members           []entity.ID // never changed, so copies may share it
	Order             squad.Order
}

// Claims is who has claimed a smart object.
type Claims struct {
	// Type is the one that they were made for.
	Type blackboard.Name
	// Users has an element for each place.
	Users []entity.ID
	// ReadyAt is the game time at which its cooldown ends.
	ReadyAt float64
}
