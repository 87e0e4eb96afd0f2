// Package routes is the Routes system, and the nodes that give orders to a route.
package routes

import (
	"sync/atomic"

	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/slab"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// System fills Intents from routes, and finds their paths within the budget.
type System struct {
	table.Plain

	// The columns that it reads and writes.
	*table.Frame
	*table.Roster
	*table.Parts
	*table.Bodies
	*table.Gamepads
	*table.Walkers
	*table.Crossers
	*table.Occupancy
	*table.Detail
	*table.Minds

	searches [tiers]searches
	trunks   route.Trunks
	searched int // the units that count towards building subgoals
	edited   int // the frame of the last edit
	fields   fields
	traffic  traffic
	around   []table.Entity // scratch for nearest
	watched  watched

	// What a step has left for the calling goroutine: a teleport, a request for a path, or a jam.
	leaps, requests table.Queue[struct{}]
	jams            table.Queue[route.Needs]
	unmapped        table.Queue[struct{}] // those whose layers have yet to be built

	needsOccupancy atomic.Bool       // a route does, in this frame
	due            []table.Footprint // by slot
	version        uint64            // of the grid, when the routes last looked at its edits
	ran            int               // the frame of the last Run
	skipped        table.Flags       // whom this slice passes over

	follow, notice, measure func(worker, lo, hi int)
}

// New returns the system. fieldMemory and sharers are as in systems.FieldConfig.
func New(
	frame *table.Frame, roster *table.Roster, parts *table.Parts, bodies *table.Bodies, gamepads *table.Gamepads,
	walkers *table.Walkers, crossers *table.Crossers, occupancy *table.Occupancy, detail *table.Detail, minds *table.Minds,
	fieldMemory, sharers int,
) *System {
	s := &System{
		Frame: frame, Roster: roster, Parts: parts, Bodies: bodies, Gamepads: gamepads, Walkers: walkers,
		Crossers: crossers, Occupancy: occupancy, Detail: detail, Minds: minds, version: frame.Grid.Version(),
	}
	s.follow, s.notice, s.measure = s.followSlots, s.noticeSlots, s.measureSlots
	s.Zones.Subgoals = nav.NewSubgoals(s.Grid.Layer(nav.Mover{}))
	for t := range tiers {
		s.searches[t].init(s, t)
	}
	s.fields.init(s, fieldMemory, sharers)
	s.traffic.init(s)
	s.around = make([]table.Entity, 0, 256)
	table.InitQueue(&s.leaps, s.Pool.Count())
	table.InitQueue(&s.jams, s.Pool.Count())
	table.InitQueue(&s.unmapped, s.Pool.Count())
	table.InitQueue(&s.requests, s.Pool.Count())
	return s
}

// Lanes returns the queues of the fields, and of the streams and signals.
func (s *System) Lanes() (fields, traffic *budget.Lane) {
	return s.fields.lane, s.traffic.lane
}

// Run takes every route a step further. Call NoticeEdits first.
func (s *System) Run() {
	s.reserve()
	s.Counters.BuildUnits += s.Layers.Work(s.Number)
	s.reviewThwarted()
	s.updateOccupancy()
	s.ran, s.skipped = s.Number, 0
	s.Each(s.follow)
	s.apply()
	s.mendSubgoals()
	s.serveSearches()
	s.apply()
	table.Trim(&s.requests)
	s.fields.serve()
	s.fields.cache.Trim()
	s.traffic.serve()
	s.buildSubgoals()
	if s.needsOccupancy.Swap(false) {
		s.Tracked = true
	}
}

// Continue follows the routes for a later slice of a long frame, unless the game has left Run out. It spends no budget.
func (s *System) Continue() (followed bool) {
	if s.ran != s.Number {
		return false
	}
	s.skipped = table.Unsliced
	s.Each(s.follow)
	s.apply()
	return true
}

// reserve makes the memory that so many agents are likely to need, so that no steady frame has to.
func (s *System) reserve() {
	slots := len(s.IDs)
	s.searches[short].lane.Fit(slots)
	slab.Reserve(&s.Paths, 8, 4+min(slots, 1024+slots/16))
	for corners := 16; corners <= 128; corners *= 2 {
		slab.Reserve(&s.Paths, corners, 4+min(16*slots, 4*slots+4096)/(corners*corners))
	}
	for i := range min(slots, budget.Seats) {
		s.searches[short].at(i).Reserve(&s.Zones)
	}
	s.fields.cache.Reserve(min(slots/usualSharers, 4))
	s.traffic.reserve(slots)
}

func (s *System) apply() {
	for more := true; more; {
		drain(&s.unmapped, s.mapFor)
		more = drain(&s.leaps, s.leap)
		for _, jam := range table.Drain(&s.jams) {
			if jam.Value&route.NeedsLink != 0 {
				s.queueForLink(jam.Who)
			}
			s.attend(jam.Who, jam.Value)
		}
		more = drain(&s.requests, s.ask) || more
	}
}

// NoticeEdits tells the fields and the routes of the grid's edits, if there are any, and returns the version before those.
// A sync does so too, which leaves none to be saved.
func (s *System) NoticeEdits() (since uint64, edited bool) {
	since = s.version
	if s.Grid.Version() == since {
		return since, false
	}
	s.fields.cache.Update()
	s.updateSubgoals()
	s.trunks.NoticeEdits(s.Grid, since, s.Number)
	for t := range s.searches {
		s.searches[t].noticeEdits()
	}
	s.Traffic.Signals.Notice(since)
	s.Each(s.notice)
	s.version = s.Grid.Version()
	return since, true
}

func (s *System) noticeSlots(worker, lo, hi int) {
	for slot := lo; slot < hi; slot++ {
		f := s.Flags[slot]
		if f&(table.Piloted|table.HasRoute) == table.Piloted|table.HasRoute {
			s.Route(slot).Doubt()
			continue
		}
		if f&table.Walking == 0 && (f&table.HasRoute == 0 || !s.watched.has(slot)) || s.IDs[slot] == 0 {
			continue
		}
		if walker := s.Describe(slot); s.Route(slot).Notice(s.Grid, &walker, s.version) {
			s.Workers[worker].Counts.Reroutes++
		}
	}
}

func (s *System) mapFor(who table.Entity) {
	walker := s.Describe(who.Slot())
	s.Layers.Need(walker.Mover(s.Grid), route.Searchable)
}

// leap teleports an agent out of a jam. Unlike a node's warp, it keeps the path.
func (s *System) leap(who table.Entity) {
	s.Warp(who.Slot(), s.Route(who.Slot()).Leap(s.Grid))
	s.Counters.Leaps++
	s.Workers[0].Report(table.Leapt, who)
}

// ask finds an agent's route the path that it has asked for: at once on a field, or else by queueing a search.
func (s *System) ask(who table.Entity) {
	walker := s.Describe(who.Slot())
	if !s.fields.offer(who, s.Route(who.Slot()), &walker) {
		s.queueSearch(who, &walker)
		return
	}
	s.Counters.Flows++
	s.steer(s.Workers[0], who) // so that it need not pause
}

// drain calls f for each agent in a queue, and reports whether there were any.
func drain(q *table.Queue[struct{}], f func(table.Entity)) bool {
	items := table.Drain(q)
	for _, it := range items {
		f(it.Who)
	}
	return len(items) > 0
}
