package nav

import (
	"github.com/noumiso/noumiso/internal/bitboard"
)

// Edges says how fences stop a mover on 64 tiles of a row or a column. Bit i is for the i-th tile and the one next to it
// towards +X, or +Y.
type Edges struct {
	// PlusX is set where the step from the tile to that next one is stopped, and MinusX where the step back is.
	PlusX, MinusX uint64
	// PlusY and MinusY are the same along Y.
	PlusY, MinusY uint64
}

// AcrossX returns the edges that stop either way along X.
func (e Edges) AcrossX() uint64 { return e.PlusX | e.MinusX }

// AcrossY returns the edges that stop either way along Y.
func (e Edges) AcrossY() uint64 { return e.PlusY | e.MinusY }

// Edges returns the fences of the tiles that [Layer.Run] gives.
func (l *Layer) Edges(t Tile) Edges {
	return l.edgesOn(bitboard.Rows, t.X, t.Y, l.grid.width, l.grid.height)
}

// AnyEdges returns the union of [Layer.Edges], more quickly.
func (m *layerMachinery) AnyEdges(t Tile) uint64 {
	l := (*Layer)(m)
	b := l.barriers()
	if b == nil || t.X < -bitboard.Margin || t.X >= l.grid.width || t.Y < -1 || t.Y >= l.grid.height {
		return 0
	}
	return b.any.Run(t.X, t.Y)
}

// EdgesDown returns the fences of the tiles that [Layer.RunDown] gives.
func (l *Layer) EdgesDown(t Tile) Edges {
	return l.edgesOn(bitboard.Columns, t.Y, t.X, l.grid.height, l.grid.width)
}

func (l *Layer) edgesOn(board, first, line, length, lines int) Edges {
	b := l.barriers()
	if b == nil || first < -bitboard.Margin || first >= length || line < -1 || line >= lines {
		return Edges{}
	}
	return Edges{
		PlusX: b.stops[0][board].Run(first, line), PlusY: b.stops[1][board].Run(first, line),
		MinusX: b.stops[2][board].Run(first, line), MinusY: b.stops[3][board].Run(first, line),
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
	case dx != 0 && dy != 0 && (l.grid.layout.FourWay || !l.Open(Tile{b.X, a.Y}) || !l.Open(Tile{a.X, b.Y})):
		return false
	}
	return l.Open(a) && l.Open(b) && !l.Fenced(a, b)
}

// Fenced reports whether a fence stops the step from a to b, which is one of the eight tiles around it. It ignores walls.
func (l *Layer) Fenced(a, b Tile) bool { return l.grid.fenced && l.stops(a, b) }

func (l *Layer) stops(a, b Tile) bool {
	first := Tile{min(a.X, b.X), min(a.Y, b.Y)}
	if first.X < -1 || first.Y < -1 || first.X >= l.grid.width || first.Y >= l.grid.height {
		return false
	}
	stops := &l.freshBarriers().stops
	alongX, alongY := &stops[(b.X-a.X)&2], &stops[(b.Y-a.Y)&2|1]
	return a.X != b.X && (alongX.Get(first.X, a.Y) || alongX.Get(first.X, b.Y)) ||
		a.Y != b.Y && (alongY.Get(a.X, first.Y) || alongY.Get(b.X, first.Y))
}

// NearFence reports whether a fence may stop a step to or from a tile of the grid. It is the quick test before [Layer.Fenced].
func (m *layerMachinery) NearFence(t Tile) bool { return m.grid.fenced && (*Layer)(m).nearFence(t) }

func (l *Layer) nearFence(t Tile) bool {
	board := &l.freshBarriers().any
	return l.grid.Contains(t) && (board.Run(t.X-1, t.Y-1)|board.Run(t.X-1, t.Y)|board.Run(t.X-1, t.Y+1))&7 != 0
}

// stepsAlong reports whether the mover can take each step of a straight or 45° run.
func (l *Layer) stepsAlong(a, b Tile) bool {
	for a != b {
		step := direction(a, b)
		next := Tile{a.X + step.X, a.Y + step.Y}
		if !l.CanStep(a, next) {
			return false
		}
		a = next
	}
	return true
}
