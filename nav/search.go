package nav

import (
	"math"
	"slices"
)

// Search finds a shortest path between two tiles, a little at a time. Moves go in eight directions, a diagonal
// counts √2, and no corner is cut.
//
// The zero value is ready for [Search.Start]. A Search keeps its memory for the next one, about 40 bytes for each
// jump point met. It is not safe for concurrent use and must not be copied, but many may run on one grid at once.
type Search struct {
	grid     *Grid
	from, to Tile
	status   Status
	path     []Tile // from the goal backwards

	steps   int    // taken since the last restart
	version uint64 // of the grid, when those steps were last known to hold
	seen    [4]int // how far they have looked along each straight heading, give or take a tile
	work    int    // of the step under way, in quarters of a unit

	lanes   *lanes
	goal    [4]int // its place in each lane
	set     nodeSet
	open    openList
	current uint32 // the node being expanded, or after arrival the next to join the path
	arrived bool
}

// Reserve allocates about 170 KB, which is enough for a typical search of a few hundred tiles.
func (s *Search) Reserve() {
	const nodes, waypoints = 4096, 256
	s.set.reserve(nodes)
	s.open = slices.Grow(s.open, max(nodes-len(s.open), 0))
	s.path = slices.Grow(s.path, max(waypoints-len(s.path), 0))
}

// Start drops any earlier search and begins one on g. If there can be no path, [Search.Status] says so at once.
func (s *Search) Start(g *Grid, from, to Tile) {
	s.grid, s.from, s.to = g, from, to
	s.steps, s.path = 0, s.path[:0]
	s.status = s.prospect()
}

// Status returns the state of the search as of the last Start or Run.
func (s *Search) Status() Status { return s.status }

// Run continues the search until it ends or has spent budget, and returns the work units spent.
//
// A unit is about 10 ns of a desktop processor: a node costs 3 to queue and 8 to expand, a tile of a diagonal scan 1½
// and a further 64 tiles of a straight one ¼. Run overshoots by less than one step, which is typically 15 to 60 units
// and never above 1,000. The path and the total spent do not depend on how the work is sliced.
//
// The grid may be edited between calls. The search then starts over, unless the edits are all outside the box that
// it has looked at, widened to multiples of 8 tiles. A search that has ended keeps its answer.
func (s *Search) Run(budget int) (spent int) {
	if s.status != Searching || budget < 1 {
		return 0
	}
	if s.stale() {
		s.steps = 0
	}
	s.version = s.grid.Version()
	s.grid.narrow[Walking].freshLanes()
	if s.status = s.prospect(); s.status != Searching {
		s.steps, s.path = 0, s.path[:0]
		return 1
	}
	for spent < budget && s.status == Searching {
		spent += s.step()
	}
	return spent
}

// AppendPath appends the waypoints from start to goal, both included, if the status is Found.
// Straight or 45° runs join them, and the path turns at each. A path from a tile to itself has one waypoint.
func (s *Search) AppendPath(dst []Tile) []Tile {
	if s.status == Found {
		dst = append(dst, s.path...)
		slices.Reverse(dst[len(dst)-len(s.path):])
	}
	return dst
}

// Length returns the path's length in tiles, or 0 unless the status is Found.
func (s *Search) Length() float64 {
	if s.status != Found {
		return 0
	}
	straight, diagonals := 0, 0
	for i, b := range s.path[1:] {
		a := s.path[i]
		dx, dy := max(a.X-b.X, b.X-a.X), max(a.Y-b.Y, b.Y-a.Y)
		straight, diagonals = straight+max(dx-dy, dy-dx), diagonals+min(dx, dy)
	}
	return float64(straight) + float64(float64(diagonals)*math.Sqrt2)
}

// prospect returns Searching if a path exists, and otherwise the reason why not.
func (s *Search) prospect() Status {
	switch {
	case s.grid.Connected(s.from, s.to):
		return Searching
	case !s.grid.Walkable(s.from):
		return BadStart
	case !s.grid.Walkable(s.to):
		return BadGoal
	}
	return Unreachable
}

// stale reports whether an edit may have changed a tile on which the steps so far depend.
func (s *Search) stale() bool {
	return s.steps > 0 &&
		s.grid.narrow[Walking].Changed(Area{Tile{-s.seen[2] - 1, -s.seen[3] - 1}, Tile{s.seen[0] + 1, s.seen[1] + 1}}, s.version)
}

// step does the least indivisible piece of work, and returns its units.
func (s *Search) step() int {
	s.work = 0
	switch {
	case s.steps == 0:
		s.begin()
	case s.arrived:
		s.retrace()
	case len(s.open) == 0:
		s.status = Unreachable // only when replaying damaged state
	default:
		s.work += popWork
		if index := s.open.pop(); s.set.nodes[index].cost >= 0 {
			s.expand(index)
		}
	}
	s.steps++
	return (s.work + 2) / 4
}

// begin queues the start, unless a near goal can be reached with one turn.
func (s *Search) begin() {
	s.work, s.lanes = expandWork, s.grid.narrow[Walking].freshLanes()
	s.path, s.arrived = append(s.path[:0], s.to), false
	near := octile(s.from, s.to) <= longestScan*straightCost
	for h := range s.lanes {
		l := &s.lanes[h]
		s.goal[h], s.seen[h] = l.place(s.to), l.along(s.from)
		if near {
			s.seen[h] = max(s.seen[h], l.along(s.to))
		}
	}
	if near {
		for _, turn := range [2]Tile{bend(s.from, s.to), bend(s.to, s.from)} {
			if s.walks(s.from, turn) && s.walks(turn, s.to) {
				s.extendPath(turn)
				s.extendPath(s.from)
				s.status = Found
				return
			}
		}
	}
	s.set.reset()
	s.open, s.current = s.open[:0], 0
	s.reach(everywhere, s.from, 0)
}

// retrace follows a few more parents from the goal towards the start, which is node 0.
func (s *Search) retrace() {
	for range 32 {
		n := &s.set.nodes[s.current]
		s.extendPath(bend(n.at(), s.path[len(s.path)-1]))
		s.extendPath(n.at())
		s.work += retraceWork
		if s.current == 0 {
			s.status = Found
			return
		}
		s.current = n.parent()
	}
}

// extendPath adds a waypoint, merging runs that have the same direction.
func (s *Search) extendPath(t Tile) {
	switch last := len(s.path) - 1; {
	case t == s.path[last]:
	case last > 0 && direction(s.path[last-1], s.path[last]) == direction(s.path[last], t):
		s.path[last] = t
	default:
		s.path = append(s.path, t)
	}
}
