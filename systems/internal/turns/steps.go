package turns

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/tiles"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// act has an agent take its step of the round, unless it has been asked to already.
func (s *System) act(b *body) {
	if b.visited > s.round || !b.mobile || !s.free(b) {
		return
	}
	b.visited, b.stepping, b.held, b.patient = s.round+1, true, false, false
	if b.going && b.target != 0 {
		s.aim(b) // the target may have come to it
	}
	if !b.going {
		s.followIntent(b)
	} else if !b.there {
		s.followPath(b)
	}
	b.stepping = false
}

func (s *System) followPath(b *body) {
	for searched := false; ; searched = true {
		move, ok := s.next(b)
		if !ok {
			return
		}
		other := s.clear(b, move)
		if !s.free(b) { // it has been swapped meanwhile
			return
		}
		if other != nil && s.bypass(b) {
			move, ok = s.next(b)
			other = nil
		}
		if !ok {
			return
		}
		if other != nil && b.dithers() && s.forcePast(b, other, move) {
			return
		}
		if other != nil && !searched && other.going && s.displaces(b, other, move) { // a shove is the last resort
			s.sidestep(b, other, move)
			continue
		}
		if other == nil || s.makeRoom(b, move) {
			s.take(b, move, nav.Stepped)
			return
		}
		if s.swap(b, other, move) || bothLarge(b, other) && opposes(other, b) && s.squeeze(b, move, nav.Stepped) ||
			b.Waited >= squeezeAfter && s.forcePast(b, other, move) {
			return
		}
		// One who is far off, or has waited before, leaves it to the next turn's search, which it may share. An idle friend
		// who cannot swap just now is worth waiting for.
		if searched || b.Waited > 0 || b.Path.Len() > closeRange || !other.going && !s.free(other) && s.yields(other, b) {
			s.wait(b, other, searched)
			return
		}
		s.goRound(b, other)
	}
}

// next returns the first move of an agent's path, or false if it cannot make that now.
func (s *System) next(b *body) (tiles.Move, bool) {
	move, ok := b.Path.Next(b.ground, b.tile)
	if !ok {
		b.Path.Clear()
	}
	move.Price /= b.pace
	return move, ok && b.Points.Affords(move.Price)
}

// clear lets those in the way of a move take their own steps first, so that a queue moves as one. It returns one who is still there.
func (s *System) clear(b *body, move tiles.Move) *body {
	for {
		other := s.blocker(b, move.To)
		if other == nil || other.visited > s.round || !other.mobile || !s.free(other) || other.going && s.displaces(b, other, move) {
			return other
		}
		s.act(other)
	}
}

func (s *System) bypass(b *body) bool {
	free := func(t nav.Tile) bool { return s.blocker(b, t) == nil }
	arrives := func(t nav.Tile) bool { return len(b.points) == 0 && b.ground.Meets(&b.goal, t) }
	found := b.Path.Bypass(b.ground, b.tile, free, arrives)
	if found {
		s.showPath(b)
	}
	return found
}

// wait is for an agent that another has barred. One that is bound for a place has arrived if that is full.
func (s *System) wait(b, other *body, searched bool) {
	b.held, b.ringed = true, other.stepping || other.held && other.ringed
	b.patient = other.held && other.patient || other.moving() && !s.free(other)
	b.patient = b.patient && (b.ground.Size == 1 || !s.obliges(other, b)) // a large one has only to wait until it may squeeze past
	if b.target == 0 && !other.going && (searched || b.Waited > 0) && (s.settled(other, b) || tiles.Overlap(other.area, b.goal.Area)) {
		s.reach(b, true)
	}
}

// followIntent steps an agent that has no order the way that its Intent says. What the Steer node asks for may be bent by
// up to a right angle, but a player's step is taken as given or not at all.
func (s *System) followIntent(b *body) {
	f := s.Flags[b.slot()]
	if f&table.OwnsIntent == 0 {
		return
	}
	wanted := s.Intent(b.slot()).Move.Unit()
	var best tiles.Move
	least, legal := -0.01, false
	for d := range tiles.Directions {
		along := d.Heading().Dot(wanted)
		if along <= least || wanted == (geom.Vec{}) || d.Diagonal() && b.ground.Rules.Diagonals == nav.NoDiagonals {
			continue
		}
		if f&table.Blends == 0 {
			best, legal = b.ground.Push(b.tile, d.From(nav.Tile{}))
			least = along
		} else if move, ok := b.ground.Step(b.tile, d); ok && s.blocker(b, move.To) == nil {
			best, least, legal = move, along, true
		}
	}
	if !legal || !b.Points.Affords(best.Price) {
		return
	}
	switch other := s.clear(b, best); {
	case !s.free(b):
	case other == nil:
		s.take(b, best, nav.Stepped)
	default:
		s.swap(b, other, best)
	}
}

// take makes a move to a free tile, and pays for it.
func (s *System) take(b *body, move tiles.Move, kind nav.StepKind) {
	s.release(b)
	s.enter(b, move, kind)
}

// enter is take for an agent that has let go of its tiles.
func (s *System) enter(b *body, move tiles.Move, kind nav.StepKind) {
	from := b.tile
	next, onPath := b.Path.Next(b.ground, from)
	s.shift(b, move, kind)
	b.Points.Spend(move.Price)
	b.acted, b.stepped, b.held = s.round+1, true, false
	switch {
	case onPath && next.To == move.To:
		b.Waited, b.Setback = 0, max(b.Setback, 1)-1
		if b.Path.Pop() {
			s.Walkers.Route(b.slot()).Pass()
		}
	case b.Path.Len() > closeRange && b.Path.Rejoin(b.ground, b.tile, from):
		s.showPath(b)
	default:
		b.Path.Clear()
	}
	if !b.going {
		return
	}
	s.aim(b)
	if b.there && b.target == 0 {
		s.reach(b, false)
	}
}

// shift puts an agent that has let go of its tiles on others.
func (s *System) shift(b *body, move tiles.Move, kind nav.StepKind) {
	to, middle := move.To, b.ground.Center(move.To)
	s.note(nav.Step{Who: b.who, From: s.Position[b.slot()], To: middle, Kind: kind, Link: move.Link})
	s.face(b, middle.Sub(s.Position[b.slot()]))
	b.tile, b.At, b.area = to, to, b.ground.Footprint(to)
	s.hold(b)
	s.put(b, middle)
	if move.Link != 0 {
		s.cross(b, move.Link)
	}
}

// cross opens a link that is a shut door.
func (s *System) cross(b *body, link nav.LinkID) {
	s.Map.SetLinkShut(link, false)
	s.Refresh()
	s.Counters.Leaps++
	s.Workers[0].Report(table.Leapt, b.who)
}
