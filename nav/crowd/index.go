package crowd

import (
	"math"

	"github.com/noumiso/noumiso/internal/reuse"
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
	smallRow    = 3 // tiles: about the width of a search

	nowhere = math.MaxUint16 // the row of an agent that is off the grid

	// The least that is worth handing to a worker, in agents.
	sortGrain = 1024
	rowGrain  = 256
)

// index sorts agents by class of radius, by row (a strip of the map, some tiles high), by bucket (a stretch of a
// row) and by place in the caller's slice. An agent's place in that order is its slot, so those near a point are a
// short run of slots in each of a few rows. Nothing in it grows with the map's area, and all that is done for each
// agent is done in parallel.
type index struct {
	timing
	agents        []Agent
	width, height float32

	bodies []body // by slot

	bands    [classes]band
	searched []*band // those that hold someone to avoid
	rows     []row
	used     []uint16 // the rows that hold someone
	buckets  []uint32 // the first slot of each bucket of each row

	// The sort by row, for which the agents are split into parts.
	parts   int
	rowOf   []uint16 // by id
	next    []uint32 // by part and row: a count, and then the next free slot
	entries []entry  // in order of row

	place, deal, sort func(worker, lo, hi int)
}

// entry is an agent on its way through the sort.
type entry struct {
	x  float32
	id uint32 // its place in the caller's slice
}

// band is the rows of one class.
type band struct {
	first, rows int
	perTile     float32 // rows per tile
	radius      float32 // the greatest, or zero if there is nobody
	top, bottom int     // the first and last row in use, counted from first
}

// row divides the span of its agents into as many equal buckets as there are agents.
type row struct {
	lo, hi       uint32 // slots
	table, last  int32  // where its buckets start, and the number of the last
	left         float32
	perTile      float32 // buckets per tile
	radius       float32 // the greatest
	middle, half float32 // its Y, and half its height
	awake        int32   // how many need steering
}

// place returns which of the row's buckets holds an X that is within its span.
func (r *row) place(x float32) int { return min(int((x-r.left)*r.perTile), int(r.last)) }

// bucket returns the place in the index's buckets for any X.
func (r *row) bucket(x float32) int { return int(r.table) + max(r.place(x), 0) }

func (ix *index) init() {
	ix.place, ix.deal, ix.sort, ix.searched = ix.placeParts, ix.dealParts, ix.sortRows, make([]*band, 0, classes)
}

// forRows runs a loop over the rows that are in use.
func (ix *index) forRows(workers Workers, body func(worker, lo, hi int)) {
	workers.For(len(ix.used), 1+rowGrain*len(ix.used)/len(ix.agents), body)
}

func (ix *index) build(agents []Agent, width, height int, t timing, workers Workers) {
	ix.agents, ix.width, ix.height, ix.timing = agents, float32(width), float32(height), t
	ix.parts = min(2*workers.Count(), 1+len(agents)/sortGrain)
	ix.layOut(len(agents), height)
	workers.For(ix.parts, 1, ix.place)
	ix.allotSlots()
	workers.For(ix.parts, 1, ix.deal)
	ix.forRows(workers, ix.sort)
	for _, i := range ix.used {
		b := &ix.bands[0]
		for class := 1; int(i) >= b.first+b.rows; class++ {
			b = &ix.bands[class]
		}
		if b.radius == 0 {
			b.top = int(i) - b.first
		}
		ix.rows[i].middle, ix.rows[i].half = (float32(int(i)-b.first)+0.5)/b.perTile, 0.5/b.perTile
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
	ix.rows, ix.used = reuse.Resized(ix.rows, most)[:rows], reuse.Resized(ix.used, most)[:0]
	ix.next = reuse.Resized(ix.next, ix.parts*most)[:ix.parts*rows]
	ix.entries, ix.rowOf, ix.bodies = reuse.Resized(ix.entries, n), reuse.Resized(ix.rowOf, n), reuse.Resized(ix.bodies, n)
	ix.buckets = reuse.Resized(ix.buckets, 2+2*n)
}

func (b *band) row(y float32) int { return int(y * b.perTile) }
