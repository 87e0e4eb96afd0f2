package query

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/route"
)

const probeCount = 4

// cast fills in 1 for each item that can be seen from a place, and less for the others.
func (j *Job) cast(from *Item, to []Item, reach []float64) {
	j.rays += len(to)
	if j.game.rays != nil {
		clear(reach)
		j.game.rays(j.view, *from, to, reach)
		return
	}
	for i := range to {
		reach[i] = truth(j.sees(from, &to[i]))
	}
}

func (j *Job) measureSight(s *step, from *anchor, items []Item, values []float64) {
	j.cast(&from.Item, items, values)
	wanted := !s.is(negated)
	for i, reach := range values {
		seen := reach >= 1
		if seen == wanted && s.radius > 0 && !j.sameAround(from, items[i], s.radius, seen) || !seen && j.exposes(s, &from.Item, items[i]) {
			seen = !seen
		}
		values[i] = truth(seen)
	}
}

// exposes reports whether the asker could be seen from a place after walking to a point that cannot, if that is what a step
// is about. The asker stands clear of the walls, stops a little short, and if it is wider than a tile is seen by its edges too.
// If another body has the place, the asker would stop beside it.
func (j *Job) exposes(s *step, from *Item, it Item) bool {
	if !s.is(bodily) || !s.is(negated) || it.Who != 0 || !j.view.Embodied() {
		return false
	}
	tile, point := j.grid.TileSize(), it.At
	if j.ways == nil {
		j.budget -= rayCost
		it.At = route.Stand(j.grid, j.mover, point)
	}
	seen := func(offset geom.Vec) bool {
		j.probes[0] = Item{At: it.At.Add(offset), Height: it.Height}
		j.budget -= rayCost
		j.cast(from, j.probes[:1], j.reach[:1])
		return j.reach[0] >= 1
	}
	away := it.At.Sub(from.At).Unit()
	if it.At != point && seen(geom.Vec{}) || j.grid.HasHeights() && seen(away.Scale(route.Slack*tile)) {
		return true
	}
	sides := [...]float64{0, j.mover.Radius, -j.mover.Radius}
	for i, side := range sides {
		if i > 0 && j.mover.Radius <= tile/2 {
			break
		}
		// The halves catch light that falls between two obstacles.
		for _, share := range [...]float64{1, -1, 0.5, -0.5} {
			if seen(away.Perp().Scale(side + float64(share*route.Slack*tile))) {
				return true
			}
		}
		if i > 0 && seen(away.Perp().Scale(side)) {
			return true
		}
	}
	j.budget -= nearCost
	return j.view.Occupied(it.At)
}

// sameAround reports whether the places a margin to each side of an item, before it and behind it, are as seen or
// as hidden as it is. Those where nobody can stand do not count.
func (j *Job) sameAround(from *anchor, it Item, margin float64, seen bool) bool {
	along := it.At.Sub(from.At).Unit().Scale(margin)
	probes, centre := j.probes[:0], it.At
	for range probeCount {
		along = along.Perp()
		it.At = centre.Add(along)
		if j.walkable(it.At) {
			probes = append(probes, it)
		}
	}
	j.budget -= len(probes) * rayCost
	reach := j.reach[:len(probes)]
	if len(probes) > 0 {
		j.cast(&from.Item, probes, reach)
	}
	for _, r := range reach {
		if r >= 1 != seen {
			return false
		}
	}
	return true
}

// hit returns the share of the way to an item at which a ray is stopped, or 1.
func (j *Job) hit(from *Item, to Item) float64 {
	j.probes[0] = to
	j.cast(from, j.probes[:1], j.reach[:1])
	if j.reach[0] >= 1 || j.game.rays != nil {
		return j.reach[0]
	}
	// The grid's rays say only yes or no, so bisect, to a small part of a tile.
	eye := j.eye(from)
	from = &eye
	way, rise := to.At.Sub(from.At), j.altitude(&to)-j.altitude(from)
	open, blocked := 0.0, 1.0
	for gap := min(way.Len()/j.grid.TileSize(), 1<<20); gap > 1./64; gap /= 2 {
		t := float64((open + blocked) / 2)
		probe := Item{At: from.At.Add(way.Scale(t))}
		probe.Height = j.altitude(from) + float64(rise*t) - j.altitude(&probe)
		j.budget -= rayCost
		if j.inLine(from, &probe) {
			open = t
		} else {
			blocked = t
		}
	}
	return open
}
