// Package spatial sorts agents by place. A frame builds one index, which senses, queries and avoidance all search.
package spatial

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// Size is a class of radius. Each has rows of its own, so that a giant does not widen everyone's search.
type Size uint8

// The sizes.
const (
	Small Size = iota
	Large
	Giant
	// Ghost has no radius. It can be sensed, but nobody avoids it.
	Ghost
	// Absent is left out of the index.
	Absent
)

// In tiles.
const (
	// SmallRadius is the greatest radius that is Small.
	SmallRadius = 0.75
	// SmallRow is the height of a row of Small agents: about the width of a search for neighbours.
	SmallRow = 3

	// LargeRadius is the greatest that is Large.
	LargeRadius = 3
)

// SizeOf returns the class of a radius in tiles. One that is not positive and finite is a Ghost's.
func SizeOf(radius float32) Size {
	switch {
	case !(radius > 0 && radius <= math.MaxFloat32):
		return Ghost
	case radius <= SmallRadius:
		return Small
	case radius <= LargeRadius:
		return Large
	}
	return Giant
}

// Workers spreads loops over goroutines, as a pool.Pool does.
type Workers interface {
	Count() int
	For(n, grain int, body func(worker, lo, hi int))
}

// Alone runs loops on the calling goroutine.
type Alone struct{}

// Count returns 1.
func (Alone) Count() int { return 1 }

// For calls body once.
func (Alone) For(n, _ int, body func(worker, lo, hi int)) { body(0, 0, n) }

// Columns are the agents to index, by slot, and the map that they are on. One that is off the map is left out,
// unless the outside is open.
type Columns struct {
	Position []geom.Vec // in the game's units
	Size     []Size
	Team     []uint8 // may be nil, if nobody is searched for by team

	Origin        geom.Vec
	PerUnit       float64 // tiles
	Width, Height int
	OpenOutside   bool
}

// Index sorts agents by size, by row (a strip of the map, some tiles high), by bucket (a stretch of a row) and by slot.
// An agent's place in that order is its rank, so those near a point are a short run of ranks in each of a few rows.
// Nothing in it grows with the map's area, and all that is done for each agent is done in parallel.
// The zero value is empty. Do not copy one.
type Index struct {
	Columns
	// Corner is where the map's first tile is among those of the Columns, which Build widens for an open outside.
	Corner nav.Tile

	Entries []Entry // by rank
	Bands   [Absent]Band
	Rows    []Row
	Used    []uint16 // the rows that hold someone

	space   space
	teams   []uint8  // by rank; apart, so that a search passes over a crowd of friends at a byte each
	buckets []uint32 // the first rank of each bucket of each row
	rowOf   []uint16 // by slot

	// The sort by row, for which the slots are split into parts.
	parts   int
	next    []uint32  // by part and row: a count, and then the next free rank
	scratch [][]Entry // by worker

	place, deal, sort func(worker, lo, hi int)
}

// Entry is an agent and where it stood, in tiles, when the index was built.
type Entry struct {
	X, Y float32
	Slot uint32
}

// Band is the rows of one size.
type Band struct {
	First, Rows int
	PerTile     float32 // rows per tile
	// Top and Bottom are the first and the last row in use, counted from First. With none, Top is the greater.
	Top, Bottom int
}

// Row returns the row that holds a Y, counted from First.
func (b *Band) Row(y float32) int { return int(y * b.PerTile) }

// Row divides the span of its agents into as many equal buckets as there are agents.
type Row struct {
	Lo, Hi      uint32 // ranks
	table, last int32  // where its buckets start, and the number of the last
	left        float32
	perTile     float32 // buckets per tile

	// A search that does not want the usual team passes over the row, unless it has others in the cells that are searched.
	usual  uint8
	others Mask
}

// place returns which of the row's buckets holds an X that is within its span.
func (r *Row) place(x float32) int { return min(int((x-r.left)*r.perTile), int(r.last)) }

// Between returns the ranks of a row that may lie between two values of X.
func (ix *Index) Between(r *Row, left, right float32) (lo, hi uint32) {
	return ix.buckets[int(r.table)+max(r.place(left), 0)], ix.buckets[int(r.table)+max(r.place(right), 0)+1]
}

// Has reports whether a slot is in the index.
func (ix *Index) Has(slot int) bool { return slot < len(ix.rowOf) && ix.rowOf[slot] != nowhere }

// ForRows runs a loop over Used.
func (ix *Index) ForRows(workers Workers, body func(worker, lo, hi int)) {
	const grain = 256 // agents
	workers.For(len(ix.Used), 1+grain*len(ix.Used)/max(len(ix.Entries), 1), body)
}

// On returns the columns of agents on a grid.
func On(grid *nav.Grid, position []geom.Vec, size []Size, team []uint8) Columns {
	width, height := grid.Size()
	return Columns{position, size, team, grid.Bounds().Min, 1 / grid.TileSize(), width, height, grid.Layout().OpenOutside}
}
