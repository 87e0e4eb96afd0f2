package flow

import (
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/nav"
)

// follow takes in the grid's edits: it reads the terrain that has changed, and casts doubt on the costs around it.
func (f *Field) follow() {
	c := f.cache
	if f.version == c.grid.Version() {
		return
	}
	var local bool
	c.areas, local = f.layer.AppendChanges(c.areas[:0], f.version)
	if !local {
		f.reset()
		return
	}
	for _, area := range c.areas {
		f.reread(area)
	}
	if hops := f.layer.Hops(); !slices.Equal(hops, f.hops) {
		f.doubtHops(hops, f.hops)
		f.doubtHops(f.hops, hops)
		f.hops = append(f.hops[:0], hops...)
	}
	f.version = c.grid.Version()
	f.review()
}

// reread covers an area and its rim, whose moves lead into it.
func (f *Field) reread(area nav.Area) {
	width, height := f.cache.grid.Size()
	left, right := max(area.Min.X-1, 0), min(area.Max.X+1, width-1)
	for y := max(area.Min.Y-1, 0); y <= min(area.Max.Y+1, height-1); y++ {
		var row scanner
		var fences fenceRow
		for x := left; x <= right; x++ {
			t := nav.Tile{X: x, Y: y}
			c := f.at(placeOf(t))
			if c == nil {
				x |= sectorSide - 1
				continue
			}
			if x == left || x%sectorSide == 0 {
				row = f.scan(t)
				if f.cache.grid.HasFences() {
					fences = f.scanFences(nav.Tile{X: x &^ (sectorSide - 1), Y: y})
				}
			}
			var now cell
			now.cost, now.moves = row.next()
			fences.fence(x%sectorSide, &now)
			if c.mayDiffer(&now) {
				f.change(placeOf(t), c, &now)
			}
		}
	}
}

// mayDiffer compares the terrain of two cells. That of a ledge is not all in the cell.
func (c *cell) mayDiffer(now *cell) bool {
	return now.cost != c.cost || now.moves != c.moves || (now.flags|c.flags)&ledge != 0
}

func (f *Field) change(p place, c, now *cell) {
	if now.cost != c.cost {
		for ways := f.around(p, now); ways != 0; ways &= ways - 1 {
			f.doubt(p + offsets[bits.TrailingZeros8(ways)])
		}
	}
	c.cost, c.moves, c.flags = now.cost, now.moves, c.flags&^ledge|now.flags&ledge
	if _, isGoal := slices.BinarySearch(f.goals.places, p); isGoal {
		f.seed(p)
	}
	f.doubt(p)
}

// doubtHops casts doubt on both ends of each hop that others lacks. Both lists are as Layer.Hops sorts them.
func (f *Field) doubtHops(hops, others []nav.Hop) {
	order := func(h nav.Hop) uint64 { return uint64(placeOf(h.From))<<32 | uint64(h.Link) }
	for _, hop := range hops {
		for len(others) > 0 && order(others[0]) < order(hop) {
			others = others[1:]
		}
		if len(others) > 0 && others[0] == hop {
			continue
		}
		for _, p := range [2]place{placeOf(hop.From), placeOf(hop.To)} {
			if c := f.at(p); c != nil {
				c.flags |= linked
				f.doubt(p)
			}
		}
	}
}

func (f *Field) doubt(p place) {
	if c := f.at(p); c != nil && c.dist != endless {
		f.doubts.enter(p, c)
	}
}

// settleDoubt keeps a cost that a cheaper tile still bears out. Otherwise it drops it, doubts the neighbours that
// may have rested on it, and has the rest spread again.
func (f *Field) settleDoubt(p place, c *cell) {
	if _, dist, _ := f.downhill(p, c); dist <= uint64(c.dist) || c.dist == 0 && c.cost > 0 {
		f.front.enter(p, c)
		return
	}
	ring := c.ring()
	c.dist, c.flags = endless, c.flags&(linked|ledge)
	tell := func(to place) {
		switch n := f.at(to); {
		case n == nil || n.dist == endless:
		case n.ring() > ring:
			f.doubts.enter(to, n)
		default:
			f.front.enter(to, n)
		}
	}
	for moves := f.around(p, c); moves != 0; moves &= moves - 1 {
		tell(p + offsets[bits.TrailingZeros8(moves)])
	}
	if c.flags&linked != 0 {
		for _, hop := range f.layer.HopsTo(p.tile()) {
			tell(placeOf(hop.From))
		}
		for _, hop := range f.layer.HopsFrom(p.tile()) {
			tell(placeOf(hop.To))
		}
	}
}
