// Package spatial finds the agents near a point.
package spatial

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/reuse"
)

// Entry is an agent and where it stood when the index was built.
type Entry struct {
	Who entity.ID
	At  geom.Vec
}

// Workers spreads loops over goroutines, as a pool.Pool does.
type Workers interface {
	Count() int
	For(n, grain int, body func(worker, lo, hi int))
}

// Index is a uniform grid, rebuilt by a counting sort. Each team has a layer in each row of cells, so a search for a
// few enemies does not wade through a crowd of friends. The zero value is empty. Do not copy one.
type Index struct {
	// Workers, unless it is nil, shares out a large Build, which changes no result.
	Workers Workers

	bounds     geom.Rect
	perUnit    float64
	cols, rows int
	teams      []uint8 // by layer
	starts     []int32 // where each cell's entries begin
	entries    []Entry

	// During a Build.
	who                []entity.ID
	at                 []geom.Vec
	team               []uint8
	first              [256]int32 // the first cell of each team's layer in a row
	cells              []int32    // by position in the input; -1 if left out
	order              []int32    // by entry: its position in the input
	bands              [mostBands]band
	used               int // bands
	place, count, deal func(worker, lo, hi int)
}

// band is a range of cells that one worker sorts. Each reads all the cells, so more than a few would not pay.
type band struct {
	members []int32
	_       [64]byte // keeps workers off each other's cache lines
}

const mostBands, bandSize = 4, 2048

// Build indexes the agents with a non-zero ID inside bounds. The three slices are parallel.
func (x *Index) Build(bounds geom.Rect, who []entity.ID, at []geom.Vec, team []uint8) {
	var present [256]bool
	for _, t := range team {
		present[t] = true
	}
	x.teams = x.teams[:0]
	for t := range present {
		if present[t] {
			x.teams = append(x.teams, uint8(t))
		}
	}
	x.divide(bounds, len(who))
	for layer, t := range x.teams {
		x.first[t] = int32(layer * x.cols)
	}
	x.starts = reuse.Resized(x.starts, len(x.teams)*x.cols*x.rows+1)
	x.cells, x.entries, x.who, x.at, x.team = reuse.Resized(x.cells, len(who)), reuse.Resized(x.entries, len(who)), who, at, team
	x.order = reuse.Resized(x.order, len(who))
	if x.used = 1; x.Workers == nil || len(who) < 2*bandSize {
		x.placeAgents(0, 0, len(who))
		x.countBands(0, 0, 1)
		x.dealBands(0, 0, 1)
		return
	}
	if x.place == nil {
		x.place, x.count, x.deal = x.placeAgents, x.countBands, x.dealBands
	}
	x.used = min(x.Workers.Count(), mostBands, len(who)/bandSize)
	x.Workers.For(len(who), bandSize/2, x.place)
	x.Workers.For(x.used, 1, x.count)
	x.Workers.For(x.used, 1, x.deal)
}

func (x *Index) placeAgents(_, lo, hi int) {
	who, team, cells := x.who[lo:hi], x.team[lo:hi], x.cells[lo:hi]
	bounds, perUnit, cols, rows, stride := x.bounds, x.perUnit, x.cols, x.rows, len(x.teams)*x.cols
	for i, p := range x.at[lo:hi] {
		cell := int32(-1)
		if who[i] != 0 && bounds.Contains(p) {
			// This is cellOf, for a point that is known to be inside.
			col, row := min(int((p.X-bounds.Min.X)*perUnit), cols-1), min(int((p.Y-bounds.Min.Y)*perUnit), rows-1)
			cell = x.first[team[i]] + int32(row*stride+col)
		}
		cells[i] = cell
	}
}

func (x *Index) span(band int) (from, to int) {
	return len(x.starts) * band / x.used, len(x.starts) * (band + 1) / x.used
}

func (x *Index) countBands(_, lo, hi int) {
	for b := lo; b < hi; b++ {
		from, to := x.span(b)
		members, n := reuse.Resized(x.bands[b].members, len(x.cells)+1), 0
		for i, cell := range x.cells {
			members[n] = int32(i)
			n += int((uint64(uint32(cell-int32(from))) - uint64(to-from)) >> 63) // without a branch, which could not be predicted
		}
		starts := x.starts
		clear(starts[from:to])
		for _, i := range members[:n] {
			starts[x.cells[i]]++
		}
		x.bands[b].members = members[:n]
	}
}

// dealBands turns the counts into ends, and deals backwards, which leaves each cell's start.
func (x *Index) dealBands(_, lo, hi int) {
	starts, cells, order, entries, who, at := x.starts, x.cells, x.order, x.entries, x.who, x.at
	for b := lo; b < hi; b++ {
		total := int32(0)
		for earlier := range b {
			total += int32(len(x.bands[earlier].members))
		}
		from, to := x.span(b)
		for cell, n := range starts[from:to] {
			total += n
			starts[from+cell] = total
		}
		members := x.bands[b].members
		for _, i := range slices.Backward(members) {
			start := &starts[cells[i]]
			*start--
			order[*start] = i
		}
		// The processor overlaps scattered reads better than scattered writes, so the entries are gathered.
		for k := int(total) - len(members); k < int(total); k++ {
			entries[k] = Entry{who[order[k]], at[order[k]]}
		}
	}
}

// divide sizes the cells for a few agents each, so that the cost follows their number and not the area.
func (x *Index) divide(bounds geom.Rect, agents int) {
	const perCell = 4
	size := bounds.Max.Sub(bounds.Min)
	cells := float64(1 + agents/max(perCell, len(x.teams)))
	x.bounds = bounds
	x.perUnit = min(math.Sqrt(cells/(size.X*size.Y)), cells/max(size.X, size.Y))
	x.cols, x.rows = 1+clamp(size.X*x.perUnit, int(cells)+1), 1+clamp(size.Y*x.perUnit, int(cells)+1)
}

func (x *Index) cellOf(p geom.Vec) (col, row int) {
	return clamp((p.X-x.bounds.Min.X)*x.perUnit, x.cols), clamp((p.Y-x.bounds.Min.Y)*x.perUnit, x.rows)
}

func clamp(v float64, n int) int {
	if v >= float64(n) {
		return n - 1
	}
	if v > 0 {
		return int(v)
	}
	return 0
}
