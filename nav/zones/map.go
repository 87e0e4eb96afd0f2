package zones

import (
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/internal/corridor"
)

// Map holds the zones of a grid, for each [nav.Layer] that has been searched. Make one with [New] or quadtree.New.
// It follows the grid's edits by itself: the first search after one redoes the zones around it, outside any budget.
// A repaired map answers exactly as a new one does, so there is nothing to save.
//
// Using a map counts as reading its grid, so any number of goroutines may do so at once.
type Map corridor.Spaces

// New returns a map of g that is cut into sectors of 64×64 tiles, with the ways across each worked out beforehand.
// The zones for a mover are made when first needed.
func New(g *nav.Grid) *Map { return (*Map)(corridor.NewSpaces(g, newSpace)) }

func (m *Map) spaces() *corridor.Spaces { return (*corridor.Spaces)(m) }

// Prepare makes or repairs a mover's zones now, to spare the next search the delay.
func (m *Map) Prepare(mover nav.Mover) { m.spaces().For(mover) }

// Work returns what the sector with a corner took to build, in work units.
func (s *space) Work(corner corridor.Point) int {
	const zoneWork, routeWork = 20, 6
	sector := s.sectorAt(corner)
	return zoneWork*len(sector.zones) + routeWork*len(sector.routes)
}

// Suits reports whether a search would honour all of a request. It would not on a four-way grid, with a Detour, or if
// the mover's class has tile costs that the request does not ignore. Use [nav.Search] for those.
func (m *Map) Suits(r nav.Request) bool { return m.spaces().Suits(r) }

// AppendZones appends all of a mover's zones, which hold each tile that it may stand on once.
func (m *Map) AppendZones(dst []nav.Area, mover nav.Mover) []nav.Area {
	return m.spaces().For(mover).AppendCells(dst)
}
