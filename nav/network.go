package nav

import (
	"cmp"
	"slices"
)

// Hop is one direction of a link that a layer's mover can take now. Its ends are tiles of the layer, so for
// a mover that stands on corners they may be beside the link's own.
type Hop struct {
	From, To Tile
	Cost     float64
	Link     LinkID
}

// network is a layer's hops, and which regions they let a mover get between.
type network struct {
	hops, arriving []Hop // by From and by To
	listed, sorted []Hop // by link: scratch, and those that the above were made from

	regions []uint32 // those that hops join to others, in order
	edges   []uint32 // pairs of places in regions, from above to, in order
	reached []uint64 // for each place, a bit for each place that it leads to
	stride  int
	stack   []uint32

	latest, crossings []uint64 // pairs of regions: scratch, and those that the above were made from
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
	for _, h := range n.hops {
		if from, to := l.region(h.From), l.region(h.To); from != to {
			n.latest = append(n.latest, uint64(from)<<32|uint64(to))
		}
	}
	slices.Sort(n.latest)
	n.latest = slices.Compact(n.latest)
	if !slices.Equal(n.latest, n.crossings) {
		n.latest, n.crossings = n.crossings, n.latest
		n.close()
	}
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

// close works out where each region leads, by any number of crossings.
func (n *network) close() {
	n.regions, n.edges = n.regions[:0], n.edges[:0]
	for _, c := range n.crossings {
		n.regions = append(n.regions, uint32(c>>32), uint32(c))
	}
	slices.Sort(n.regions)
	n.regions = slices.Compact(n.regions)
	for _, c := range n.crossings {
		from, _ := slices.BinarySearch(n.regions, uint32(c>>32))
		to, _ := slices.BinarySearch(n.regions, uint32(c))
		n.edges = append(n.edges, uint32(from<<16|to))
	}
	n.stride = (len(n.regions) + 63) / 64
	n.reached = resized(n.reached, n.stride*len(n.regions))
	clear(n.reached)
	for start := range uint32(len(n.regions)) {
		row := n.row(start)
		for n.stack = append(n.stack[:0], start); len(n.stack) > 0; {
			at := n.stack[len(n.stack)-1]
			n.stack = n.stack[:len(n.stack)-1]
			if row[at/64]>>(at%64)&1 != 0 {
				continue
			}
			row[at/64] |= 1 << (at % 64)
			if at < start { // its row is complete
				for i, word := range n.row(at) {
					row[i] |= word
				}
				continue
			}
			for i, _ := slices.BinarySearch(n.edges, at<<16); i < len(n.edges) && n.edges[i]>>16 == at; i++ {
				n.stack = append(n.stack, n.edges[i]&0xffff)
			}
		}
	}
}

func (n *network) row(place uint32) []uint64 { return n.reached[int(place)*n.stride:][:n.stride] }

// leads reports whether hops lead from one region to another.
func (n *network) leads(from, to uint32) bool {
	a, okA := slices.BinarySearch(n.regions, from)
	b, okB := slices.BinarySearch(n.regions, to)
	return okA && okB && n.row(uint32(a))[b/64]>>(b%64)&1 != 0
}

// resized returns a slice of n elements with any values. When it must allocate, it leaves room to grow.
func resized[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/2+64)
	}
	return s[:n]
}
