package nav

import (
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/internal/bitboard"
)

// Class is a way of moving, with its own walls and tile costs. A game numbers its own from [FirstCustomClass].
// A class of [MaxClasses] or more is a programmer's mistake, and panics.
type Class uint8

// The classes. They differ only in what the grid is told about them.
const (
	Walking Class = iota
	Swimming
	Flying
	FirstCustomClass

	MaxClasses = 8
)

func (c Class) check() {
	if c >= MaxClasses {
		panic(fmt.Sprintf("nav: class %d does not exist: classes are 0 to %d", c, MaxClasses-1))
	}
}

// Classes is a set of classes, with bit c for class c.
type Classes uint8

// AllClasses holds every class.
const AllClasses Classes = 1<<MaxClasses - 1

// Only returns the set of the given classes.
func Only(classes ...Class) (set Classes) {
	for _, c := range classes {
		c.check()
		set |= 1 << c
	}
	return set
}

// Has reports whether c is in the set.
func (s Classes) Has(c Class) bool { return s>>c&1 != 0 }

// Passable returns the classes that may enter t: none if it is off the grid.
func (g *Grid) Passable(t Tile) (set Classes) {
	if !g.Contains(t) {
		return 0
	}
	for c := range Class(MaxClasses) {
		if g.passable[c].Get(t.X, t.Y) {
			set |= 1 << c
		}
	}
	return set
}

// SetPassable opens t to the given classes and closes it to the rest: water might be Only(Swimming, Flying).
// A tile off the grid is ignored. A class takes no memory until it differs from Walking somewhere.
func (g *Grid) SetPassable(t Tile, set Classes) {
	if !g.Contains(t) {
		return
	}
	changed := false
	if g.apart != 0 || set != 0 && set != AllClasses {
		for c := Walking + 1; c < MaxClasses; c++ {
			if set.Has(c) != set.Has(Walking) {
				g.setApart(c)
			}
			if g.apart.Has(c) && g.passable[c].Set(t.X, t.Y, set.Has(c)) {
				changed = true
			}
		}
	}
	if g.walkable.Set(t.X, t.Y, set.Has(Walking)) || changed {
		g.edits.note(t)
	}
}

// setApart gives a class its own copy of the walkable tiles, unless it has one.
func (g *Grid) setApart(c Class) {
	if g.apart.Has(c) {
		return
	}
	own := new(bitboard.Pair)
	for i, board := range g.walkable {
		own[i] = bitboard.Board{Words: slices.Clone(board.Words), Stride: board.Stride}
	}
	g.passable[c], g.narrow[c].tiles = own, own
	g.apart |= 1 << c
}
