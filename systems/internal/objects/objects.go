// Package objects has smart objects: their types, the claims on them, and the nodes that use them.
package objects

import (
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// System grants and ends claims. It has no step of its own in a frame, but acts whenever another system ends.
type System struct {
	table.Plain

	// The columns that it reads and writes.
	*table.Frame
	*table.Roster
	*table.Parts
	*table.Bodies
	*table.Minds
	*table.Ties
	Uses, Wishes *table.Queue[struct{}]
}

// New returns the system.
func New(
	frame *table.Frame, roster *table.Roster, parts *table.Parts, bodies *table.Bodies, minds *table.Minds,
	ties *table.Ties, uses, wishes *table.Queue[struct{}],
) *System {
	return &System{
		Frame: frame, Roster: roster, Parts: parts, Bodies: bodies, Minds: minds, Ties: ties, Uses: uses,
		Wishes: wishes,
	}
}

// Apply starts the cooldowns of the objects that have been used, and then settles the claims that have changed.
// It reports whether there were any of either.
func (s *System) Apply() bool {
	uses := table.Drain(s.Uses)
	for _, use := range uses {
		if o := s.OfferOf(paged.Get(&s.Claims, use.Who.Slot()).Held); o != nil && s.Alive(use.Who) {
			o.ReadyAt = s.Seconds + o.Kind.Cooldown
		}
	}
	wishes := table.Drain(s.Wishes)
	for _, wish := range wishes {
		s.settle(wish.Who)
	}
	return len(uses)+len(wishes) > 0
}

// settle makes what an agent holds agree with what it wants.
func (s *System) settle(user table.Entity) {
	slot := user.Slot()
	c := paged.Open(&s.Claims, slot)
	if !s.Alive(user) || c.Stage == table.Granted {
		return
	}
	s.drop(slot)
	if c.Stage == table.Unclaimed {
		return
	}
	s.Signal(slot)
	w := s.Serial()
	w.Become(user)
	o, best := s.OfferOf(c.Wanted), -1
	if Usable(w, c.Wanted) {
		best = nearestPlace(w, c.Wanted, o)
	}
	w.Retire()
	if best < 0 {
		c.Stage = table.Unclaimed
		return
	}
	s.grant(user, c.Wanted, best)
	if !o.Kind.Key.IsZero() {
		o.Kind.Key.Set(s.Board[slot], c.Held)
	}
	if o.Kind.Use != nil {
		_ = s.Cursor(slot).Fill(table.ObjectSlot, o.Kind.Use) // a tree that claims without using has no such slot
		s.Classify(slot)
	}
}

func (s *System) grant(user, object table.Entity, place int) {
	s.OfferOf(object).Users[place] = user
	c := paged.Open(&s.Claims, user.Slot())
	c.Wanted, c.Held, c.Place, c.Radius, c.Stage = object, object, int16(place), s.Radius(object), table.Granted
}

// drop frees the place that an agent holds, if any.
func (s *System) drop(slot int) {
	c := paged.Peek(&s.Claims, slot)
	if c == nil || c.Held == 0 {
		return
	}
	paged.Get(&s.Offers, c.Held.Slot()).Users[c.Place] = 0
	c.Held, c.Place = 0, 0
	if cursor := s.Cursor(slot); cursor != nil && cursor.Filling(table.ObjectSlot) != nil {
		_ = cursor.Fill(table.ObjectSlot, nil) // cannot fail for a slot that is filled
		s.Classify(slot)
	}
}

// withdraw ends every claim on an object.
func (s *System) withdraw(slot int) {
	o := paged.Get(&s.Offers, slot)
	if o == nil {
		return
	}
	for _, user := range o.Users {
		if user != 0 {
			paged.At(&s.Claims, user.Slot()).Stage = table.Unclaimed
			s.drop(user.Slot())
			s.Signal(user.Slot())
		}
	}
	paged.Clear(&s.Offers, slot)
}
