package escape

import (
	"math"
	"math/bits"
	"sort"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// costlyRatio is how many times the cost of the runner's own tile another may have before the runner avoids it.
const costlyRatio = 2

// link is one that starts within the horizon. It may end outside the window.
type link struct {
	from, to cell
	steps    int
}

// links holds the first of those, in reading order, so that a search needs no allocation.
type links struct {
	all   [128]link
	count int
}

func (c cell) inWindow() bool { return c.x >= 0 && c.x < side && c.y >= 1 && c.y <= side-2 }

func (f *finder) findLinks() {
	hops, l := f.layer.Hops(), &f.links
	first := sort.Search(len(hops), func(i int) bool { return hops[i].From.Y > f.corner.Y })
	for _, hop := range hops[first:] {
		from := f.cell(hop.From)
		if from.y > side-2 || l.count == len(l.all) {
			return
		}
		if from.inWindow() {
			l.all[l.count] = link{from, f.cell(hop.To), int(min(max(math.Ceil(hop.Cost), 1), horizon/2))}
			l.count++
		}
	}
}

// crossed reports whether a flood has come to the link's end by the last of some waves.
func (l *link) crossed(waves []tiles) bool {
	k := len(waves) - 1 - l.steps
	return k >= 0 && waves[k].has(l.from)
}

// cross adds the ends of links to the last of some waves, and reports whether the flood has gained or will gain any.
func (ls *links) cross(waves []tiles, barred *tiles) (spread bool) {
	next := &waves[len(waves)-1]
	for i := range ls.all[:ls.count] {
		l := &ls.all[i]
		if !next.has(l.from) || next.has(l.to) || barred.has(l.to) {
			continue
		}
		crossed := l.crossed(waves)
		if crossed && l.to.inWindow() {
			next[l.to.y] |= 1 << l.to.x
		}
		spread = spread || !crossed || l.to.inWindow()
	}
	return spread
}

// start returns that of a link by which the last of some waves has come to a tile.
func (ls *links) start(to cell, waves []tiles) cell {
	for i := range ls.all[:ls.count] {
		if l := &ls.all[i]; l.to == to && l.crossed(waves) {
			return l.from
		}
	}
	return to
}

// exit returns the end of a link that takes the runner out of the window and to safety in wave k.
func (f *finder) exit(k int) (spot, bool) {
	for i := range f.links.all[:f.links.count] {
		if l := &f.links.all[i]; !l.to.inWindow() && l.crossed(f.runner[:k+1]) && f.gap(l.to) >= f.Distance {
			return spot{l.to, k, f.gap(l.to)}, true
		}
	}
	return spot{}, false
}

// findCostly marks the tiles that the runner would rather avoid, and reports whether there are any.
func (f *finder) findCostly() bool {
	if f.layer.Uniform() {
		return false
	}
	limit := costlyRatio * f.layer.Cost(f.tile(cell{middle, middle}))
	for y := range f.open {
		for rest := f.open[y]; rest != 0; rest &= rest - 1 {
			if f.layer.Cost(f.tile(cell{bits.TrailingZeros64(rest), y})) > limit {
				f.costly[y] |= rest & -rest
			}
		}
	}
	return f.costly != tiles{}
}

// costlyAlong reports whether the runner would meet such a tile if it ran straight in a direction.
func (r *Request) costlyAlong(direction geom.Vec) bool {
	layer := r.Grid.Layer(r.Mover)
	if layer.Uniform() {
		return false
	}
	at := func(steps int) nav.Tile {
		return layer.TileAt(r.From.Add(direction.Scale(float64(steps) * r.Grid.TileSize())))
	}
	limit := costlyRatio * layer.Cost(at(0))
	for steps := range horizon {
		if layer.Cost(at(steps+1)) > limit {
			return true
		}
	}
	return false
}
