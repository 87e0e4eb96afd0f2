package nav

import (
	"github.com/noumiso/noumiso/internal/bitboard"
	"github.com/noumiso/noumiso/internal/engine/tenancy"
	"github.com/noumiso/noumiso/internal/hidden"
)

type (
	gridPart  = hidden.Part[machinery]
	layerPart = hidden.Part[layerMachinery]
)

// layerMachinery is to a layer what [machinery] is to a grid.
type layerMachinery struct{ layer *Layer }

// bindMachinery must follow each assignment of a whole layer.
func (l *Layer) bindMachinery() { *hidden.Of(l) = layerMachinery{l} }

// machinery is what the engines need of a grid and a game does not. They reach it with [hidden.Of].
type machinery struct {
	grid    *Grid
	tenancy tenancy.Record
}

// Tenancy returns what the grid knows of the AIs that have run on it.
func (m *machinery) Tenancy() *tenancy.Record { return &m.tenancy }

// SeeByTiles makes [Grid.Visible] and [Grid.VisibleOver] answer as [Grid.InView] does. It is no part of a snapshot.
func (m *machinery) SeeByTiles() { m.grid.tileSight = true }

// SightBoard returns the transparent tiles, or nil if a ray may pass others: over a low wall, by the rule of
// [Grid.InView] or through an open outside.
func (m *machinery) SightBoard() *bitboard.Board {
	g := m.grid
	if g.tileSight || g.layout.OpenOutside || g.HasHeights() {
		return nil
	}
	return &g.transparent[bitboard.Rows]
}
