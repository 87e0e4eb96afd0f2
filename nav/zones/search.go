package zones

import (
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/internal/corridor"
)

// Search finds a corridor of zones between two tiles and a taut path along it, a little at a time.
//
// The zero value is ready for [Search.Begin]. A Search keeps its memory for the next one. It is not safe for
// concurrent use and must not be copied, but many may run on one map at once.
type Search struct{ core corridor.Search }

// Reserve allocates about 150 KB, which is enough for a typical search of a thousand tiles.
func (s *Search) Reserve() { s.core.Reserve() }

// Begin drops any earlier search and begins one on m. If there can be no path, [Search.Status] says so at once.
//
// Every tile costs 1, and the request's Detour and Method are ignored. MaxCost bounds the [Search.Length] of the path
// that this search finds, so a goal that only the very shortest path reaches within it may be [nav.TooFar].
func (s *Search) Begin(m *Map, r nav.Request) { s.core.Begin(m.spaces(), r) }

// Status returns the state of the search as of the last Begin or Work.
func (s *Search) Status() nav.Status { return s.core.Status() }

// Request returns what the search was asked.
func (s *Search) Request() nav.Request { return s.core.Request() }

// Work continues the search until it ends or has spent budget, and returns the work units spent, of about 10 ns each.
// It overshoots by less than one step, typically 15 to 100 units. The result and the total spent do not depend on how
// the work is sliced.
//
// The grid may be edited between calls. The search then starts over, unless the edits are all outside the box of
// zones that it has looked at, with their sectors or parent squares, and leave the goal as reachable as it was.
// After three restarts it ignores the budget and finishes, so edits cannot starve it. A search that has ended keeps its answer.
func (s *Search) Work(budget int) (spent int) { return s.core.Run(budget) }

// AppendPath appends the waypoints, both ends included, if the status is Found or Partial. The mover can slide in a
// straight line, at any angle, from the centre of each to the next, except where [Search.AppendLegs] has a link.
func (s *Search) AppendPath(dst []nav.Tile) []nav.Tile { return s.core.AppendPath(dst) }

// AppendLegs is [Search.AppendPath] with the links to take.
func (s *Search) AppendLegs(dst []nav.Leg) []nav.Leg { return s.core.AppendLegs(dst) }

// Length returns the path's length in tiles, with each link at its cost, or 0 if there is no path.
func (s *Search) Length() float64 { return s.core.Length() }

// AppendCorridor appends the zones from start to end, if the status is Found or Partial. The path follows them, but
// cuts their corners where no wall is in the way.
func (s *Search) AppendCorridor(dst []Zone) []Zone {
	for _, c := range s.core.Corridor() {
		dst = append(dst, Zone{c.Area(), c.Link, c.From.Tile(), c.To.Tile()})
	}
	return dst
}

// Code saves the search, or restores it on m, whose grid must be restored first. It then continues exactly as the
// original does. m may be nil if the search has no path and is not running.
func (s *Search) Code(c *wire.Coder, m *Map) { s.core.Code(c, m.spaces()) }
