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
	// Planning waits for a path.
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

var nowhere = geom.Vec{X: math.NaN(), Y: math.NaN()}

// point is a place in tile space.
type point struct{ x, y float32 }

func (p point) vec() geom.Vec { return geom.Vec{X: float64(p.x), Y: float64(p.y)} }

func pointAt(p geom.Vec) point { return point{float32(p.X), float32(p.Y)} }

// Waypoint is a corner of a route.
type Waypoint struct {
	x, y uint16
	toll float32 // of the leg that leads here, when the path was found; or byLink
}

const byLink = -1

func (w Waypoint) tile() Tile { return Tile{int(w.x), int(w.y)} }

func waypointOn(t Tile) Waypoint { return Waypoint{x: uint16(t.X), y: uint16(t.Y)} }

// RouteStore lends routes the memory for long paths. Routes on different goroutines may share it.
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
// Call [Route.Steer] each step. When it asks for a path, then or later, either run [Route.BeginSearch] and
// [Route.Follow], or [Route.AppendGoals] and [Route.FollowField]. After the grid is edited, call [Route.Notice].
type Route struct {
	// Most steps read only this first cache line.
	progress Progress
	search   search
	recheck  bool    // the next step must check its way, whatever the timer says
	veering  bool    // it is at a standstill, and tries to step round what is in the way
	leaping  bool    // it waits to be put on its waypoint
	moved    bool    // the goal has moved since the end was set from it
	detours  bool    // as in the order
	jammed   bool    // for Jammed, within one step
	timer    float32 // seconds to the next check of the way, or left to coast
	stalled  float32 // seconds without headway
	pace     float32
	corner   float32 // how near the waypoint it must come to pass it
	reachSq  float32 // how near the end it must come, squared; never if the end is not known
	ticket   uint32
	ahead    point     // the waypoint
	end      point     // the goal, moved clear of walls
	target   entity.ID // as in the order
	field    uint64

	strikes   uint8 // tries without headway, in shares of queueTries
	leftwards bool  // the side that it veers to
	cut       bool  // an edit has spoilt the path
	short     bool  // the path ends as near as it can to a goal that it cannot reach
	alone     bool  // a field has failed it
	class     Class // with room, the layer that the path is for
	room      int32
	next      int32
	link      LinkID  // of the last leap
	gained    float32 // tiles made good since the last headway
	checked   point   // where the walker was at the last check
	planned   point   // where the goal was when the path was sought
	order     Order
	path      []Waypoint // in own unless borrowed
	own       [8]Waypoint
	tour      tour
}

// Start replaces the order, and returns a ticket that tells this order from later ones.
func (r *Route) Start(o Order) uint32 {
	r.Stop()
	r.order, r.progress, r.recheck = o, Planning, true
	r.readOrder()
	return r.ticket
}

// Amend changes how the walker goes, and what a tour does at its last stop, but not where it goes.
func (r *Route) Amend(o Order, repeat Repeat) {
	o.Goal, o.Target, r.tour.Repeat = r.order.Goal, r.order.Target, repeat
	r.recheck = r.recheck || o.Within < r.order.Within || o.Within > r.order.Within
	r.order = o
	r.readOrder()
}

// readOrder copies what each step needs to know of the order.
func (r *Route) readOrder() {
	if r.target, r.detours, r.pace = r.order.Target, r.order.Detour > 0, 1; r.order.Pace > 0 && r.order.Pace < 1 {
		r.pace = float32(r.order.Pace)
	}
}

// Stop drops the order.
func (r *Route) Stop() {
	r.finish(Idle)
	r.ticket++
	r.order, r.strikes, r.stalled, r.gained, r.leftwards = Order{}, 0, 0, 0, false
	r.short, r.alone = false, false
	r.readOrder()
	r.tour.clear()
}

func (r *Route) finish(p Progress) {
	r.progress, r.search, r.path, r.next, r.field = p, searchNone, r.path[:0], 0, 0
	r.recheck, r.veering, r.leaping, r.cut = false, false, false, false
}

// Suspend makes the route Idle but keeps its order and ticket, for a caller that steers the walker for a while.
func (r *Route) Suspend() { r.finish(Idle) }

// Resume undoes [Route.Suspend].
func (r *Route) Resume() {
	r.progress = Planning
	r.Replan()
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
func (r *Route) Target() entity.ID { return r.target }

// Detours reports whether the order goes round the tiles that units hold.
func (r *Route) Detours() bool { return r.detours }

// FellShort reports whether the route leads, or has led, only as near as it can to its goal: see [Order.Partial].
func (r *Route) FellShort() bool { return r.short }

// Retarget moves the goal. The path is sought again only if the goal has strayed far enough to matter.
func (r *Route) Retarget(goal geom.Vec) {
	r.order.Goal, r.moved = goal, r.moved || goal != r.order.Goal
}

// Replan drops the path but keeps the order, as after a teleport.
func (r *Route) Replan() {
	if r.progress.Active() {
		r.finish(Planning)
		r.recheck, r.short = true, false
		if r.tour.either {
			r.tour.stop, r.order.Goal = -1, nowhere
		}
	}
}

// AppendAhead appends the corners still to be walked and then the goal, in the game's units, if it is Moving.
// On a field it knows only the next corner, until the goal is in sight.
func (r *Route) AppendAhead(dst []geom.Vec, g *Grid) []geom.Vec {
	if r.progress != Moving {
		return dst
	}
	for _, w := range r.path[r.next:] {
		dst = append(dst, g.Center(w.tile()))
	}
	if r.field != 0 && !r.onLastLeg() {
		return dst
	}
	end := g.FromTiles(r.end.vec())
	if len(r.path) > int(r.next) && dst[len(dst)-1] == end {
		return dst
	}
	return append(dst, end)
}

// Release stops the route and returns what it has borrowed.
func (r *Route) Release(store *RouteStore) {
	r.Stop()
	r.resize(0, store)
}

func (r *Route) resize(n int, store *RouteStore) {
	if cap(r.path) > len(r.own) {
		store.Put(r.path)
	}
	if n > len(r.own) {
		r.path = store.Get(n)[:n]
	} else {
		r.path = r.own[:n]
	}
}

// Code saves or restores the route. It is for snapshots.
func (r *Route) Code(c *wire.Coder, store *RouteStore) {
	wire.Bytes(c, (*uint8)(&r.progress), (*uint8)(&r.search), &r.strikes, (*uint8)(&r.class))
	wire.Flags(c, &r.recheck, &r.veering, &r.leaping, &r.moved, &r.leftwards, &r.cut, &r.short, &r.alone)
	wire.Int(c, &r.ticket)
	wire.Int(c, &r.field)
	wire.Int(c, &r.room)
	wire.Int(c, &r.next)
	wire.Int(c, &r.link)
	wire.Singles(c, &r.timer, &r.stalled, &r.gained, &r.reachSq, &r.checked.x, &r.checked.y, &r.end.x, &r.end.y, &r.planned.x, &r.planned.y)
	r.order.code(c)
	sound := r.tour.code(c)
	if n := c.Len(len(r.path)); c.Reading() {
		r.resize(n, store)
	}
	for i := range r.path {
		w := &r.path[i]
		packed := uint64(w.x) | uint64(w.y)<<16 | uint64(math.Float32bits(w.toll))<<32
		if c.Word(&packed); c.Reading() {
			*w = Waypoint{uint16(packed), uint16(packed >> 16), math.Float32frombits(uint32(packed >> 32))}
		}
	}
	if !c.Reading() {
		return
	}
	if !sound || r.progress > Stuck || r.next < 0 || int(r.next) > len(r.path) {
		c.Fail(errors.New("a saved route is damaged"))
		r.Stop()
	}
	r.readOrder()
	r.look()
}
