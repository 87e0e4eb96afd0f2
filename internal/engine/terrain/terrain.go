// Package terrain has the geometry that steering behaviours and marches share.
package terrain

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// Ground is the grid as one mover finds it.
type Ground struct {
	Grid  *nav.Grid
	Mover nav.Mover

	returning bool
}

// Clear reports whether the mover can slide from a to b.
func (g Ground) Clear(a, b geom.Vec) bool {
	return g.Grid.ClearFor(g.Mover, a, b) && (!g.returning || g.Grid.ClearFor(g.Mover, b, a))
}

// Returning returns the ground for a line that must be clear both ways, so that no one-way fence parts a group.
func (g Ground) Returning() Ground {
	g.returning = g.Grid.HasFences()
	return g
}

// Reach returns the share of a stride that the mover can slide, to a sixty-fourth, or to a tile if that is less.
func (g Ground) Reach(from, stride geom.Vec) (share float64) {
	if g.Clear(from, from.Add(stride)) {
		return 1
	}
	finest := 1. / 64
	if length := stride.Len(); length > 64*g.Grid.TileSize() {
		finest = max(g.Grid.TileSize()/length/2, 1./1024)
	}
	for step := 0.5; step >= finest; step = float64(step / 2) {
		if g.Clear(from, from.Add(stride.Scale(share+step))) {
			share += step
		}
	}
	return share
}

// Slide returns where a stride ends, or is stopped.
func (g Ground) Slide(from, stride geom.Vec) geom.Vec {
	return from.Add(stride.Scale(g.Reach(from, stride)))
}

// Slim returns the ground for a line that may graze a corner, since sliding along the wall gets a body round that.
func (g Ground) Slim() Ground {
	return Ground{Grid: g.Grid, Mover: nav.Mover{Class: g.Mover.Class, Radius: g.Mover.Radius / 2}}
}

// Turned returns an offset whose X is along a heading.
func Turned(offset, heading geom.Vec) geom.Vec {
	return heading.Scale(offset.X).Add(heading.Perp().Scale(offset.Y))
}
