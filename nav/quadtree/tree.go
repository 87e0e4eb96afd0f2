// Package quadtree cuts a grid into the leaves of a quadtree: the largest aligned squares of open tiles.
//
// Such a map takes little memory and next to no time to build or repair, which suits wide open grids that change a lot.
// Along slanting or ragged walls the leaves are small and many, and [nav.Search] and [zones.New] are far faster.
package quadtree

import (
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/internal/corridor"
	"github.com/noumiso/noumiso/nav/zones"
)

// New returns a map of g whose zones are the leaves of a quadtree. Those for a mover are made when first needed.
func New(g *nav.Grid) *zones.Map { return (*zones.Map)(corridor.NewSpaces(g, newSpace)) }

// Search is the search of package zones, which serves both kinds of map.
type Search = zones.Search
