package systems

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// smoothingCost is the work units that smoothing a path is charged for each waypoint.
const smoothingCost = 15

// routes is the Routes system, and the budget's view of its searches.
type routes struct {
	ai       *AI
	lane     *budget.Lane
	store    nav.RouteStore
	searches [budget.Seats]nav.Search
	paths    [budget.Seats][]nav.Tile
	follow   func(worker, lo, hi int)
}

func (ro *routes) init(ai *AI) {
	ro.ai, ro.lane, ro.follow = ai, ai.scheduler.NewLane(ro), ro.followSlots
}

func (ro *routes) run() {
	ro.reserve()
	ro.ai.each(ro.follow)
	ro.ai.flush()
	ro.lane.Serve(ro.ai.pool)
}

// reserve makes the memory that so many agents are likely to need, so that no steady frame has to.
func (ro *routes) reserve() {
	slots := len(ro.ai.table.ids)
	ro.lane.Fit(slots)
	for corners := 16; corners <= 128; corners *= 2 {
		ro.store.Reserve(corners, 4+4*slots/(corners*corners/4))
	}
	for seat := range min(slots, budget.Seats) {
		if ro.paths[seat] == nil {
			ro.paths[seat] = make([]nav.Tile, 0, 256)
			ro.searches[seat].Reserve()
		}
	}
}

func (ro *routes) followSlots(worker, lo, hi int) {
	t, a := &ro.ai.table, ro.ai.actors[worker]
	for i, f := range t.flags[lo:hi] {
		if e := t.ids[lo+i]; f&(walking|rebound) == walking && e != 0 {
			ro.followRoute(a, e)
		}
	}
}

func (ro *routes) followRoute(a *Actor, e Entity) {
	ai, t, slot := ro.ai, &ro.ai.table, e.Slot()
	r, grid := &t.rows[slot], ai.config.Grid
	if !r.route.Progress().Active() {
		if !r.route.Coast(ai.dt) {
			ai.letGo(slot)
		}
		return
	}
	if target := r.route.Target(); target != 0 {
		if !t.Alive(target) {
			r.route.Fail()
			ai.endRoute(a, e)
			return
		}
		r.route.Retarget(t.position[target.Slot()])
	}
	radius, speed := size(r.Agent, grid.TileSize())
	move, ask := r.route.Steer(grid, nav.Walker{
		Position: t.position[slot], Radius: radius, Speed: speed,
		Queueing: t.flags[slot]&queueing != 0, Safety: &ai.config.Safety,
	}, ai.dt)
	if r.route.Coast(ai.dt) {
		ai.announce(a, e)
		return
	}
	r.Intent.Move, r.wrote = move, move
	switch {
	case !r.route.Progress().Active():
		ai.endRoute(a, e)
	case r.route.Leaping():
		a.put(e, effect{kind: effectLeap})
	case ask:
		a.put(e, effect{kind: effectSearch})
	}
}

// leap teleports an agent as its route has asked. Unlike a warp, it keeps the path.
func (ro *routes) leap(who Entity, r *row) {
	ai, slot := ro.ai, who.Slot()
	ai.table.position[slot], ai.table.velocity[slot] = r.route.Leap(ai.config.Grid), geom.Vec{}
	ai.warped = true
	ai.counters.Leaps++
	ai.actors[0].report(Leapt, who)
}

func (ai *AI) endRoute(a *Actor, e Entity) {
	ai.announce(a, e)
	ai.letGo(e.Slot())
}

// announce tells everyone how an agent's route has ended.
func (ai *AI) announce(a *Actor, e Entity) {
	switch ai.table.rows[e.Slot()].route.Progress() {
	case nav.Arrived:
		a.counters.Arrivals++
		a.report(Arrived, e)
	case nav.Stuck:
		a.counters.Stuck++
		a.report(Stuck, e)
	default:
		a.counters.NoPath++
		a.report(NoPath, e)
	}
	ai.signal(e.Slot())
}

// letGo halts an agent whose route has ended, unless something else has taken its gamepad since.
func (ai *AI) letGo(slot int) {
	t, r := &ai.table, &ai.table.rows[slot]
	if t.flags[slot]&walking != 0 && r.Intent != nil && r.Intent.Move == r.wrote {
		r.Intent.Move = geom.Vec{}
	}
	t.flags[slot] &^= walking
	r.wrote = geom.Vec{}
}

func (ro *routes) route(who Entity) *nav.Route {
	if t := &ro.ai.table; t.Alive(who) {
		return t.rows[who.Slot()].route
	}
	return nil
}

func (ro *routes) Seat(seat int, who Entity) (ok, serial bool) {
	route, grid := ro.route(who), ro.ai.config.Grid
	if route == nil {
		return false, false
	}
	from, to, ok := route.BeginSearch(grid, ro.ai.table.position[who.Slot()])
	if ok {
		ro.searches[seat].Start(grid, from, to)
	}
	return ok, false
}

func (ro *routes) Wanted(_ int, who Entity) bool {
	route := ro.route(who)
	return route != nil && route.Searching()
}

func (ro *routes) Run(_, seat int, who Entity, grant int) (spent int, done bool) {
	search, grid := &ro.searches[seat], ro.ai.config.Grid
	if spent = search.Run(grant); search.Status() == nav.Searching {
		return spent, false
	}
	path := search.AppendPath(ro.paths[seat][:0])
	radius, _ := size(ro.ai.table.rows[who.Slot()].Agent, grid.TileSize())
	ro.paths[seat] = grid.Smooth(path, radius)
	return spent + smoothingCost*len(path), true
}

func (ro *routes) Deliver(seat int, who Entity) {
	route := ro.route(who)
	waited := route.Progress() == nav.Planning
	if route.Follow(ro.paths[seat], &ro.store); !route.Progress().Active() {
		ro.ai.endRoute(ro.ai.actors[0], who)
		return
	}
	if ro.ai.counters.Paths++; waited {
		ro.followRoute(ro.ai.actors[0], who) // so that it sets off in this frame
	}
}

func (ro *routes) code(c *wire.Coder) {
	for seat := range ro.searches {
		if ro.lane.Taken(seat) {
			ro.searches[seat].Code(c, ro.ai.config.Grid)
		}
	}
}

func (ai *AI) relinkRoute(slot int) {
	r := &ai.table.rows[slot]
	if r.Route == nil && r.route == nil || r.Route != nil && r.Route.Linked(r.route) {
		return
	}
	if r.route == nil {
		r.route = new(nav.Route)
	}
	r.route.Release(&ai.routes.store)
	ai.letGo(slot)
	ai.signal(slot)
	if r.Route == nil {
		r.route = nil
		return
	}
	if r.Route.Link(r.route); r.route.Progress().Active() {
		ai.table.flags[slot] |= walking
		ai.counters.Orders++
	}
}

// releaseAgent frees what an agent's route has borrowed.
func (ro *routes) releaseAgent(r *row) {
	if r.route != nil {
		r.route.Release(&ro.store)
	}
}

// codeAgent is for an agent that has a route.
func (ro *routes) codeAgent(c *wire.Coder, r *row) {
	c.Vec(&r.wrote)
	r.route.Code(c, &ro.store)
}

// ask queues the search that an agent's route has asked for.
func (ro *routes) ask(who Entity, r *row) { ro.lane.Ask(who, int(r.Agent.Priority)) }
