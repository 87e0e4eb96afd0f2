package nav

import (
	"errors"
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/slab"
	"github.com/noumiso/noumiso/internal/wire"
)

// Progress is how a route is going.
type Progress uint8

const (
	// Idle has no order.
	Idle Progress = iota
	// Planning waits for its first path.
	Planning
	// Moving follows a path.
	Moving
	// Arrived has reached its goal.
	Arrived
	// NoPath cannot reach its goal: that is in a wall, cut off or gone, or the walker is off the grid.
	NoPath
	// Stuck has given up after making no headway on several paths in a row: see [Safety].
	Stuck
)

func (p Progress) String() string {
	return [...]string{"idle", "planning", "moving", "arrived", "no path", "stuck", "invalid"}[min(p, Stuck+1)]
}

// Active reports whether the route is Planning or Moving.
func (p Progress) Active() bool { return p == Planning || p == Moving }

// Order says where to go.
type Order struct {
	// Goal is the place, in the game's units.
	Goal geom.Vec
	// Target is an agent to follow instead, if it is not zero.
	Target entity.ID
	// Within is how near the goal is near enough. It is at least a quarter of a tile, and more for a walker
	// wider than a tile. To reach a body that will not make way, it must exceed the sum of the two radii.
	Within float64
	// Pace is the share of top speed to use, up to 1. Zero means 1.
	Pace float64
	// Coast is for how many seconds, up to 1, the walker keeps going after it has arrived, unless it is given
	// another order. It bridges the frames that it takes to choose the next goal.
	Coast float64
}

var nowhere = geom.Vec{X: math.NaN(), Y: math.NaN()}

// Waypoint is a corner of a route, in tile space.
type Waypoint struct{ x, y float32 }

func (w Waypoint) vec() geom.Vec { return geom.Vec{X: float64(w.x), Y: float64(w.y)} }

func waypointAt(p geom.Vec) Waypoint { return Waypoint{float32(p.X), float32(p.Y)} }

// RouteStore lends routes the memory for long paths. It is not safe for concurrent use.
type RouteStore = slab.Pool[Waypoint]

// search is where a route stands with whoever runs its searches.
type search uint8

const (
	searchNone search = iota
	searchAsked
	searchBegun
)

// Route is one walker's order and the path that it follows. The zero value is idle. Do not copy one.
//
// Call [Route.Steer] each step. When it asks for a path, run [Route.BeginSearch] and [Route.Follow], then or later.
type Route struct {
	// What each step reads comes first.
	progress  Progress
	search    search
	strikes   uint8 // tries without headway, in shares of queueTries
	recheck   bool  // the next step must check its way, whatever the timer says
	veering   bool  // it is at a standstill, and tries to step round what is in the way
	leftwards bool  // the side that it veers to
	leaping   bool  // it waits to be put on its waypoint
	moved     bool  // the goal has moved since the end was set from it
	ticket    uint32
	next      int32
	timer     float32  // seconds to the next check of the way, or left to coast
	stalled   float32  // seconds without headway
	gained    float32  // tiles made good since the last headway
	checked   Waypoint // where the walker was at the last check
	end       Waypoint // the goal, moved clear of walls
	planned   Waypoint // where the goal was when the path was sought
	order     Order
	path      []Waypoint // in short unless borrowed
	short     [12]Waypoint
	tour      tour
}

// Start replaces the order, and returns a ticket that tells this order from later ones.
func (r *Route) Start(o Order) uint32 {
	r.Stop()
	r.order, r.progress, r.recheck = o, Planning, true
	return r.ticket
}

// Stop drops the order.
func (r *Route) Stop() {
	r.finish(Idle)
	r.ticket++
	r.order, r.strikes, r.stalled, r.gained, r.leftwards = Order{}, 0, 0, 0, false
	r.tour.clear()
}

func (r *Route) finish(p Progress) {
	r.progress, r.search, r.path, r.next = p, searchNone, r.path[:0], 0
	r.recheck, r.veering, r.leaping = false, false, false
}

// Fail ends an active route with NoPath.
func (r *Route) Fail() {
	if r.progress.Active() {
		r.finish(NoPath)
	}
}

// Ticket returns what the last Start did, unless the route has been stopped since.
func (r *Route) Ticket() uint32 { return r.ticket }

// Progress returns how the route is going.
func (r *Route) Progress() Progress { return r.progress }

// Order returns the order, with the goal as Steer last knew it.
func (r *Route) Order() Order { return r.order }

// Target returns the agent that the route follows, if any.
func (r *Route) Target() entity.ID { return r.order.Target }

// Retarget moves the goal. The path is sought again only if the goal has strayed far enough to matter.
func (r *Route) Retarget(goal geom.Vec) {
	r.order.Goal, r.moved = goal, r.moved || goal != r.order.Goal
}

// Replan drops the path but keeps the order, as after a teleport.
func (r *Route) Replan() {
	if r.progress.Active() {
		r.finish(Planning)
		r.recheck = true
	}
}

// AppendAhead appends the corners still to be walked and then the goal, in the game's units, if it is Moving.
func (r *Route) AppendAhead(dst []geom.Vec, g *Grid) []geom.Vec {
	if r.progress != Moving {
		return dst
	}
	for _, w := range r.path[r.next:] {
		dst = append(dst, g.FromTiles(w.vec()))
	}
	return append(dst, g.FromTiles(r.end.vec()))
}

// Release stops the route and returns what it has borrowed.
func (r *Route) Release(store *RouteStore) {
	r.Stop()
	r.resize(0, store)
}

func (r *Route) resize(n int, store *RouteStore) {
	if cap(r.path) > len(r.short) {
		store.Put(r.path)
	}
	if n > len(r.short) {
		r.path = store.Get(n)[:n]
	} else {
		r.path = r.short[:n]
	}
}

// Code saves or restores the route. It is for snapshots.
func (r *Route) Code(c *wire.Coder, store *RouteStore) {
	wire.Int(c, &r.progress)
	wire.Int(c, &r.search)
	wire.Int(c, &r.strikes)
	c.Bool(&r.recheck)
	c.Bool(&r.veering)
	c.Bool(&r.leftwards)
	c.Bool(&r.leaping)
	c.Bool(&r.moved)
	wire.Int(c, &r.ticket)
	wire.Int(c, &r.next)
	var spare float32
	c.Pair(&r.timer, &r.stalled)
	c.Pair(&r.gained, &spare)
	c.Pair(&r.checked.x, &r.checked.y)
	c.Pair(&r.end.x, &r.end.y)
	c.Pair(&r.planned.x, &r.planned.y)
	c.Vec(&r.order.Goal)
	wire.Int(c, &r.order.Target)
	c.Float(&r.order.Within)
	c.Float(&r.order.Pace)
	c.Float(&r.order.Coast)
	sound := r.tour.code(c)
	if n := c.Len(len(r.path)); c.Reading() {
		r.resize(n, store)
	}
	for i := range r.path {
		c.Pair(&r.path[i].x, &r.path[i].y)
	}
	if c.Reading() && (!sound || r.progress > Stuck || r.next < 0 || int(r.next) > len(r.path)) {
		c.Fail(errors.New("a saved route is damaged"))
		r.Stop()
	}
}
