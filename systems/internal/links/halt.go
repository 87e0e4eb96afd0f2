package links

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// frozen reports whether the game has stopped an agent by its Speed.
func (s *System) frozen(slot int) bool { return !(s.Motion[slot].Speed > 0) }

// watchHalt ends the orders of those whom a frozen agent on the link has held up for its Timeout. Every other way of standing
// on a link times out by itself.
func (s *System) watchHalt(g *gate, link *nav.Link, users []table.User) {
	i := slices.IndexFunc(users, func(u table.User) bool { return u.Who != 0 && u.Stage == nav.Passing && s.frozen(u.Who.Slot()) })
	if i < 0 {
		g.halt = 0
		return
	}
	g.halt += s.Slice
	blocker := users[i].Who
	for i := range users {
		u := &users[i]
		if u.Who == 0 || s.frozen(u.Who.Slot()) || min(g.halt, u.Seconds) <= timeout(link) {
			continue
		}
		switch slot := u.Who.Slot(); {
		case u.Stage == nav.Queueing && !u.Called:
			u.Ticket = s.Route(slot).Ticket()
			s.fail(u, nav.Blocked, blocker)
		case u.Stage == nav.Passing && s.Velocity[slot] == (geom.Vec{}):
			s.fail(u, nav.Blocked, blocker)
		}
	}
}
