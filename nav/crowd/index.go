package crowd

import (
	"math"
	"slices"
)

// Agents are indexed by class of radius, so that a giant does not widen everyone's search.
const (
	small = iota
	large
	giant
	ghost // no radius: sorted with the rest, but never searched
	classes

	smallRadius = 0.75
	largeRadius = 3
	smallRow    = 4 // tiles: about the width of a search

	bucketsPerAgent = 2
	nowhere         = math.MaxUint16 // the row of an agent that is off the grid
)

// index sorts agents by class, by row (a strip of the map, some tiles high), by X and by place in the caller's
// slice. An agent's place in that order is its slot, so those near a point are a short run of slots in each of a
// few rows. Nothing in it grows with the map's area. Only the sort by row is serial.
type index struct {
	// By slot.
	bodies []body
	discs  []disc
	keys   []uint64 // X's bits, then the id, which is the place in the caller's slice

	// The same rows before they are sorted.
	xs  []float32
	ids []uint32

	bands    [classes]band
	searched []*band // those that hold someone to avoid
	rows     []row
	used     []uint16 // the rows that hold someone
	buckets  []uint32 // the first slot of each bucket of each row

	agents        []Agent
	rowOf         []uint16 // by id
	next          []uint32 // by row: the next free slot
	width, height float32
	topSpeed      float32

	place, sort func(worker, lo, hi int)
}

// band is the rows of one class.
type band struct {
	first, rows int
	perTile     float32 // rows per tile
	radius      float32 // the greatest, or zero if there is nobody
	top, bottom int     // the first and last row in use, counted from first
}

// row divides the span of its agents into equal buckets, in number proportional to the agents.
type row struct {
	lo, hi      uint32 // slots
	table, last int32  // where its buckets start, and the number of the last
	left        float32
	perTile     float32 // buckets per tile
	radius      float32 // the greatest
}

func (r *row) bucket(x float32) int {
	return int(r.table) + min(max(int((x-r.left)*r.perTile), 0), int(r.last))
}

func (ix *index) init() {
	ix.place, ix.sort, ix.searched = ix.placeAgents, ix.sortRows, make([]*band, 0, classes)
}

func resize[T uint16 | uint32 | uint64 | float32 | body | disc | row](s []T, n int) []T {
	return slices.Grow(s[:0], n)[:n]
}

func (ix *index) build(agents []Agent, width, height int, topSpeed float32, workers Workers) {
	ix.agents, ix.width, ix.height, ix.topSpeed = agents, float32(width), float32(height), topSpeed
	ix.layOut(len(agents), height)
	workers.For(len(agents), 16*grain, ix.place)
	ix.sortByRow()
	workers.For(len(ix.used), 1+4*grain*len(ix.used)/len(agents), ix.sort)
	for _, i := range ix.used {
		b := &ix.bands[0]
		for class := 1; int(i) >= b.first+b.rows; class++ {
			b = &ix.bands[class]
		}
		if b.radius == 0 {
			b.top = int(i) - b.first
		}
		b.bottom, b.radius = int(i)-b.first, max(b.radius, ix.rows[i].radius)
	}
	ix.searched = ix.searched[:0]
	for class := range ix.bands {
		if b := &ix.bands[class]; b.radius > 0 {
			ix.searched = append(ix.searched, b)
		}
	}
}

// layOut chooses the rows and makes room for n agents.
func (ix *index) layOut(n, height int) {
	rows := 0
	for class, tall := range [classes]int{small: smallRow, large: 8, giant: 32, ghost: 32} {
		for height > tall*(2*n+16) { // a few agents do not pay for a tall map
			tall *= 2
		}
		ix.bands[class] = band{first: rows, rows: height/tall + 1, perTile: 1 / float32(tall)}
		rows += height/tall + 1
	}
	// Room for the most rows that n agents or fewer can have.
	most := classes * (min(height, 2*n+16) + 1)
	ix.rows, ix.next, ix.used = resize(ix.rows, most)[:rows], resize(ix.next, most)[:rows], resize(ix.used, most)[:0]
	ix.xs, ix.ids, ix.rowOf = resize(ix.xs, n), resize(ix.ids, n), resize(ix.rowOf, n)
	ix.bodies, ix.discs, ix.keys = resize(ix.bodies, n), resize(ix.discs, n), resize(ix.keys, n)
	ix.buckets = resize(ix.buckets, 2+(bucketsPerAgent+1)*n)
}
