package march

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/terrain"
	"github.com/noumiso/noumiso/nav"
)

// Widen returns the request for a group's one search: for the widest mover, up to a width, that can get from near one
// point to near another. If none wider than a member can, or the width is 0, it is for a member. A wide request gives
// up at twice the straight distance, since squeezing through is better than that.
//
// It returns false if it must know of a wider mover that is not labelled yet.
func Widen(grid *nav.Grid, member nav.Mover, width float64, from, to geom.Vec, labelled func(nav.Mover) bool) (nav.Request, bool) {
	g, tile := terrain.Ground{Grid: grid, Mover: member}.Slim(), grid.TileSize()
	near := func(l *nav.Layer, p geom.Vec, within int) (nav.Tile, bool) {
		t, ok := l.Nearest(p, within)
		return t, ok && g.Clear(p, l.Center(t))
	}
	// Only a few widths are tried, since each has a map of its own.
	for _, reach := range [...]int{12, 8, 6, 4, 3, 2, 1} {
		wide := nav.Mover{Class: member.Class, Radius: (float64(reach) + 0.5) * tile}
		if width == 0 || wide.Radius <= member.Radius || !(wide.Radius <= float64(width/2)+member.Radius+float64(tile/2)) {
			continue
		}
		if !hasRoom(grid, wide, from, reach+1) || !hasRoom(grid, wide, to, reach+1) {
			continue
		}
		layer := grid.Layer(wide)
		a, okA := near(layer, from, reach+1)
		b, okB := near(layer, to, reach+1)
		switch {
		case !okA || !okB:
		case !labelled(wide):
			return nav.Request{}, false
		case layer.Connected(a, b):
			return nav.Request{From: a, To: b, Mover: wide, MaxCost: (float64(2*from.Dist(to)) + width) / tile}, true
		}
	}
	layer, reach := grid.Layer(member), int(min(member.Radius/tile+0.5, nav.MaxRadius))
	reach += int(2 * layer.Offset())
	r := nav.Request{To: layer.TileAt(to), Mover: member}
	r.From, _ = layer.Nearest(from, reach+1)
	if grid.Passable(grid.TileAt(to)).Has(member.Class) {
		r.To, _ = layer.Nearest(to, reach)
	}
	return r, true
}

// hasRoom reports whether a mover that stands on centres may fit within so many tiles of a point, without making its layer.
func hasRoom(grid *nav.Grid, m nav.Mover, p geom.Vec, within int) bool {
	middle, side := grid.TileAt(p), 2*within+1
	for i := range side * side {
		if grid.Clearance(nav.Tile{X: middle.X - within + i%side, Y: middle.Y - within + i/side}, m.Class) > 0.99*m.Radius {
			return true
		}
	}
	return false
}
