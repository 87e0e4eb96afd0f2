package route

import (
	"math"

	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/zones"
)

// smoothingCost is the work units that smoothing a path is charged for each waypoint.
const smoothingCost = 15

// After mostUpsets, a search ignores the budget and finishes, so that a grid which keeps moving cannot starve it.
const mostUpsets = 2

// Zones is a grid's map of zones, which is made when a search first needs it.
type Zones struct {
	Grid *nav.Grid
	made *zones.Map
}

func (z *Zones) get() *zones.Map {
	if z.made == nil {
		z.made = zones.New(z.Grid)
	}
	return z.made
}

// InUse reports whether any search has needed the map.
func (z *Zones) InUse() bool { return z.made != nil }

// Searcher finds one smoothed path at a time, exactly or by zones, in slices of work.
type Searcher struct {
	// Status and Path are the result, once Work is done.
	Status nav.Status
	Path   []nav.Leg
	// Upsets is how often a move of the grid has made the search begin again. Begin clears it.
	Upsets int

	exact   nav.Search
	zoned   zones.Search
	byZones bool

	reservedZones bool
}

// Reserve makes the memory that a usual search needs.
func (s *Searcher) Reserve(z *Zones) {
	if s.Path == nil {
		s.Path = make([]nav.Leg, 0, 64)
		s.exact.Reserve()
	}
	if z.InUse() && !s.reservedZones {
		s.reservedZones = true
		s.zoned.Reserve()
	}
}

// Begin starts a search, by zones if that is wanted and suits the request.
func (s *Searcher) Begin(z *Zones, request nav.Request, byZones bool) {
	s.Upsets = 0
	s.byZones = byZones && z.get().Suits(request)
	if s.byZones {
		s.zoned.Begin(z.get(), request)
	} else {
		s.exact.Begin(z.Grid, request)
	}
}

// Work spends about so many units.
func (s *Searcher) Work(grid *nav.Grid, units int) (spent int, done bool) {
	if s.Upsets >= mostUpsets {
		units = math.MaxInt32
	}
	if s.byZones { // whose paths are smooth already
		spent = s.zoned.Work(units)
		s.Status, s.Path = s.zoned.Status(), s.zoned.AppendLegs(s.Path[:0])
		return spent, s.Status != nav.Searching
	}
	spent = s.exact.Work(units)
	s.Status = s.exact.Status()
	if s.Status == nav.Searching {
		return spent, false
	}
	path := s.exact.AppendLegs(s.Path[:0])
	s.Path = grid.SmoothLegs(path, s.exact.Request())
	return spent + smoothingCost*len(path), true
}

// Layer returns the layer whose tiles the path is made of.
func (s *Searcher) Layer(grid *nav.Grid) *nav.Layer {
	if s.byZones {
		return grid.Layer(s.zoned.Request().Mover)
	}
	return grid.Layer(s.exact.Request().Mover)
}

// Code saves or restores a search that is under way.
func (s *Searcher) Code(c *wire.Coder, z *Zones) {
	c.Bool(&s.byZones)
	c.Int(&s.Upsets)
	if s.byZones {
		s.zoned.Code(c, z.get())
	} else {
		s.exact.Code(c, z.Grid)
	}
}
