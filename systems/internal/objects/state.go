package objects

import (
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/engine/state"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Relink ends the claim of an agent that has lost its tree, and those on an object that the game has changed.
func (s *System) Relink(e table.Entity) {
	slot := e.Slot()
	if s.Cursor(slot) == nil {
		s.drop(slot)
		paged.Clear(&s.Claims, slot)
	}
	bound := s.Bound(slot)
	c := bound.SmartObject
	if s.KeepsObject(slot) {
		return
	}
	s.withdraw(slot)
	if c == nil {
		return
	}
	o := &table.Offer{Claims: state.Claims{Type: c.Type}, Kind: s.Vocabulary.Objects[c.Type]}
	if o.Kind != nil {
		o.Users = make([]table.Entity, max(len(o.Kind.Places), 1))
	} else if c.Type != 0 {
		panic("noumiso: a SmartObject's Type is not in this AI's Definitions; take the component from Definitions.Object")
	}
	*paged.Open(&s.Offers, slot) = o
	*hidden.Of(c) = state.NewLink(&o.Claims, &bound.Generation)
	paged.Fill(&s.Claims) // anyone may now come to claim it
}

// Release ends an agent's claim, and those on it.
func (s *System) Release(slot int) {
	s.drop(slot)
	s.withdraw(slot)
}

// CodeAgents is for both sides: the agents' claims, and the objects that they are.
func (s *System) CodeAgents(w *wire.Coder, b *table.Batch) {
	table.CodeSparse(w, b, &s.Claims, codeClaim)
	for _, slot := range b.Slots {
		if o := paged.Get(&s.Offers, int(slot)); o != nil {
			s.codeOffer(w, s.Bound(int(slot)).SmartObject, o)
		}
	}
}

func codeClaim(w *wire.Coder, c *table.Claim) {
	wire.Int(w, &c.Ticket)
	wire.Int(w, &c.Stage)
	wire.Int(w, &c.Wanted)
	wire.Int(w, &c.Held)
	wire.Int(w, &c.Place)
	w.Float(&c.Radius)
}

func (s *System) codeOffer(w *wire.Coder, c *components.SmartObject, o *table.Offer) {
	w.Word((*uint64)(&c.Type))
	w.Bool(&c.Disabled)
	w.Float(&o.ReadyAt)
	o.Type, o.Kind = c.Type, s.Vocabulary.Objects[c.Type]
	wire.Ints(w, &o.Users)
}

// Export adds the objects and the claims.
func (s *System) Export(out *table.Export) {
	for i, e := range s.Order {
		a, c := &out.Agents[i], paged.Get(&s.Claims, e.Slot())
		a.Claim = saved.Claim{Ticket: c.Ticket, Object: c.Held, Place: int(c.Place)}
		if o := paged.Get(&s.Offers, e.Slot()); o != nil {
			a.Object = &saved.Object{Disabled: s.Bound(e.Slot()).SmartObject.Disabled, ReadyAt: o.ReadyAt}
			if o.Kind != nil {
				a.Object.Type = o.Kind.Name
			}
		}
	}
}

// Import finds the objects' types by name, and then grants the claims whose places are still there.
func (s *System) Import(in *table.Import) error {
	err := in.EachAgent(func(a *saved.Agent, slot int, _ *interp.Outcome) (err error) {
		c := s.Bound(slot).SmartObject
		if c == nil {
			return nil
		}
		if a.Object.Type != "" {
			*c, err = Find(s.Vocabulary, a.Object.Type)
		}
		s.Relink(a.ID)
		c.Disabled, paged.Get(&s.Offers, slot).ReadyAt = a.Object.Disabled, a.Object.ReadyAt
		return err
	})
	if err != nil {
		return err
	}
	return in.EachAgent(func(a *saved.Agent, slot int, o *interp.Outcome) error {
		if s.Cursor(slot) == nil {
			return nil
		}
		paged.Put(&s.Claims, slot, table.Claim{Ticket: a.Claim.Ticket})
		s.importClaim(in, a, o)
		if c := paged.Peek(&s.Claims, slot); c != nil && table.Dropped(o, c.Ticket, "HoldClaim") {
			c.Stage = table.Unclaimed
			s.drop(slot)
		}
		return nil
	})
}

func (s *System) importClaim(in *table.Import, a *saved.Agent, o *interp.Outcome) {
	offer, place, cursor := s.OfferOf(a.Claim.Object), a.Claim.Place, s.Cursor(a.ID.Slot())
	switch {
	case offer == nil:
	case place >= len(offer.Users) || offer.Users[place] != 0: // its type has fewer places now
		o.Restarted = true
		if lost := fmt.Sprintf("the smart object %q has lost a place that was claimed", offer.Kind.Name); !slices.Contains(in.LostNodes, lost) {
			in.LostNodes = append(in.LostNodes, lost)
		}
		_ = cursor.Fill(table.ObjectSlot, nil) // it may have no such slot
	default:
		if offer.Kind.Use != nil && cursor.Filling(table.ObjectSlot) == nil {
			_ = cursor.Fill(table.ObjectSlot, offer.Kind.Use)
		}
		s.grant(a.ID, a.Claim.Object, place)
	}
}
