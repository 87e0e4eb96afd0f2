package nav

import (
	"fmt"
	"iter"
)

// Fence is a thin wall on the edge between two tiles, which both stay floor. The zero value is no fence.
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
	if !ok || g.fences == nil && f == (Fence{}) {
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
}

// Fence returns what [Grid.SetFence] has set, with Forward from a to b. The tiles must share a side.
func (g *Grid) Fence(a, b Tile) Fence {
	owner, side, reversed, ok := g.edge(a, b)
	if !ok || g.fences == nil {
		return Fence{}
	}
	f := unpackFence(g.fences.sides[side].at(owner))
	if reversed {
		return f.reversed()
	}
	return f
}

// HasFences reports whether the grid has any fence.
func (g *Grid) HasFences() bool {
	f := g.fences
	return f != nil && f.sides[0].used|f.sides[1].used|f.sides[2].used|f.sides[3].used != 0
}

// Fences visits every fence once, with its two tiles. The first of those is on the grid.
func (g *Grid) Fences() iter.Seq2[[2]Tile, Fence] {
	return func(yield func([2]Tile, Fence) bool) {
		for side := heading(0); side < diagonal && g.fences != nil; side++ {
			for i, block := range g.fences.sides[side].blocks {
				for place := 0; block != nil && block.used > 0 && place < blockTiles; place++ {
					if bits := block.values[place]; bits != 0 {
						corner := g.edits.corner(i)
						t := Tile{corner.X + place%blockSide, corner.Y + place/blockSide}
						if !yield([2]Tile{t, t.step(side)}, unpackFence(bits)) {
							return
						}
					}
				}
			}
		}
	}
}

// CanStep reports whether the mover can go in one step from a to b, which is one of the eight tiles around it. Both must
// be open, with no fence that stops it between them. A diagonal step needs both ways round, by straight steps, to be
// possible, and a grid that is not four-way.
func (l *Layer) CanStep(a, b Tile) bool {
	dx, dy := b.X-a.X, b.Y-a.Y
	switch {
	case dx < -1 || dx > 1 || dy < -1 || dy > 1 || a == b:
		return false
	case dx != 0 && dy != 0:
		across, down := Tile{b.X, a.Y}, Tile{a.X, b.Y}
		return !l.grid.layout.FourWay && l.CanStep(a, across) && l.CanStep(across, b) && l.CanStep(a, down) && l.CanStep(down, b)
	}
	return l.Open(a) && l.Open(b) && !l.grid.Fence(a, b).Forward.Has(l.class)
}
