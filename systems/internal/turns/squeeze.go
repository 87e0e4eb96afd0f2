package turns

import (
	"github.com/noumiso/noumiso/internal/engine/tiles"
	"github.com/noumiso/noumiso/nav"
)

// squeezeAfter is the turns for which an agent waits before it squeezes past. By then it has looked for a way round.
const squeezeAfter = patience + 2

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
func (s *System) squeeze(b *body, move tiles.Move) bool {
	s.ousted = s.ousted[:0]
	other := s.blocker(b, move.To)
	for ; other != nil && s.ousts(b, other); other = s.blocker(b, move.To) {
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
	s.enter(b, move, nav.Stepped)
	for _, o := range s.ousted {
		s.shift(o.body, tiles.Move{To: o.to}, nav.Displaced)
		o.Path.Clear()
		o.acted, o.stepped = s.round+1, true
	}
	return true
}

// ousts reports whether an agent would squeeze past another. Chasers of one target keep their places in the queue.
func (s *System) ousts(b, other *body) bool {
	if !s.yields(other, b) || b.ground.Size == 1 && other.ground.Size == 1 {
		return false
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
