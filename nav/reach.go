package nav

import (
	"slices"
	"sync"
)

// mostTabled is the most places whose reach is kept in a table, which then takes 8 MB. Links alone never join more.
const mostTabled = 2 * maxLinks

// reach says which regions lead to which, by any number of crossings.
type reach struct {
	crossings []uint64 // pairs of regions, from above to, in order

	regions []uint32   // those in the crossings, in order
	parts   components // regions that all lead to each other share one place in the table
	edges   []uint64   // the crossings, as places
	reached []uint64   // for each place, a bit for each place that it leads to
	stride  int
	stack   []uint32

	// Past mostTabled, reached holds only the row that was last asked for.
	mu     sync.Mutex
	lastOf int
}

func crossingOf(from, to uint32) uint64 { return uint64(from)<<32 | uint64(to) }

// set takes on some crossings, and returns them sorted and without repeats.
func (r *reach) set(crossings []uint64) []uint64 {
	slices.Sort(crossings)
	crossings = slices.Compact(crossings)
	if !slices.Equal(crossings, r.crossings) {
		r.crossings = append(r.crossings[:0], crossings...)
		r.close()
	}
	return crossings
}

// close works out where each region leads.
func (r *reach) close() {
	r.regions, r.edges = r.regions[:0], r.edges[:0]
	for _, c := range r.crossings {
		r.regions = append(r.regions, uint32(c>>32), uint32(c))
	}
	slices.Sort(r.regions)
	r.regions = slices.Compact(r.regions)
	for _, c := range r.crossings {
		from, _ := slices.BinarySearch(r.regions, uint32(c>>32))
		to, _ := slices.BinarySearch(r.regions, uint32(c))
		r.edges = append(r.edges, crossingOf(uint32(from), uint32(to)))
	}
	r.parts.find(len(r.regions), r.edges)
	r.edges = r.parts.condense()
	places := int(r.parts.count)
	r.stride, r.lastOf = (places+63)/64, -1
	if places > mostTabled {
		r.reached = resized(r.reached, r.stride)
		return
	}
	r.reached = resized(r.reached, r.stride*places)
	for start := range r.parts.count {
		r.fill(r.row(start), start, start)
	}
}

// fill marks the places that one leads to. The rows of those below complete are in the table already.
func (r *reach) fill(row []uint64, start, complete uint32) {
	clear(row)
	for r.stack = append(r.stack[:0], start); len(r.stack) > 0; {
		at := r.stack[len(r.stack)-1]
		r.stack = r.stack[:len(r.stack)-1]
		if row[at/64]>>(at%64)&1 != 0 {
			continue
		}
		row[at/64] |= 1 << (at % 64)
		if at < complete {
			for i, word := range r.row(at) {
				row[i] |= word
			}
			continue
		}
		for i, _ := slices.BinarySearch(r.edges, crossingOf(at, 0)); i < len(r.edges) && uint32(r.edges[i]>>32) == at; i++ {
			r.stack = append(r.stack, uint32(r.edges[i]))
		}
	}
}

func (r *reach) row(place uint32) []uint64 { return r.reached[int(place)*r.stride:][:r.stride] }

// leads reports whether crossings lead from one region to another.
func (r *reach) leads(from, to uint32) bool {
	a, okA := slices.BinarySearch(r.regions, from)
	b, okB := slices.BinarySearch(r.regions, to)
	if !okA || !okB {
		return false
	}
	a, b = int(r.parts.of[a]), int(r.parts.of[b])
	if r.parts.count > mostTabled {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.lastOf != a {
			r.fill(r.row(0), uint32(a), 0)
		}
		r.lastOf, a = a, 0
	}
	return r.row(uint32(a))[b/64]>>(b%64)&1 != 0
}
