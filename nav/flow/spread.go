package flow

import "math/bits"

// Work units.
const (
	sectorWork = 500
	spreadWork = 4
	doubtWork  = 8
)

// reset empties the field, for it to be built afresh.
func (f *Field) reset() {
	for i := 0; f.held > 0; i++ {
		f.drop(i)
	}
	f.hops, f.version = append(f.hops[:0], f.layer.Hops()...), f.cache.grid.Version()
	f.seeded, f.horizon = 0, 0
	f.doubts.reset(doubted)
	f.front.reset(fresh)
	f.review()
}

// review works out how much of the field can be trusted.
func (f *Field) review() {
	doubt, front := f.doubts.least(f), f.front.least(f)
	f.sure, f.mending = min(doubt, front), doubt != endless || front < f.horizon
	if f.seeded < len(f.goals.places) {
		f.sure, f.mending = 0, true
	}
}

// advance does the least indivisible piece of work on a field that is not complete.
// All doubts are settled before anything spreads, or a cost could come to rest on one that is about to go.
func (f *Field) advance() {
	if f.seeded < len(f.goals.places) {
		f.seed(f.goals.places[f.seeded])
		f.seeded++
		f.cache.work += spreadWork
	} else if ring := f.doubts.least(f); ring != endless {
		f.settleRing(ring)
	} else {
		f.spreadRing(f.sure)
	}
	f.review()
}

// settleRing and spreadRing take the least ring of their queues.
func (f *Field) settleRing(ring uint32) {
	f.doubts.open(ring)
	for p, c := f.doubts.pop(f); c != nil; p, c = f.doubts.pop(f) {
		f.settleDoubt(p, c)
		f.cache.work += doubtWork
	}
}

func (f *Field) spreadRing(ring uint32) {
	f.front.open(ring)
	f.horizon = max(f.horizon, ring+1)
	for p, c := f.front.pop(f); c != nil; p, c = f.front.pop(f) {
		f.spread(p, c)
		f.cache.work += spreadWork
	}
}

func (f *Field) seed(goal place) {
	if c := &f.hold(f.cache.sectorOf(goal))[goal.inSector()]; c.cost > 0 && c.dist > 0 {
		f.lower(goal, c, 0)
	}
}

// spread offers a tile's cost to those from which it can be reached.
func (f *Field) spread(p place, c *cell) {
	index := f.cache.sectorOf(p)
	home := f.sectors[index]
	f.spreadAt[index] = f.horizon
	for moves := c.moves; moves != 0; moves &= moves - 1 {
		way := bits.TrailingZeros8(moves) % 8
		to, s := p+offsets[way], home
		if (to^p)&sectorBits != 0 {
			s = f.hold(f.cache.sectorOf(to))
		}
		n := &s[to.inSector()]
		if dist := uint64(c.dist) + stepCost(c, n, way); dist < uint64(n.dist) {
			f.lower(to, n, uint32(dist))
		}
	}
	if c.flags&(linked|ledge) != 0 {
		f.spreadOneWay(p, c)
	}
}

// spreadOneWay does so by hops, and over one-way fences.
func (f *Field) spreadOneWay(p place, c *cell) {
	if c.flags&ledge != 0 {
		f.cache.work += 4 * spreadWork
		for ways := f.ways(p, true) &^ c.moves; ways != 0; ways &= ways - 1 {
			way := bits.TrailingZeros8(ways)
			from := p + offsets[way]
			n := &f.hold(f.cache.sectorOf(from))[from.inSector()]
			if dist := uint64(c.dist) + stepCost(c, n, way); dist < uint64(n.dist) {
				f.lower(from, n, uint32(dist))
			}
		}
	}
	for _, hop := range f.layer.HopsTo(p.tile()) {
		from := placeOf(hop.From)
		n := &f.hold(f.cache.sectorOf(from))[from.inSector()]
		if dist := uint64(c.dist) + hopCost(hop); dist < uint64(n.dist) {
			f.lower(from, n, uint32(dist))
		}
	}
}

func (f *Field) lower(p place, c *cell, dist uint32) {
	if c.flags&fresh == 0 || c.ring() != dist/plainStep {
		f.front.push(p, dist/plainStep)
	}
	c.dist, c.flags = dist, c.flags&^doubted|fresh
}
