package nav

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/hidden"
)

// InView reports whether two tiles can see each other, which is the same either way round. The line between their
// centres must cross each row or column between them, whichever are more, on a tile that is not opaque. Where it
// crosses just between two tiles, either will do. The ends may be opaque themselves. Opaque fences stop it too.
func (g *Grid) InView(a, b Tile) bool {
	return g.Contains(a) && g.Contains(b) && g.inView(a, b)
}

func (g *Grid) inView(a, b Tile) bool {
	q, depth, across := quadrantOf(a, b)
	// At each depth the line is rest/(2*depth) of a tile past the near edge of this column.
	column, rest := 0, depth
	for d := 1; d < depth; d++ {
		rest += 2 * across
		if rest >= 2*depth {
			column, rest = column+1, rest-2*depth
		}
		if g.Opaque(q.tile(d, column)) && (rest != 0 || g.Opaque(q.tile(d, column-1))) {
			return false
		}
	}
	return !g.HasFences() || g.unfenced(a, b)
}

// quadrant is a quarter of a view: rows at growing depths from the eye, each with columns to either side.
type quadrant struct{ eye, ahead, side Tile }

func (q quadrant) tile(depth, column int) Tile {
	return Tile{q.eye.X + depth*q.ahead.X + column*q.side.X, q.eye.Y + depth*q.ahead.Y + column*q.side.Y}
}

// quadrantOf returns that of a in which b lies, turned so that b's column is not negative.
func quadrantOf(a, b Tile) (q quadrant, depth, column int) {
	dx, dy := b.X-a.X, b.Y-a.Y
	x, y := Tile{X: signOf(dx)}, Tile{Y: signOf(dy)}
	if dx*x.X >= dy*y.Y {
		return quadrant{a, x, y}, dx * x.X, dy * y.Y
	}
	return quadrant{a, y, x}, dy * y.Y, dx * x.X
}

func signOf(n int) int { return min(max(n, -1), 1) }

// unfenced reports whether the line between two centres crosses no opaque fence. Through a corner, either way round will do.
func (g *Grid) unfenced(a, b Tile) bool {
	sx, sy := signOf(b.X-a.X), signOf(b.Y-a.Y)
	dx, dy := (b.X-a.X)*sx, (b.Y-a.Y)*sy
	open := func(from, to Tile) bool { return !g.Fence(from, to).Opaque }
	for lead := dy - dx; a != b; { // negative if the line meets a column's edge before a row's
		across, down := Tile{a.X + sx, a.Y}, Tile{a.X, a.Y + sy}
		next := Tile{across.X, down.Y}
		var passes bool
		switch {
		case lead < 0:
			next, passes, lead = across, open(a, across), lead+2*dy
		case lead > 0:
			next, passes, lead = down, open(a, down), lead-2*dx
		default:
			passes, lead = open(a, across) && open(across, next) || open(a, down) && open(down, next), 2*(dy-dx)
		}
		if !passes {
			return false
		}
		a = next
	}
	return true
}

// visibleByTiles is Visible for a grid that has tile sight.
func (g *Grid) visibleByTiles(a, b geom.Vec) bool {
	if !hidden.Of(g).InReach(a) || !hidden.Of(g).InReach(b) {
		return false
	}
	from, to := touched(g.ToTiles(a)), touched(g.ToTiles(b))
	for eye := from.Min; eye.Y <= from.Max.Y; eye = from.after(eye) {
		for t := to.Min; t.Y <= to.Max.Y; t = to.after(t) {
			if g.inView(eye, t) {
				return true
			}
		}
	}
	return false
}

// touched returns the tiles that a point in tile space is on, or on the edge of.
func touched(p geom.Vec) Area {
	const slack = 1e-6
	return Area{
		Tile{int(math.Floor(p.X - slack)), int(math.Floor(p.Y - slack))},
		Tile{int(math.Floor(p.X + slack)), int(math.Floor(p.Y + slack))},
	}
}

// after returns the tile that follows one of an area in reading order.
func (a Area) after(t Tile) Tile {
	if t.X < a.Max.X {
		return Tile{t.X + 1, t.Y}
	}
	return Tile{a.Min.X, t.Y + 1}
}
