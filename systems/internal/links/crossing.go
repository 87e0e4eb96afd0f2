package links

import (
	"cmp"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Distances are in tiles, and times in seconds.
const (
	usualTimeout = 15
	takenOff     = 2 // how far the game must move one that a link carries, to end the crossing
)

func takesTime(link *nav.Link) bool { return link.Walked || link.Duration > 0 }

// acts reports whether a crossing now begins with the link's Action.
func acts(link *nav.Link) bool { return link.Action != "" && (link.Openers == 0 || link.Shut) }

func timeout(link *nav.Link) float64 { return cmp.Or(link.Timeout, usualTimeout) }

func (s *System) gameMoves(u *table.User) bool { return s.Flags[u.Who.Slot()]&table.GameMoves != 0 }

// begin starts the crossing of one who has come to a link in its turn. One that is to leap stays in the queue until there is room.
func (s *System) begin(u *table.User, link *nav.Link) {
	slot := u.Who.Slot()
	r := s.Route(slot)
	u.Ticket = r.Ticket()
	if !acts(link) {
		s.open(u, link)
	}
	if !acts(link) && !takesTime(link) {
		if to, ok := s.awaitRoom(u, link); ok {
			r.Enter()
			s.stand(slot)
			s.put(slot, to)
			s.land(u)
		}
		return
	}
	r.Enter()
	s.Flags[slot] |= table.OnLink
	s.stand(slot)
	if acts(link) {
		s.Turn(slot, u.To.Sub(s.Position[slot]))
		s.enter(u, nav.Acting)
		return
	}
	s.setOff(u, link)
	s.pass(u, link)
}

func (s *System) open(u *table.User, link *nav.Link) {
	s.Map.SetLinkShut(u.Link, false)
	s.Refresh()
	link.Shut = false
}

// enter begins a stage, and tells whoever is to see to it.
func (s *System) enter(u *table.User, stage nav.Stage) {
	u.Stage, u.Seconds, u.Barred, u.Done, u.Handing = stage, 0, 0, false, uint32(s.Number)
	s.Signal(u.Who.Slot())
	if stage == nav.Acting || s.gameMoves(u) {
		s.Workers[0].Report(table.Handed, u.Who)
	}
}

func (s *System) setOff(u *table.User, link *nav.Link) {
	u.Expected = s.Position[u.Who.Slot()]
	if link.Duration > 0 {
		u.Speed = u.Expected.Dist(u.To) / max(link.Duration, s.Slice)
	}
	s.enter(u, nav.Passing)
}

// proceed is the step of one who is on a link.
func (s *System) proceed(u *table.User, link *nav.Link) {
	slot := u.Who.Slot()
	r := s.Route(slot)
	s.Rouse(slot)
	switch opening := u.Stage == nav.Acting && link.Openers.Has(s.Motion[slot].Class); {
	case s.Flags[slot]&table.Aboard != 0,
		u.Stage == nav.Passing && !s.gameMoves(u) && !(s.Position[slot].Dist(u.Expected) <= takenOff*s.Tile):
		s.leave(u)
	case u.Failed:
		s.fail(u, nav.LinkFailed, 0)
	case !s.admits(u, link):
		s.fail(u, nav.LinkShut, 0)
	case link.Shut && !opening: // it can open the door again
		s.turnBack(u)
		s.leave(u)
	case u.Stage == nav.Passing:
		s.pass(u, link)
	case u.Done:
		s.acted(u, link)
	case u.Seconds > timeout(link):
		s.fail(u, nav.LinkTimedOut, 0)
	case (r == nil || !r.Progress().Active()) && s.Position[slot].Dist(u.From) < s.Position[slot].Dist(u.To) && s.onFloor(slot):
		s.leave(u)
	}
}

// acted goes on from an Action that is done.
func (s *System) acted(u *table.User, link *nav.Link) {
	slot := u.Who.Slot()
	s.open(u, link)
	at := s.Position[slot]
	switch r := s.Route(slot); {
	case at.Dist(u.To) < at.Dist(u.From) && s.onFloor(slot): // the Action has taken it across
		s.land(u)
	case link.Openers != 0 && (r == nil || r.Ticket() != u.Ticket): // the door is open, but its way may lie elsewhere now
		s.leave(u)
	case takesTime(link):
		s.setOff(u, link)
		s.pass(u, link)
	case s.gameMoves(u): // the game has left it on this side
		s.fail(u, nav.LinkFailed, 0)
	default:
		s.leap(u, link)
	}
}

// leap puts one who is on a link on its far end, once there is room.
func (s *System) leap(u *table.User, link *nav.Link) {
	if to, ok := s.awaitRoom(u, link); ok {
		s.put(u.Who.Slot(), to)
		s.land(u)
	}
}

// awaitRoom returns free floor at the far end. It fails the crossing if there has been none for too long.
func (s *System) awaitRoom(u *table.User, link *nav.Link) (geom.Vec, bool) {
	slot := u.Who.Slot()
	to, ok := s.room(slot, u.To, u.To.Sub(u.From), u.Barred)
	u.Barred += s.Slice
	if !ok && u.Barred > timeout(link) {
		s.fail(u, nav.Blocked, s.touching(slot, u.To, 0, nil))
	}
	return to, ok
}

// stand brings an agent to rest.
func (s *System) stand(slot int) {
	s.Rouse(slot)
	s.TakeBack(slot)
	s.SetVelocity(slot, geom.Vec{})
	if s.Flags[slot]&table.GameMoves != 0 {
		s.advise(slot, geom.Vec{})
	}
}

// land ends a crossing that has succeeded.
func (s *System) land(u *table.User) {
	if r := s.Route(u.Who.Slot()); r != nil {
		r.Land(u.Link)
	}
	s.Counters.Leaps++
	s.Workers[0].Report(table.Leapt, u.Who)
	s.free(u)
}

// leave ends a crossing, but not the order.
func (s *System) leave(u *table.User) {
	if r := s.Route(u.Who.Slot()); r != nil {
		r.Replan()
	}
	s.free(u)
}

// fail ends a crossing and its order. An order that has been given since is left to find its own way.
func (s *System) fail(u *table.User, cause nav.Cause, blocker table.Entity) {
	slot := u.Who.Slot()
	s.turnBack(u)
	if r := s.Route(slot); r != nil && r.Ticket() == u.Ticket && r.Progress().Active() {
		where := u.From
		if blocker != 0 {
			where = s.Position[blocker.Slot()]
		}
		r.FailAtLink(s.Grid, cause, blocker, where)
		if r.Progress() != nav.Waiting && !s.Workers[0].EndOrder(u.Who) {
			s.LetGo(slot)
		}
	}
	s.leave(u)
}

// turnBack brings one who has left the floor back to the near end, unless the game moves it.
func (s *System) turnBack(u *table.User) {
	slot := u.Who.Slot()
	s.stand(slot)
	if u.Stage == nav.Queueing || s.gameMoves(u) || s.onFloor(slot) {
		return
	}
	for ring := range farRings {
		if to, ok := s.roomInRing(slot, u.From, u.From.Sub(u.To), ring); ok {
			s.put(slot, to)
			return
		}
	}
	s.put(slot, u.From)
}

func (s *System) free(u *table.User) {
	slot := u.Who.Slot()
	if u.Stage != nav.Queueing {
		s.Signal(slot)
	}
	s.Dequeue(slot)
}
