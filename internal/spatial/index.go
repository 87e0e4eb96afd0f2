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
	var layers [256]int32 // one more than the team's layer
	x.teams = x.teams[:0]
	for _, t := range team {
		if layers[t] == 0 {
			x.teams = append(x.teams, t)
			layers[t] = int32(len(x.teams))
		}
	}
	x.divide(bounds, len(who))

	// Counting two places ahead leaves each cell's start in place once the entries are dealt.
	x.starts = resized(x.starts, len(x.teams)*x.cols*x.rows+2)
	clear(x.starts)
	x.cells = resized(x.cells, len(who))
	for i, p := range at {
		cell := int32(-1)
		if who[i] != 0 && bounds.Contains(p) {
			col, row := x.cellOf(p)
			cell = int32((int(layers[team[i]]-1)*x.rows+row)*x.cols + col)
			x.starts[cell+2]++
		}
		x.cells[i] = cell
	}
	var total int32
	for i, n := range x.starts {
		total += n
		x.starts[i] = total
	}
	x.entries = resized(x.entries, len(who))
	for i, cell := range x.cells {
		if cell >= 0 {
			x.entries[x.starts[cell+1]] = Entry{who[i], at[i]}
			x.starts[cell+1]++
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
	p = p.Sub(x.origin).Scale(x.perUnit)
	return clamp(p.X, x.cols), clamp(p.Y, x.rows)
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

// NoTeam is a team that nobody is in.
const NoTeam = -1

// AppendNear appends the agents within radius of center, except those of one team, in no useful order.
func (x *Index) AppendNear(dst []Entry, center geom.Vec, radius float64, except int) []Entry {
	// The box is a hair wider than the circle, or rounding could leave out a cell that the circle touches.
	reach, limit := geom.Vec{X: radius, Y: radius}.Scale(1+1e-9), radius*radius
	if !(radius >= 0) || !center.IsFinite() {
		return dst
	}
	left, top := x.cellOf(center.Sub(reach))
	right, bottom := x.cellOf(center.Add(reach))
	for layer, team := range x.teams {
		if int(team) == except {
			continue
		}
		for row := top; row <= bottom; row++ {
			first := (layer*x.rows + row) * x.cols
			for _, e := range x.entries[x.starts[first+left]:x.starts[first+right+1]] {
				if e.At.Sub(center).LenSq() <= limit {
					dst = append(dst, e)
				}
			}
		}
	}
	return dst
}
