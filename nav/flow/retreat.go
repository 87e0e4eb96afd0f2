package flow

// mendAtOnce ends a repair. Unlike advance, it spreads from each ring as soon as no doubt is left in it. So when a restore
// has undone an edit, the gap is filled before the costs beyond it are questioned, and those stand.
func (f *Field) mendAtOnce() {
	for f.mending {
		if front := f.front.least(f); f.seeded >= len(f.goals.places) && front < min(f.doubts.least(f), f.horizon) {
			f.spreadRing(front)
			f.review()
		} else {
			f.advance()
		}
	}
}

// retreat takes a field that is not being mended back to what it was at a nearer horizon, which is not 0. That costs no
// more than growing from there has, since it reads only the sectors that were spread from meanwhile, and the front.
func (f *Field) retreat(horizon uint32) {
	c := f.cache
	c.rim, f.horizon = c.rim[:0], horizon
	// On even ground, only a tile within a step of the horizon can have been offered a cost from inside it.
	first, beyond := horizon*plainStep, uint64(endless)
	if f.layer.Uniform() {
		beyond = uint64(first) + 2*16*diagonal
	}
	forget := func(p place, at *cell) {
		if uint64(at.dist) < beyond || at.flags&linked != 0 {
			c.rim = append(c.rim, p)
		}
		at.dist, at.flags = endless, at.flags&^fresh
	}
	for ring := f.front.least(f); ring != endless; ring = f.front.least(f) {
		f.front.open(ring)
		for p, at := f.front.pop(f); at != nil; p, at = f.front.pop(f) {
			forget(p, at)
		}
	}
	for index, s := range f.sectors {
		if s == nil || f.spreadAt[index] <= horizon {
			continue
		}
		corner := placeOf(c.corner(index))
		for i := range s {
			if at := &s[i]; at.dist >= first && at.dist != endless {
				forget(corner+offset(i%sectorSide, i/sectorSide), at)
			}
		}
		f.spreadAt[index] = horizon
		c.work += sectorWork / 2
	}
	f.front.reset(fresh)
	f.front.base = horizon
	for _, p := range c.rim {
		if _, dist, ok := f.downhill(p, f.at(p)); ok {
			f.lower(p, f.at(p), uint32(dist))
		}
	}
	c.work += spreadWork * len(c.rim)
	f.review()
}
