// Package savedmap converts between a grid and its lasting state.
package savedmap

import (
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
)

// Export returns a grid as lasting state.
func Export(g *nav.Grid) *saved.Map { return hidden.Of(g).Export() }

// Import is the inverse of [Export].
func Import(m *saved.Map) (*nav.Grid, error) {
	if err := m.Check(); err != nil {
		return nil, err
	}
	g, err := nav.NewGrid(m.Width, m.Height, nav.Layout{TileSize: m.TileSize, Origin: m.Origin, FourWay: m.FourWay, OpenOutside: m.OpenOutside})
	if err != nil {
		return nil, err
	}
	if err := hidden.Of(g).Import(m); err != nil {
		return nil, err
	}
	return g, nil
}
