package squads

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/march"
)

const (
	// outermost is the radius of the last ring, in tiles.
	outermost = 64
	// ringSteps is the distances that one review compares, in about 1 ms. Those who are left out get their places in the next.
	ringSteps = 1_000_000
)

// shareOuterPlaces gives the attackers who have no place in a ring one in the rings outside it, from the inside out. One
// who has a place keeps it, unless it is the nearest to a free one farther in. Those who are held up choose afresh, so
// a place that its holder cannot get to goes to whoever is in the way.
func (sq *System) shareOuterPlaces(waiting []queued, ring march.Ring) {
	for _, a := range waiting {
		if a.placed || a.stalled > ringPatience/4. && a.at.Dist(a.offset) > ring.Gap()/2 {
			a.offset = geom.Vec{}
		}
		a.placed = false
	}
	steps := 0
	// Nobody is sent farther out than one ring at a time.
	for len(waiting) > 0 && ring.Radius <= min(waiting[len(waiting)-1].at.Len()+ring.Gap(), outermost*sq.Tile) {
		ring = ring.Outer()
		sq.free = ring.AppendFree(sq.free[:0], sq.Grid, 0)
		choice := min(len(waiting), 3*len(sq.free)) // the others are too far out to be the nearest to any place
		// give moves one to the front of the list, and keeps the rest in order.
		give := func(who, place int) {
			a := waiting[who]
			copy(waiting[1:], waiting[:who])
			waiting[0], a.offset = a, sq.free[place]
			waiting, choice, sq.free = waiting[1:], choice-1, slices.Delete(sq.free, place, place+1)
		}
		for i := 0; i < choice; i++ {
			if math.Abs(waiting[i].offset.Len()-ring.Radius) > ring.Gap() { // as most are, on another ring
				continue
			}
			if place := slices.Index(sq.free, waiting[i].offset); place >= 0 {
				give(i, place)
				i--
			}
		}
		for next := 0; next < choice && len(sq.free) > 0 && steps < ringSteps; {
			who, place, plenty := next, 0, len(sq.free) >= choice-next
			steps += choice - next + len(sq.free)
			if plenty {
				place = nearest(sq.free, waiting[who].at)
			} else {
				who = nearestWaiting(waiting[:choice], sq.free[0])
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

func nearestWaiting(waiting []queued, to geom.Vec) (best int) {
	least := waiting[0].at.Sub(to).LenSq()
	for i := range waiting {
		if d := waiting[i].at.Sub(to).LenSq(); d < least {
			best, least = i, d
		}
	}
	return best
}
