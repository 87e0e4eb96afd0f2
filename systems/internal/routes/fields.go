package routes

import (
	"errors"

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
	key   uint64
	count int
	frame int          // of the last request
	who   table.Entity // made it
	// For a goal that is an agent: the last field, and the tile that it leads to.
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
	grid, order := fi.Grid, r.Order()
	fi.tiles = r.AppendGoals(fi.tiles[:0], grid, w)
	if len(fi.tiles) == 0 {
		return false
	}
	mover, goal := w.Mover(grid), fi.tiles[0]
	fi.goals.Set(grid, fi.tiles...)
	id := fi.cache.Find(mover, &fi.goals)
	switch {
	case id != 0:
	case len(fi.tiles) > 1 || order.By == nav.ByField && order.Target == 0:
		id = fi.cache.Open(mover, &fi.goals)
	default:
		id, goal = fi.petition(who, &order, mover, grid.Layer(mover).TileAt(w.Position), goal)
	}
	if id != 0 {
		r.FollowField(uint32(id), goal, fi.paths)
	}
	return id != 0
}

// petition counts a request, and returns a field and its goal if enough have been made.
func (fi *fields) petition(who table.Entity, order *nav.Order, mover nav.Mover, from, goal nav.Tile) (flow.ID, nav.Tile) {
	layer, distance := fi.Grid.Layer(mover), tilesApart(from, goal)
	d := fi.demandFor(layer, order.Target, goal, order.By == nav.ByField)
	if d == nil {
		return 0, goal
	}
	// Those who chase one agent share a field to where it has lately been.
	if f := fi.cache.Field(d.field); f != nil && f.Layer() == layer && tilesApart(d.goal, goal) <= distance/8 && f.Reaches(from) {
		return d.field, d.goal
	}
	if d.who != who {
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
	d.count, d.field, d.goal = 0, fi.cache.Open(mover, &fi.goals), goal
	return d.field, goal
}

func tilesApart(a, b nav.Tile) int { return max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y) }

// demandFor returns the count for a goal, or nil if another holds its place and it does not insist.
func (fi *fields) demandFor(layer *nav.Layer, target table.Entity, goal nav.Tile, insist bool) *demand {
	const scramble = 0x9e3779b97f4a7c15
	mover, key := layer.Mover(), uint64(target)
	if target == 0 {
		key = 1<<63 | uint64(goal.Y)<<16 | uint64(goal.X)
	}
	size := uint64(mover.Radius / fi.Grid.TileSize() * 256)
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
		if !fi.Grid.Contains(d.goal) {
			c.Fail(errors.New("a saved count of requests for paths is damaged"))
			*d = demand{}
		}
	}
}
