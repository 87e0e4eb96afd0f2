// Package spatial finds the agents near a point.
package spatial

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/entity"
)

// Entry is an agent and where it stood when the index was built.
type Entry struct {
	Who entity.ID
	At  geom.Vec
}

// Index is a uniform grid, rebuilt by a counting sort. Each team has a layer of cells, so a search for a few
// enemies does not wade through a crowd of friends. The zero value is empty.
type Index struct {
	origin     geom.Vec
	perUnit    float64
	cols, rows int
	teams      []uint8 // by layer
	starts     []int32 // where each cell's entries begin
	cells      []int32 // by position in the input; -1 if left out
	entries    []Entry
}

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
	var first [256]int32 // the first cell of each team's layer
	for layer, t := range x.teams {
		first[t] = int32(layer * x.cols * x.rows)
	}

	// Counting two places ahead leaves each cell's start in place once the entries are dealt.
	x.starts = resized(x.starts, len(x.teams)*x.cols*x.rows+2)
	x.cells, x.entries = resized(x.cells, len(who)), resized(x.entries, len(who))
	starts, cells, entries := x.starts, x.cells, x.entries
	clear(starts)
	at, team = at[:len(who)], team[:len(who)]
	perUnit, cols, rows := x.perUnit, x.cols, x.rows
	for i, p := range at {
		cell := int32(-1)
		if who[i] != 0 && bounds.Contains(p) {
			// This is cellOf, for a point that is known to be inside.
			col, row := min(int((p.X-bounds.Min.X)*perUnit), cols-1), min(int((p.Y-bounds.Min.Y)*perUnit), rows-1)
			cell = first[team[i]] + int32(row*cols+col)
			starts[cell+2]++
		}
		cells[i] = cell
	}
	var total int32
	for i, n := range starts {
		total += n
		starts[i] = total
	}
	for i, cell := range cells {
		if cell >= 0 {
			entries[starts[cell+1]] = Entry{who[i], at[i]}
			starts[cell+1]++
		}
	}
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// divide sizes the cells for a few agents each, so that the cost follows their number and not the area.
func (x *Index) divide(bounds geom.Rect, agents int) {
	const perCell = 4
	size := bounds.Max.Sub(bounds.Min)
	cells := float64(1 + agents/max(perCell, len(x.teams)))
	x.origin = bounds.Min
	x.perUnit = min(math.Sqrt(cells/(size.X*size.Y)), cells/max(size.X, size.Y))
	x.cols, x.rows = 1+clamp(size.X*x.perUnit, int(cells)+1), 1+clamp(size.Y*x.perUnit, int(cells)+1)
}

func (x *Index) cellOf(p geom.Vec) (col, row int) {
	return clamp((p.X-x.origin.X)*x.perUnit, x.cols), clamp((p.Y-x.origin.Y)*x.perUnit, x.rows)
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
