package table

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/engine/htn/execution"
	"github.com/noumiso/noumiso/internal/engine/squad"
	"github.com/noumiso/noumiso/internal/engine/state"
	"github.com/noumiso/noumiso/internal/hidden"
)

// Ties is what few agents have: their parts in plans, squads and smart objects.
type Ties struct {
	Executions Pages[*execution.Execution]
	// Squads has the squad that an agent heads, and Leaders the head of the one that it is a member of.
	Squads  Pages[*squad.State]
	Leaders Pages[Entity]
	// Offers has the smart object that an agent is, and Claims its hold on a place of another.
	Offers Pages[*Offer]
	Claims Pages[Claim]
	t      *Table
}

// Offer is a smart object.
type Offer struct {
	state.Claims
	Kind *ObjectType // nil for a zero component
}

// Claim is an agent's hold on a place of a smart object. A node only changes what the agent wants;
// the object is touched when the system ends, in agent order.
type Claim struct {
	Wanted, Held Entity
	Radius       float64 // the object's, which a worker could not safely read
	Ticket       uint32  // tells a node's own claim from a later one
	Place        int16
	Stage        ClaimStage
}

// ClaimStage is how far a claim has come.
type ClaimStage uint8

// The stages.
const (
	Unclaimed ClaimStage = iota
	Asked
	Granted
)

func (t *Ties) resize(slots int) {
	t.Executions.Fit(slots)
	t.Squads.Fit(slots)
	t.Leaders.Fit(slots)
	t.Offers.Fit(slots)
	t.Claims.Fit(slots)
}

func (t *Ties) vacate(slot int) {
	t.Executions.Clear(slot)
	t.Squads.Clear(slot)
	t.Leaders.Clear(slot)
	t.Offers.Clear(slot)
	t.Claims.Clear(slot)
}

// OfferOf returns nil unless an agent is a smart object of some type.
func (t *Ties) OfferOf(e Entity) *Offer {
	if !t.t.Alive(e) || !t.t.Has(e.Slot(), components.HasSmartObject) {
		return nil
	}
	if o := t.Offers.Get(e.Slot()); o != nil && o.Kind != nil {
		return o
	}
	return nil
}

// ObjectSlot is the tree slot in which a user runs a smart object's tree.
const ObjectSlot = "smart object"

// KeepsPlan reports whether an agent has a Plan that is linked to its execution.
func (t *Ties) KeepsPlan(slot int) bool {
	c, x := t.t.Bound(slot).Plan, t.Executions.Get(slot)
	return c != nil && x != nil && hidden.Of(c).Get() == x
}

// KeepsSquad is KeepsPlan for a Squad.
func (t *Ties) KeepsSquad(slot int) bool {
	c, s := t.t.Bound(slot).Squad, t.Squads.Get(slot)
	return c != nil && s != nil && hidden.Of(c).Get() == s
}

// KeepsObject is KeepsPlan for a SmartObject, whose Type must not have changed either.
func (t *Ties) KeepsObject(slot int) bool {
	c, o := t.t.Bound(slot).SmartObject, t.Offers.Get(slot)
	return c != nil && o != nil && hidden.Of(c).Get() == &o.Claims && c.Type == o.Type
}
