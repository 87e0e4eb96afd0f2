package spatial

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
)

// Search is a circle, and the cells in which to look for those inside it. The zero value finds nobody.
type Search struct {
	// Top and Bottom are its first row of cells and one past its last. Narrow them to share out a search.
	Top, Bottom int

	left, right int
	center      geom.Vec
	limit       float64 // the radius, squared
}

// Circle returns the search for those within radius of center.
func (x *Index) Circle(center geom.Vec, radius float64) Search {
	return x.Part(center, radius, geom.Rect{Min: geom.Vec{X: -1, Y: -1}, Max: geom.Vec{X: 1, Y: 1}})
}

// Part is like Circle, but may miss those outside a box, which is measured from the center in radii.
func (x *Index) Part(center geom.Vec, radius float64, box geom.Rect) Search {
	if !(radius >= 0) || !center.IsFinite() || x.rows == 0 {
		return Search{}
	}
	// The box is made a hair wider, or rounding could leave out a cell that it touches.
	hair := geom.Vec{X: 1e-5, Y: 1e-5}
	left, top := x.cellOf(center.Add(box.Min.Sub(hair).Scale(radius)))
	right, bottom := x.cellOf(center.Add(box.Max.Add(hair).Scale(radius)))
	return Search{top, bottom + 1, left, right + 1, center, radius * radius}
}

// Rows returns the number of rows of cells.
func (x *Index) Rows() int { return x.rows }

// RowOf returns the row that a point is in, or is nearest to.
func (x *Index) RowOf(p geom.Vec) int {
	_, row := x.cellOf(p)
	return row
}

// Teams returns the team of each layer.
func (x *Index) Teams() []uint8 { return x.teams }

func (x *Index) row(s *Search, layer, row int) []Entry {
	first := (row*len(x.teams) + layer) * x.cols
	return x.entries[x.starts[first+s.left]:x.starts[first+s.right]]
}

// Cost returns how many rows and agents a search of all layers would go through.
func (x *Index) Cost(s *Search) (cost int) {
	for layer := range x.teams {
		for row := s.Top; row < s.Bottom; row++ {
			cost += 1 + len(x.row(s, layer, row))
		}
	}
	return cost
}

// Append appends those of one layer that a search finds, in no useful order.
func (x *Index) Append(dst []Entry, s *Search, layer int) []Entry {
	center, limit := s.center, s.limit
	for row := s.Top; row < s.Bottom; row++ {
		entries, n := x.row(s, layer, row), len(dst)
		// Writing each one, and counting only those inside, avoids a branch that could not be predicted.
		dst = slices.Grow(dst, len(entries))[:n+len(entries)]
		for _, e := range entries {
			dst[n] = e
			inside := 0
			if e.At.Sub(center).LenSq() <= limit {
				inside = 1
			}
			n += inside
		}
		dst = dst[:n]
	}
	return dst
}
