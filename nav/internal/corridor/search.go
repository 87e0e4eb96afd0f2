package corridor

import (
	"slices"

	"github.com/noumiso/noumiso/internal/heap"
	"github.com/noumiso/noumiso/nav"
)

// The work of a search, in quarters of a unit.
const (
	beginWork  = 60
	popWork    = 12
	expandWork = 28
	offerWork  = 12
	scanWork   = 1 // to pass over a link, or a tile beside a cell
	cellWork   = 14
	portalWork = 34
	sightWork  = 24
)

// After lastRestart restarts a search runs to its end, so that edits cannot starve it.
const lastRestart = 3

type phase uint8

const (
	exploring     phase = iota
	retracing           // from the last node back to the first
	unrolling           // nodes into cells
	pulling             // the path taut through them
	straightening       // it where no wall is in the way
)

// Search finds a corridor of cells and a taut path along it, in any [Space]. zones.Search documents it.
type Search struct {
	spaces  *Spaces
	layer   *nav.Layer
	request nav.Request
	status  nav.Status

	// The result.
	corridor []Cell
	funnel   Funnel
	length   float64

	// What the steps depend on.
	aim     aim
	lure    lure
	seen    Box    // holds every tile that they have looked at
	version uint64 // of the grid, when those tiles were last known to be unchanged
	steps   int

	restarts int

	space    Space
	sectors  Sectors // or nil
	hops     []nav.Hop
	phase    phase
	work     int  // of the step under way
	settling bool // for the nearest tile, having given up on the goal
	detailed Box  // sectors that overlap it are searched cell by cell
	limit    int64

	set    nodeSet
	open   heap.Min
	end    Point    // of the path
	chain  []uint32 // its nodes, from the last backwards
	pulled int      // how many cells the funnel has passed, and then how many waypoints have been looked at
	kept   int      // of those
	cells  []Box
	exits  []Exit
}

// Reserve allocates what a typical search needs.
func (s *Search) Reserve() {
	const nodes, cells = 2048, 512
	s.set.reserve(nodes)
	reserve(&s.open, nodes)
	reserve(&s.corridor, cells)
	reserve(&s.chain, cells)
	reserve(&s.cells, cells)
	reserve(&s.exits, cells/4)
	reserve(&s.funnel.Path, cells/2)
	for i := range s.funnel.sides {
		reserve(&s.funnel.sides[i], cells/2)
	}
}

func reserve[S ~[]E, E any](s *S, n int) { *s = slices.Grow(*s, max(n-len(*s), 0)) }

// Begin drops any earlier search and begins another.
func (s *Search) Begin(spaces *Spaces, r nav.Request) {
	s.spaces, s.layer, s.request = spaces, spaces.grid.Layer(r.Mover), r
	s.steps, s.restarts = 0, 0
	s.aim, s.status = s.prospect()
}

// Status returns the state of the search.
func (s *Search) Status() nav.Status { return s.status }

// Request returns what the search was asked.
func (s *Search) Request() nav.Request { return s.request }

// Run continues the search until it ends or has spent budget, and returns the units spent.
func (s *Search) Run(budget int) (spent int) {
	if s.status != nav.Searching || budget < 1 {
		return 0
	}
	before := s.aim
	s.aim, s.status = s.prospect()
	if s.status != nav.Searching {
		return 1
	}
	if s.steps > 0 && s.aim != before || s.stale() {
		s.steps = 0
		s.restarts++
	}
	s.attach()
	if s.steps == 0 {
		s.lure = s.findLure()
	}
	for s.status == nav.Searching && (spent < budget || s.restarts >= lastRestart) {
		spent += s.step()
	}
	return spent
}

// attach readies the space and the links for some steps.
func (s *Search) attach() {
	s.space, s.hops, s.version = s.spaces.fresh(s.layer), s.layer.Hops(), s.spaces.grid.Version()
	s.sectors, _ = s.space.(Sectors)
}

// stale reports whether an edit may have changed a tile on which the steps so far depend.
func (s *Search) stale() bool {
	g := s.spaces.grid
	if s.steps == 0 || s.version == g.Version() {
		return false
	}
	// A link within what has been seen comes and goes with the tile at its far end. On corners, it is taken from
	// beside its own tile too.
	seen := s.seen.Grown(int16(2 * s.layer.Offset()))
	for _, link := range g.Links() {
		from, to := At(link.From), At(link.To)
		if seen.Contains(from) && s.changed(to.box()) || seen.Contains(to) && s.changed(from.box()) {
			return true
		}
	}
	return s.changed(s.seen)
}

func (s *Search) changed(b Box) bool { return s.layer.Changed(b.Area(), s.version) }

// step does the least indivisible piece of work, and returns its units.
func (s *Search) step() int {
	s.work = 0
	switch {
	case s.steps == 0:
		s.work = len(s.hops) * scanWork // for the lure
		s.seen = At(s.request.From).box()
		s.begin(!s.aim.reachable)
	case s.phase == exploring:
		s.explore()
	case s.phase == retracing:
		s.retrace()
	case s.phase == unrolling:
		s.unroll()
	case s.phase == pulling:
		s.pull()
	default:
		s.straighten()
	}
	s.steps++
	return s.work/4 + 1
}

// Corridor returns the cells that the path follows. The slice is the search's own.
func (s *Search) Corridor() []Cell {
	if !s.ready() {
		return nil
	}
	return s.corridor
}

// AppendLegs appends the path.
func (s *Search) AppendLegs(dst []nav.Leg) []nav.Leg {
	if !s.ready() {
		return dst
	}
	return append(dst, s.funnel.Path...)
}

// AppendPath appends the path's tiles.
func (s *Search) AppendPath(dst []nav.Tile) []nav.Tile {
	if s.ready() {
		for _, leg := range s.funnel.Path {
			dst = append(dst, leg.To)
		}
	}
	return dst
}

// Length returns the path's length in tiles, with each link at its cost.
func (s *Search) Length() float64 {
	if !s.ready() {
		return 0
	}
	return s.length
}

func (s *Search) ready() bool { return s.status == nav.Found || s.status == nav.Partial }
