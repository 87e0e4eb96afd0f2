package nav

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/hidden"
)

const (
	// OutsideReach is how many tiles an open outside extends from the grid's edge, for agents.
	OutsideReach = 2048
	// apronWidth is how many tiles [Grid.Apron] adds on each side: room for the widest mover to pass, in whole cells.
	apronWidth = 40
	// apronRim is how far from an apron's edge the widest mover keeps clear of that.
	apronRim = MaxRadius + 1
)

// outside links a grid whose outside is open with its apron. Each has one of the two pointers.
type outside struct {
	apron, inner *Grid
	copied       lazy // the apron, from this grid
}

// InReach reports whether a point, in the game's units, is on the grid or within [OutsideReach] tiles of an open one.
func (m *gridMachinery) InReach(p geom.Vec) bool {
	g := (*Grid)(m)
	p = g.ToTiles(p)
	return g.covers(p) || g.layout.OpenOutside && p.X >= -OutsideReach && p.Y >= -OutsideReach &&
		p.X < float64(g.width+OutsideReach) && p.Y < float64(g.height+OutsideReach)
}

// Apron returns the grid to search for paths that may pass outside g. If the outside is open, that is a copy of g with
// 40 tiles of floor all round, and otherwise g itself. Each call is a read of g, and brings the copy up to date.
// Do not edit the copy.
//
// The outside has no tiles to edit or hold, and a search, a flow field or zones stay on the grid that they are given. Agents
// plan on the apron, so the tiles of an agent's flow field are those of field.Layer().Grid(). The tile of a [Failure] is in
// the grid's own numbers, and may be off it.
//
// Crowds spread round their queues up to about 20 tiles outside, if their goal is as near. Squads march in formation, and
// queries find places and measure paths, up to 40 tiles outside. Up to [OutsideReach], agents sense, steer and
// follow orders, and a squad's members go their own ways and form up at the goal. Farther off they stand still, others
// ignore them, and their orders fail.
//
// An open grid has up to 8,112 tiles a side, and keeps its walls and costs twice.
func (g *Grid) Apron() *Grid {
	if g.apron == nil {
		return g
	}
	return g.freshApron()
}

// Inner is the inverse of [Grid.Apron].
func (m *gridMachinery) Inner() *Grid {
	g := (*Grid)(m)
	if g.inner == nil {
		return g
	}
	return g.inner
}

// InInner converts a point from the grid's tiles to those of its Inner.
func (m *gridMachinery) InInner(p geom.Vec) geom.Vec {
	if m.inner == nil {
		return p
	}
	return p.Sub(geom.Vec{X: apronWidth, Y: apronWidth})
}

func (g *Grid) freshApron() *Grid {
	if g.copied.stale(g) {
		g.copied.update(g, g.copyToApron)
	}
	return g.apron
}

func onApron(t Tile) Tile { return Tile{t.X + apronWidth, t.Y + apronWidth} }

// original returns the grid and the tile that say what blocks sight, of which an apron has no copy.
func (g *Grid) original(t Tile) (*Grid, Tile) {
	if g.inner == nil {
		return g, t
	}
	return g.inner, Tile{t.X - apronWidth, t.Y - apronWidth}
}

// layApron gives the grid an empty apron, in the place of any that it has.
func (g *Grid) layApron() {
	if g.apron == nil {
		g.apron = &Grid{outside: outside{inner: g}}
	}
	layout := g.layout
	layout.Origin = g.FromTiles(geom.Vec{X: -apronWidth, Y: -apronWidth})
	g.apron.lay(g.width+2*apronWidth, g.height+2*apronWidth, layout)
	g.copied.version.Store(0)
}

func (g *Grid) copyToApron(since uint64) {
	by := onApron(Tile{})
	g.apron.copyLinks(g.links, by)
	if since == 0 {
		g.apron.copyGround(g, g.whole(), by)
		g.apron.edits.noteAll()
		return
	}
	g.edits.eachBlock(g.whole(), since, func(block int) bool {
		return g.edits.eachCell(block, since, func(cell Area) bool {
			g.apron.copyGround(g, cell.overlap(g.whole()), by)
			g.apron.edits.note(onApron(cell.Min))
			return true
		})
	})
}

// copyHolds is for holds that have been set other than by Hold and Release, which pass theirs on.
func (g *Grid) copyHolds() {
	if g.apron != nil {
		resetPlane(&g.apron.held)
		copyPlane(&g.apron.held, g.apron, &g.held, g.whole(), onApron(Tile{}))
	}
}

// clip returns the shares of a segment at which it enters and leaves the grid less a rim, or false if it misses that or
// an end is not finite. All is in tile space.
func (g *Grid) clip(a, b geom.Vec, rim float64) (enter, leave float64, ok bool) {
	leave = 1
	for _, axis := range [2][3]float64{{a.X, b.X - a.X, float64(g.width)}, {a.Y, b.Y - a.Y, float64(g.height)}} {
		from, by, side := axis[0], axis[1], axis[2]
		if by != 0 {
			near, far := (rim-from)/by, (side-rim-from)/by
			enter, leave = max(enter, min(near, far)), min(leave, max(near, far))
		} else if !(from >= rim && from < side-rim) {
			return 0, 0, false
		}
	}
	return enter, leave, enter < leave
}

// along returns the point at a share of a segment, drawn on to the grid if rounding has left it off.
func (g *Grid) along(a, b geom.Vec, share float64) geom.Vec {
	if share == 1 {
		a = b
	} else {
		a = a.Add(b.Sub(a).Scale(share))
	}
	return geom.Vec{
		X: min(max(a.X, 0), math.Nextafter(float64(g.width), 0)), Y: min(max(a.Y, 0), math.Nextafter(float64(g.height), 0)),
	}
}

// Crop returns the part of a segment that is on the grid, or false if there is none. All is in tile space.
func (m *gridMachinery) Crop(a, b geom.Vec) (from, to geom.Vec, ok bool) {
	return (*Grid)(m).crop(a, b, 0)
}

func (g *Grid) crop(a, b geom.Vec, rim float64) (from, to geom.Vec, ok bool) {
	if b.X < a.X || b.X == a.X && b.Y < a.Y { // so that rounding is symmetric
		to, from, ok = g.crop(b, a, rim)
		return from, to, ok
	}
	enter, leave, ok := g.clip(a, b, rim)
	return g.along(a, b, enter), g.along(a, b, leave), ok
}

// visibleOutside is [Grid.Visible] for an open outside.
func (g *Grid) visibleOutside(a, b geom.Vec) bool {
	g = hidden.Of(g).Inner()
	a, b = g.ToTiles(a), g.ToTiles(b)
	if g.screened(a, b) {
		return false
	}
	if g.covers(a) && g.covers(b) {
		return trace(&g.transparent, a, b)
	}
	from, to, crosses := g.crop(a, b, 0)
	return b.Sub(a).IsFinite() && (!crosses || trace(&g.transparent, from, to))
}

// overOutside is [Grid.VisibleOver] for an open outside, whose floor is at 0.
func (g *Grid) overOutside(a geom.Vec, heightA float64, b geom.Vec, heightB float64) bool {
	g = hidden.Of(g).Inner()
	a, b = g.ToTiles(a), g.ToTiles(b)
	if !b.Sub(a).IsFinite() || heightA < 0 && !g.covers(a) || heightB < 0 && !g.covers(b) || math.IsNaN(heightA+heightB) || g.screened(a, b) {
		return false
	}
	if g.covers(a) && g.covers(b) {
		return g.traceOver(a, heightA, b, heightB)
	}
	enter, leave, crosses := g.clip(a, b, 0)
	height := func(share float64) float64 { return float64(heightA*(1-share)) + float64(heightB*share) }
	return !crosses || g.traceOver(g.along(a, b, enter), height(enter), g.along(a, b, leave), height(leave))
}

// clearOutside is [Layer.Clear] for an open outside. An apron's rim is floor that is out of reach of any wall, so
// what lies beyond it need not be tested.
func (g *Grid) clearOutside(class Class, a, b geom.Vec, radius float64) bool {
	if g.apron != nil {
		by := geom.Vec{X: apronWidth, Y: apronWidth}
		g, a, b = g.freshApron(), a.Add(by), b.Add(by)
	}
	from, to, crosses := g.crop(a, b, apronRim)
	return b.Sub(a).IsFinite() && !math.IsNaN(radius) && (!crosses || slide(g.passable[class], from, to, radius))
}
