// Package links takes agents across links: it keeps their queues, hands crossings to the game or to trees, and finds room
// at the far end. It runs after the routes, which say who is bound for which link.
package links

import (
	"cmp"
	"slices"

	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// System works on the calling goroutine, and only for the agents that are at links.
type System struct {
	table.Plain

	// The columns that it reads and writes.
	*table.Frame
	*table.Roster
	*table.Parts
	*table.Bodies
	*table.Gamepads
	*table.Walkers
	*table.Crossers
	*table.Detail
	*table.Minds

	gates []gate // by link, for those that have users

	// Scratch memory.
	oldGates []gate
	waiters  []waiter
	found    []uint32
	landed   []uint32 // the slots that the index has in the wrong place
	surveyed bool     // in this frame
}

// New returns the system.
func New(
	frame *table.Frame, roster *table.Roster, parts *table.Parts, bodies *table.Bodies, gamepads *table.Gamepads,
	walkers *table.Walkers, crossers *table.Crossers, detail *table.Detail, minds *table.Minds,
) *System {
	return &System{
		Frame: frame, Roster: roster, Parts: parts, Bodies: bodies, Gamepads: gamepads, Walkers: walkers,
		Crossers: crossers, Detail: detail, Minds: minds,
	}
}

// Run takes every crossing a slice of the frame further, and then lets the next agents onto each link.
func (s *System) Run() {
	s.reserve()
	s.SortUsers()
	s.surveyed, s.landed = false, s.landed[:0]
	s.gates, s.oldGates = s.oldGates[:0], s.gates
	for rest := s.Users; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Link == rest[0].Link {
			n++
		}
		s.serve(rest[:n])
		rest = rest[n:]
	}
}

// reserve makes the memory that so many agents are likely to need, if the grid has any link.
func (s *System) reserve() {
	for range s.Grid.Links() {
		users := min(2*len(s.IDs), 256+len(s.IDs)/16)
		s.ReserveUsers(users)
		s.gates, s.oldGates = slices.Grow(s.gates, max(users-len(s.gates), 0)), slices.Grow(s.oldGates[:0], users)
		s.waiters, s.landed = slices.Grow(s.waiters[:0], users), slices.Grow(s.landed[:0], users)
		s.found = slices.Grow(s.found[:0], 1024)
		return
	}
}

// serve is the step of one link.
func (s *System) serve(users []table.User) {
	g := gate{link: users[0].Link, back: users[0].Back}
	if i, ok := slices.BinarySearchFunc(s.oldGates, g.link, func(g gate, id nav.LinkID) int { return cmp.Compare(g.link, id) }); ok {
		g = s.oldGates[i]
	}
	g.turn, g.idle = g.turn+s.Slice, g.idle+s.Slice
	link, exists := s.Grid.Link(g.link)
	if !exists {
		link.Shut = true
	}
	for i := range users {
		u := &users[i]
		u.Seconds += s.Slice
		if u.Stage != nav.Queueing {
			g.idle, g.back = 0, u.Back
			s.proceed(u, &link)
		} else if r := s.Route(u.Who.Slot()); r == nil || !r.Progress().Active() || r.Progress() == nav.Waiting || !s.admits(u, &link) {
			s.Dequeue(u.Who.Slot())
		}
	}
	s.watchHalt(&g, &link, users)
	s.call(&g, &link, users)
	s.gates = append(s.gates, g)
}

func (s *System) admits(u *table.User, link *nav.Link) bool {
	_, ok := link.CostFor(s.Motion[u.Who.Slot()].Class)
	return ok
}

// Carry moves those who are on links. It follows steering, in which the others have made way for them.
func (s *System) Carry() {
	for i := range s.Users {
		u := &s.Users[i]
		if slot := u.Who.Slot(); u.Stage == nav.Passing && s.Flags[slot]&table.GameMoves == 0 {
			// The velocity is an old one if the game has left Routes out of this frame.
			left := u.To.Sub(s.Position[slot])
			s.Position[slot] = s.Position[slot].Add(left.Unit().Scale(min(float64(s.Velocity[slot].Len()*s.Slice), left.Len())))
			u.Expected = s.Position[slot]
			s.Outdate()
		}
	}
}
