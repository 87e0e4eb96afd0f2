package query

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
		if seen == wanted && s.radius > 0 && !j.sameAround(from, items[i], s.radius, seen) {
			seen = !wanted
		}
		values[i] = truth(seen)
	}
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
	way, rise := to.At.Sub(from.At), j.altitude(&to)-j.altitude(from)
	open, blocked := 0.0, 1.0
	for gap := min(way.Len()/j.grid.TileSize(), 1<<20); gap > 1./64; gap /= 2 {
		t := float64((open + blocked) / 2)
		probe := Item{At: from.At.Add(way.Scale(t))}
		probe.Height = j.altitude(from) + float64(rise*t) - j.altitude(&probe)
		j.budget -= rayCost
		if j.sees(from, &probe) {
			open = t
		} else {
			blocked = t
		}
	}
	return open
}
