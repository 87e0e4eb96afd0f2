package nav

import (
	"github.com/noumiso/noumiso/internal/bitboard"
	"github.com/noumiso/noumiso/internal/engine/tenancy"
	"github.com/noumiso/noumiso/internal/hidden"
)

// These have the methods that the engines need and a game does not. The engines reach them with [hidden.Of].
type (
	gridMachinery    Grid
	layerMachinery   Layer
	searchMachinery  Search
	subgoalMachinery Subgoals
	rangeMachinery   MoveRange

	gridView    = hidden.View[*gridMachinery]
	layerView   = hidden.View[*layerMachinery]
	searchView  = hidden.View[*searchMachinery]
	subgoalView = hidden.View[*subgoalMachinery]
	rangeView   = hidden.View[*rangeMachinery]
)

// Tenancy returns what the grid knows of the AIs that have run on it.
func (m *gridMachinery) Tenancy() *tenancy.Record { return &m.tenancy }

// SeeByTiles makes [Grid.Visible] and [Grid.VisibleOver] answer as [Grid.InView] does. It is no part of a snapshot.
func (m *gridMachinery) SeeByTiles() { m.tileSight = true }

// SeesByTiles reports whether SeeByTiles has been called.
func (m *gridMachinery) SeesByTiles() bool { return m.tileSight }

// SightBoard returns the transparent tiles, or nil if a ray may pass others: over a low wall, by the rule of
// [Grid.InView] or through an open outside.
func (m *gridMachinery) SightBoard() *bitboard.Board {
	g := (*Grid)(m)
	if g.tileSight || g.layout.OpenOutside || g.HasHeights() {
		return nil
	}
	return &g.transparent[bitboard.Rows]
}

// Built reports whether all that is left to do is repair.
func (m *subgoalMachinery) Built() bool { return (*Subgoals)(m).built() }
