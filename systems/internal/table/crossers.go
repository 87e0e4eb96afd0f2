package table

import (
	"cmp"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/nav"
)

// Crossers is the agents that queue for links or cross them. Few do at a time, so they are in a list.
type Crossers struct {
	// Users is in the order of links and then of agents, after SortUsers. Until then, those who have left have no Who.
	Users  []User
	userOf paged.Column[int32] // 1 more than the index
	t      *Table
}

// User is one agent's use of a link. Its points are in the game's units, and its times in seconds.
type User struct {
	route.Place
	Who   Entity
	Stage nav.Stage
	// Back says that it goes from the link's To to its From.
	Back bool
	// Called says that it is its turn to walk up to the link, and Behind that it has another close ahead in the queue.
	Called, Behind bool
	// Backing says that it gives way to those who come out.
	Backing bool
	// Done and Failed are what the game or a tree has answered.
	Done, Failed bool
	// Ticket is that of the order for which it crosses. Handing tells a node's crossing from a later one.
	Ticket, Handing uint32
	// Seconds is how long its stage has lasted, and Barred for how long there has been no room to go on.
	Seconds, Barred float64
	// Speed is that at which a link with a Duration carries it.
	Speed float64
	// Expected is where it was last put. If it is far from there, the game has taken it off the link.
	Expected geom.Vec
}

// UserOf returns an agent's use of a link, or nil. It is valid until the next Enqueue or SortUsers.
func (c *Crossers) UserOf(slot int) *User {
	if i := paged.Get(&c.userOf, slot); i > 0 {
		return &c.Users[i-1]
	}
	return nil
}

// ReserveUsers makes the memory for queues, so that no steady frame has to.
func (c *Crossers) ReserveUsers(users int) {
	paged.Fill(&c.userOf)
	c.Users = slices.Grow(c.Users, max(users-len(c.Users), 0))
}

// Enqueue adds an agent, which is in no queue, to that of a link.
func (c *Crossers) Enqueue(who Entity, hop route.Hop) *User {
	g := c.t.Grid
	link, _ := g.Link(hop.Link)
	back := hop.To.Sub(hop.From).Dot(g.Center(link.To).Sub(g.Center(link.From))) < 0
	c.Users = append(c.Users, User{Place: route.Place{Hop: hop}, Who: who, Back: back})
	paged.Put(&c.userOf, who.Slot(), int32(len(c.Users)))
	return &c.Users[len(c.Users)-1]
}

// Dequeue frees an agent's place on a link or in its queue, if it has one.
func (c *Crossers) Dequeue(slot int) {
	u := c.UserOf(slot)
	if u == nil {
		return
	}
	if r := c.t.Route(slot); r != nil && u.Held {
		r.Hold(false)
	}
	*u = User{}
	paged.Clear(&c.userOf, slot)
	c.t.Flags[slot] &^= OnLink
}

// SortUsers drops those who have left, and puts the rest in order.
func (c *Crossers) SortUsers() {
	c.Users = slices.DeleteFunc(c.Users, func(u User) bool { return u.Who == 0 })
	slices.SortFunc(c.Users, func(a, b User) int { return cmp.Or(cmp.Compare(a.Link, b.Link), cmp.Compare(a.Who, b.Who)) })
	for i := range c.Users {
		paged.Put(&c.userOf, c.Users[i].Who.Slot(), int32(i+1))
	}
}

// ClearUsers empties the list, and changes nothing else of the agents.
func (c *Crossers) ClearUsers() {
	for i := range c.Users {
		if who := c.Users[i].Who; who != 0 {
			paged.Clear(&c.userOf, who.Slot())
		}
	}
	c.Users = c.Users[:0]
}

// CrossingOf returns an agent's use of a link as a game sees it, or false if it has none.
func (c *Crossers) CrossingOf(e Entity) (nav.Crossing, bool) {
	if !c.t.Alive(e) || c.UserOf(e.Slot()) == nil {
		return nav.Crossing{}, false
	}
	u := c.UserOf(e.Slot())
	crossing := nav.Crossing{Link: u.Link, Stage: u.Stage, From: u.From, To: u.To}
	if u.Stage != nav.Queueing {
		crossing.Seconds = u.Seconds
	}
	if link, _ := c.t.Grid.Link(u.Link); u.Stage == nav.Acting {
		crossing.Action = link.Action
	}
	return crossing, true
}

// Awaited returns an agent's use of a link if that can take an answer, and otherwise nil.
func (c *Crossers) Awaited(e Entity) *User {
	if !c.t.Alive(e) {
		return nil
	}
	if u := c.UserOf(e.Slot()); u != nil && u.Stage != nav.Queueing && !u.Done && !u.Failed {
		return u
	}
	return nil
}

// AnswerCrossing ends the stage that an agent's crossing is in, and reports whether there was one to end.
func (c *Crossers) AnswerCrossing(e Entity, done bool) bool {
	u := c.Awaited(e)
	if u != nil {
		u.Done, u.Failed = done, !done
	}
	return u != nil
}
