package nav

import (
	"slices"
	"sync"
)

// mostTabled is the most words of the table, which then takes 8 MB. Links alone never need more.
const mostTabled = 1 << 20

// reach says which regions lead to which, by any number of crossings.
type reach struct {
	crossings []uint64 // pairs of regions, from above to, in order

	regions []uint32   // those in the crossings, in order
	parts   components // regions that all lead to each other share one place in the table
	edges   []uint64   // the crossings, as places
	rows    []span     // by place, and one more
	reached []uint64   // for each place, a bit for each place that it leads to

	// Past mostTabled, reached holds only the row that was last asked for, whole.
	untabled bool
	mu       sync.Mutex
	lastOf   int
	stack    []uint32
}

// span says where a place's row is kept. That is only its words from the first that has a bit, and it leads to no later place than itself.
type span struct {
	start, skipped int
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
	r.tabulate(int(r.parts.count))
}

func (r *reach) tabulate(places int) {
	r.rows = resized(r.rows, places+1)
	words, edges := 0, r.edges
	for place := range places {
		row := span{words, place / 64}
		for ; len(edges) > 0 && int(edges[0]>>32) == place; edges = edges[1:] {
			row.skipped = min(row.skipped, r.rows[uint32(edges[0])].skipped)
		}
		r.rows[place], words = row, min(words+place/64+1-row.skipped, mostTabled+1)
	}
	r.rows[places], r.untabled, r.lastOf = span{start: words}, words > mostTabled, -1
	if r.untabled {
		r.reached = resized(r.reached, places/64+1)
		return
	}
	r.reached = resized(r.reached, words)
	clear(r.reached)
	for place := range places {
		r.reached[r.rows[place+1].start-1] = 1 << (place % 64)
	}
	for _, e := range r.edges {
		from, to := r.rows[e>>32], r.rows[uint32(e)]
		for i, word := range r.reached[to.start:r.rows[uint32(e)+1].start] {
			r.reached[from.start+to.skipped-from.skipped+i] |= word
		}
	}
}

// fill makes reached the row of one place.
func (r *reach) fill(start uint32) {
	clear(r.reached)
	for r.stack = append(r.stack[:0], start); len(r.stack) > 0; {
		at := r.stack[len(r.stack)-1]
		r.stack = r.stack[:len(r.stack)-1]
		if r.reached[at/64]>>(at%64)&1 != 0 {
			continue
		}
		r.reached[at/64] |= 1 << (at % 64)
		for i, _ := slices.BinarySearch(r.edges, crossingOf(at, 0)); i < len(r.edges) && uint32(r.edges[i]>>32) == at; i++ {
			r.stack = append(r.stack, uint32(r.edges[i]))
		}
	}
}

// leads reports whether crossings lead from one region to another.
func (r *reach) leads(from, to uint32) bool {
	a, okA := slices.BinarySearch(r.regions, from)
	b, okB := slices.BinarySearch(r.regions, to)
	if !okA || !okB {
		return false
	}
	a, b = int(r.parts.of[a]), int(r.parts.of[b])
	if !r.untabled {
		row := r.rows[a]
		return b <= a && b/64 >= row.skipped && r.reached[row.start+b/64-row.skipped]>>(b%64)&1 != 0
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.lastOf != a {
		r.fill(uint32(a))
		r.lastOf = a
	}
	return r.reached[b/64]>>(b%64)&1 != 0
}
