// Package squad is the state of a squad, which its component shows and the Squads system works on.
package squad

import (
	"errors"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/march"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
)

// Verb is what an order asks for.
type Verb uint8

// The verbs.
const (
	Halt Verb = iota
	Go
	Surround
	Ferry
)

// Order is what a squad has been told to do.
type Order struct {
	Verb Verb
	Goal geom.Vec
	// Other is the one to surround, or the vehicle.
	Other entity.ID
	// Distance is how far to stand from that one, or to keep from enemies.
	Distance float64
	Capacity int
}

// Stage is what a squad is doing.
type Stage uint8

// The stages.
const (
	Resting  Stage = iota // in its places
	Forming               // each member on its own way to its place
	Trailing              // behind a leader who goes where it likes
	Seeking               // waiting for a path
	Marching              // along one
	Surrounding
	Ferrying
)

// Job is where a squad stands with the budget.
type Job uint8

// The states of a job.
const (
	NoJob Job = iota
	Asked
	Begun
)

// Member holds the slot of the same index.
type Member struct {
	Who   entity.ID
	Place geom.Vec
	// Ticket is that of the last order that the squad gave its route, and Sent says that it has yet to end.
	Ticket uint32
	Sent   bool
	// Failed says that it could not get there.
	Failed bool
	Tries  uint8
	Leg    Leg
}

// Layout is all that a squad's slots depend on.
type Layout struct {
	Formation group.Formation
	Mover     nav.Mover
	// Led says that the head has a body, and is the first member.
	Led bool
}

// State is a squad. The zero value is an empty one.
type State struct {
	Head    entity.ID
	Members []Member
	// Shuffled says that the members have changed since they were given slots.
	Shuffled bool
	Layout   Layout

	Order  Order
	Ticket uint32
	// Fresh says that the order has yet to be begun, and ByTree that a node gave it.
	Fresh, ByTree bool
	Progress      nav.Progress

	Stage Stage
	Job   Job
	// Anchor and Heading are where the leader stands in the formation, and which way that faces.
	Anchor, Heading geom.Vec
	// Sought is the goal of the last search, which the order's may have left.
	Sought geom.Vec
	// Idle is the seconds since the stage last made headway.
	Idle float64
	// Searches counts those for this order, and Narrow says that the next is for a single member's width.
	Searches int
	Narrow   bool
	March    march.March
	Crossing Crossing

	// These follow from the rest, and are not saved.
	Slots    []group.Slot
	Marchers []march.Marcher
}

// Give replaces the order, and returns a ticket that tells it from later ones. One that is repeated goes on as it was.
func (s *State) Give(o Order, byTree bool) uint32 {
	s.Ticket, s.ByTree = s.Ticket+1, byTree
	switch {
	case o.Verb == Halt:
		s.Order, s.Fresh, s.Progress = o, s.Fresh || s.Progress.Active(), nav.Idle
	case o != s.Order || !s.Progress.Active():
		s.Order, s.Fresh, s.Progress = o, true, nav.Planning
	}
	return s.Ticket
}

// OnTrack reports whether the squad follows its March.
func (s *State) OnTrack() bool { return s.Stage == Marching || s.Stage == Trailing }

// Lay works out the slots.
func (s *State) Lay(grid *nav.Grid) {
	s.Slots = s.Layout.Formation.AppendSlots(s.Slots[:0], len(s.Members), s.Layout.Mover.Radius, s.Layout.Led)
	s.March.Form(grid, s.Layout.Mover, s.Slots)
}

// Code saves or restores the squad. Call Lay after restoring.
func (s *State) Code(c *wire.Coder) {
	wire.Resize(c, &s.Members)
	for i := range s.Members {
		m := &s.Members[i]
		wire.Int(c, &m.Who)
		c.Vec(&m.Place)
		wire.Int(c, &m.Ticket)
		c.Bool(&m.Sent)
		c.Bool(&m.Failed)
		wire.Int(c, &m.Tries)
		wire.Int(c, &m.Leg)
	}
	s.Layout.Formation.Code(c)
	s.Layout.Mover.Code(c)
	for _, flag := range [...]*bool{&s.Shuffled, &s.Layout.Led, &s.Fresh, &s.ByTree, &s.Narrow} {
		c.Bool(flag)
	}
	s.Order.code(c)
	wire.Int(c, &s.Ticket)
	wire.Int(c, &s.Progress)
	wire.Int(c, &s.Stage)
	wire.Int(c, &s.Job)
	c.Vec(&s.Anchor)
	c.Vec(&s.Heading)
	c.Vec(&s.Sought)
	c.Float(&s.Idle)
	c.Int(&s.Searches)
	switch {
	case len(s.Members) > group.MaxMembers+1 || s.Stage > Ferrying || s.Layout.Led && len(s.Members) == 0:
		c.Fail(errors.New("a saved squad is damaged"))
	case s.OnTrack():
		s.March.Code(c)
	case s.Stage == Ferrying:
		s.Crossing.code(c)
	}
}

func (o *Order) code(c *wire.Coder) {
	wire.Int(c, &o.Verb)
	c.Vec(&o.Goal)
	wire.Int(c, &o.Other)
	c.Float(&o.Distance)
	c.Int(&o.Capacity)
}
