package nav

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/internal/bitboard"
)

// Hop is one direction of a link that a layer's mover can take now. Its ends are tiles of the layer, so for
// a mover that stands on corners they may be beside the link's own.
type Hop struct {
	From, To Tile
	Cost     float64
	Link     LinkID
}

// network is a layer's hops, and which regions they and one-way fences let a mover get between.
type network struct {
	hops, arriving []Hop // by From and by To
	listed, sorted []Hop // by link: scratch, and those that the above were made from

	walking, hopping reach    // by one-way fences alone, and by hops too
	latest           []uint64 // scratch
}

// Hops returns every hop, in reading order of From and then by link.
// The slice is the layer's own, and is good until the next edit.
func (l *Layer) Hops() []Hop {
	if len(l.grid.links.list) == 0 {
		return nil
	}
	l.refreshRegions()
	return l.network.hops
}

// HopsFrom returns the part of [Layer.Hops] that starts on t.
func (l *Layer) HopsFrom(t Tile) []Hop { return hopsAt(l.Hops(), t, hopStart) }

// HopsTo is [Layer.HopsFrom] for the hops that end on t.
func (l *Layer) HopsTo(t Tile) []Hop {
	if len(l.Hops()) == 0 {
		return nil
	}
	return hopsAt(l.network.arriving, t, hopEnd)
}

func hopStart(h Hop) Tile { return h.From }
func hopEnd(h Hop) Tile   { return h.To }

func readingOrder(a, b Tile) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }

func hopsAt(hops []Hop, t Tile, end func(Hop) Tile) []Hop {
	first, _ := slices.BinarySearchFunc(hops, t, func(h Hop, t Tile) int { return readingOrder(end(h), t) })
	last := first
	for last < len(hops) && end(hops[last]) == t {
		last++
	}
	return hops[first:last:last]
}

func sortHops(hops []Hop, end func(Hop) Tile) {
	slices.SortFunc(hops, func(a, b Hop) int {
		return cmp.Or(readingOrder(end(a), end(b)), cmp.Compare(a.Link, b.Link), readingOrder(a.From, b.From), readingOrder(a.To, b.To))
	})
}

// repair follows the links and the regions, which must be up to date.
func (n *network) repair(l *Layer) {
	n.listed, n.latest = n.listed[:0], n.latest[:0]
	for _, link := range l.grid.links.list {
		if cost, ok := link.CostFor(l.class); ok {
			n.list(l, link, cost)
		}
	}
	if !slices.Equal(n.listed, n.sorted) { // most edits leave the hops alone
		n.sorted = append(n.sorted[:0], n.listed...)
		n.hops, n.arriving = append(n.hops[:0], n.listed...), append(n.arriving[:0], n.listed...)
		sortHops(n.hops, hopStart)
		sortHops(n.arriving, hopEnd)
	}
	if fences := l.barriers(); fences != nil {
		n.latest = l.appendLedges(n.latest, fences)
	}
	n.latest = n.walking.set(n.latest)
	for _, h := range n.hops {
		n.latest = l.appendCrossing(n.latest, h.From, h.To)
	}
	if len(n.hops) > 0 {
		n.hopping.set(n.latest)
	}
}

// leads reports whether one region leads to another, by one-way fences and, if it may hop, by hops.
func (n *network) leads(from, to uint32, hopping bool) bool {
	if hopping && len(n.hops) > 0 {
		return from == to || n.hopping.leads(from, to)
	}
	return from == to || n.walking.leads(from, to)
}

// list adds the hops of a link.
func (n *network) list(l *Layer, link savedLink, cost float64) {
	var starts, ends [2]Tile
	for _, from := range l.appendEnds(starts[:0], link.From) {
		for _, to := range l.appendEnds(ends[:0], link.To) {
			if from == to {
				continue
			}
			n.listed = append(n.listed, Hop{from, to, cost, link.id})
			if !link.OneWay {
				n.listed = append(n.listed, Hop{to, from, cost, link.id})
			}
		}
	}
}

// appendLedges appends the pairs of regions that one-way fences join.
func (l *Layer) appendLedges(dst []uint64, fences *barriers) []uint64 {
	for block := range l.regions.blocks {
		corner := l.grid.edits.corner(block)
		for y := corner.Y; y < corner.Y+blockSide && l.regions.blocks[block].ledged; y++ {
			word := fences.any.Index(corner.X, y) / 64
			for h := range diagonal {
				for edges := fences.stops[h^2][bitboard.Rows].Words[word] &^ fences.stops[h][bitboard.Rows].Words[word]; edges != 0; edges &= edges - 1 {
					from := Tile{corner.X + bits.TrailingZeros64(edges), y}
					if h >= 2 {
						from = from.step(h ^ 2)
					}
					dst = l.appendCrossing(dst, from, from.step(h))
				}
			}
		}
	}
	return dst
}

// appendCrossing appends the regions of two tiles, if both are open, and the pair is of use and differs from the last.
func (l *Layer) appendCrossing(dst []uint64, a, b Tile) []uint64 {
	if !l.Open(a) || !l.Open(b) {
		return dst
	}
	from, to := l.region(a), l.region(b)
	if from == to || len(dst) > 0 && dst[len(dst)-1] == crossingOf(from, to) {
		return dst
	}
	return append(dst, crossingOf(from, to))
}

// resized returns a slice of n elements with any values. When it must allocate, it leaves room to grow.
func resized[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/2+64)
	}
	return s[:n]
}
