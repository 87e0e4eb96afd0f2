package sideview

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/bitboard"
	"github.com/noumiso/noumiso/nav"
)

// Terrain is a copy of a grid as one model finds it. Above the grid is sky, and below it a pit. Its sides are walls,
// unless the grid's outside is open.
type Terrain struct {
	*Model
	grid          *nav.Grid
	layer         *nav.Layer
	width, height int
	walled        bool

	solid, ladder, platform, ramp bitboard.Board
	// The fences: along a tile's left side, and along its top against a body that goes down and one that goes up.
	wall, deck, roof bitboard.Board
	fenced, ramped   bool // there has been one

	floors, firm bitboard.Board // what can be stood on, and what of that cannot be dropped through
	// By node: the body fits in it, can stand, can hold a ladder, can walk to the next, and can climb to the one above.
	fits, stands, hangs, walks, ascends bitboard.Board
}

func (t *Terrain) lay(m *Model, g *nav.Grid) {
	*t = Terrain{Model: m, grid: g, layer: g.Layer(nav.Mover{Class: m.class}), walled: !g.Layout().OpenOutside}
	t.width, t.height = g.Size()
	for _, b := range []*bitboard.Board{
		&t.solid, &t.ladder, &t.platform, &t.ramp, &t.wall, &t.deck, &t.roof,
		&t.floors, &t.firm, &t.fits, &t.stands, &t.hangs, &t.walks, &t.ascends,
	} {
		*b = bitboard.New(t.width, t.height)
	}
	t.copy(t.whole())
	t.derive(t.whole())
}

func (t *Terrain) whole() nav.Area { return nav.Area{Max: nav.Tile{X: t.width - 1, Y: t.height - 1}} }

// copy takes on an area of the grid, and returns the bounds of what differed.
func (t *Terrain) copy(a nav.Area) (changed nav.Area, found bool) {
	changed, t.fenced = nav.Area{Min: a.Max, Max: a.Min}, t.fenced || t.grid.HasFences()
	for y := a.Min.Y; y <= a.Max.Y; y++ {
		for x := a.Min.X; x <= a.Max.X; x++ {
			at := nav.Tile{X: x, Y: y}
			open, footing := t.layer.Open(at), t.grid.Footing(at)
			solid := t.solid.Set(x, y, !open)
			ladder := t.ladder.Set(x, y, open && footing&nav.Ladder != 0)
			platform := t.platform.Set(x, y, open && footing&nav.Platform != 0)
			ramp := t.ramp.Set(x, y, open && footing&nav.Ramp != 0)
			t.ramped = t.ramped || ramp
			if t.fenced && t.copyFences(at) || solid || ladder || platform || ramp {
				changed, found = union(changed, nav.Area{Min: at, Max: at}), true
			}
		}
	}
	return changed, found
}

// copyFences reports whether those of a tile have changed. An upright one stops a body both ways, if either.
func (t *Terrain) copyFences(at nav.Tile) bool {
	left, top := t.grid.Fence(nav.Tile{X: at.X - 1, Y: at.Y}, at), t.grid.Fence(nav.Tile{X: at.X, Y: at.Y - 1}, at)
	wall := t.wall.Set(at.X, at.Y, (left.Forward | left.Back).Has(t.class))
	deck := t.deck.Set(at.X, at.Y, top.Forward.Has(t.class))
	return t.roof.Set(at.X, at.Y, top.Back.Has(t.class)) || wall || deck
}

// around returns the nodes that may come or go when an area changes.
func (t *Terrain) around(a nav.Area) nav.Area {
	return nav.Area{
		Min: nav.Tile{X: max(a.Min.X-t.columns-1, 0), Y: max(a.Min.Y-1, 0)},
		Max: nav.Tile{X: a.Max.X, Y: min(a.Max.Y+t.rows+1, t.height-1)},
	}
}

// derive works out the other boards from the tiles and the fences, for an area of nodes.
func (t *Terrain) derive(a nav.Area) {
	eachWord := func(visit func(x, y, word int)) {
		for y := a.Max.Y; y >= a.Min.Y; y-- {
			for word := a.Min.X / 64; word <= a.Max.X/64; word++ {
				visit(64*word, y, word)
			}
		}
	}
	eachWord(func(x, y, word int) {
		firm := t.solid.Run(x, y) | t.deck.Run(x, y)
		t.firm.Row(y)[word], t.floors.Row(y)[word] = firm, firm|t.platform.Run(x, y)|t.ladder.Run(x, y)&^t.ladder.Run(x, y-1)
	})
	eachWord(func(x, y, word int) {
		fits, floored := bitboard.Low(max(t.width-t.columns+1-x, 0)), uint64(0)
		for column := range t.columns {
			floored |= t.floors.Run(x+column, y+1)
			for row := range t.rows {
				fits &^= t.solid.Run(x+column, y-row)
				if column > 0 {
					fits &^= t.wall.Run(x+column, y-row)
				}
				if row < t.rows-1 {
					fits &^= t.roof.Run(x+column, y-row)
				}
			}
		}
		t.fits.Row(y)[word], t.stands.Row(y)[word] = fits, fits&floored
		if t.Climb > 0 {
			t.hangs.Row(y)[word] = fits & (t.ladder.Run(x+(t.columns-1)/2, y) | t.ladder.Run(x+t.columns/2, y))
		}
	})
	eachWord(func(x, y, word int) {
		t.walks.Row(y)[word] = t.stands.Run(x, y) & t.stands.Run(x+1, y) &^ t.wall.Run(x+1, y)
		ascends := t.hangs.Run(x, y) & (t.hangs.Run(x, y-1) | t.stands.Run(x, y-1))
		for column := range t.columns {
			ascends &^= t.roof.Run(x+column, y) | t.deck.Run(x+column, y)
		}
		t.ascends.Row(y)[word] = ascends
	})
}

// run returns 64 bits of a row of a board, from any column on.
func (t *Terrain) run(b *bitboard.Board, x, y int) uint64 {
	if uint(y) >= uint(t.height) || uint(x+63) >= uint(t.width+63) {
		return 0
	}
	return b.Run(x, y)
}

func (t *Terrain) has(b *bitboard.Board, x, y int) bool {
	return uint(y) < uint(t.height) && uint(x) < uint(t.width) && b.Get(x, y)
}

// Stands reports whether the body can stand at a node.
func (t *Terrain) Stands(n nav.Tile) bool { return t.has(&t.stands, n.X, n.Y) }

// dangles reports whether the body can stay at a node only by holding a ladder.
func (t *Terrain) dangles(n nav.Tile) bool { return t.has(&t.hangs, n.X, n.Y) && !t.Stands(n) }

func (t *Terrain) isNode(n nav.Tile) bool { return t.Stands(n) || t.has(&t.hangs, n.X, n.Y) }

// climbs reports whether a ladder joins two rows of a column of nodes.
func (t *Terrain) climbs(x, a, b int) bool {
	for y := min(a, b) + 1; y <= max(a, b); y++ {
		if !t.has(&t.ascends, x, y) {
			return false
		}
	}
	return t.isNode(nav.Tile{X: x, Y: min(a, b)})
}

// SameSpan reports whether the body can walk from one node to another.
func (t *Terrain) SameSpan(a, b nav.Tile) bool {
	left, right := min(a.X, b.X), max(a.X, b.X)
	return a.Y == b.Y && t.Stands(a) && t.Stands(b) && t.walks.NextClear(a.Y, left, right-1) >= right
}

// Strolls reports whether walking is the quickest way from one node to another.
func (t *Terrain) Strolls(a, b nav.Tile) bool { return t.layer.Uniform() && t.SameSpan(a, b) }

// Foot returns the first node at or below one on a ladder where the body can stand, or else the same.
func (t *Terrain) Foot(n nav.Tile) nav.Tile {
	for below := n; t.isNode(below); below.Y++ {
		if t.Stands(below) {
			return below
		}
	}
	return n
}

// Fallen reports whether a body is below the grid.
func (t *Terrain) Fallen(b *Body) bool { return b.Y-t.Height > float64(t.height) }

// along returns the last node of a span in a direction, -1 or 1, that is no more than some columns away.
func (t *Terrain) along(n nav.Tile, direction, most int) nav.Tile {
	for ; most > 0 && !t.ends(n, direction); most-- {
		n.X += direction
	}
	return n
}

// middle returns the X of a body that stands in a column of nodes.
func (m *Model) middle(x int) float64 { return float64(x) + float64(float64(m.columns)/2) }

// slack returns how far to each side of the middle of its node a body may stand between walls.
func (m *Model) slack() float64 { return float64(float64(m.columns)/2) - m.HalfWidth }

// rung returns the X at which a body climbs through a node, or down from it. A wide one keeps its middle on the ladder.
func (t *Terrain) rung(n nav.Tile) float64 {
	x := t.middle(n.X)
	if t.columns%2 != 0 {
		return x
	}
	if !t.has(&t.hangs, n.X, n.Y) {
		n.Y++
	}
	if t.has(&t.ladder, n.X+t.columns/2, n.Y) {
		return x + float64(t.slack()/2)
	}
	return x - float64(max(t.slack(), skin)/2)
}

// Feet returns where a body stays at a node.
func (t *Terrain) Feet(n nav.Tile) geom.Vec {
	if t.dangles(n) {
		return geom.Vec{X: t.rung(n), Y: float64(n.Y+1) - t.lift}
	}
	return geom.Vec{X: t.middle(n.X), Y: float64(n.Y + 1)}
}

// Centre returns the middle of a body that stays at a node.
func (t *Terrain) Centre(n nav.Tile) geom.Vec {
	return t.Feet(n).Sub(geom.Vec{Y: float64(t.Height / 2)})
}

// nearestColumns returns the column of nodes that is nearest to an X, and the next nearest.
func (m *Model) nearestColumns(x float64) (first, second int) {
	first = floor(x - m.middle(0) + 0.5)
	if x < m.middle(first) {
		return first, first - 1
	}
	return first, first + 1
}

// standing returns the node of a row that a body at some X stands on, even with its middle over the edge.
func (t *Terrain) standing(x float64, row int) (nav.Tile, bool) {
	first, second := t.nearestColumns(x)
	if t.has(&t.stands, first, row) {
		return nav.Tile{X: first, Y: row}, true
	}
	return nav.Tile{X: second, Y: row}, t.has(&t.stands, second, row) && t.under(&t.floors, x, row+1)
}

// hanging returns the node of the ladder that a body at some X, with its feet in a row, could hold.
func (t *Terrain) hanging(x float64, row int) (nav.Tile, bool) {
	first, second := t.nearestColumns(x)
	if !t.has(&t.hangs, first, row) {
		first = second
	}
	return nav.Tile{X: first, Y: row}, t.has(&t.hangs, first, row) && t.has(&t.ladder, floor(x), row)
}

// under reports whether a board has a tile in a row that a body at some X overlaps.
func (t *Terrain) under(b *bitboard.Board, x float64, row int) bool {
	left := floor(x - t.HalfWidth + skin)
	return t.run(b, left, row)&bitboard.Low(floor(x+t.HalfWidth-skin)+1-left) != 0
}

// astride reports whether a body at some X is on both sides of an upright fence in a row.
func (t *Terrain) astride(x float64, row int) bool {
	left := floor(x - t.HalfWidth + skin)
	return t.fenced && t.run(&t.wall, left+1, row)&bitboard.Low(floor(x+t.HalfWidth-skin)-left) != 0
}

// Locate returns the node at which a body stands or hangs, or false if it is in the air.
// One that stands on something other than a tile is at the node below it, if there is one.
func (t *Terrain) Locate(b *Body) (nav.Tile, bool) {
	if b.Carried(t) {
		return t.beneath(b)
	}
	if b.Ground {
		return t.standing(b.X, floor(b.Y-0.5))
	}
	n, ok := t.holding(b)
	return n, ok && math.Abs(b.VY) <= 1.2*t.Climb
}

// holding returns the lowest node of a ladder that a body overlaps. Its feet may dangle below that.
func (t *Terrain) holding(b *Body) (nav.Tile, bool) {
	for row := floor(b.Y - skin); row >= floor(b.Y-t.Height+skin); row-- {
		if n, ok := t.hanging(b.X, row); ok {
			return n, true
		}
	}
	return nav.Tile{}, false
}

// Below returns the node at which a body would come to rest if its middle were at a point. A point on the top of a
// floor counts as above it. There is none for a point in a wall, or over a pit.
func (t *Terrain) Below(p geom.Vec) (nav.Tile, bool) {
	if !(p.X >= 0 && p.X < float64(t.width) && p.Y > -deepestDrop && p.Y < float64(t.height)) {
		return nav.Tile{}, false
	}
	top, feet := floor(p.Y-0.01), floor(p.Y+float64(t.Height/2)-0.2)
	for y := max(top, 0); y < t.height && !t.has(&t.solid, int(p.X), y); y++ {
		n, ok := t.standing(p.X, y)
		if own, _ := t.nearestColumns(p.X); ok && own != n.X && t.rises(nav.Tile{X: own, Y: y + 1}, n.X-own) {
			return nav.Tile{X: own, Y: y + 1}, true
		}
		if ok && (y <= max(feet, top)+1 || t.has(&t.floors, int(p.X), y+1)) {
			return n, true
		}
		if n, ok := t.hanging(p.X, y); ok && y == max(feet, top) {
			return n, true
		}
	}
	return nav.Tile{}, false
}

// Stop returns the X nearest to another at which a body can stay at a node.
func (t *Terrain) Stop(n nav.Tile, x float64) float64 {
	middle, side := t.Feet(n).X, 1
	if x < middle {
		side = -1
	}
	switch {
	case !t.Stands(n):
		return middle
	case !t.ends(n, side):
		return middle + clamp(x-middle, 0.5)
	}
	return middle + clamp(x-middle, t.slack())
}

func union(a, b nav.Area) nav.Area {
	return nav.Area{
		Min: nav.Tile{X: min(a.Min.X, b.Min.X), Y: min(a.Min.Y, b.Min.Y)},
		Max: nav.Tile{X: max(a.Max.X, b.Max.X), Y: max(a.Max.Y, b.Max.Y)},
	}
}

func overlap(a, b nav.Area) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}
