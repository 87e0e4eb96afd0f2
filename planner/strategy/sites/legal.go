package sites

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// box is some tiles. It excludes its right and its bottom.
type box struct{ left, top, right, bottom int }

func (b box) grown(by int) box { return box{b.left - by, b.top - by, b.right + by, b.bottom + by} }

// all reports whether every tile passes a test.
func (b box) all(passes func(nav.Tile) bool) bool {
	for y := b.top; y < b.bottom; y++ {
		for x := b.left; x < b.right; x++ {
			if !passes(nav.Tile{X: x, Y: y}) {
				return false
			}
		}
	}
	return true
}

// legal tries the rules on a site, the cheapest first.
func (f *Finder) legal(b box) (ok bool, units int) {
	width, height := f.grid.Size()
	if e := b.grown(f.rules.Edge); e.left < 0 || e.top < 0 || e.right > width || e.bottom > height {
		return false, 1
	}
	area := (b.right - b.left) * (b.bottom - b.top)
	units = 2 + area
	if !b.grown(f.rules.Gap).all(f.grid.Walkable) || f.grid.HasFences() && f.fenced(b.grown(f.rules.Gap)) {
		return false, units
	}
	units += 2 * f.rules.Corridor
	if f.inCorridor(b) {
		return false, units
	}
	for _, c := range f.rules.Clear {
		units += 2
		if f.touches(b, c) {
			return false, units
		}
	}
	layer := f.grid.Layer(nav.Mover{})
	from, ok := layer.Nearest(f.request.From, f.rules.Reach)
	ok = ok && layer.Connected(from, nav.Tile{X: b.left, Y: b.top})
	for _, link := range f.grid.Links() {
		units++
		ok = ok && !b.holds(link.From) && !b.holds(link.To)
	}
	return ok, units + 20
}

func (b box) holds(t nav.Tile) bool {
	return t.X >= b.left && t.X < b.right && t.Y >= b.top && t.Y < b.bottom
}

// fenced reports whether any fence is inside a box.
func (f *Finder) fenced(b box) bool {
	return !b.all(func(t nav.Tile) bool {
		open := func(next nav.Tile) bool { return !b.holds(next) || f.grid.Fence(t, next) == nav.Fence{} }
		return open(nav.Tile{X: t.X + 1, Y: t.Y}) && open(nav.Tile{X: t.X, Y: t.Y + 1})
	})
}

// inCorridor reports whether some row, column or diagonal of the site lies between walls or fences that are close together.
func (f *Finder) inCorridor(b box) bool {
	floor := f.grid.Layer(nav.Mover{})
	wide := func(t nav.Tile, dx, dy, needs int) bool {
		open := 1
		for _, way := range [...]int{1, -1} {
			for at := t; open <= needs; open++ {
				next := nav.Tile{X: at.X + way*dx, Y: at.Y + way*dy}
				if !f.grid.Walkable(next) || floor.Fenced(at, next) {
					break
				}
				at = next
			}
		}
		return open > needs
	}
	straight, slanted := f.rules.Corridor, f.rules.Corridor*5/7
	return !b.all(func(t nav.Tile) bool {
		return wide(t, 1, 0, straight) && wide(t, 0, 1, straight) && wide(t, 1, 1, slanted) && wide(t, 1, -1, slanted)
	})
}

// touches reports whether the middle of any tile of the site is in a clearing.
func (f *Finder) touches(b box, c Clearing) bool {
	first, last := f.grid.Center(nav.Tile{X: b.left, Y: b.top}), f.grid.Center(nav.Tile{X: b.right - 1, Y: b.bottom - 1})
	return c.distance(first) <= c.Radius+first.Dist(last) &&
		!b.all(func(t nav.Tile) bool { return c.distance(f.grid.Center(t)) > c.Radius })
}

func (c Clearing) distance(p geom.Vec) float64 {
	along, share := c.To.Sub(c.From), 0.
	if along.LenSq() > 0 {
		share = max(0, min(p.Sub(c.From).Dot(along)/along.LenSq(), 1))
	}
	return p.Dist(c.From.Add(along.Scale(share)))
}
