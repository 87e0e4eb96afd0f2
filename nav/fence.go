package nav

import (
	"fmt"
	"iter"

	"github.com/noumiso/noumiso/internal/wire"
)

// Fence is a thin wall on the edge between two tiles, which both stay floor. The zero value is no fence.
//
// Searches, flow fields, routes, avoidance, squads, queries and influence maps all respect fences. A diagonal step needs
// both ways round it to be possible, so it never cuts the end of a fence.
//
// A fence that stops a class both ways is a wall with no thickness. Bodies keep their whole radius from it, so a lane or a
// gap of one tile takes a body up to one tile wide. No crowd, speed or step length pushes an agent through it, and agents on
// its two sides ignore each other.
//
// A one-way fence is crossed only by an agent that wants to go that way, so a crowd pushes nobody off a ledge. It keeps
// other bodies off by up to half a tile, and a wider body may overlap it. To go the other way, a route needs a gap as wide
// as the body.
//
// An opaque fence blocks sight at any height, muffles noise as an opaque tile does, and is cover for queries. An order with
// a range reaches over any other fence.
//
// Fences take about 8 bytes a tile in each block of 64×64 tiles that has any, and 9 bits a tile of the whole grid for sight
// and for each layer in use. Each repair after an edit also goes through the layer's one-way fences. If those join more than
// 8,192 separate regions, [Layer.Connected] searches among the regions.
type Fence struct {
	// Forward are the classes that it stops from the first tile to the second, and Back those that it stops the other way.
	Forward, Back Classes
	// Opaque has it block sight, both ways.
	Opaque bool
}

func (f Fence) reversed() Fence { return Fence{f.Back, f.Forward, f.Opaque} }

const opaqueFence = 1 << 16

func (f Fence) packed() uint32 {
	bits := uint32(f.Forward) | uint32(f.Back)<<8
	if f.Opaque {
		bits |= opaqueFence
	}
	return bits
}

func unpackFence(bits uint32) Fence {
	return Fence{Classes(bits), Classes(bits >> 8), bits&opaqueFence != 0}
}

// fences holds a grid's, by the straight heading in which they are met from a tile. An edge belongs to the tile with the
// lesser numbers, so the planes of -X and -Y hold only those of the grid's rim.
type fences struct {
	sides [4]plane[uint32]
	sight follower
}

// edge returns where the fence between two tiles is kept, and whether that is at b. It is false if both are off the grid.
func (g *Grid) edge(a, b Tile) (owner Tile, side heading, reversed, ok bool) {
	for side < diagonal && a.step(side) != b {
		side++
	}
	if side == diagonal {
		panic(fmt.Sprintf("nav: tiles %v and %v share no side, so no fence can be between them", a, b))
	}
	if g.Contains(b) && (side >= 2 || !g.Contains(a)) {
		return b, side ^ 2, true, true
	}
	return a, side, false, g.Contains(a)
}

// step returns the next tile along a straight heading.
func (t Tile) step(h heading) Tile {
	by := neighbours[h].step
	return Tile{t.X + by.X, t.Y + by.Y}
}

// SetFence replaces the fence between two tiles. They must share a side, or it panics. One may be off the grid, and if both
// are it does nothing. A grid takes no memory or time for fences until it has one.
func (g *Grid) SetFence(a, b Tile, f Fence) {
	owner, side, reversed, ok := g.edge(a, b)
	if !ok || !g.fenced && f == (Fence{}) {
		return
	}
	if reversed {
		f = f.reversed()
	}
	if g.fences == nil {
		g.fences = new(fences)
	}
	if setPlane(&g.fences.sides[side], g, owner, f.packed()) {
		g.noteFence(owner, side)
	}
}

// noteFence counts a change of fence as an edit of both its tiles.
func (g *Grid) noteFence(t Tile, side heading) {
	g.edits.note(t)
	if next := t.step(side); g.Contains(next) {
		g.edits.note(next)
	}
	sides := &g.fences.sides
	g.fenced = sides[0].used|sides[1].used|sides[2].used|sides[3].used != 0
}

// Fence returns what [Grid.SetFence] has set, with Forward from a to b. The tiles must share a side.
func (g *Grid) Fence(a, b Tile) Fence {
	owner, side, reversed, ok := g.edge(a, b)
	if !ok || !g.fenced {
		return Fence{}
	}
	f := unpackFence(planeAt(&g.fences.sides[side], owner))
	if reversed {
		return f.reversed()
	}
	return f
}

// HasFences reports whether the grid has any fence.
func (g *Grid) HasFences() bool { return g.fenced }

// Fences visits every fence once, with its two tiles. The first of those is on the grid.
func (g *Grid) Fences() iter.Seq2[[2]Tile, Fence] {
	return func(yield func([2]Tile, Fence) bool) {
		for side := heading(0); side < diagonal && g.fenced; side++ {
			p := &g.fences.sides[side]
			for i, block := range p.blocks {
				for place := 0; block != nil && block.used > 0 && place < blockTiles; place++ {
					if block.values[place] == 0 {
						continue
					}
					t := Tile{i%p.across*blockSide + place%blockSide, i/p.across*blockSide + place/blockSide}
					if !yield([2]Tile{t, t.step(side)}, unpackFence(block.values[place])) {
						return
					}
				}
			}
		}
	}
}

// copyFences takes on the fences round the tiles of an area of another grid, whose tile numbers are less by some.
func (g *Grid) copyFences(from *Grid, area Area, by Tile) {
	for y := area.Min.Y; y <= area.Max.Y && (from.fenced || g.fenced); y++ {
		for x := area.Min.X; x <= area.Max.X; x++ {
			old, t := Tile{x, y}, Tile{x + by.X, y + by.Y}
			for side := range diagonal {
				if side < 2 || x == area.Min.X || y == area.Min.Y {
					g.SetFence(t, t.step(side), from.Fence(old, old.step(side)))
				}
			}
		}
	}
}

// codeFences saves the fences, or checks saved ones and, if apply is set, takes them on.
func (g *Grid) codeFences(c *wire.Coder, apply bool) {
	if g.fences == nil {
		g.fences = new(fences)
	}
	for side := range diagonal {
		p := &g.fences.sides[side]
		codePlane(p, c, g, 2*opaqueFence-1, apply, func(t Tile) {
			if side >= 2 && g.Contains(t.step(side)) { // damaged bytes must not give an edge two fences
				setPlane(p, g, t, 0)
			}
			g.noteFence(t, side)
		})
	}
}
