package systems

import (
	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// smoothingCost is the work units that smoothing a path is charged for each waypoint.
const smoothingCost = 15

// searches is the budget's view of the routes' searches.
type searches struct {
	*routes
	seats [budget.Seats]searchSeat
}

type searchSeat struct {
	exact  nav.Search
	status nav.Status
	path   []nav.Leg
}

func (se *searches) reserve(slots int) {
	for i := range min(slots, budget.Seats) {
		if s := &se.seats[i]; s.path == nil {
			s.path = make([]nav.Leg, 0, 256)
			s.exact.Reserve()
		}
	}
}

func (se *searches) Seat(seat int, who Entity) (ok, serial bool) {
	route, grid := se.route(who), se.ai.config.Grid
	if route == nil {
		return false, false
	}
	var w nav.Walker
	se.describe(&w, who.Slot())
	request, ok := route.BeginSearch(grid, &w)
	if ok {
		se.seats[seat].exact.Begin(grid, request)
	}
	return ok, false
}

func (se *searches) Wanted(_ int, who Entity) bool {
	route := se.route(who)
	return route != nil && route.Searching()
}

func (se *searches) Run(_, seat int, _ Entity, grant int) (spent int, done bool) {
	s := &se.seats[seat]
	spent = s.exact.Run(grant)
	if s.status = s.exact.Status(); s.status == nav.Searching {
		return spent, false
	}
	path := s.exact.AppendLegs(s.path[:0])
	s.path = se.ai.config.Grid.SmoothLegs(path, s.exact.Request())
	return spent + smoothingCost*len(path), true
}

func (se *searches) Deliver(seat int, who Entity) {
	ai, route, s := se.ai, se.route(who), &se.seats[seat]
	waited := route.Progress() == nav.Planning
	var w nav.Walker
	se.describe(&w, who.Slot())
	if route.Follow(ai.config.Grid, &w, s.status, s.path, &se.store); !route.Progress().Active() {
		ai.endRoute(ai.actors[0], who)
		return
	}
	if ai.counters.Paths++; waited {
		se.followRoute(ai.actors[0], who) // so that it sets off in this frame
	}
}

func (se *searches) code(c *wire.Coder) {
	for seat := range se.seats {
		if se.lane.Taken(seat) {
			se.seats[seat].exact.Code(c, se.ai.config.Grid)
		}
	}
}
