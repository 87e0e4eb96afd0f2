package table

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/engine/htn/execution"
	"github.com/noumiso/noumiso/internal/engine/squad"
	"github.com/noumiso/noumiso/internal/engine/state"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/paged"
)

// Ties is what few agents have: their parts in plans, squads and smart objects.
type Ties struct {
	Executions paged.Column[*execution.Execution]
	// Squads has the squad that an agent heads, and Leaders the head of the one that it is a member of.
	Squads  paged.Column[*squad.State]
	Leaders paged.Column[Entity]
	// Offers has the smart object that an agent is, and Claims its hold on a place of another.
	Offers paged.Column[*Offer]
	Claims paged.Column[Claim]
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
	paged.Fit(&t.Executions, slots)
	paged.Fit(&t.Squads, slots)
	paged.Fit(&t.Leaders, slots)
	paged.Fit(&t.Offers, slots)
	paged.Fit(&t.Claims, slots)
}

func (t *Ties) vacate(slot int) {
	paged.Clear(&t.Executions, slot)
	paged.Clear(&t.Squads, slot)
	paged.Clear(&t.Leaders, slot)
	paged.Clear(&t.Offers, slot)
	paged.Clear(&t.Claims, slot)
}

// OfferOf returns nil unless an agent is a smart object of some type.
func (t *Ties) OfferOf(e Entity) *Offer {
	if !t.t.Alive(e) || !t.t.Has(e.Slot(), components.HasSmartObject) {
		return nil
	}
	if o := paged.Get(&t.Offers, e.Slot()); o != nil && o.Kind != nil {
		return o
	}
	return nil
}

// ObjectSlot is the tree slot in which a user runs a smart object's tree.
const ObjectSlot = "smart object"

// KeepsPlan reports whether an agent has a Plan that is linked to its execution.
func (t *Ties) KeepsPlan(slot int) bool {
	c, x := t.t.Bound(slot).Plan, paged.Get(&t.Executions, slot)
	return c != nil && x != nil && state.Get(&hidden.Of(c).Link) == x
}

// KeepsSquad is KeepsPlan for a Squad.
func (t *Ties) KeepsSquad(slot int) bool {
	c, s := t.t.Bound(slot).Squad, paged.Get(&t.Squads, slot)
	return c != nil && s != nil && state.Get(&hidden.Of(c).Link) == s
}

// KeepsObject is KeepsPlan for a SmartObject, whose Type must not have changed either.
func (t *Ties) KeepsObject(slot int) bool {
	c, o := t.t.Bound(slot).SmartObject, paged.Get(&t.Offers, slot)
	return c != nil && o != nil && state.Get(hidden.Of(c)) == &o.Claims && c.Type == o.Type
}
