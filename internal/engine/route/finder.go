package route

import (
	"errors"
	"math"

	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// Endless is an allowance that no search uses up.
const Endless = math.MaxInt32

// A draft is the better of a hasty walk by jumps and, if that might be beaten, a hasty search over tile costs.
const (
	jumpHaste     = 1. / 16
	leastDistance = 1000 // tiles, for which a draft is allowed units however near its goal
)

// tries are the searches over tile costs, each for when the one before has given up.
var tries = [...]struct {
	overrate     float64 // the cost of a tile in its estimates, over the typical one
	unitsPerTile float64 // of the distance
}{{1.125, 80}, {2.25, 45}}

// attempt is what a Finder's search is for.
type attempt uint8

const (
	whole    attempt = iota // the answer, or else nothing
	hopeful                 // the answer, or else a draft
	jumping                 // a draft by jumps
	weighing                // a draft over tile costs
	revising                // a second draft, or else the answer
	joining                 // the way on to a trunk
	leaving                 // the way from it
)

// Finder is a Searcher with quicker ways to a long path: a draft, or the trunk of another.
// When its Work is done, a Status of Searching says that it has given up.
type Finder struct {
	Searcher
	// Draft says that the path may cost several per cent more than the cheapest.
	Draft bool
	// Stale says that the grid has been edited since some of the path was found.
	Stale bool

	asked   nav.Request
	attempt attempt
	left    int     // of the attempt's allowance
	owed    int     // units that have been spent outside Work
	try     int     // of those over tile costs
	typical float64 // the cost of a tile of the walk by jumps
	bar     float64 // the cost that a second draft must be below
	kept    answer
	longest [2]float64 // the ways on to a trunk and from it that will do
}

// answer is a path with how it ends.
type answer struct {
	path   []nav.Leg
	status nav.Status
	ranged bool
}

// Begin starts a search, which after about so many units gives up or, if it may, settles for a draft.
func (f *Finder) Begin(z *Zones, request nav.Request, byZones bool, allowance int, mayDraft bool) {
	f.asked, f.attempt, f.left, f.Draft, f.Stale = request, whole, allowance, false, false
	f.kept, f.owed = answer{path: f.kept.path[:0]}, 0
	if mayDraft {
		f.attempt = hopeful
	}
	f.Searcher.Begin(z, request, byZones)
}

// Request returns what the finder was asked.
func (f *Finder) Request() nav.Request { return f.asked }

// Hounded reports whether edits have made the search begin again so often that it will soon ignore the budget.
func (f *Finder) Hounded() bool {
	inUse := !f.byZones && !f.smooths() && (f.stage == heading || f.stage == ranging)
	return inUse && f.exact.Status() == nav.Searching && hidden.Of(&f.exact).Restarts() > 3
}

// NoticeEdits is for when the grid has been edited. A search sees to that itself, but not to the paths that it has found.
func (f *Finder) NoticeEdits() { f.Stale = f.Stale || len(f.kept.path) > 0 || f.smooths() }

// Work spends about so many units.
func (f *Finder) Work(g *nav.Grid, units int) (spent int, done bool) {
	for spent < units && !done {
		cost, ended := f.Searcher.Work(g, units-spent)
		spent, f.owed = spent+cost+f.owed, 0
		if f.left != Endless && !f.smooths() {
			f.left -= cost
		}
		if !ended && f.left > 0 {
			break
		}
		if !ended {
			f.Status = nav.Searching
		}
		cost, done = f.next(g)
		spent += cost
	}
	return spent, done
}

// next begins the attempt that follows one which has ended, or reports that there is none.
func (f *Finder) next(g *nav.Grid) (spent int, done bool) {
	gaveUp := f.Status == nav.Searching
	switch {
	case f.attempt == hopeful && gaveUp:
		f.Draft = true
		f.hurry(jumping, nav.JumpPoint, jumpHaste, Endless)
	case f.attempt == jumping:
		return f.weigh(g.Layer(f.asked.Mover))
	case f.attempt == weighing && gaveUp && f.try+1 < len(tries):
		f.tryOverCosts(f.try + 1)
	case f.attempt == weighing:
		return f.chooseDraft(g), true
	case f.attempt == revising:
		return f.revised()
	case f.attempt >= joining:
		return f.splice(g)
	default:
		done = true
	}
	return 0, done
}

func (f *Finder) hurry(a attempt, method nav.Method, haste float64, allowance int) {
	r := f.asked
	r.Method, r.Haste, r.IgnoreCosts = method, haste, method == nav.JumpPoint // which is A* on a four-way grid
	f.search(a, r, allowance)
}

func (f *Finder) search(a attempt, r nav.Request, allowance int) {
	upsets := f.Upsets
	f.Searcher.Begin(f.zones, r, false)
	f.attempt, f.left, f.Upsets = a, allowance, upsets
}

// swap exchanges the search's answer with the one that is kept.
func (f *Finder) swap() {
	found := answer{f.Path, f.Status, f.Ranged}
	f.Path, f.Status, f.Ranged, f.kept = f.kept.path, f.kept.status, f.kept.ranged, found
}

// weigh keeps the walk that jumps have found, and begins a search over tile costs and links if there are any.
func (f *Finder) weigh(l *nav.Layer) (spent int, done bool) {
	hops := len(l.Hops()) > 0
	if !hops && (l.Uniform() || len(f.Path) == 0) {
		return 0, true
	}
	if hops && f.Status != nav.Found { // only a link leads there
		f.Path = f.Path[:0]
	}
	walk := priceOf(l, f.Path)
	f.swap()
	f.typical = walk.typical
	f.tryOverCosts(0)
	return walk.work, false
}

func (f *Finder) tryOverCosts(try int) {
	distance := max(tilemath.Center(f.asked.From).Dist(tilemath.Center(f.asked.To)), leastDistance)
	allowance := int(min(distance, 2*nav.MaxSide) * tries[try].unitsPerTile)
	if try+1 == len(tries) && len(f.kept.path) == 0 {
		allowance = Endless
	}
	f.try = try
	f.hurry(weighing, nav.AStar, float64(tries[try].overrate*f.typical)-1, allowance)
}

// chooseDraft goes back to the walk by jumps, unless the search over tile costs has beaten it.
func (f *Finder) chooseDraft(g *nav.Grid) (spent int) {
	if len(f.kept.path) == 0 {
		return 0
	}
	if f.Status == nav.Searching || len(f.Path) == 0 {
		f.swap()
		return 0
	}
	l := g.Layer(f.asked.Mover)
	found, kept := priceOf(l, f.Path), priceOf(l, f.kept.path)
	if kept.cost < found.cost {
		f.swap()
	}
	return found.work + kept.work
}

// price is what a sample of a path's tiles says of their costs.
type price struct {
	cost    float64 // of walking it all
	typical float64 // the harmonic mean of a tile's, which a few dear ones do not sway
	work    int
}

func priceOf(l *nav.Layer, path []nav.Leg) price {
	p, ease, samples := price{typical: 1}, 0.0, 0
	for i := 1; i < len(path); i++ {
		from, to, length := tilemath.Center(path[i-1].To), tilemath.Center(path[i].To), legLength(path, i)
		n := int(math.Ceil(length / 2))
		for k := range n {
			tile := l.Cost(tileUnder(from.Add(to.Sub(from).Scale((float64(k) + 0.5) / float64(n)))))
			p.cost, ease = p.cost+float64(tile*length)/float64(n), ease+1/tile
		}
		samples += n
	}
	if samples > 0 {
		p.typical = float64(samples) / ease
	}
	p.work = 2 * samples
	return p
}

// legLength returns how far it is to a waypoint from the one before. A link counts nothing.
func legLength(path []nav.Leg, i int) float64 {
	if path[i].Link != 0 {
		return 0
	}
	return tilemath.Center(path[i].To).Dist(tilemath.Center(path[i-1].To))
}

func lengthOf(path []nav.Leg) (length float64) {
	for i := 1; i < len(path); i++ {
		length += legLength(path, i)
	}
	return length
}

// Code saves or restores a search that is under way.
func (f *Finder) Code(c *wire.Coder, z *Zones) {
	f.Searcher.Code(c, z)
	f.asked.Code(c)
	wire.Flags(c, &f.Draft, &f.Stale)
	wire.Int(c, &f.attempt)
	c.Int(&f.left)
	f.kept.code(c, z.Grid)
	switch f.attempt {
	case weighing:
		c.Int(&f.try)
		c.Float(&f.typical)
	case revising:
		c.Float(&f.bar)
	case joining, leaving:
		wire.Floats(c, &f.longest[0], &f.longest[1])
	}
	c.Int(&f.owed)
	if f.attempt > leaving || f.try < 0 || f.owed < 0 || f.attempt >= joining && len(f.kept.path) == 0 {
		c.Fail(errors.New("a saved search for a long path is damaged"))
		f.attempt, f.try, f.owed = whole, 0, 0
	}
}

func (a *answer) code(c *wire.Coder, g *nav.Grid) {
	wire.Int(c, &a.status)
	c.Bool(&a.ranged)
	codeLegs(c, &a.path, g)
}
