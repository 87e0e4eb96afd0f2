package nav

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/heap"
)

// Search finds the cheapest path between two tiles, a little at a time. A diagonal step counts √2, and cuts no corner.
//
// The zero value is ready for [Search.Begin]. A Search keeps its memory for the next one, about 40 bytes for each
// node met: a jump point, or for [AStar] a tile. It is not safe for concurrent use and must not be copied, but many
// may run on one grid at once.
type Search struct {
	searchView //lint:ignore U1000 hidden.Of reaches it
	layer      *Layer
	request    Request
	status     Status
	path       []Leg // from the goal backwards
	cost       int64 // of the path, if stepwise

	phase    phase
	stepwise bool // by A*, not by jumps
	target   Tile // the goal, or the nearest tile to it that is connected
	cursor   int  // how far the phase has come
	set      nodeSet
	open     heap.Min
	current  uint32 // the node being expanded, or when retracing the next to join the path
	nearest  uint32 // the expanded node nearest the goal, if stepwise
	work     int    // of the step under way, in quarters of a unit

	subgoals   *Subgoals // or nil
	bySubgoals bool      // the jumps use them
	remote     distances // of the target
	arcs       []arc     // scratch

	version  uint64 // of the grid, when its edits were last looked at
	seen     [4]int // how far the search has looked along each straight heading, give or take a tile
	edited   bool   // within that, before version; only after restoring
	doubtful bool   // the search has pressed on through such an edit
	premise  uint64 // the guide's digest at the launch, if stepwise
	restarts int

	// These follow from the rest, and are set by prepare.
	bound int64
	haste float64 // what is added to an estimate for each tile from the target
	lanes *lanes
	goal  [4]int // the target's place in each lane
	guide guide
}

// phase is what a search's next step does.
type phase uint8

const (
	beginning phase = iota
	aiming          // at a stand-in for a goal that cannot be reached
	launching
	exploring
	retracing
)

// Reserve allocates about 40 KB, which is enough for a typical jump point search of a hundred tiles.
func (s *Search) Reserve() {
	const nodes, waypoints = 1024, 64
	s.set.reserve(nodes)
	s.open = slices.Grow(s.open, max(nodes-len(s.open), 0))
	s.path = slices.Grow(s.path, max(waypoints-len(s.path), 0))
}

// Begin drops any earlier search and begins one on g. If there can be no path, [Search.Status] says so at once.
func (s *Search) Begin(g *Grid, r Request) {
	s.layer, s.request = g.Layer(r.Mover), r
	s.phase, s.restarts, s.edited = beginning, 0, false
	s.status = s.prospect()
}

// Status returns the state of the search as of the last Begin or Work.
func (s *Search) Status() Status { return s.status }

// Request returns what the search was asked.
func (s *Search) Request() Request { return s.request }

// Restarts returns how often edits have made the search start over.
func (s *searchMachinery) Restarts() int { return s.restarts }

// Work continues the search until it ends or has spent budget, and returns the work units spent.
//
// A unit is about 10 ns of a desktop processor. Work overshoots by less than one step, which is typically 15 to 60
// units. It is never above 1,000, except that checking a path or a straight line, or looking for a partial path's end,
// costs in proportion to the distance and the number of links. The path and the total spent do not depend on how the
// work is sliced.
//
// The grid may be edited between calls. If an edit could change the answer, the search starts over. After two
// such restarts it presses on instead, and checks its path at the end: that path is then walkable, but its cost is as
// the search met it, and may not be the least. After five restarts in all, it ignores the budget and finishes.
// So edits cannot starve it. A search that has ended keeps its answer.
//
// An edit restarts a search only if it is within about eight tiles of the rectangle that has been looked at, or at the far
// end of a link from there; if the search is by [AStar] and a link that is cheaper than walking has changed its estimates;
// or if the request is Partial and cannot reach its goal, since any edit may open a path.
func (s *Search) Work(budget int) (spent int) {
	if s.status != Searching || budget < 1 {
		return 0
	}
	s.status = s.prospect()
	if s.status != Searching {
		return 1
	}
	if s.phase >= exploring {
		s.prepare()
	}
	s.heedEdits()
	for s.status == Searching && (spent < budget || s.restarts >= lastRestart) {
		spent += s.step()
	}
	return spent
}

// prospect returns Searching if there is something to find, and otherwise the reason why not.
func (s *Search) prospect() Status {
	switch r := &s.request; {
	case s.connected(r.To):
		return Searching
	case !s.layer.Open(r.From):
		return BadStart
	case r.Partial:
		return Searching
	case !s.layer.Open(r.To):
		return BadGoal
	}
	return Unreachable
}

func (s *Search) connected(to Tile) bool {
	return s.layer.connected(s.request.From, to, s.request.Method != JumpPoint)
}

// step does the least indivisible piece of work, and returns its units.
func (s *Search) step() int {
	s.work = 0
	switch s.phase {
	case exploring:
		s.explore()
	case beginning:
		s.target, s.cursor, s.doubtful = s.request.To, 0, false
		if s.request.Partial && !s.connected(s.target) {
			s.target, s.phase, s.work = s.request.From, aiming, expandWork
			break
		}
		s.launch(s.needsSteps())
	case aiming:
		s.aim()
	case launching:
		s.launch(s.needsSteps())
	case retracing:
		s.retrace()
	}
	return (s.work + 2) / 4
}

// needsSteps reports whether jumping is not worth a try. See [Search.beatable] for when its path stands.
func (s *Search) needsSteps() bool {
	r, l := &s.request, s.layer
	return r.Method == AStar || l.grid.layout.FourWay || r.Partial && r.MaxCost > 0 || r.Range.Radius > 0 ||
		s.mayHop() && !l.connected(r.From, s.target, false)
}

func (s *Search) mayHop() bool { return s.request.Method != JumpPoint && len(s.layer.Hops()) > 0 }

func (s *Search) prepare() {
	unit, mostHaste := float64(straightCost), 0.25 // any more, and estimates would differ by too much for openEntry
	if s.stepwise {
		unit, mostHaste = plainCost, maxHaste
		s.guide.prepare(s)
	} else {
		s.lanes = s.layer.freshLanes()
		for h := range s.lanes {
			s.goal[h] = s.lanes[h].place(s.target)
		}
	}
	s.bound, s.haste = math.MaxInt64, 0
	if s.request.Haste > 0 {
		s.haste = min(s.request.Haste, mostHaste) * unit
	}
	if most := s.request.MaxCost; most > 0 && most < 1e11 {
		s.bound = int64(most * (1 + 1e-9) * unit) // a path of exactly that cost must survive rounding
	}
}

// overrating is what haste adds to a tile's estimate. It goes by the straight line, which keeps a path near to that.
func (s *Search) overrating(t Tile) int64 {
	return int64(s.haste * math.Sqrt(float64(squaredDistance(t, s.target))))
}

// launch queues the start, unless the answer is plain without searching.
func (s *Search) launch(stepwise bool) {
	from := s.request.From
	s.work, s.phase, s.stepwise = s.work+expandWork, exploring, stepwise
	s.path, s.cost, s.seen = append(s.path[:0], Leg{To: s.target}), 0, [4]int{from.X, from.Y, -from.X, -from.Y}
	s.bySubgoals = false
	s.prepare()
	if stepwise {
		s.premise = s.guide.digest()
	}
	if s.request.Detour > 0 && !(s.request.Range.Radius > 0) && s.goStraight() || !s.stepwise && s.goWithOneTurn() {
		s.finish()
		return
	}
	s.bySubgoals = !stepwise && s.wantsSubgoals()
	if s.bySubgoals {
		s.locateTarget()
	}
	s.set.reset()
	s.open, s.current, s.nearest = s.open[:0], 0, 0
	s.set.offer(node{tile: packTile(from), link: uint32(everywhere) << indexBits})
	s.open.Push(openEntry(0, 0)) // alone in the list, it needs no estimate
}

func (s *Search) explore() {
	s.work += popWork
	if len(s.open) == 0 {
		s.giveUp()
		return
	}
	switch index := entryIndex(s.open.Pop()); {
	case s.set.at(index).cost < 0:
	case s.stepwise:
		s.visit(index)
	default:
		s.expand(index)
	}
}

// giveUp ends a search that has nothing left within its bound.
func (s *Search) giveUp() {
	switch {
	case s.doubtful:
		s.restart()
	case !s.stepwise && (s.mayHop() || s.haste > 0): // hasty jumps may pass a tile on the wrong heading
		s.launch(true)
	case s.request.Partial && s.stepwise:
		s.path[0].To, s.current = s.set.at(s.nearest).at(), s.nearest
		s.arrive()
	case s.bound < math.MaxInt64:
		s.status = TooFar
	default:
		s.status = Unreachable
	}
}
