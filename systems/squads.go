package systems

import (
	"cmp"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/march"
	"github.com/noumiso/noumiso/internal/squad"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// reviewFrames is how often a squad or a ring does what need not be done in every frame.
const reviewFrames = 8

// squads is the Squads system. It decides serially, in the order of the heads, and steers marches on the workers.
type squads struct {
	ai          *AI
	all         []*squad.State // by head
	driven      []Entity       // those with that flag
	jobs        squadJobs
	evacuations []squad.Evacuation
	steer       func(worker, lo, hi int)

	fitter         march.Fitter
	matcher        march.Matcher
	points, places []geom.Vec
	members        []squad.Member
	near           []Entity
}

func (sq *squads) init(ai *AI) {
	sq.ai, sq.steer = ai, sq.steerMarches
	sq.jobs.squads, sq.jobs.lane = sq, ai.scheduler.NewLane(&sq.jobs)
}

func (sq *squads) run() {
	sq.letGo()
	for _, s := range sq.all {
		if sq.head(s) != nil {
			sq.command(s)
		}
	}
	sq.evacuate()
	sq.jobs.lane.Serve(sq.ai.pool)
	sq.ai.pool.For(len(sq.all), 4, sq.steer)
	for _, s := range sq.all {
		if s.OnTrack() && sq.head(s) != nil {
			sq.followMarch(s)
		}
	}
	sq.ai.sieges.run()
}

// head returns the row of a squad's head, or nil if that has left or changed in mid-frame.
func (sq *squads) head(s *squad.State) *row {
	if t := &sq.ai.table; t.Alive(s.Head) && t.flags[s.Head.Slot()]&rebound == 0 {
		return &t.rows[s.Head.Slot()]
	}
	return nil
}

func (ai *AI) reviews(e Entity) bool { return (uint64(ai.frame)+e.Serial())%reviewFrames == 0 }

// command takes a squad through one frame of its stage.
func (sq *squads) command(s *squad.State) {
	review := sq.ai.reviews(s.Head)
	if s.Stage == squad.Resting && !review && !s.Fresh && !s.Shuffled && !sq.leaderStrays(s) {
		return
	}
	s.Idle += sq.ai.dt
	reformed := sq.muster(s)
	if s.Fresh && sq.amend(s) {
		s.Fresh = false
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
			sq.jobs.ask(s)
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

// amend reports whether a new order only moves the goal of what is under way, which then need not start over.
func (sq *squads) amend(s *squad.State) bool {
	o, x, grid := s.Order, &s.Crossing, sq.ai.config.Grid
	joined := func(to geom.Vec) bool {
		return grid.Layer(nav.Mover{Class: s.Layout.Mover.Class}).Connected(grid.TileAt(o.Goal), grid.TileAt(to))
	}
	switch {
	case o.Verb == squad.Go && s.Stage == squad.Seeking && s.Job == squad.Begun && joined(s.Sought):
	case o.Verb == squad.Go && s.Stage == squad.Marching && joined(s.Sought) && !sq.head(s).Squad.Apart:
		s.Progress = nav.Moving
	case o.Verb == squad.Ferry && s.Stage == squad.Ferrying && !x.Abandoned && o.Other == x.Order.Other && joined(x.Order.Goal):
		if s.Progress = nav.Moving; o.Goal.Dist(x.Order.Goal) < 4*grid.TileSize() {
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
func (sq *squads) begin(s *squad.State) {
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
func (sq *squads) end(s *squad.State, p nav.Progress) {
	if !s.Fresh && s.Progress.Active() {
		s.Progress = p
		sq.ai.announceAs(sq.ai.actors[0], s.Head, p)
	}
}

func (sq *squads) fail(s *squad.State) { sq.giveUp(s, nav.NoPath) }

func (sq *squads) giveUp(s *squad.State, why nav.Progress) {
	sq.end(s, why)
	sq.recallAll(s)
	sq.halt(s)
}

// surround sends every member that is free to join the ring.
func (sq *squads) surround(s *squad.State, review bool) {
	if !sq.ai.table.Alive(s.Order.Other) {
		sq.fail(s)
		return
	}
	for i := range s.Members {
		if m := &s.Members[i]; (review || s.Idle == 0) && m.Who != s.Order.Other && !sq.away(s, m) {
			sq.send(m, siegeOrder(s.Order.Other, s.Order.Distance))
			sq.ai.sieges.join(m.Who, m.Ticket)
		}
	}
	sq.placeHead(s, sq.middle(s))
}

// relink starts afresh a Squad that the game has added or overwritten, and takes in its members and its order.
func (sq *squads) relink(e Entity) {
	r := &sq.ai.table.rows[e.Slot()]
	if r.Squad == nil || !wiring.SquadLinked(r.Squad, r.squad) {
		if r.squad != nil {
			sq.ai.signal(e.Slot())
		}
		sq.disband(r)
	}
	if r.Squad == nil {
		return
	}
	if r.squad == nil {
		r.squad = &squad.State{Head: e, Heading: sq.ai.table.facing[e.Slot()]}
		sq.all = slices.Insert(sq.all, sq.find(e), r.squad)
	}
	ticket := r.squad.Ticket
	if members, enlisted := wiring.LinkSquad(r.Squad, r.squad); enlisted {
		sq.enlist(r.squad, members)
	}
	if r.squad.Ticket != ticket {
		sq.ai.signal(e.Slot())
	}
}

func (sq *squads) find(head Entity) int {
	i, _ := slices.BinarySearchFunc(sq.all, head, func(s *squad.State, e Entity) int { return cmp.Compare(s.Head, e) })
	return i
}

// disband ends the squad that an agent heads, if there is one.
func (sq *squads) disband(r *row) {
	s := r.squad
	if s == nil {
		return
	}
	sq.recallAll(s)
	sq.enlist(s, nil)
	i := sq.find(s.Head)
	sq.all, r.squad = slices.Delete(sq.all, i, i+1), nil
}

func (sq *squads) code(c *wire.Coder) {
	wire.Resize(c, &sq.evacuations)
	for i := range sq.evacuations {
		sq.evacuations[i].Code(c)
	}
	if !c.Reading() || c.Err() != nil {
		return
	}
	for _, s := range sq.all {
		s.Lay(sq.ai.config.Grid)
	}
	sq.driven = sq.driven[:0]
	for slot, f := range sq.ai.table.flags {
		if f&driven != 0 {
			sq.driven = append(sq.driven, sq.ai.table.ids[slot])
		}
	}
}
