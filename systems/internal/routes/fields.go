package routes

import (
	"errors"
	"slices"

	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/flow"
	"github.com/noumiso/noumiso/systems/internal/table"
)

const (
	usualSharers   = 16
	tilesPerSharer = 4   // a field's cost grows with the square of the distance, and a search's more slowly
	demandFrames   = 120 // how long a request for a path counts towards a field
	demandBits     = 8
)

// fields gives routes their flow fields, and is the budget's view of the work on those, which is one job.
type fields struct {
	*table.Frame
	paths   *route.Store
	sharers int
	cache   *flow.Cache
	lane    *budget.Lane
	demands [1 << demandBits]demand
	tiles   []nav.Tile
	goals   flow.Goals
}

// demand counts the requests for one goal. Goals that share a place in the table wear each other's counts down,
// so the one that is most asked for keeps it.
type demand struct {
	key     uint64
	count   int
	frame   int          // of the last request
	who     table.Entity // made it
	leaders [4]nav.Tile  // where the last few from afar that counted stood
	// For a goal that is an agent or has a range: the last field, and the tile that it leads to.
	field flow.ID
	goal  nav.Tile
}

func (fi *fields) init(c *System, memory, sharers int) {
	fi.Frame, fi.paths, fi.sharers = c.Frame, &c.Paths, sharers
	fi.cache, fi.lane = flow.NewCache(c.Grid, memory), c.Scheduler.NewLane(fi)
	fi.tiles = make([]nav.Tile, 0, 1)
	fi.goals.Set(c.Grid, nav.Tile{})
	fi.lane.Fit(1)
}

// Field returns the flow field that an agent is following, or nil.
func (s *System) Field(e table.Entity) *flow.Field {
	if r := s.RouteOf(e); r != nil {
		return s.fields.cache.Field(flow.ID(r.Field()))
	}
	return nil
}

// offer answers a route's request for a path with a field, if there is one or ought to be.
func (fi *fields) offer(who table.Entity, r *route.Route, w *route.Walker) bool {
	q, ok := r.Quest(fi.Grid, w)
	if !ok {
		return false
	}
	var id flow.ID
	switch order := r.Order(); {
	case q.Many || !q.Ranged && order.By == nav.ByField && order.Target == 0:
		id = fi.open(r, w)
	case !q.Ranged: // a range takes too long to look through for every request
		fi.goals.Set(fi.Grid, q.Goal)
		id = fi.cache.Find(w.Mover(fi.Grid), &fi.goals)
	}
	if !q.Many && (id == 0 || fi.aloof(id, r, q)) {
		id, q.Goal = fi.petition(who, r, w, q)
	}
	if id != 0 {
		r.FollowField(uint32(id), q, fi.paths)
	}
	return id != 0
}

// afar reports whether a route would be on its way sooner by a trunk than by a field that has yet to grow.
func (fi *fields) afar(r *route.Route, q route.Quest) bool {
	return fi.sharers == 0 && r.Shares() && r.Target() == 0 && tilesApart(q.From, q.Goal) >= 2*route.Far
}

// aloof reports whether a field is not worth waiting for, unless many others are as far from it.
func (fi *fields) aloof(id flow.ID, r *route.Route, q route.Quest) bool {
	_, status := fi.cache.Field(id).Step(q.From)
	return status == nav.Searching && fi.afar(r, q)
}

// counts reports whether a request from afar counts towards a field. One that can take the trunk of an earlier one does not.
func (d *demand) counts(from nav.Tile, distance int) bool {
	if slices.ContainsFunc(d.leaders[:min(d.count, len(d.leaders))], func(t nav.Tile) bool { return tilesApart(t, from) <= distance/8 }) {
		return false
	}
	copy(d.leaders[1:], d.leaders[:])
	d.leaders[0] = from
	return true
}

// open returns the field that a route needs, or 0 if none would do.
func (fi *fields) open(r *route.Route, w *route.Walker) flow.ID {
	fi.tiles = r.AppendGoals(fi.tiles[:0], fi.Grid, w)
	if len(fi.tiles) == 0 {
		return 0
	}
	fi.goals.Set(fi.Grid, fi.tiles...)
	return fi.cache.Open(w.Mover(fi.Grid), &fi.goals)
}

// petition counts a request, and returns a field and its goal if enough have been made.
func (fi *fields) petition(who table.Entity, r *route.Route, w *route.Walker, q route.Quest) (flow.ID, nav.Tile) {
	order, goal := r.Order(), q.Goal
	layer, distance := fi.Grid.Layer(w.Mover(fi.Grid)), tilesApart(q.From, goal)
	if !q.Ranged {
		order.Within = 0
	}
	d := fi.demandFor(layer, &order, goal)
	if d == nil {
		return 0, goal
	}
	// Those who chase one agent share a field to where it has lately been.
	if f := fi.cache.Field(d.field); f != nil && f.Layer() == layer && tilesApart(d.goal, goal) <= distance/8 && f.Reaches(q.From) &&
		!route.Parted(layer, d.goal, goal) && !fi.aloof(d.field, r, q) {
		return d.field, d.goal
	}
	afar := fi.afar(r, q)
	if d.who != who && (!afar || d.counts(q.From, distance)) {
		d.count++
	}
	d.who, d.frame = who, fi.Number
	sharers := fi.sharers
	if sharers == 0 {
		sharers = max(usualSharers, distance/tilesPerSharer)
	}
	if order.By != nav.ByField && (sharers < 0 || d.count < sharers) {
		return 0, goal
	}
	d.field, d.goal = fi.open(r, w), goal
	if !afar { // or else the next would not wait for it
		d.count = 0
	}
	return d.field, goal
}

func tilesApart(a, b nav.Tile) int { return max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y) }

// demandFor returns the count for a goal, or nil if another holds its place and it does not insist.
func (fi *fields) demandFor(layer *nav.Layer, order *nav.Order, goal nav.Tile) *demand {
	const scramble = 0x9e3779b97f4a7c15
	mover, key, insist := layer.Mover(), uint64(order.Target), order.By == nav.ByField
	if order.Target == 0 {
		key = 1<<63 | uint64(goal.Y)<<16 | uint64(goal.X)
	}
	size := uint64(mover.Radius/fi.Grid.TileSize()*256) + uint64(order.Within/fi.Grid.TileSize()*256)<<16
	key = (key*scramble + size<<8 + uint64(mover.Class)) * scramble
	d := &fi.demands[key>>(64-demandBits)]
	stale := fi.Number-d.frame > demandFrames
	switch {
	case d.key == key && stale:
		d.count = 0
	case d.key == key:
	case !insist && !stale && d.count > 1:
		d.count--
		return nil
	default:
		*d = demand{key: key}
	}
	return d
}

// serve builds and repairs fields within the budget.
func (fi *fields) serve() {
	if fi.lane.Backlog() == 0 && fi.cache.Busy() {
		fi.lane.Ask(entity.New(1, 0), 0) // in nobody's name
	}
	fi.lane.Serve(fi.Pool)
}

func (fi *fields) Seat(int, table.Entity) (ok, serial bool) { return true, true }
func (fi *fields) Wanted(int, table.Entity) bool            { return fi.cache.Busy() }
func (fi *fields) Deliver(int, table.Entity)                {}

func (fi *fields) Run(_, _ int, _ table.Entity, grant int) (spent int, done bool) {
	spent = fi.cache.Work(grant)
	return spent, !fi.cache.Busy()
}

func (fi *fields) code(c *wire.Coder) {
	fi.cache.Code(c)
	for i := range fi.demands {
		d := &fi.demands[i]
		wire.Int(c, &d.key)
		if d.key == 0 {
			*d = demand{}
			continue
		}
		wire.Int(c, &d.count)
		wire.Int(c, &d.frame)
		wire.Int(c, &d.who)
		wire.Int(c, &d.field)
		wire.Int(c, &d.goal.X)
		wire.Int(c, &d.goal.Y)
		for i := range d.leaders {
			wire.Int(c, &d.leaders[i].X)
			wire.Int(c, &d.leaders[i].Y)
		}
		if !fi.Grid.Contains(d.goal) || d.count < 0 {
			c.Fail(errors.New("a saved count of requests for paths is damaged"))
			*d = demand{}
		}
	}
}
