// Package tiles finds the way for agents that step from tile to tile, and knows who stands where.
package tiles

import (
	"cmp"
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// MaxSize is the side of the largest body, in tiles. Up to here a layer's disc needs every tile of its square.
const MaxSize = 6

// SizeOf returns the side of the square that a body covers, for a radius in tiles.
func SizeOf(radius float64) int {
	return int(min(max(math.Ceil(float64(2*float64(radius))-0.01), 1), MaxSize))
}

// Direction is one of the eight steps. The straight ones come first, and d^2 is the opposite of d.
type Direction uint8

// Directions is how many there are. As a step of a [Path], it stands for a link.
const Directions Direction = 8

var offsets = [Directions]nav.Tile{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}}

// From returns the tile to which a step leads.
func (d Direction) From(t nav.Tile) nav.Tile {
	return nav.Tile{X: t.X + offsets[d%Directions].X, Y: t.Y + offsets[d%Directions].Y}
}

// Heading returns the step as a unit vector.
func (d Direction) Heading() geom.Vec {
	return geom.Vec{X: float64(offsets[d].X), Y: float64(offsets[d].Y)}.Unit()
}

// Diagonal reports whether the step changes both the column and the row.
func (d Direction) Diagonal() bool { return d >= 4 }

// Turned returns the step that is so many eighths of a circle round from d.
func (d Direction) Turned(eighths int) Direction {
	round := (int(d%4*2+d/4) + eighths) & 7
	return Direction(round/2 + round%2*4)
}

// Between returns the step from a to b, or false if they are not neighbours.
func Between(a, b nav.Tile) (Direction, bool) {
	x, y := uint(b.X-a.X+1), uint(b.Y-a.Y+1)
	if x > 2 || y > 2 || a == b {
		return 0, false
	}
	return [...]Direction{6, 3, 7, 2, 0, 0, 5, 1, 4}[3*y+x], true
}

// Distance returns how many steps of eight ways part two tiles on open ground.
func Distance(a, b nav.Tile) int { return max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y) }

// Ground is a grid as bodies of one class, size and rules find it. It follows the grid's edits.
type Ground struct {
	*nav.Layer
	Size  int
	Rules nav.Stepping // with the defaults filled in

	floor *nav.Layer // the same class's, for one tile
	class nav.Class
}

// NewGround returns the ground for bodies that are size tiles a side.
func NewGround(grid *nav.Grid, class nav.Class, size int, rules nav.Stepping) *Ground {
	rules.DiagonalCost = cmp.Or(rules.DiagonalCost, 1)
	if grid.Layout().FourWay {
		rules.Diagonals = nav.NoDiagonals
	} else if size > 1 && rules.Diagonals == nav.Squeeze {
		rules.Diagonals = nav.CutCorners
	}
	layer := grid.Layer(nav.Mover{Class: class, Radius: float64(size) / 2 * grid.TileSize()})
	return &Ground{Layer: layer, Size: size, Rules: rules, floor: grid.Layer(nav.Mover{Class: class}), class: class}
}

// Footprint returns the tiles under a body that stands on a tile of the layer.
func (g *Ground) Footprint(t nav.Tile) nav.Area {
	before, after := (g.Size-1)/2, g.Size/2
	return nav.Area{Min: nav.Tile{X: t.X - before, Y: t.Y - before}, Max: nav.Tile{X: t.X + after, Y: t.Y + after}}
}

// Price returns the action points that a step from a tile costs.
func (g *Ground) Price(from nav.Tile, d Direction) float64 {
	if d.Diagonal() {
		return g.Cost(d.From(from)) * g.Rules.DiagonalCost
	}
	return g.Cost(d.From(from))
}

// Allows reports whether the walls let a body step from an open tile.
func (g *Ground) Allows(from nav.Tile, d Direction) bool {
	to := d.From(from)
	switch {
	case g.Size == 1:
		return g.Open(to) && g.touches(from, d)
	case !d.Diagonal():
		return g.CanStep(from, to)
	}
	across, down := nav.Tile{X: to.X, Y: from.Y}, nav.Tile{X: from.X, Y: to.Y}
	return g.turns(g.CanStep(from, across) && g.CanStep(across, to), g.CanStep(from, down) && g.CanStep(down, to))
}

// touches reports whether nothing parts a tile from its neighbour, which need not be open.
func (g *Ground) touches(from nav.Tile, d Direction) bool {
	to := d.From(from)
	if !d.Diagonal() {
		return g.unfenced(from, to)
	}
	by := func(side nav.Tile) bool {
		return (g.Rules.Diagonals == nav.Squeeze || g.floor.Open(side)) && g.unfenced(from, side) && g.unfenced(side, to)
	}
	return g.turns(by(nav.Tile{X: to.X, Y: from.Y}), by(nav.Tile{X: from.X, Y: to.Y}))
}

func (g *Ground) unfenced(a, b nav.Tile) bool {
	return !g.Grid().HasFences() || !g.Grid().Fence(a, b).Forward.Has(g.class)
}

// turns reports whether a diagonal step is allowed, given which of the two ways round its corner are.
func (g *Ground) turns(one, other bool) bool {
	if g.Rules.Diagonals == nav.ClearCorners {
		return one && other
	}
	return g.Rules.Diagonals != nav.NoDiagonals && (one || other)
}

// entrances returns a bit for each direction in which there is an open tile that a body may step to t from.
func (g *Ground) entrances(t nav.Tile) (set uint) {
	if g.Grid().HasFences() {
		for d := range Directions {
			if from := d.From(t); g.Open(from) && g.Allows(from, d^2) {
				set |= 1 << d
			}
		}
		return set
	}
	row := func(y int) uint { return uint(g.Run(nav.Tile{X: t.X - 1, Y: t.Y + y})) }
	above, level, below := row(-1), row(0), row(1)
	straight := level>>2&1 | below&2 | level&1<<2 | above&2<<2
	corners := below>>2&1 | below&1<<1 | above&1<<2 | above&4<<1
	beside := straight>>1 | straight&1<<3 // each corner lies between the straight step of its number and the next
	switch g.Rules.Diagonals {
	case nav.ClearCorners:
		corners &= straight & beside
	case nav.CutCorners:
		corners &= straight | beside
	case nav.NoDiagonals:
		corners = 0
	}
	return straight | corners<<4
}

// Nearest returns the tile nearest to another, within some steps of it, that will do. Ties go by reading order.
func (g *Ground) Nearest(to nav.Tile, steps int, fit func(nav.Tile) bool) (best nav.Tile, found bool) {
	width, height := g.Grid().Size()
	least := math.MaxInt
	for ring := 0; ring <= min(steps, max(width, height)+1) && ring*ring < least; ring++ {
		for y := max(to.Y-ring, 0); y <= min(to.Y+ring, height-1); y++ {
			stride := 2 * ring
			if y == to.Y-ring || y == to.Y+ring {
				stride = 1
			}
			for x := to.X - ring; x <= to.X+ring; x += stride {
				if t := (nav.Tile{X: x, Y: y}); distanceSq(t, to) < least && g.Open(t) && fit(t) {
					best, least, found = t, distanceSq(t, to), true
				}
			}
		}
	}
	return best, found
}

func distanceSq(a, b nav.Tile) int { return (a.X-b.X)*(a.X-b.X) + (a.Y-b.Y)*(a.Y-b.Y) }
