package queries

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// shape is the size of the lattice that holds a generator's points.
func (s *step) shape() (cols, rows, layers int) {
	half := geom.Vec{X: s.radius, Y: s.radius}
	if s.op == opBox {
		half = s.size.Scale(0.5)
	}
	cols, rows, layers = 2*multiples(half.X, s.spacing)+1, 2*multiples(half.Y, s.spacing)+1, 1
	switch s.op {
	case opBox, opCylinder:
		layers += multiples(s.height, s.spacing)
	case opSphere:
		layers = cols
	}
	return cols, rows, layers
}

// lattice generates whole rows of points, layer by layer, and reports whether it has made the last.
func (j *Job) lattice(s *step, from *Anchor) bool {
	cols, rows, layers := s.shape()
	centre, cost := from.At, mediumCost
	switch s.op {
	case opGrid, opBox:
		cost = lightCost
	case opCover:
		centre = j.grid.Center(j.grid.TileAt(centre))
	}
	for range j.afford(rows*layers-j.next, cols*cost) {
		first, layer := len(j.items), j.next/rows
		it := Item{At: centre, Height: s.height}
		it.At.Y += float64(float64(j.next%rows-rows/2) * s.spacing)
		switch s.op {
		case opBox, opCylinder:
			it.Height = float64(layer) * s.spacing
		case opSphere:
			it.Height = from.Height + float64(float64(layer-layers/2)*s.spacing)
		}
		if j.row(s, it, cols); cost != lightCost {
			j.carve(s, from, centre, first)
		}
		j.next++
	}
	return j.next == rows*layers
}

// row adds the points to either side of one in the middle.
func (j *Job) row(s *step, middle Item, cols int) {
	g, kept := j.grid, len(j.items)
	items := slices.Grow(j.items, cols)[:kept+cols]
	for col := range cols {
		it := &items[kept]
		*it = middle
		it.At.X += float64(float64(col-cols/2) * s.spacing)
		if j.layer.Open(g.TileAt(it.At)) || s.is(lenient) && it.At.IsFinite() {
			kept++
		}
	}
	j.items = items[:kept]
}

// carve drops the newest items that are outside a round shape.
func (j *Job) carve(s *step, from *Anchor, centre geom.Vec, first int) {
	slack := float64(1e-9 * s.spacing)
	ahead, narrowest := from.Facing, 0.0
	if s.op == opCone {
		ahead, narrowest = j.heading(s, from), geom.Direction(geom.Degrees(s.degrees/2)).X
	}
	kept := slices.DeleteFunc(j.items[first:], func(it Item) bool {
		offset := it.At.Sub(centre)
		dist := offset.Len()
		switch s.op {
		case opCone:
			if offset.Dot(ahead)+slack < float64(dist*narrowest) {
				return true
			}
		case opCover:
			if !j.isCover(j.grid.TileAt(it.At)) {
				return true
			}
		case opSphere:
			if dist = (geom.Vec{X: dist, Y: it.Height - from.Height}).Len(); it.Height < -slack {
				return true
			}
		}
		return dist > s.radius+slack || dist < s.inner-slack
	})
	j.items = j.items[:first+len(kept)]
}

// isCover reports whether a tile has something to hide behind on one of its four sides.
func (j *Job) isCover(t nav.Tile) bool {
	for _, beside := range [...]nav.Tile{{X: t.X + 1, Y: t.Y}, {X: t.X - 1, Y: t.Y}, {X: t.X, Y: t.Y + 1}, {X: t.X, Y: t.Y - 1}} {
		if j.grid.Contains(beside) && j.shelters(t, beside) {
			return true
		}
	}
	return false
}
