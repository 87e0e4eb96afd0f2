package routes

import (
	"math"

	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// searches is the budget's view of the routes' searches in one tier.
type searches struct {
	system *System
	tier   tier
	lane   *budget.Lane
	seats  [budget.Seats]*seat // made when first needed
}

type seat struct {
	route.Finder
	leads   bool   // its path will be a trunk
	follows bool   // one, and will lead if that is of no use
	handed  bool   // to its route, in this round
	stamp   uint64 // of the draft that it is to better
}

func (se *searches) init(s *System, t tier) {
	se.system, se.tier = s, t
	if t == short {
		se.lane = s.Scheduler.NewLane(se)
	} else {
		se.lane = s.Scheduler.NewFocusedLane(se, focus[t])
	}
}

func (se *searches) at(index int) *seat {
	if se.seats[index] == nil {
		se.seats[index] = new(seat)
	}
	return se.seats[index]
}

// Blocked has a request wait for the path of one like it.
func (se *searches) Blocked(who table.Entity) bool {
	if se.tier != long {
		return false
	}
	sys, r := se.system, se.system.RouteOf(who)
	if r == nil || !r.Shares() {
		return false
	}
	walker := sys.Describe(who.Slot())
	request := r.Request(sys.Grid, &walker)
	for i, s := range &se.seats {
		if se.lane.Taken(i) && s.leads && route.Alike(sys.Grid, s.Request(), request) {
			return true
		}
	}
	return false
}

func (se *searches) Seat(index int, who table.Entity) (ok, serial bool) {
	sys, r := se.system, se.system.RouteOf(who)
	if r == nil {
		return false, false
	}
	s, walker := se.at(index), sys.Describe(who.Slot())
	var request nav.Request
	s.stamp = r.PathStamp()
	if se.tier != bettering {
		request, ok = r.BeginSearch(sys.Grid, &walker)
	} else if s.stamp != 0 && r.Shares() {
		request, ok = r.Request(sys.Grid, &walker), true
	}
	if !ok {
		return false, false
	}
	s.leads, s.follows = false, se.shares(r) && sys.trunks.Join(&s.Finder, &sys.Zones, request, se.bar(r), sys.Number)
	if !s.follows {
		se.begin(s, request, r)
	}
	return true, false
}

// bar returns the cost below which a route will take a draft.
func (se *searches) bar(r *route.Route) float64 {
	if se.tier == bettering {
		return r.Outlay().Bar()
	}
	return math.Inf(1)
}

func (se *searches) shares(r *route.Route) bool {
	return (se.tier == long || se.tier == bettering) && r.Shares()
}

// begin starts a search of the agent's own.
func (se *searches) begin(s *seat, request nav.Request, r *route.Route) {
	s.leads, s.follows = se.shares(r), false
	byZones := r.Order().By == nav.ByZones && se.system.Layers.NeedZones(request)
	s.Begin(&se.system.Zones, request, byZones, allowances[se.tier], s.leads && se.tier == long)
	if se.tier == bettering {
		s.Revise(r.Outlay())
	}
}

func (se *searches) Wanted(index int, who table.Entity) bool {
	s, r := se.seats[index], se.system.RouteOf(who)
	switch {
	case s.handed || r == nil:
		return s.handed
	case se.tier == bettering:
		return r.PathStamp() == s.stamp && !s.Hounded()
	}
	return r.Searching()
}

// Run also hands the path over, which touches only its own agent, and so need not hold up the other workers.
func (se *searches) Run(worker, index int, who table.Entity, grant int) (spent int, done bool) {
	s := se.seats[index]
	spent, done = s.Work(se.system.Grid, grant)
	s.handed = done && s.Status != nav.Searching
	if s.handed && se.tier == bettering {
		r := se.system.Route(who.Slot())
		if s.follows && s.Draft {
			better, units := s.Below(se.bar(r))
			if !better {
				s.Status = nav.Searching // which has it search for itself
			}
			spent, s.handed = spent+units, better
		}
		// A leader has yet to find its way from where it is now.
		s.handed = s.handed && !s.leads && len(s.Path) > 0 && r.Reconsider()
	}
	if s.handed {
		tolls, units := se.system.trunks.TollsOf(&s.Finder, se.system.Number)
		se.hand(se.system.Workers[worker], s, who, tolls)
		spent += units
	}
	return spent, done
}

// Outdone begins the next search of a job that has ended without a path to hand over, if there is one.
func (se *searches) Outdone(index int, who table.Entity) bool {
	sys, s := se.system, se.seats[index]
	switch {
	case s.handed:
		return false
	case s.follows && s.Status == nav.Searching:
		se.begin(s, s.Request(), sys.Route(who.Slot()))
		return true
	case s.leads && len(s.Path) > 0:
		walker := sys.Describe(who.Slot())
		sys.trunks.Add(&s.Finder, sys.Number)
		s.Rejoin(sys.Route(who.Slot()).Request(sys.Grid, &walker).From)
		s.leads = false
		return true
	}
	return false
}

// Outgrown passes a search that has given up on to the next tier.
func (se *searches) Outgrown(index int, who table.Entity) *budget.Lane {
	if se.seats[index].handed || se.tier >= unbounded {
		return nil
	}
	se.system.Route(who.Slot()).Postpone()
	return se.system.searches[se.tier+1].lane
}

func (se *searches) Deliver(index int, who table.Entity) {
	sys, s := se.system, se.seats[index]
	if s.handed && s.leads {
		sys.trunks.Add(&s.Finder, sys.Number)
	}
	if s.handed && s.follows {
		sys.trunks.AddRamps(&s.Finder, sys.Number)
	}
	if s.handed && s.Draft {
		sys.improve(who)
	}
	s.handed = false
}

func (se *searches) hand(w *table.Worker, s *seat, who table.Entity, tolls route.Tolls) {
	r, walker := se.system.Route(who.Slot()), se.system.Describe(who.Slot())
	waited := r.Progress() == nav.Planning
	r.Follow(se.system.Grid, &walker, s.Status, s.Path, tolls, &se.system.Paths)
	if s.Ranged {
		r.EndInRange(se.system.Grid, &walker)
	}
	if s.Stale && r.Notice(se.system.Grid, &walker, 0) {
		s.leads = false
	}
	if !r.Progress().Active() {
		se.system.end(w, who)
		return
	}
	if r.Progress() == nav.Moving {
		w.Counts.Paths++
	}
	if waited {
		se.system.steer(w, who) // so that it sets off in this frame
	}
}

// noticeEdits tells the searches that are under way of edits.
func (se *searches) noticeEdits() {
	for i, s := range &se.seats {
		if se.lane.Taken(i) {
			s.NoticeEdits()
		}
	}
}

// renumber has the searches begin again after a move of the grid. Those that improve drafts go back in the queue,
// and do not count the move, so that they never come to ignore the budget.
func (se *searches) renumber() {
	se.lane.Reseat(func(index int, who table.Entity) bool {
		if se.tier == bettering {
			if se.system.RouteOf(who) != nil {
				se.system.improve(who)
			}
			return false
		}
		upsets := se.seats[index].Upsets
		ok, _ := se.Seat(index, who)
		se.seats[index].Upsets = upsets + 1
		return ok
	})
}

func (se *searches) code(c *wire.Coder) {
	for i := range se.seats {
		if !se.lane.Taken(i) {
			continue
		}
		s := se.at(i)
		s.Code(c, &se.system.Zones)
		wire.Flags(c, &s.leads, &s.follows)
		c.Word(&s.stamp)
	}
}
