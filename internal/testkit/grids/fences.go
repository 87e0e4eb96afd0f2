package grids

import (
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
)

// The usual fences.
var (
	// Railing stops every class both ways, and Screen sight too.
	Railing = nav.Fence{Forward: nav.AllClasses, Back: nav.AllClasses}
	Screen  = nav.Fence{Forward: nav.AllClasses, Back: nav.AllClasses, Opaque: true}
	// Ledge can be crossed only towards +X or +Y.
	Ledge = nav.Fence{Back: nav.AllClasses}
)

// FenceAlong fences the line from one corner of tiles to another, which is to its right or below it. Forward is +X or +Y.
func FenceAlong(g *nav.Grid, x0, y0, x1, y1 int, f nav.Fence) {
	for x := x0; x < x1; x++ {
		g.SetFence(nav.Tile{X: x, Y: y0 - 1}, nav.Tile{X: x, Y: y0}, f)
	}
	for y := y0; y < y1; y++ {
		g.SetFence(nav.Tile{X: x0 - 1, Y: y}, nav.Tile{X: x0, Y: y}, f)
	}
}

// ScatterFences builds, or takes down, some straight fences of every kind and of up to a length.
func ScatterFences(g *nav.Grid, r *rng.Stream, count, longest int) {
	kinds := [...]nav.Fence{
		Railing, Screen, Railing, Ledge, {Forward: nav.AllClasses}, {Opaque: true}, {},
		{Forward: nav.Only(nav.Walking), Back: nav.Only(nav.Walking, nav.Swimming)},
	}
	for range count {
		from := AnyTile(g, r)
		to := nav.Tile{X: from.X + 1 + r.IntN(longest), Y: from.Y}
		if r.IntN(2) == 0 {
			to = nav.Tile{X: from.X, Y: from.Y + 1 + r.IntN(longest)}
		}
		FenceAlong(g, from.X, from.Y, to.X, to.Y, kinds[r.IntN(len(kinds))])
	}
}

// Outlined returns a grid of floor, with a Screen wherever another's walls meet its floor.
func Outlined(tb testing.TB, walled *nav.Grid) *nav.Grid {
	tb.Helper()
	width, height := walled.Size()
	g := Blank(tb, width, height)
	for i := range width * height {
		t := nav.Tile{X: i % width, Y: i / width}
		for _, next := range [...]nav.Tile{{X: t.X + 1, Y: t.Y}, {X: t.X, Y: t.Y + 1}} {
			if g.Contains(next) && walled.Walkable(t) != walled.Walkable(next) {
				g.SetFence(t, next, Screen)
			}
		}
	}
	return g
}

// Edge is a fence as a segment in tile space. Forward is along its Normal.
type Edge struct {
	nav.Fence
	From, To, Normal geom.Vec
}

// Edges lists a grid's fences, for tests by brute force.
func Edges(g *nav.Grid) (edges []Edge) {
	for ends, f := range g.Fences() {
		a, b := g.ToTiles(g.Center(ends[0])), g.ToTiles(g.Center(ends[1]))
		middle, normal := a.Add(b).Scale(0.5), b.Sub(a)
		edges = append(edges, Edge{f, middle.Sub(normal.Perp().Scale(0.5)), middle.Add(normal.Perp().Scale(0.5)), normal})
	}
	return edges
}

// Solid reports whether the edge stops a class both ways.
func (e Edge) Solid(c nav.Class) bool { return (e.Forward & e.Back).Has(c) }

// Gap returns how far a point is from the edge.
func (e Edge) Gap(p geom.Vec) float64 {
	along := e.To.Sub(e.From)
	return p.Dist(e.From.Add(along.Scale(min(max(p.Sub(e.From).Dot(along), 0), 1))))
}

// Cuts reports whether a segment passes through the edge.
func (e Edge) Cuts(a, b geom.Vec) bool {
	before, after := a.Sub(e.From).Dot(e.Normal), b.Sub(e.From).Dot(e.Normal)
	return before < 0 != (after < 0) && e.Gap(a.Add(b.Sub(a).Scale(before/(before-after)))) < 1e-9
}

// Stops reports whether a segment passes through the edge in a way that is shut to a class.
func (e Edge) Stops(c nav.Class, a, b geom.Vec) bool {
	shut := e.Back
	if b.Sub(a).Dot(e.Normal) > 0 {
		shut = e.Forward
	}
	return shut.Has(c) && e.Cuts(a, b)
}
