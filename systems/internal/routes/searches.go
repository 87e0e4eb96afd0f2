package routes

import (
	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// searches is the budget's view of the routes' searches.
type searches struct {
	system *System
	lane   *budget.Lane
	seats  [budget.Seats]seat
}

type seat struct {
	route.Searcher
	handed bool // to its route, in this round
}

func (se *searches) Seat(seat int, who table.Entity) (ok, serial bool) {
	r := se.system.RouteOf(who)
	if r == nil {
		return false, false
	}
	walker := se.system.Describe(who.Slot())
	request, ok := r.BeginSearch(se.system.Grid, &walker)
	if ok {
		se.seats[seat].Begin(&se.system.Zones, request, r.Order().By == nav.ByZones)
	}
	return ok, false
}

func (se *searches) Wanted(seat int, who table.Entity) bool {
	r := se.system.RouteOf(who)
	return se.seats[seat].handed || r != nil && r.Searching()
}

// Run also hands the path over, which touches only its own agent, and so need not hold up the other workers.
func (se *searches) Run(worker, seat int, who table.Entity, grant int) (spent int, done bool) {
	s := &se.seats[seat]
	spent, s.handed = s.Work(se.system.Grid, grant)
	if s.handed {
		se.hand(se.system.Workers[worker], s, who)
	}
	return spent, s.handed
}

func (se *searches) Deliver(seat int, _ table.Entity) { se.seats[seat].handed = false }

func (se *searches) hand(w *table.Worker, s *seat, who table.Entity) {
	r, walker := se.system.Route(who.Slot()), se.system.Describe(who.Slot())
	waited := r.Progress() == nav.Planning
	r.Follow(se.system.Grid, &walker, s.Status, s.Path, &se.system.Paths)
	if s.Ranged {
		r.EndInRange(se.system.Grid, &walker)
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
