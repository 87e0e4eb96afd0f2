package query

import (
	"math"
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
func (j *Job) lattice(s *step, from *anchor) bool {
	cols, rows, layers := s.shape()
	centre, cost := from.At, mediumCost
	switch s.op {
	case opGrid, opBox:
		cost = lightCost
	case opCover:
		centre = j.layer.Center(j.layer.TileAt(centre))
	case opStanding:
		centre = j.grid.Center(j.grid.TileAt(centre))
	}
	var strip columns
	narrow := !s.is(lenient) && j.ways == nil && j.layer.Offset() == 0 && strip.lay(j.grid, centre.X, s.spacing, cols)
	layer, row := j.next/rows, j.next%rows
	for range j.afford(rows*layers-j.next, cols*cost) {
		first := len(j.items)
		it := Item{At: centre, Height: s.height}
		it.At.Y += float64(float64(row-rows/2) * s.spacing)
		switch s.op {
		case opBox, opCylinder:
			it.Height = float64(layer) * s.spacing
		case opSphere:
			it.Height = from.Height + float64(float64(layer-layers/2)*s.spacing)
		}
		if narrow {
			strip.row(j, it.At.Y, it.Height)
		} else {
			j.row(s, it, cols)
		}
		if cost != lightCost {
			j.carve(s, from, centre, first)
		}
		j.next, row = j.next+1, row+1
		if row == rows {
			layer, row = layer+1, 0
		}
	}
	return j.next >= rows*layers
}

// columns is a strip of a lattice that is narrow enough for one word of the map to cover each of its rows.
type columns struct {
	count, first int // first is the column of tiles under x[0]
	x            [64]float64
	tile         [64]uint8 // from first
}

// lay reports whether a lattice is such a strip.
func (c *columns) lay(g *nav.Grid, middle, spacing float64, cols int) bool {
	c.count = cols
	if cols > len(c.x) {
		return false
	}
	for col := range cols {
		c.x[col] = middle + float64(float64(col-cols/2)*spacing)
		tile := math.Floor(g.ToTiles(geom.Vec{X: c.x[col]}).X)
		if !(math.Abs(tile) <= nav.MaxSide) {
			return false
		}
		if col == 0 {
			c.first = int(tile)
		}
		if int(tile)-c.first >= 64 {
			return false
		}
		c.tile[col] = uint8(int(tile) - c.first)
	}
	return true
}

// row adds the walkable points of one row of the strip.
func (c *columns) row(j *Job, y, height float64) {
	tile := j.grid.ToTiles(geom.Vec{Y: y}).Y
	if !(tile >= 0 && tile < nav.MaxSide) {
		return
	}
	open, kept := j.layer.Run(nav.Tile{X: c.first, Y: int(tile)}), len(j.items)
	items := slices.Grow(j.items, c.count)[:kept+c.count]
	j.items = items[:kept+c.place(items[kept:], open, y, height)]
}

// row adds the points to either side of one in the middle.
func (j *Job) row(s *step, middle Item, cols int) {
	for col := range cols {
		it := middle
		it.At.X += float64(float64(col-cols/2) * s.spacing)
		if j.admits(s, it) {
			j.items = append(j.items, it)
		}
	}
}

// carve drops the newest items that are outside a round shape.
func (j *Job) carve(s *step, from *anchor, centre geom.Vec, first int) {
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
			if !j.isCover(it.At) {
				return true
			}
		case opStanding:
			if j.ways == nil && !j.hasFloor(j.grid.TileAt(it.At)) {
				return true
			}
		case opSphere:
			dist = (geom.Vec{X: dist, Y: it.Height - from.Height}).Len()
			if it.Height < -slack {
				return true
			}
		}
		return dist > s.radius+slack || dist < s.inner-slack
	})
	j.items = j.items[:first+len(kept)]
}

// isCover reports whether the asker, standing at a point, has something to hide behind on one of its four sides.
func (j *Job) isCover(p geom.Vec) bool {
	tile := j.grid.TileSize()
	width := max(math.Ceil(2*j.mover.Radius/tile-0.002), 1)
	for _, way := range [...]geom.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
		t := j.grid.TileAt(p.Add(way.Scale((width - 1) / 2 * tile))) // under its edge
		if beside := (nav.Tile{X: t.X + int(way.X), Y: t.Y + int(way.Y)}); j.grid.Contains(beside) && j.shelters(t, beside) {
			return true
		}
	}
	return false
}

// hasFloor reports whether a tile, seen from the side, has a wall, a fence, a platform or the top of a ladder under it.
func (j *Job) hasFloor(t nav.Tile) bool {
	g, below := j.grid, nav.Tile{X: t.X, Y: t.Y + 1}
	return g.Contains(below) && (!j.layer.CanStep(t, below) || g.Footing(below)&^(g.Footing(t)&nav.Ladder|nav.Ramp) != 0)
}
