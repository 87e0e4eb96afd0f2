// Package quadtree finds paths over the leaves of a quadtree: the largest aligned squares of open tiles.
//
// A [Tree] takes little memory and next to no time to build or repair, which suits wide open maps that change a lot.
// Along slanting or ragged walls the leaves are small and many, and [nav.Search] and package zones are far faster.
// Paths are smooth, and nearly the shortest. They honour classes, radii and links, but not tile costs, held tiles or
// four directions: [Tree.Suits] says when that matters.
package quadtree

import (
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/internal/corridor"
)

// Tree holds a quadtree of a grid for each [nav.Layer] that has been searched. It follows the grid's edits by itself,
// and then answers exactly as a new one does, so there is nothing to save.
//
// Using a tree counts as reading its grid, so any number of goroutines may do so at once.
type Tree struct{ spaces corridor.Spaces }

// New returns a tree of g. The leaves for a mover are made when first needed.
func New(g *nav.Grid) *Tree { return &Tree{corridor.Spaces{Grid: g, Make: newSpace}} }

// Prepare makes or repairs a mover's leaves now, to spare the next search the delay.
func (t *Tree) Prepare(mover nav.Mover) { t.spaces.Fresh(t.spaces.Grid.Layer(mover)) }

// Suits reports whether a search would honour all of a request. It would not on a four-way grid, with a Detour, or if
// the mover's class has tile costs that the request does not ignore. Use [nav.Search] for those.
func (t *Tree) Suits(r nav.Request) bool { return t.spaces.Suits(r) }

// Leaf returns the leaf that holds a tile, or false if the mover may not stand there.
func (t *Tree) Leaf(tile nav.Tile, mover nav.Mover) (nav.Area, bool) {
	layer := t.spaces.Grid.Layer(mover)
	if !layer.Open(tile) {
		return nav.Area{}, false
	}
	return t.spaces.Fresh(layer).Cell(corridor.At(tile)).Area(), true
}
