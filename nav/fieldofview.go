package nav

import (
	"math/bits"
	"slices"
)

// FieldOfView is the tiles that can be seen from one. The zero value has none. It keeps its memory for the next
// [FieldOfView.Look], and is not safe for concurrent use.
//
// A tile on which anything can stand is in it exactly if it is in range and [Grid.InView]. So whoever stands there sees
// the viewer too. A solid wall is in it if any part of that can be seen, so that rooms show their whole outlines.
type FieldOfView struct {
	grid     *Grid
	eye      Tile
	radiusSq float64  // in tiles
	area     Area     // holds every tile in range
	seen     []uint64 // a bit for each tile of the area, in reading order
	beams    []beam
}

// slope is columns over depth. Its depth is positive.
type slope struct{ columns, depth int }

func (s slope) less(than slope) bool { return s.columns*than.depth < than.columns*s.depth }

func (s slope) mirrored() slope { return slope{-s.columns, s.depth} }

// lastColumn returns the column at which a slope of -1 to 1 crosses a row, or the greater of two that it passes between.
func (s slope) lastColumn(depth int) int {
	return (2*(s.columns+s.depth)*depth+s.depth)/(2*s.depth) - depth // shifted, to divide no negative number
}

// edge returns the slope to where a column of a row begins.
func edge(depth, column int) slope { return slope{2*column - 1, 2 * depth} }

// beam is the light that reaches a row of a quadrant. Both slopes are lit.
type beam struct {
	depth       int
	first, last slope
}

// Look replaces the field with what can be seen from a tile of a grid. radius is in the game's units, from centre to
// centre, as the range of an agent's sight is. An eye off the grid, or a radius that is negative or NaN, sees nothing.
func (v *FieldOfView) Look(g *Grid, eye Tile, radius float64) {
	v.grid, v.eye, v.seen = g, eye, v.seen[:0]
	if !g.Contains(eye) || !(radius >= 0) {
		return
	}
	radius = min(radius/g.layout.TileSize, 2*MaxSide) + 1e-9
	v.radiusSq, v.area = radius*radius, Area{eye, eye}.widened(int(radius)).overlap(g.whole())
	words := v.index(v.area.Max)/64 + 1
	v.seen = slices.Grow(v.seen, words)[:words]
	clear(v.seen)
	v.mark(eye)
	for _, ahead := range [...]Tile{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
		v.beams = append(v.beams[:0], beam{1, slope{-1, 1}, slope{1, 1}})
		for len(v.beams) > 0 {
			b := v.beams[len(v.beams)-1]
			v.beams = v.beams[:len(v.beams)-1]
			v.shine(quadrant{eye, ahead, Tile{ahead.Y, ahead.X}}, b)
		}
	}
}

// shine marks what a beam shows of its row, and passes it on through each run of tiles that are not opaque.
func (v *FieldOfView) shine(q quadrant, b beam) {
	if !v.area.has(q.tile(b.depth, 0)) {
		return
	}
	start, open := b.first, false
	for column, end := -b.first.mirrored().lastColumn(b.depth), b.last.lastColumn(b.depth); column <= end; column++ {
		t, near := q.tile(b.depth, column), edge(b.depth, column)
		opaque := !v.area.has(t) || v.grid.Opaque(t)
		if v.area.has(t) && v.shows(b, t, column, opaque) {
			v.mark(t)
		}
		switch {
		case opaque && open:
			v.beams = append(v.beams, beam{b.depth + 1, start, near})
		case !opaque && !open && start.less(near):
			start = near
		}
		open = !opaque
	}
	if open {
		v.beams = append(v.beams, beam{b.depth + 1, start, b.last})
	}
}

// shows reports whether a beam shows a tile that it touches.
func (v *FieldOfView) shows(b beam, t Tile, column int, opaque bool) bool {
	g, centre := v.grid, slope{column, b.depth}
	if float64(column*column+b.depth*b.depth) > v.radiusSq {
		return false
	}
	solid := opaque && g.Passable(t) == 0
	lit := !centre.less(b.first) && !b.last.less(centre) ||
		solid && b.first.less(edge(b.depth, column+1)) && edge(b.depth, column).less(b.last)
	return lit && (!g.HasFences() || g.unfenced(v.eye, t))
}

func (v *FieldOfView) index(t Tile) int {
	return (t.Y-v.area.Min.Y)*(v.area.Max.X-v.area.Min.X+1) + t.X - v.area.Min.X
}

func (v *FieldOfView) mark(t Tile) { v.seen[v.index(t)/64] |= 1 << (v.index(t) % 64) }

// Has reports whether a tile is in view.
func (v *FieldOfView) Has(t Tile) bool {
	return len(v.seen) > 0 && v.area.has(t) && v.seen[v.index(t)/64]>>(v.index(t)%64)&1 != 0
}

// AppendTiles appends the tiles in view, in reading order.
func (v *FieldOfView) AppendTiles(dst []Tile) []Tile {
	width := v.area.Max.X - v.area.Min.X + 1
	for w, word := range v.seen {
		for ; word != 0; word &= word - 1 {
			i := 64*w + bits.TrailingZeros64(word)
			dst = append(dst, Tile{v.area.Min.X + i%width, v.area.Min.Y + i/width})
		}
	}
	return dst
}

func (a Area) has(t Tile) bool {
	return t.X >= a.Min.X && t.X <= a.Max.X && t.Y >= a.Min.Y && t.Y <= a.Max.Y
}
