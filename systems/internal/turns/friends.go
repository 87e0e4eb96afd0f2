package turns

import (
	"cmp"

	"github.com/noumiso/noumiso/internal/engine/tiles"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors"
)

// mostShoves is how many may be asked to make way for one step.
const mostShoves = 64

// obliges reports whether an agent is a friend that ever gives up its tile to another.
func (s *System) obliges(friend, to *body) bool {
	slot := friend.slot()
	agent, r := s.Agent(slot), s.Walkers.Route(slot)
	return friend.ground != nil && r != nil && !agent.GameMoves && agent.Speed > 0 && (r.Progress().Active() || !agent.HoldPosition) &&
		agent.RightOfWay <= s.Agent(to.slot()).RightOfWay && s.Scene.Relations.Of(s.Team[slot], s.Team[to.slot()]) == sensors.Friendly
}

// yields reports whether it would in this turn. It would not if it is busy, or has what the other is coming for.
func (s *System) yields(friend, to *body) bool {
	return friend.playing && !friend.spent && s.obliges(friend, to) && (friend.going || !s.settled(friend, to))
}

// settled reports whether an agent with no order stands in range of another's goal, or has come as near to that as it can.
func (s *System) settled(first, later *body) bool {
	if !later.going {
		return false
	}
	if later.goal.Within > 0 && first.ground != nil && first.ground.Meets(&later.goal, first.tile) {
		return true
	}
	r := s.Walkers.Route(first.slot())
	return r != nil && r.Progress() == nav.Arrived && r.Target() == later.target &&
		(later.target != 0 || s.Grid.TileAt(r.Order().Goal) == s.Grid.TileAt(later.point))
}

// opposes reports whether an agent's next step is into another.
func opposes(b, other *body) bool {
	move, ok := b.Path.Next(b.ground, b.tile)
	return ok && b.going && tiles.Overlap(b.ground.Footprint(move.To), other.area)
}

// trades reports whether an agent that steps to a tile, and the friend who stands there, can change places.
func trades(b, friend *body, to nav.Tile) bool {
	back, neighbours := tiles.Between(to, b.tile)
	return b.ground.Size == 1 && friend.ground.Size == 1 && neighbours && b.ground.Open(b.tile) && friend.ground.Allows(to, back)
}

// swap has an agent change places with a friend who is idle, or coming the other way, or caught in a ring.
// It is a step for both.
func (s *System) swap(b, friend *body, move tiles.Move) bool {
	if move.Link != 0 || !s.yields(friend, b) || !s.free(friend) || !trades(b, friend, move.To) ||
		friend.going && !opposes(friend, b) && !s.breaksRing(b, friend) {
		return false
	}
	d, _ := tiles.Between(move.To, b.tile)
	back, _ := friend.ground.Step(move.To, d)
	if !friend.Points.Affords(back.Price) {
		return false
	}
	s.release(b)
	s.release(friend)
	s.enter(b, move, nav.Swapped)
	s.enter(friend, back, nav.Swapped)
	return true
}

// breaksRing reports whether an agent should swap with a friend who waits on a ring of agents that all wait for each other.
// Only rank lets it set the friend back, or two who go the same way would swap for ever.
func (s *System) breaksRing(b, friend *body) bool {
	next, ok := friend.Path.Next(friend.ground, friend.tile)
	if !ok || !friend.stepping && (!friend.held || !friend.ringed) {
		return false
	}
	d, near := tiles.Between(b.tile, next.To)
	return near && friend.ground.Allows(b.tile, d) || b.Waited > 0 && s.outranks(b, friend)
}

// makeRoom has the friends who are in the way of a move step out of it, if they cannot swap. It reports whether the way is clear.
func (s *System) makeRoom(b *body, move tiles.Move) bool {
	ahead, _ := tiles.Between(b.tile, move.To) // off a link, any way will do
	s.shoves = mostShoves
	for other := s.blocker(b, move.To); other != nil; other = s.blocker(b, move.To) {
		if !s.displaces(b, other, move) || !s.shove(other, b, b.ground.Footprint(move.To), ahead) {
			return false
		}
	}
	return true
}

// displaces reports whether an agent would shove another who is in the way of its move. Of two who meet head on, the
// smaller gives way.
func (s *System) displaces(b, other *body, move tiles.Move) bool {
	alike := other.ground == b.ground && b.ground.Size == 1 && !s.Grid.HasFences() // and so sure to be able to swap
	if other.ground == nil || move.Link == 0 && (alike || trades(b, other, move.To)) {
		return false
	}
	return s.yields(other, b) && (!other.going || s.outranks(b, other) && (other.Waited > 0 || opposes(other, b)))
}

func (s *System) outranks(b, other *body) bool {
	return cmp.Or(
		cmp.Compare(s.Motion[b.slot()].Priority, s.Motion[other.slot()].Priority),
		cmp.Compare(b.ground.Size, other.ground.Size), cmp.Compare(other.who, b.who)) > 0
}

// shove steps a friend out of an area: to the side if that is free, and otherwise as nearly straight on as it can.
func (s *System) shove(friend, by *body, out nav.Area, ahead tiles.Direction) bool {
	s.shoves--
	if s.shoves < 0 || !s.free(friend) {
		return false
	}
	for i, eighths := range [...]int{2, -2, 0, 1, -1, 3, -3, 4} {
		move, ok := friend.ground.Step(friend.tile, ahead.Turned(eighths))
		if !ok || tiles.Overlap(friend.ground.Footprint(move.To), out) || !friend.Points.Affords(move.Price) {
			continue
		}
		if aside := i < 2; s.blocker(friend, move.To) == nil || !aside && s.shoveAll(friend, by, move.To, ahead) {
			friend.setBack()
			s.take(friend, move, nav.MadeWay)
			return true
		}
	}
	return false
}

// shoveAll clears a tile for a friend who is being shoved.
func (s *System) shoveAll(friend, by *body, to nav.Tile, ahead tiles.Direction) bool {
	acted := friend.acted
	friend.acted = s.round + 1 // so that it is not shoved in turn
	other := s.blocker(friend, to)
	for other != nil && other != by && s.yields(other, by) && s.shove(other, by, friend.ground.Footprint(to), ahead) {
		other = s.blocker(friend, to)
	}
	friend.acted = acted
	return other == nil
}
