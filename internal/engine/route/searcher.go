package route

import (
	"math"

	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/zones"
)

// A path is smoothed so many waypoints at a time, and charged smoothingCost work units for each.
const smoothingStride, smoothingCost = 128, 15

// After mostUpsets, a search ignores the budget and finishes, so that a grid which keeps moving cannot starve it.
const mostUpsets = 2

// Zones is a grid's map of zones, which is made when a search first needs it, and the subgoals of its small walkers.
type Zones struct {
	Grid     *nav.Grid
	Subgoals *nav.Subgoals // or nil
	made     *zones.Map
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
	// Ranged says that the path ends in the request's Range, and not on its goal.
	Ranged bool

	zones   *Zones
	request nav.Request
	stage   stage
	ring    int // the next of the range to look through

	// rough is the path that has been found, while the part from its waypoint smoothed on has yet to be added to Path.
	rough    []nav.Leg
	smoothed int

	exact   nav.Search
	zoned   zones.Search
	byZones bool

	reservedZones bool
}

// Reserve makes the memory that a usual search needs.
func (s *Searcher) Reserve(z *Zones) {
	if s.Path == nil {
		s.Path, s.rough = make([]nav.Leg, 0, 64), make([]nav.Leg, 0, 64)
		s.exact.Reserve()
	}
	if z.InUse() && !s.reservedZones {
		s.reservedZones = true
		s.zoned.Reserve()
	}
}

// Begin starts a search, by zones if that is wanted and suits the request.
func (s *Searcher) Begin(z *Zones, request nav.Request, byZones bool) {
	s.Upsets, s.rough = 0, s.rough[:0]
	s.zones, s.request, s.stage, s.ring, s.Ranged = z, request, scouting, 0, false
	s.exact.Use(z.Subgoals)
	s.byZones = byZones && z.get().Suits(request)
	if l := z.Grid.Layer(request.Mover); !(request.Range.Radius > 0) || !l.Open(request.From) || l.Connected(request.From, request.To) {
		s.head()
	}
}

// head begins the search for one tile.
func (s *Searcher) head() {
	request := s.request
	request.Range, s.stage, s.ring = nav.Range{}, heading, 0
	if s.byZones {
		s.zoned.Begin(s.zones.get(), request)
	} else {
		s.exact.Begin(s.zones.Grid, request)
	}
}

// Work spends about so many units.
func (s *Searcher) Work(grid *nav.Grid, units int) (spent int, done bool) {
	if s.Upsets >= mostUpsets {
		units = math.MaxInt32
	}
	for again := true; again; again = !done && spent < units {
		var cost int
		switch s.stage {
		case scouting:
			cost = s.findStandIn()
		case comparing:
			cost, done = s.findRival()
		default:
			cost, done = s.search(grid, units-spent)
			if !done {
				return spent + cost, false
			}
			done = s.conclude()
		}
		spent += cost
	}
	return spent, done
}

func (s *Searcher) search(grid *nav.Grid, units int) (spent int, done bool) {
	if s.byZones { // whose paths are smooth already
		spent = s.zoned.Work(units)
		s.Status, s.Path = s.zoned.Status(), s.zoned.AppendLegs(s.Path[:0])
		return spent, s.Status != nav.Searching
	}
	if !s.smooths() {
		spent = s.exact.Work(units)
		s.Status = s.exact.Status()
		if s.Status == nav.Searching {
			return spent, false
		}
		s.Path, s.rough, s.smoothed = s.Path[:0], s.exact.AppendLegs(s.rough), 0
	}
	for more := true; more; more = s.smooths() && spent < units {
		spent += s.smooth(grid)
	}
	return spent, !s.smooths()
}

func (s *Searcher) smooths() bool { return len(s.rough) > 0 }

// smooth adds a few more waypoints to the path. It goes over the last leg again, whose end was only that of a stride.
func (s *Searcher) smooth(grid *nav.Grid) (spent int) {
	from, next := max(len(s.Path)-2, 0), min(s.smoothed+smoothingStride, len(s.rough))
	s.Path, s.smoothed = append(s.Path, s.rough[s.smoothed:next]...), next
	spent = smoothingWork(grid, s.Path[from:], &s.request)
	s.Path = s.Path[:from+len(grid.SmoothLegs(s.Path[from:], s.request))]
	if next == len(s.rough) {
		s.rough = s.rough[:0]
	}
	return spent
}

// smoothingWork returns the units that smoothing a path takes. Over tile costs, each line is priced tile by tile.
func smoothingWork(grid *nav.Grid, path []nav.Leg, r *nav.Request) int {
	units := smoothingCost * len(path)
	if !r.IgnoreCosts && !grid.Layer(r.Mover).Uniform() {
		units += 6 * int(lengthOf(path))
	}
	return units
}

// conclude reports whether the search that has ended is the last.
func (s *Searcher) conclude() bool {
	switch r := &s.request; {
	case s.stage == heading && s.doubts():
		s.stage = comparing
		return false
	case s.stage == heading && s.Status != nav.Found && r.Range.Radius > 0 && r.Detour > nav.MaxLinkCost:
		s.seekCheapest() // held tiles may bar the way to only some of the range
		return false
	default:
		s.Ranged = s.Status == nav.Found && (s.Ranged || s.Path[len(s.Path)-1].To != r.To)
		return true
	}
}

// Layer returns the layer whose tiles the path is made of.
func (s *Searcher) Layer(grid *nav.Grid) *nav.Layer { return grid.Layer(s.request.Mover) }

// Code saves or restores a search that is under way.
func (s *Searcher) Code(c *wire.Coder, z *Zones) {
	s.zones = z
	s.exact.Use(z.Subgoals)
	c.Int(&s.Upsets)
	s.codeStage(c)
	switch {
	case s.stage == scouting || s.stage == comparing || s.smooths():
	case s.byZones:
		s.zoned.Code(c, z.get())
	default:
		s.exact.Code(c, z.Grid)
	}
}
