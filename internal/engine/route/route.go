// Package route follows orders: it keeps a walker's path, says where to head, and knows when to ask for another.
package route

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/passage"
	"github.com/noumiso/noumiso/internal/engine/stream"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/slab"
	"github.com/noumiso/noumiso/nav"
)

var nowhere = geom.Vec{X: math.NaN(), Y: math.NaN()}

// point is a place in tile space.
type point struct{ x, y float32 }

func (p point) vec() geom.Vec { return geom.Vec{X: float64(p.x), Y: float64(p.y)} }

func pointAt(p geom.Vec) point { return point{float32(p.X), float32(p.Y)} }

func (r *Route) checked() point {
	return point{math.Float32frombits(uint32(r.mark)), math.Float32frombits(uint32(r.mark >> 32))}
}

func (r *Route) setChecked(p point) {
	r.mark = uint64(math.Float32bits(p.x)) | uint64(math.Float32bits(p.y))<<32
}

// Store lends routes the memory for long paths. Routes on different goroutines may share it.
type Store = slab.Pool[Waypoint]

// search is where a route stands with whoever runs its searches.
type search uint8

const (
	searchNone search = iota
	searchAsked
	searchBegun
)

// Route is one walker's order and the path that it follows. It is idle once it has been given a Leg. Do not copy one.
//
// Each step, call [Leg.Walk], and [Route.Steer] if that declines. When it asks for a path, then or later, either run
// [Route.BeginSearch] and [Route.Follow], or [Route.Quest] and [Route.FollowField]. After the grid is edited,
// call [Route.Notice]. After each Steer, see to [Walker.Needs].
type Route struct {
	*Leg
	order order
	tour  *tour      // nil until the walker's first
	path  []Waypoint // in own unless borrowed

	// mark is where the walker was at the last check, as a packed point; or once it has failed, the agent that it blames.
	mark uint64

	status
	own [6]Waypoint
}

// status is the part of a route that is saved as it lies in memory, as is its Leg. So neither may have padding or a pointer.
type status struct {
	next    int32
	link    nav.LinkID // of the last leap
	gained  float32    // tiles made good since the last headway
	planned point      // where the goal was when the path was sought, or the place that its failure blames
	radius  float32    // in tiles: with class, the body that the path is for

	stream    stream.ID       // the one that it follows, or waits for
	strikes   uint16          // for spells without headway
	verdict   passage.Verdict // of the signal on its way
	cause     nav.Cause
	class     nav.Class
	manner    manner
	partial   bool  // as in the order
	patient   bool  // its Wait
	leftwards bool  // the side that it veers to
	cut       bool  // an edit has spoilt the path
	short     bool  // the path ends as near as it can to a goal that it cannot reach
	ranged    bool  // the way ends in range of the goal, not at it
	fooled    uint8 // how often a field has turned it round, or mostFooled if one has failed it
	burial    burial
	locked    bool // it has long been in a queue that does not move
	riding    bool // it follows its stream, in place of its path or field
	thorough  bool // an ordinary stream has failed it
	settled   bool // it chases, and waits behind others who can get no nearer
}

// Start replaces the order, and returns a ticket that tells this order from later ones.
func (r *Route) Start(o nav.Order) uint32 {
	r.Stop()
	r.setOrder(o)
	r.progress, r.recheck = nav.Planning, true
	if o.Fight == nav.Hold {
		r.hold()
	}
	return r.order.ticket
}

// Amend changes how the walker goes, and what a tour does at its last stop, but not where it goes.
func (r *Route) Amend(o nav.Order, repeat nav.Repeat) {
	o.Goal, o.Target, o.Fight = r.order.Goal, r.order.Target, r.Fight()
	within, waited := r.order.Within, r.progress == nav.Waiting && !o.Wait
	r.setOrder(o)
	r.recheck = r.recheck || waited || r.order.Within < within || r.order.Within > within
	if r.touring() {
		r.tour.Repeat = repeat
	}
}

// Stop drops the order, and those queued.
func (r *Route) Stop() {
	r.finish(nav.Idle)
	r.order.ticket++
	r.setOrder(nav.Order{})
	r.strikes, r.stalled, r.gained, r.leftwards = 0, 0, 0, false
	r.short, r.ranged, r.fooled, r.burial = false, false, 0, onFloor
	r.clearTour()
	if r.tour != nil {
		r.tour.queue = r.tour.queue[:0]
	}
}

func (r *Route) finish(p nav.Progress) {
	r.progress, r.search, r.path, r.next, r.field = p, searchNone, r.path[:0], 0, 0
	r.recheck, r.veering, r.leaping, r.cut = false, false, false, false
	r.stream, r.riding, r.corner, r.thorough, r.waiting, r.settled = 0, false, never, false, false, false
	r.verdict, r.cause = passage.Unconcerned, nav.NoCause
}

// Suspend makes the route Idle but keeps its order and ticket, for a caller that steers the walker for a while.
func (r *Route) Suspend() { r.finish(nav.Idle) }

// Resume undoes [Route.Suspend].
func (r *Route) Resume() {
	r.progress = nav.Planning
	r.Replan()
}

// Ticket returns what the last Start did, unless the route has been stopped since.
func (r *Route) Ticket() uint32 { return r.order.ticket }

// Target returns the agent that the route follows, if any.
func (r *Route) Target() entity.ID { return r.order.Target }

// FellShort reports whether the route leads, or has led, only as near as it can to its goal: see [nav.Order.Partial].
func (r *Route) FellShort() bool { return r.short }

// Retarget moves the goal. The path is sought again only if the goal has strayed far enough to matter.
func (r *Route) Retarget(goal geom.Vec) {
	r.order.Goal, r.moved = goal, r.moved || goal != r.order.Goal
}

// Replan drops the path but keeps the order, as after a teleport.
func (r *Route) Replan() {
	if r.progress == nav.Waiting {
		r.recheck = true
	} else if r.progress.Active() {
		r.finish(nav.Planning)
		r.recheck, r.short, r.ranged = true, false, false
		if r.either() {
			r.tour.stop, r.order.Goal = -1, nowhere
		}
	}
}

// AppendAhead appends the corners still to be walked and then the goal, in the game's units, if it is Moving.
// On a field it knows only the next corner, until the goal is in sight.
func (r *Route) AppendAhead(dst []geom.Vec, g *nav.Grid) []geom.Vec {
	if r.progress != nav.Moving {
		return dst
	}
	if r.riding && r.field != 0 {
		return append(dst, g.FromTiles(r.ahead.vec()))
	}
	for _, w := range r.path[r.next:] {
		dst = append(dst, g.FromTiles(w.at()))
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
func (r *Route) Release(store *Store) {
	r.Stop()
	r.resize(0, store)
}

func (r *Route) resize(n int, store *Store) {
	if cap(r.path) > len(r.own) {
		slab.Put(store, r.path)
	}
	if n > len(r.own) {
		r.path = slab.Get(store, n)[:n]
	} else {
		r.path = r.own[:n]
	}
}

// Reset makes a released route, or a zero one, as new. It keeps the memory of its tour.
func (r *Route) Reset(leg *Leg) {
	*leg = Leg{}
	*r = Route{Leg: leg, tour: r.tour}
}
