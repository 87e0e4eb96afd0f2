package routes

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/internal/engine/stream"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// surveying is the job that finds the shape of a passage. The jobs before it are the builders of streams.
const surveying = stream.Builders

// traffic shows streams the agents, and is the budget's view of the work on streams and signals. Its jobs are in nobody's
// name: the slot of an entity says which is meant.
type traffic struct {
	system *System
	lane   *budget.Lane
	found  [stream.Builders][]uint32
}

func (t *traffic) init(s *System) {
	t.system, t.lane = s, s.Scheduler.NewLane(t)
	t.lane.Fit(surveying + 1)
	s.Traffic.Streams.Init(s.Grid, t)
	s.Traffic.Signals.Init(s.Grid)
	for i := range t.found {
		t.found[i] = make([]uint32, 0, 1024)
	}
}

func (t *traffic) reserve(slots int) {
	if slots > 1 {
		t.system.Traffic.Streams.Reserve(8 + slots/4096)
		t.system.Traffic.Signals.Reserve(10 + slots/256)
	}
}

// serve takes in what the walkers have said, and builds within the budget.
func (t *traffic) serve() {
	s := t.system
	s.Traffic.Streams.Review(s.Seconds)
	s.Traffic.Signals.Review(s.Seconds)
	for builder := range stream.Builders {
		if !s.Traffic.Streams.Busy(builder) && s.Traffic.Streams.Due(builder) {
			t.lane.Ask(entity.New(1, builder), 0)
		}
	}
	if s.Traffic.Signals.Busy() {
		t.lane.Ask(entity.New(1, surveying), 0)
	}
	if t.lane.Backlog() > 0 {
		s.Survey()
	}
	t.lane.Serve(s.Pool)
}

func (t *traffic) Seat(_ int, job table.Entity) (ok, serial bool) {
	if job.Slot() == surveying {
		return t.system.Traffic.Signals.Busy(), true
	}
	return t.system.Traffic.Streams.Begin(job.Slot()), false
}

func (t *traffic) Wanted(_ int, job table.Entity) bool {
	if job.Slot() == surveying {
		return t.system.Traffic.Signals.Busy()
	}
	return t.system.Traffic.Streams.Busy(job.Slot())
}

func (t *traffic) Run(_, _ int, job table.Entity, grant int) (spent int, done bool) {
	if job.Slot() == surveying {
		return t.system.Traffic.Signals.Work(), true
	}
	return t.system.Traffic.Streams.Work(job.Slot(), grant)
}

// Deliver goes on to the next stream that is due, so that many small ones need not take a frame each.
func (t *traffic) Deliver(_ int, job table.Entity) {
	streams := &t.system.Traffic.Streams
	streams.Finish(job.Slot())
	if streams.Due(job.Slot()) {
		t.lane.Ask(job, 0)
	}
}

func (t *traffic) AppendBodies(dst []stream.Body, builder int, center geom.Vec, radius float64, kind *stream.Kind) []stream.Body {
	s := t.system
	var everyone spatial.Teams
	everyone.Invert()
	search := s.Index.Circle(s.Grid.FromTiles(center), (radius+spatial.LargeRadius)*s.Tile)
	t.found[builder] = s.Index.Append(t.found[builder][:0], &search, &everyone)
	for _, found := range t.found[builder] {
		slot := int(found)
		m := &s.Motion[slot]
		if s.IDs[slot] == 0 || s.IDs[slot] == kind.Target || !(m.Radius > 0) || max(m.Layers, 1)&kind.Weight.Layers == 0 {
			continue
		}
		body := stream.Body{At: s.Grid.ToTiles(s.Position[slot]), Radius: float64(m.Radius), Lag: s.Lag(slot)}
		if s.Flags[slot]&(table.Walking|table.Driven) == 0 || !(m.Speed > 0) {
			body.Stands, body.Firm = true, s.StandsFirm(slot, kind.Weight)
		}
		if body.Lag > 0.05 && search.Holds(s.Position[slot]) {
			dst = append(dst, body)
		}
	}
	return dst
}

func (t *traffic) TileOf(e entity.ID, layer *nav.Layer) nav.Tile {
	if at, alive := t.system.Locate(e); alive {
		if tile, ok := layer.Nearest(at, 4); ok {
			return tile
		}
	}
	return nav.Tile{X: -1, Y: -1}
}
