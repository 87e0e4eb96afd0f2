// Package squads is the Squads system: formations, marches, crossings by vehicle, rings round a target, the
// convoys of units that are sent to a place together, and the fights of those that are armed.
package squads

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/engine/march"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/engine/spots"
	"github.com/noumiso/noumiso/internal/engine/squad"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// reviewFrames is how often a squad or a ring does what need not be done in every frame.
const reviewFrames = 8

// System decides serially, in the order of the heads, and steers marches on the workers.
type System struct {

	// The columns that it reads and writes.
	*table.Frame
	*table.Roster
	*table.Parts
	*table.Bodies
	*table.Gamepads
	*table.Walkers
	*table.Occupancy
	*table.Minds
	*table.Ties
	*table.Sensers
	Attacks *table.Queue[uint32]

	all         []*squad.State // by head
	driven      []table.Entity // those with that flag
	evacuations []squad.Evacuation
	convoys     []squad.Convoy
	version     uint64 // of the grid, when the convoys last looked at its edits
	sending
	rings
	fights
	jobs  jobs
	steer func(worker, lo, hi int)

	planner        spots.Planner
	planned        int // work units, in this part of the frame
	bystanders     bystanders
	fitter         march.Fitter
	matcher        march.Matcher
	points, places []geom.Vec
	members        []squad.Member
	near           []table.Entity
}

// New returns the system.
func New(
	frame *table.Frame, roster *table.Roster, parts *table.Parts, bodies *table.Bodies, gamepads *table.Gamepads,
	walkers *table.Walkers, occupancy *table.Occupancy, minds *table.Minds, ties *table.Ties, sensers *table.Sensers,
	attacks *table.Queue[uint32],
) *System {
	sq := &System{
		Frame: frame, Roster: roster, Parts: parts, Bodies: bodies, Gamepads: gamepads, Walkers: walkers,
		Occupancy: occupancy, Minds: minds, Ties: ties, Sensers: sensers, Attacks: attacks,
	}
	sq.near, sq.free = make([]table.Entity, 0, 128), make([]geom.Vec, 0, group.MaxMembers)
	sq.steer = sq.steerMarches
	sq.jobs.system, sq.jobs.lane = sq, sq.Scheduler.NewLane(&sq.jobs)
	return sq
}

// Lane returns the queue of the squads' searches.
func (sq *System) Lane() *budget.Lane { return sq.jobs.lane }

// head returns the component of a squad's head, or nil if that has left or changed in mid-frame.
func (sq *System) head(s *squad.State) *components.Squad {
	if !sq.Settled(s.Head) {
		return nil
	}
	return sq.Bound(s.Head.Slot()).Squad
}

// where returns the position of an agent, which is zero if it is gone.
func (sq *System) where(e table.Entity) geom.Vec {
	at, _ := sq.Locate(e)
	return at
}

// reviews reports whether this is one of the frames in which an agent's squad or ring is reviewed.
func (sq *System) reviews(e table.Entity) bool {
	return (uint64(sq.Number)+e.Serial())%reviewFrames == 0
}

// Run takes every squad, ring, fight and convoy through a frame.
func (sq *System) Run() {
	sq.takeBackMoves()
	sq.renewAllowances()
	for _, s := range sq.all {
		if sq.head(s) != nil {
			sq.command(s)
		}
	}
	sq.evacuate()
	sq.jobs.lane.Serve(sq.Pool)
	sq.Pool.For(len(sq.all), 4, sq.steer)
	for _, s := range sq.all {
		if s.OnTrack() && sq.head(s) != nil {
			sq.followMarch(s)
		}
	}
	sq.runRings()
	sq.runFights()
	sq.runConvoys()
	sq.strike()
}

// command takes a squad through one frame of its stage.
func (sq *System) command(s *squad.State) {
	review := sq.reviews(s.Head)
	if s.Stage == squad.Resting && !review && !s.Fresh && !s.Shuffled && !sq.leaderStrays(s) {
		return
	}
	reformed := sq.muster(s)
	if !sq.mapped(s) {
		s.Shuffled = reformed
		return
	}
	s.Idle += sq.Delta
	if s.Fresh && sq.amend(s) {
		s.Fresh = false
	}
	if s.Fresh && (sq.siteWaits(s) || sq.arrangingWaits(s)) {
		s.Shuffled = reformed
		return
	}
	if reformed && !s.Fresh && sq.arrangingWaits(s) {
		s.Shuffled, reformed = true, false
		if !s.OnTrack() {
			return
		}
	}
	switch {
	case s.Fresh && s.Stage == squad.Ferrying && s.Count(squad.Aboard) > 0:
		sq.turnBack(s)
	case s.Fresh:
		sq.begin(s)
	case reformed:
		sq.refill(s)
	}
	switch s.Stage {
	case squad.Resting, squad.Forming:
		sq.form(s)
	case squad.Seeking:
		if s.Job == squad.NoJob {
			sq.seek(s)
		}
	case squad.Trailing:
		sq.trail(s)
	case squad.Marching:
		sq.march(s, review)
	case squad.Surrounding:
		sq.surround(s, review)
	case squad.Ferrying:
		sq.ferry(s, review)
	}
}

// mapped reports whether the layers that a squad's order needs have been built, and starts any that have not.
func (sq *System) mapped(s *squad.State) bool {
	if vehicle := s.Order.Other; s.Order.Verb == squad.Ferry && sq.Alive(vehicle) && !sq.Layers.Need(sq.Mover(vehicle), route.Searchable) {
		return false
	}
	return sq.Layers.Need(s.Layout.Mover, route.Searchable)
}

// amend reports whether a new order only moves the goal of what is under way, which then need not start over.
func (sq *System) amend(s *squad.State) bool {
	o, x, grid := s.Order, &s.Crossing, sq.Grid
	joined := func(to geom.Vec) bool {
		return grid.Layer(nav.Mover{Class: s.Layout.Mover.Class}).Connected(grid.TileAt(o.Goal), grid.TileAt(to))
	}
	switch {
	case o.Verb == squad.Go && s.Stage == squad.Seeking && s.Job == squad.Begun && joined(s.Sought):
	case o.Verb == squad.Go && s.Stage == squad.Marching && joined(s.Sought) && !sq.head(s).Apart:
		s.Progress = nav.Moving
	case o.Verb == squad.Ferry && s.Stage == squad.Ferrying && !x.Abandoned && o.Other == x.Order.Other && joined(x.Order.Goal):
		s.Progress = nav.Moving
		if o.Goal.Dist(x.Order.Goal) < 4*grid.TileSize() {
			o.Goal = x.Order.Goal
		} else if x.Outward && x.Phase == squad.Sailing {
			sq.survey(s)
		}
		x.Order = o
	default:
		return false
	}
	return true
}

// begin takes up a new order.
func (sq *System) begin(s *squad.State) {
	sq.recallAll(s)
	s.Fresh, s.Searches, s.Narrow = false, 0, false
	switch s.Order.Verb {
	case squad.Go:
		sq.setOut(s)
	case squad.Surround:
		s.Progress = nav.Moving
		enter(s, squad.Surrounding)
	case squad.Ferry:
		s.Progress, s.Crossing = nav.Moving, squad.Crossing{Order: s.Order, Dangers: s.Crossing.Dangers[:0]}
		enter(s, squad.Ferrying)
	default:
		sq.halt(s)
	}
}

func enter(s *squad.State, stage squad.Stage) { s.Stage, s.Job, s.Idle = stage, squad.NoJob, 0 }

// end tells everyone how an order has ended.
func (sq *System) end(s *squad.State, p nav.Progress) {
	if !s.Fresh && s.Progress.Active() {
		s.Progress = p
		sq.Workers[0].Announce(s.Head, p)
	}
}

func (sq *System) fail(s *squad.State) { sq.giveUp(s, nav.NoPath) }

func (sq *System) giveUp(s *squad.State, why nav.Progress) {
	sq.end(s, why)
	sq.recallAll(s)
	sq.halt(s)
}

// surround sends every member that is free to join the ring.
func (sq *System) surround(s *squad.State, review bool) {
	if !sq.Alive(s.Order.Other) {
		sq.fail(s)
		return
	}
	for i := range s.Members {
		if m := &s.Members[i]; (review || s.Idle == 0) && m.Who != s.Order.Other && !sq.away(s, m) {
			sq.send(m, ringOrder(s.Order.Other, s.Order.Distance))
			sq.joinRing(m.Who, m.Ticket)
		}
	}
	sq.placeHead(s, sq.middle(s))
}
