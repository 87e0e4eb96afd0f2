package corridor

import (
	"slices"

	"github.com/noumiso/noumiso/nav"
)

// Parts returns a bit for each of the 64 tiles from t towards +X, set if fences keep it from sharing a cell with the next
// tile across, or down. A cell has no fence inside, and the same fence, or none, all along its East side and all along its
// South. So the portal between two cells is open from end to end, or not at all.
func Parts(layer *nav.Layer, t nav.Tile) (across, down uint64) {
	own, right, below := layer.Edges(t), layer.Edges(nav.Tile{X: t.X + 1, Y: t.Y}), layer.Edges(nav.Tile{X: t.X, Y: t.Y + 1})
	return own.AcrossX() | (own.PlusY ^ right.PlusY) | (own.MinusY ^ right.MinusY),
		own.AcrossY() | (own.PlusX ^ below.PlusX) | (own.MinusX ^ below.MinusX)
}

// Fenced reports whether a fence stops the way from one cell to another that adjoins it.
func Fenced(layer *nav.Layer, from, to Box) bool {
	return layer.Fenced(from.Facing(to).Min.Tile(), to.Facing(from).Min.Tile())
}

// dropFenced leaves only those of the cell's neighbours that can be entered from it.
func (s *Search) dropFenced(cell Box) {
	s.work += len(s.cells) * cellWork
	s.cells = slices.DeleteFunc(s.cells, func(next Box) bool { return Fenced(s.layer, cell, next) })
}
