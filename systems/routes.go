package systems

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/budget"
	rt "github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/prefetch"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/flow"
	"github.com/noumiso/noumiso/sensors"
)

// routes is the Routes system.
type routes struct {
	ai       *AI
	lane     *budget.Lane // of searches
	store    rt.Store
	searches searches
	fields   fields
	holds    holds
	version  uint64 // of the grid, when the routes last looked at its edits

	follow, notice func(worker, lo, hi int)
}

func (ro *routes) init(ai *AI) {
	ro.ai, ro.follow, ro.notice, ro.version = ai, ro.followSlots, ro.noticeSlots, ai.config.Grid.Version()
	ro.searches.routes, ro.lane = ro, ai.scheduler.NewLane(&ro.searches)
	ro.fields.init(ai)
	ro.holds.init(ai)
}

func (ro *routes) run() {
	ro.reserve()
	ro.noticeEdits()
	ro.holds.update()
	ro.ai.each(ro.follow)
	ro.ai.flush()
	ro.lane.Serve(ro.ai.pool)
	ro.ai.flush()
	ro.fields.serve()
	ro.fields.cache.Trim()
	ro.holds.kept = ro.holds.needed.Swap(false) || ro.holds.kept
}

// reserve makes the memory that so many agents are likely to need, so that no steady frame has to.
func (ro *routes) reserve() {
	slots := len(ro.ai.table.ids)
	ro.lane.Fit(slots)
	for corners := 16; corners <= 128; corners *= 2 {
		ro.store.Reserve(corners, 4+4*slots/(corners*corners/4))
	}
	ro.searches.reserve(slots)
	ro.fields.cache.Reserve(min(slots/usualSharers, 4+slots/1024, 16))
}

// noticeEdits tells the fields and the routes of the grid's edits. A sync does so too, which leaves none to be saved.
func (ro *routes) noticeEdits() {
	if version := ro.ai.config.Grid.Version(); version != ro.version {
		ro.fields.cache.Update()
		ro.ai.each(ro.notice)
		ro.ai.flush()
		ro.version = version
	}
}

func (ro *routes) noticeSlots(worker, lo, hi int) {
	t := &ro.ai.table
	var w rt.Walker
	for slot := lo; slot < hi; slot++ {
		if t.tiers[slot].glide > 0 {
			ro.ai.detail.noticeEdits(slot, ro.version)
		}
		if t.flags[slot]&walking == 0 || t.ids[slot] == 0 {
			continue
		}
		if ro.describe(&w, slot); t.rows[slot].route.Notice(ro.ai.config.Grid, &w, ro.version) {
			ro.ai.actors[worker].counters.Reroutes++
		}
	}
}

// describe fills in an agent's body.
func (ro *routes) describe(w *rt.Walker, slot int) {
	t, config := &ro.ai.table, &ro.ai.config
	b := &t.build[slot]
	w.Radius, w.Speed, w.Class = b.radius, b.speed, b.class
	w.Position, w.Queueing, w.Safety = t.position[slot], t.flags[slot]&queueing != 0, &config.Safety
}

// mover returns the class and size that an agent's paths are for.
func (ro *routes) mover(e Entity) nav.Mover {
	var w rt.Walker
	ro.describe(&w, e.Slot())
	return w.Mover(ro.ai.config.Grid)
}

func (ro *routes) followSlots(worker, lo, hi int) {
	const ahead = 6
	t, a := &ro.ai.table, ro.ai.actors[worker]
	var room [grain]int32
	for ; lo < hi; lo += grain {
		due := t.pick(&room, lo, hi, walking|rebound|resting, walking)
		sparse := len(due) < grain/2 // too much so for the processor to foresee
		if sparse {
			for _, slot := range due {
				prefetch.Two(&t.limbs[slot], &t.position[slot])
			}
		}
		for i := -ahead; i < len(due); i++ {
			if i+ahead < len(due) {
				next := t.limbs[due[i+ahead]]
				if prefetch.Two(next.route, next.intent); sparse { // these are distant, and think at each turn
					prefetch.Start(next.route, 256)
					prefetch.Two(&t.build[due[i+ahead]], &t.wrote[due[i+ahead]])
				}
			}
			if i >= 0 && t.ids[due[i]] != 0 {
				ro.followRoute(a, t.ids[due[i]])
			}
		}
	}
}

func (ro *routes) followRoute(a *Actor, e Entity) {
	ai, t, slot := ro.ai, &ro.ai.table, e.Slot()
	route, dt := t.limbs[slot].route, ai.detail.stride(slot)
	if !route.Progress().Active() {
		if !route.Coast(dt) {
			ai.letGo(slot)
		}
		return
	}
	if target := route.Target(); target != 0 {
		if !t.Alive(target) {
			route.Fail()
			ai.endRoute(a, e)
			return
		}
		route.Retarget(t.position[target.Slot()])
	}
	if !ro.holds.kept && route.Detours() {
		ro.holds.needed.Store(true) // the map will be there in the next frame
		return
	}
	var w rt.Walker
	if ro.describe(&w, slot); route.Field() != 0 {
		if field := ro.fields.cache.Use(flow.ID(route.Field())); field != nil {
			w.Field = field
		}
	}
	move, ask := route.Steer(ai.config.Grid, &w, dt)
	if route.Coast(dt) {
		ai.announce(a, e)
		return
	}
	if route.Jammed() {
		a.put(e, effect{kind: effectJam})
	}
	intent := t.limbs[slot].intent
	if t.flags[slot]&blends != 0 {
		move = move.Add(intent.Move)
	}
	intent.Move, t.wrote[slot] = move, move
	switch {
	case !route.Progress().Active():
		ai.endRoute(a, e)
	case route.Leaping():
		a.put(e, effect{kind: effectLeap})
	case ask:
		a.put(e, effect{kind: effectSearch})
	}
}

// fallIn lets a jammed agent arrive beside one who has arrived at its goal.
func (ro *routes) fallIn(who Entity, r *row) {
	ai, a := ro.ai, ro.ai.actors[0]
	ai.senses.survey()
	b := ai.body(who)
	for _, e := range a.scanner.AppendNearest(a.nearest[:0], len(a.nearest), b.Position, float64(4*b.Radius)+ai.config.Grid.TileSize(), 0, sensors.Anyone) {
		if ai.table.position[e.Slot()].Dist(b.Position) > 1.25*(b.Radius+ai.table.build[e.Slot()].radius) {
			continue
		}
		if other := ro.route(e); other != nil && r.route.FallIn(other) {
			ai.endRoute(a, who)
			return
		}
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
	ai.announceAs(a, e, ai.table.rows[e.Slot()].route.Progress())
}

func (ai *AI) announceAs(a *Actor, e Entity, p nav.Progress) {
	switch p {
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
	if t.flags[slot]&walking != 0 && r.Intent != nil && r.Intent.Move == t.wrote[slot] {
		r.Intent.Move = geom.Vec{}
	}
	t.flags[slot] &^= walking
	t.wrote[slot] = geom.Vec{}
}

func (ro *routes) route(who Entity) *rt.Route {
	if t := &ro.ai.table; t.Alive(who) {
		return t.limbs[who.Slot()].route
	}
	return nil
}

func (ro *routes) code(c *wire.Coder) {
	ro.searches.code(c)
	ro.fields.code(c)
	ro.version = ro.ai.config.Grid.Version()
}

func (ai *AI) relinkRoute(slot int) {
	r := &ai.table.rows[slot]
	if r.Route == nil && r.route == nil || r.Route != nil && wiring.RouteLinked(r.Route, r.route) {
		return
	}
	if r.route == nil {
		r.route = &rt.Route{Leg: new(rt.Leg)}
	}
	r.route.Release(&ai.routes.store)
	ai.letGo(slot)
	ai.signal(slot)
	if r.Route == nil {
		r.route = nil
		return
	}
	if wiring.LinkRoute(r.Route, r.route); r.route.Progress().Active() {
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

// ask finds an agent's route the path that it has asked for: at once on a field, or else by queueing a search.
func (ro *routes) ask(who Entity, r *row) {
	var w rt.Walker
	if ro.describe(&w, who.Slot()); !ro.fields.offer(who, r.route, &w) {
		ro.lane.Ask(who, int(r.Agent.Priority))
		return
	}
	ro.ai.counters.Flows++
	ro.followRoute(ro.ai.actors[0], who) // so that it need not pause
}
