package squads

import (
	"cmp"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/march"
)

// outermost is the radius of the last ring, in tiles.
const outermost = 64

// shareOuterPlaces gives the attackers who have no place in a ring one in the rings outside it, from the inside out. One
// who has a place keeps it, unless it is the nearest to a free one farther in. Those who are held up choose afresh, so
// a place that its holder cannot get to goes to whoever is in the way.
func (sq *System) shareOuterPlaces(waiting []*attacker, ring march.Ring) {
	offset := func(a *attacker) geom.Vec { return sq.Position[a.who.Slot()].Sub(ring.Center) }
	slices.SortFunc(waiting, func(a, b *attacker) int {
		return cmp.Or(cmp.Compare(offset(a).LenSq(), offset(b).LenSq()), cmp.Compare(a.who, b.who))
	})
	sq.points = sq.points[:0]
	for _, a := range waiting {
		sq.points = append(sq.points, offset(a))
		if a.placed || a.stalled > ringPatience/4. && offset(a).Dist(a.offset) > ring.Gap()/2 {
			a.offset = geom.Vec{}
		}
		a.placed = false
	}
	offsets := sq.points // kept in the order of waiting
	// Nobody is sent farther out than one ring at a time.
	for len(waiting) > 0 && ring.Radius <= min(offset(waiting[len(waiting)-1]).Len()+ring.Gap(), outermost*sq.Tile) {
		ring = ring.Outer()
		sq.free = ring.AppendFree(sq.free[:0], sq.Grid, 0)
		choice := min(len(waiting), 3*len(sq.free)) // the others are too far out to be the nearest to any place
		// give moves one to the front of the list, and keeps the rest in order.
		give := func(who, place int) {
			a := waiting[who]
			copy(waiting[1:], waiting[:who])
			copy(offsets[1:], offsets[:who])
			offsets = offsets[1:]
			waiting[0], a.offset = a, sq.free[place]
			waiting, choice, sq.free = waiting[1:], choice-1, slices.Delete(sq.free, place, place+1)
		}
		for i := 0; i < choice; i++ {
			if place := slices.Index(sq.free, waiting[i].offset); place >= 0 {
				give(i, place)
				i--
			}
		}
		for next := 0; next < choice && len(sq.free) > 0; {
			who, place, plenty := next, 0, len(sq.free) >= choice-next
			if plenty {
				place = nearest(sq.free, offsets[who])
			} else {
				who = nearest(offsets[:choice], sq.free[0])
			}
			switch {
			case sq.sees(waiting[who].who, ring.Center.Add(sq.free[place])):
				give(who, place)
			case plenty:
				next++
			default:
				sq.free = slices.Delete(sq.free, 0, 1)
			}
		}
	}
	for _, a := range waiting {
		a.offset = geom.Vec{}
	}
}

// nearest returns which of some points is nearest to another.
func nearest(points []geom.Vec, to geom.Vec) (best int) {
	least := points[0].Sub(to).LenSq()
	for i, p := range points {
		if d := p.Sub(to).LenSq(); d < least {
			best, least = i, d
		}
	}
	return best
}
