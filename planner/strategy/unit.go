package strategy

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
)

// ID is the game's name for a unit, a building or a deposit. It must never be reused, and 0 is nobody.
// An Entity converts to one.
type ID uint64

// Kind is a type of unit or building. The game numbers its kinds from 0.
type Kind int

// Unit is a unit or a building, as the game reports it.
type Unit struct {
	ID     ID
	Kind   Kind
	At     geom.Vec
	Health float64
	// Target is what it is attacking or gathering from, if anything.
	Target ID
}

// Code saves or restores the unit.
func (u *Unit) Code(c *wire.Coder) {
	wire.Int(c, &u.ID)
	wire.Int(c, &u.Kind)
	c.Vec(&u.At)
	c.Float(&u.Health)
	wire.Int(c, &u.Target)
}

// Verb is what an order asks for.
type Verb uint8

// The verbs.
const (
	// Move goes to a place, and ignores enemies.
	Move Verb = iota + 1
	// Advance goes to a place, and fights whatever it meets.
	Advance
	// Attack and Gather take a target.
	Attack
	Gather
	// Build takes a kind and a place, and Train a kind.
	Build
	Train
	// FirstCustom is the first verb that is free for a game's own use.
	FirstCustom Verb = 64
)

// String returns its name in lower case.
func (v Verb) String() string {
	return [...]string{"none", "move", "advance", "attack", "gather", "build", "train", "custom"}[min(v, Train+1)]
}

// Order is one action of a player.
type Order struct {
	// Unit is who is to obey. A game that orders groups at a stroke gives them IDs too.
	Unit   ID
	Verb   Verb
	Target ID
	Kind   Kind
	At     geom.Vec
	// Value ranks the order when actions are scarce.
	Value float64
}

// Code saves or restores the order.
func (o *Order) Code(c *wire.Coder) {
	wire.Int(c, &o.Unit)
	wire.Int(c, &o.Verb)
	wire.Int(c, &o.Target)
	wire.Int(c, &o.Kind)
	c.Vec(&o.At)
	c.Float(&o.Value)
}
