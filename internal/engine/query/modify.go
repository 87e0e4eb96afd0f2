package query

import (
	"math"
	"math/bits"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
)

// modify applies a modifier to the next few items.
func (j *Job) modify(s *step) {
	n := min(len(j.items)-j.next, 1) // most are charged for what they turn out to cost
	if s.op == opGamesModifier {
		n = j.afford(min(len(j.items)-j.next, batchSize), int(s.cost))
		if r := j.routine(s); r != nil && n > 0 {
			j.context = appendAnchors(j.context[:0], j.plan.members(s.from))
			r.modify(j.view, j.context, j.items[j.next:j.next+n:j.next+n])
		}
	}
	for i := j.next; i < j.next+n; i++ {
		if it := &j.items[i]; j.change(s, it) && it.At.IsFinite() {
			j.keep(i)
		}
	}
	j.advance(n)
}

// change reports whether the item is kept.
func (j *Job) change(s *step, it *Item) bool {
	j.budget -= mediumCost + int(s.from.count)
	switch s.op {
	case opSnap:
		return j.snap(s, it)
	case opToWall:
		return j.toWall(s, it)
	case opOffset:
		away := it.At.Sub(nearest(j.plan.members(s.from), it.At).At).Unit()
		it.At, it.Height = it.At.Add(s.size).Add(away.Scale(s.radius)), it.Height+s.height
	case opDistinct:
		return j.isNew(it, max(s.radius, 1e-6*j.grid.TileSize()))
	}
	return true
}

func (j *Job) snap(s *step, it *Item) bool {
	if j.walkable(it.At) {
		if s.is(centred) {
			it.At = j.layer.Center(j.layer.TileAt(it.At))
		}
		return true
	}
	within := multiples(s.radius, j.grid.TileSize()) + 1
	j.budget -= min(within, 64) * mediumCost
	t, ok := j.layer.Nearest(it.At, within)
	was := it.At
	it.At = j.layer.Center(t)
	return ok && it.At.Dist(was) <= s.radius
}

func (j *Job) toWall(s *step, it *Item) bool {
	from := nearest(j.plan.members(s.from), it.At)
	j.budget -= rayCost
	share := j.hit(&from.Item, *it)
	if !(share < 1) {
		return s.is(lenient)
	}
	way := it.At.Sub(from.At)
	it.At = from.At.Add(way.Unit().Scale(max(float64(share*way.Len())-s.radius, 0)))
	return true
}

// isNew reports whether no item that has been kept is the same agent, or a point within a distance, and if so
// notes this one. The hash table holds one more than the index of each, by its agent or its square of that size.
func (j *Job) isNew(it *Item, within float64) bool {
	if len(j.ranks) == 0 {
		j.ranks = zeroed(j.ranks, 2<<bits.Len(uint(len(j.items))))
		j.budget -= len(j.ranks) / 16
	}
	square := geom.Vec{X: math.Floor(it.At.X / within), Y: math.Floor(it.At.Y / within)}
	home := it.Who.Serial()
	if it.Who == 0 {
		home = squareHash(square)
		for i := range 9 {
			if _, twin := j.probe(squareHash(square.Add(geom.Vec{X: float64(i%3 - 1), Y: float64(i/3 - 1)})), it, within); twin {
				return false
			}
		}
	}
	free, twin := j.probe(home, it, within)
	if !twin {
		j.ranks[free] = int64(j.kept + 1)
	}
	return !twin
}

func squareHash(square geom.Vec) uint64 {
	square = square.Add(geom.Vec{X: 0.5, Y: 0.5}) // so that there is one zero
	return rng.Mix(math.Float64bits(square.X)) + math.Float64bits(square.Y)
}

// probe looks for an item's twin, from a hash's place in the table up to the first that is free.
func (j *Job) probe(hash uint64, it *Item, within float64) (free int, twin bool) {
	mask := len(j.ranks) - 1
	for free = int(rng.Mix(hash) & uint64(mask)); j.ranks[free] != 0; free = (free + 1) & mask {
		j.budget -= lightCost
		other := &j.items[j.ranks[free]-1]
		if apart := (geom.Vec{X: other.At.Dist(it.At), Y: other.Height - it.Height}); other.Who == it.Who && (it.Who != 0 || apart.Len() <= within) {
			return 0, true
		}
	}
	j.budget -= lightCost
	return free, false
}
