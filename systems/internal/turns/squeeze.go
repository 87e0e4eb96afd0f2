package turns

import (
	"github.com/noumiso/noumiso/internal/engine/tiles"
	"github.com/noumiso/noumiso/nav"
)

// squeezeAfter is the turns for which an agent waits before it squeezes past. By then it has looked for a way round.
const squeezeAfter = patience + 2

// A setback is made good by so many steps, and an agent with four outstanding is going to and fro.
const setbackSteps, dithering = 8, 4 * setbackSteps

func (b *body) setBack() { b.Setback = min(b.Setback+setbackSteps, 2*dithering) }

// dithers reports whether an agent keeps stepping without getting on, so that it never counts as waiting.
func (b *body) dithers() bool { return b.Setback >= dithering }

// forcePast is the last resort between friends who cannot swap. It reports whether the agent has moved or arrived.
func (s *System) forcePast(b, other *body, move tiles.Move) bool {
	return s.ousts(b, other) && (s.squeeze(b, move, nav.Stepped) || s.slip(b, other, move.Price))
}

// bothLarge reports whether neither is a body of one tile.
func bothLarge(b, other *body) bool {
	return b.ground.Size > 1 && other.ground != nil && other.ground.Size > 1
}

// sidestep is goRound, but one large agent does not turn back for another, who would follow it, and so on for ever.
func (s *System) sidestep(b, other *body, move tiles.Move) {
	straight := b.Path
	s.goRound(b, other)
	next, ok := b.Path.Next(b.ground, b.tile)
	if ok && bothLarge(b, other) && (next.To.X-b.tile.X)*(move.To.X-b.tile.X)+(next.To.Y-b.tile.Y)*(move.To.Y-b.tile.Y) < 0 {
		b.Path = straight
		s.showPath(b)
	}
}

// ousted is a friend who is squeezed past, and where to.
type ousted struct {
	*body
	to nav.Tile
}

// squeeze takes the place of a swap where a body is large, and there is no room to make way step by step. The agent makes
// its move, and the friends in its way are put on the nearest free tiles. It reports whether that has happened.
func (s *System) squeeze(b *body, move tiles.Move, kind nav.StepKind) bool {
	s.ousted = s.ousted[:0]
	other := s.blocker(b, move.To)
	for ; other != nil && (s.ousts(b, other) || kind == nav.Slipped && s.yields(other, b)); other = s.blocker(b, move.To) {
		s.release(other)
		s.ousted = append(s.ousted, ousted{body: other})
	}
	s.release(b)
	if other != nil || !s.findRoom(b, move.To) {
		s.hold(b)
		for _, o := range s.ousted {
			s.hold(o.body)
		}
		return false
	}
	s.enter(b, move, kind)
	for _, o := range s.ousted {
		s.shift(o.body, tiles.Move{To: o.to}, nav.Displaced)
		o.Path.Clear()
		o.acted, o.stepped = s.round+1, true
	}
	return true
}

// slip is for an agent that cannot squeeze past a large friend, which has nowhere to go. It squeezes into the first place
// further along its path where that is possible, for the price of one step. With no room up to its goal, it has arrived.
func (s *System) slip(b, other *body, price float64) bool {
	path, at := b.Path, b.tile
	for path.Len() > 0 {
		move, ok := path.Next(b.ground, at)
		if !ok || move.Link != 0 || !s.onlyFriends(b, move.To) {
			return false
		}
		if at != b.tile && s.squeeze(b, tiles.Move{To: move.To, Price: price}, nav.Slipped) {
			b.Waited = 0
			b.Path.Clear()
			return true
		}
		at = move.To
		path.Pop()
	}
	full := b.Path.Whole() && b.target == 0 && !other.going
	if full {
		s.reach(b, true)
	}
	return full
}

// onlyFriends reports whether all who keep an agent from standing on a tile are friends who would make way.
func (s *System) onlyFriends(b *body, t nav.Tile) bool {
	area := b.ground.Footprint(t)
	for y := area.Min.Y; y <= area.Max.Y; y++ {
		for x := area.Min.X; x <= area.Max.X; x++ {
			slot := s.board.Holder(nav.Tile{X: x, Y: y})
			if slot != tiles.Nobody && slot != b.slot() && !s.obliges(&s.bodies[slot], b) {
				return false
			}
		}
	}
	return true
}

// ousts reports whether an agent would squeeze past another. Chasers of one target keep their places in the queue.
func (s *System) ousts(b, other *body) bool {
	if !s.yields(other, b) {
		return false
	}
	if b.ground.Size == 1 && other.ground.Size == 1 { // they can swap, but a chaser in a queue may never move on
		return b.desperate() && other.going && other.target != 0 && other.Waited > 0
	}
	prevails := s.outranks(b, other) || b.Waited >= jammedAfter/2 && other.Waited > 0
	return !other.going || prevails && (b.target == 0 || b.target != other.target)
}

// findRoom chooses tiles for the ousted, as if an agent had moved to another. They and it have let go of their own.
func (s *System) findRoom(b *body, to nav.Tile) bool {
	s.board.Give(b.ground.Footprint(to), b.slot())
	housed := 0
	for ; housed < len(s.ousted); housed++ {
		o := &s.ousted[housed]
		vacancy, found := s.search.Vacancy(o.ground, &s.board, o.tile, b.tile)
		if !found {
			break
		}
		o.to = vacancy
		s.board.Give(o.ground.Footprint(vacancy), o.slot())
	}
	s.board.Give(b.ground.Footprint(to), tiles.Nobody)
	for _, o := range s.ousted[:housed] {
		s.board.Give(o.ground.Footprint(o.to), tiles.Nobody)
	}
	return housed == len(s.ousted)
}
