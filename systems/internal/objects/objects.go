// Package objects has smart objects: their types, the claims on them, and the nodes that use them.
package objects

import (
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Columns are what the system reads and writes.
type Columns struct {
	*table.Frame
	*table.Roster
	*table.Parts
	*table.Bodies
	*table.Minds
	*table.Ties
	Uses, Wishes *table.Queue[struct{}]
}

// System grants and ends claims. It has no step of its own in a frame, but acts whenever another system ends.
type System struct {
	table.Plain
	Columns
}

// New returns the system.
func New(c Columns) *System { return &System{Columns: c} }

// Apply starts the cooldowns of the objects that have been used, and then settles the claims that have changed.
// It reports whether there were any of either.
func (s *System) Apply() bool {
	used := s.Uses.Drain(func(user table.Entity, _ *struct{}) {
		if o := s.OfferOf(s.Claims.Get(user.Slot()).Held); o != nil && s.Alive(user) {
			o.ReadyAt = s.Seconds + o.Kind.Cooldown
		}
	})
	return s.Wishes.Drain(s.settle) || used
}

// settle makes what an agent holds agree with what it wants.
func (s *System) settle(user table.Entity, _ *struct{}) {
	slot := user.Slot()
	c := s.Claims.Open(slot)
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
	allowed := Usable(w, c.Wanted)
	w.Retire()
	if !allowed {
		c.Stage = table.Unclaimed
		return
	}
	o, best, least := s.OfferOf(c.Wanted), -1, 0.
	for place, holder := range o.Users {
		if d := placeOf(s.Bodies, c.Wanted, o, place).Dist(s.Position[slot]); holder == 0 && (best < 0 || d < least) {
			best, least = place, d
		}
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
	c := s.Claims.Open(user.Slot())
	c.Wanted, c.Held, c.Place, c.Radius, c.Stage = object, object, int16(place), s.Radius(object), table.Granted
}

// drop frees the place that an agent holds, if any.
func (s *System) drop(slot int) {
	c := s.Claims.Peek(slot)
	if c == nil || c.Held == 0 {
		return
	}
	s.Offers.Get(c.Held.Slot()).Users[c.Place] = 0
	c.Held, c.Place = 0, 0
	if cursor := s.Cursor(slot); cursor != nil && cursor.Filling(table.ObjectSlot) != nil {
		_ = cursor.Fill(table.ObjectSlot, nil) // cannot fail for a slot that is filled
		s.Classify(slot)
	}
}

// withdraw ends every claim on an object.
func (s *System) withdraw(slot int) {
	o := s.Offers.Get(slot)
	if o == nil {
		return
	}
	for _, user := range o.Users {
		if user != 0 {
			s.Claims.At(user.Slot()).Stage = table.Unclaimed
			s.drop(user.Slot())
			s.Signal(user.Slot())
		}
	}
	s.Offers.Clear(slot)
}
