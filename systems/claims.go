package systems

import (
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/wire"
)

// objectSlot is the tree slot in which a user runs an object's tree.
const objectSlot = "smart object"

// claim is an agent's hold on a place of a smart object. A node only changes what the agent wants;
// the object is touched when the system ends, in agent order.
type claim struct {
	wanted, held Entity
	radius       float64 // the object's, which a worker could not safely read
	ticket       uint32  // tells a node's own claim from a later one
	place        int16
	stage        claimStage
}

type claimStage uint8

const (
	claimNone claimStage = iota
	claimAsked
	claimGranted
)

// Claimed returns the smart object that the agent holds a place of, or nobody.
func (a *Actor) Claimed() Entity {
	if c := a.claim(); c.stage == claimGranted {
		return c.held
	}
	return 0
}

func (a *Actor) claim() *claim { return &a.ai.table.claims[a.entity.Slot()] }

// settleClaim makes what an agent holds agree with what it wants.
func (ai *AI) settleClaim(user Entity) {
	t, slot := &ai.table, user.Slot()
	if t.claims[slot].stage == claimGranted {
		return
	}
	if ai.dropClaim(slot); t.claims[slot].stage == claimNone {
		return
	}
	ai.signal(slot)
	a := ai.serialActor()
	a.become(user, &t.rows[slot])
	c := a.claim()
	allowed := a.usable(c.wanted)
	if a.retire(); !allowed {
		c.stage = claimNone
		return
	}

	o, r := t.offerOf(c.wanted), &t.rows[slot]
	best, least := -1, 0.
	for place, holder := range o.Users {
		if d := t.placeOf(c.wanted, o, place).Dist(t.position[slot]); holder == 0 && (best < 0 || d < least) {
			best, least = place, d
		}
	}
	o.Users[best] = user
	c.held, c.place, c.radius, c.stage = c.wanted, int16(best), ai.Radius(c.wanted), claimGranted
	if !o.typ.Key.IsZero() {
		o.typ.Key.Set(r.Blackboard, c.held)
	}
	if o.typ.Use != nil {
		_ = r.cursor.Fill(objectSlot, (*interp.Tree)(o.typ.Use)) // a tree that claims without using has no such slot
		t.classify(slot)
	}
}

// dropClaim frees the place that an agent holds, if any.
func (ai *AI) dropClaim(slot int) {
	t, c := &ai.table, &ai.table.claims[slot]
	if c.held == 0 {
		return
	}
	t.offers[c.held.Slot()].Users[c.place] = 0
	c.held, c.place = 0, 0
	if cursor := t.rows[slot].cursor; cursor != nil && cursor.Filling(objectSlot) != nil {
		_ = cursor.Fill(objectSlot, nil) // cannot fail for a slot that is filled
		t.classify(slot)
	}
}

// codeClaims is for both sides: an agent's claim, and the object that it is.
func (ai *AI) codeClaims(w *wire.Coder, slot int) {
	t, c := &ai.table, &ai.table.claims[slot]
	wire.Int(w, &c.ticket)
	if wire.Int(w, &c.stage); c.stage == claimNone {
		*c = claim{ticket: c.ticket}
	} else {
		wire.Int(w, &c.wanted)
		wire.Int(w, &c.held)
		wire.Int(w, &c.place)
		w.Float(&c.radius)
	}
	if o := t.offers[slot]; o != nil {
		wiring.CodeSmartObject(t.rows[slot].SmartObject, w)
		o.typ = ai.vocabulary.objects[o.Type]
	}
}
