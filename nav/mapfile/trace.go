package mapfile

import (
	"iter"
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// spot is a tile, or with a side, that edge of it.
type spot struct {
	tile nav.Tile
	side sides
}

// tracer finds the tiles and edges that a shape takes up. It measures in tiles.
type tracer struct {
	clip area
	// edges lets what is thin and lies along the edges of tiles take those up instead of the tiles.
	edges bool
	// aligned is for shapes that were drawn on a tile, where a speck at its edge is meant to leave it open.
	aligned bool
	work    *quota
	visit   func(spot) // nil only counts the work
	err     error
}

const (
	// slack is more than the nudge of an outline, and far less than a pixel.
	slack = 1e-4
	// near is how far from an edge a shape may reach, and still be along it.
	near = 0.25 + slack
)

// axis is the direction of a line through the tiles' centres. Code is written for rows, and swaps X and Y for columns.
type axis bool

const (
	rows    axis = false
	columns axis = true
)

func (a axis) vec(p geom.Vec) geom.Vec {
	if a == columns {
		return geom.Vec{X: p.Y, Y: p.X}
	}
	return p
}

func (a axis) tile(x, y int) nav.Tile {
	if a == columns {
		x, y = y, x
	}
	return nav.Tile{X: x, Y: y}
}

// edge returns the one that is crossed in coming to a tile along the axis.
func (a axis) edge(x, y int) spot {
	if a == columns {
		return spot{a.tile(x, y), top}
	}
	return spot{a.tile(x, y), left}
}

// span is where a line through the centres is inside an outline.
type span struct {
	axis     axis
	line     int
	from, to float64
}

func (s span) holdsCentre() bool { return whole(s.from+0.5) <= whole(s.to-0.5) }

// alongEdge reports whether two places on an axis are near the same edge.
func alongEdge(a, b float64) bool {
	edge := math.Round(a)
	return math.Abs(a-edge) <= near && math.Abs(b-edge) <= near
}

func (t *tracer) afford(work int) bool {
	if t.err == nil {
		t.err = t.work.take(work)
	}
	return t.err == nil
}

// outline moves a shape a little, so that no centre lies on it. One on a right or a lower side falls inside.
func outline(s shape) []geom.Vec {
	return s.through(shifting(geom.Vec{X: 1e-6, Y: 1.618e-6})).outline()
}

func (t *tracer) trace(s shape) error {
	points := outline(s)
	if !t.afford(4*len(points)) || len(points) == 0 {
		return t.err
	}
	r := bounds(points)
	length := max(r.Max.X-r.Min.X, r.Max.Y-r.Min.Y)
	speck := length < 0.5-slack
	switch {
	case s.form == polyline:
		for i := 1; i < len(points); i++ {
			t.segment(points[i-1], points[i])
		}
	case t.edges && t.aligned && speck && (alongEdge(r.Min.X, r.Max.X) || alongEdge(r.Min.Y, r.Max.Y)):
	case t.edges && !speck && t.hugsEdges(points):
		for gap := range t.spans(points, rows, columns) {
			t.mark(gap.axis.edge(whole(gap.from+0.5), gap.line))
		}
	case length <= 1+slack:
		middle := r.Min.Add(r.Max).Scale(0.5)
		t.mark(spot{tile: nav.Tile{X: whole(middle.X), Y: whole(middle.Y)}})
	case s.form == polygon:
		t.seal(points, t.fill(points))
	default:
		points = outline(s.widened())
		if !t.fill(points) {
			t.seal(points, false)
		}
	}
	return t.err
}

func (t *tracer) mark(s spot) {
	if t.afford(4) && t.visit != nil {
		t.visit(s)
	}
}

// lines returns the first and the last line of the clip that two places reach across.
func (t *tracer) lines(a axis, from, to float64) (first, last int) {
	low, count := t.clip.y, t.clip.height
	if a == columns {
		low, count = t.clip.x, t.clip.width
	}
	return max(whole(min(from, to)), low), min(whole(max(from, to)), low+count-1)
}

// crossing returns where the line through a and b, which is not level, has a Y.
func crossing(a, b geom.Vec, y float64) float64 { return a.X + float64((y-a.Y)/(b.Y-a.Y)*(b.X-a.X)) }

func (t *tracer) spans(points []geom.Vec, axes ...axis) iter.Seq[span] {
	return func(yield func(span) bool) {
		r := bounds(points)
		var crossings []float64
		for _, axis := range axes {
			first, last := t.lines(axis, axis.vec(r.Min).Y, axis.vec(r.Max).Y)
			if !t.afford(int(min(int64(max(last-first+1, 0))*int64(len(points)), maxWork+1))) {
				return
			}
			for line := first; line <= last; line++ {
				middle, a := float64(line)+0.5, axis.vec(points[len(points)-1])
				crossings = crossings[:0]
				for _, b := range points {
					b = axis.vec(b)
					if a.Y < middle != (b.Y < middle) {
						crossings = append(crossings, crossing(a, b, middle))
					}
					a = b
				}
				slices.Sort(crossings)
				for pair := range slices.Chunk(crossings, 2) {
					if !t.afford(16) || !yield(span{axis, line, pair[0], pair[1]}) {
						return
					}
				}
			}
		}
	}
}

// hugsEdges reports whether an outline comes between centres, and only ever near an edge.
func (t *tracer) hugsEdges(points []geom.Vec) (some bool) {
	for s := range t.spans(points, rows, columns) {
		if !alongEdge(s.from, s.to) {
			return false
		}
		some = true
	}
	return some
}

// fill visits the tiles whose centres are in an outline, and reports whether there are any.
func (t *tracer) fill(points []geom.Vec) (some bool) {
	for s := range t.spans(points, rows) {
		if s.holdsCentre() {
			t.run(s.from+0.5, s.to-0.5, s.line)
			some = true
		}
	}
	return some
}

// seal closes the gaps where an outline passes between two centres. One that has filled no tile takes those that it cuts deeply.
func (t *tracer) seal(points []geom.Vec, filled bool) {
	for s := range t.spans(points, rows, columns) {
		switch {
		case s.holdsCentre():
		case t.edges && (filled || alongEdge(s.from, s.to)):
			t.mark(s.axis.edge(whole(s.from+0.5), s.line))
		case !filled:
			t.mark(spot{tile: s.axis.tile(whole((s.from+s.to)/2), s.line)})
		}
	}
}

func (t *tracer) run(from, to float64, y int) {
	first, last := t.lines(columns, from, to)
	if !t.afford(4*max(last-first+1, 1)) || t.visit == nil {
		return
	}
	for x := first; x <= last; x++ {
		t.visit(spot{tile: nav.Tile{X: x, Y: y}})
	}
}

// segment visits the edges that a line runs along, or else the tiles that it crosses. Both reach the corner that is
// nearest to each end, so a polyline has no gap.
func (t *tracer) segment(a, b geom.Vec) {
	for _, axis := range [...]axis{rows, columns} {
		if a, b := axis.vec(a), axis.vec(b); t.edges && alongEdge(a.X, b.X) {
			from, to := math.Round(min(a.Y, b.Y)), math.Round(max(a.Y, b.Y))
			for line, last := t.lines(axis, from, to-1); from < to && line <= last && t.err == nil; line++ {
				t.mark(axis.edge(whole(a.X+0.5), line))
			}
			return
		}
	}
	// A line that ends on an edge stays out of the tile beyond.
	inward := b.Sub(a).Unit().Scale(slack)
	a, b = a.Add(inward), b.Sub(inward)
	for y, last := t.lines(rows, a.Y, b.Y); y <= last && t.err == nil; y++ {
		from, to := a.X, b.X
		if a.Y != b.Y {
			from, to = crossing(a, b, max(float64(y), min(a.Y, b.Y))), crossing(a, b, min(float64(y+1), max(a.Y, b.Y)))
		}
		t.run(from, to, y)
	}
}

// whole rounds down, to no farther than well off any grid.
func whole(v float64) int {
	const far = 1 << 29
	if !(v > -far) {
		return -far
	}
	return int(math.Floor(min(v, far)))
}
