package systems

import (
	"github.com/noumiso/noumiso/internal/budget"
	rt "github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/zones"
)

// smoothingCost is the work units that smoothing a path is charged for each waypoint.
const smoothingCost = 15

// searches is the budget's view of the routes' searches.
type searches struct {
	*routes
	zones *zones.Map // nil until an order needs it
	seats [budget.Seats]searchSeat
}

type searchSeat struct {
	exact   nav.Search
	zoned   zones.Search
	byZones bool
	handed  bool // to its route, in this round
	status  nav.Status
	path    []nav.Leg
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
	var w rt.Walker
	se.describe(&w, who.Slot())
	request, ok := route.BeginSearch(grid, &w)
	if !ok {
		return false, false
	}
	se.begin(&se.seats[seat], request, route.Order().By == nav.ByZones)
	return true, false
}

func (se *searches) begin(s *searchSeat, request nav.Request, byZones bool) {
	if s.byZones = byZones && se.zoneMap().Suits(request); s.byZones {
		s.zoned.Begin(se.zones, request)
	} else {
		s.exact.Begin(se.ai.config.Grid, request)
	}
}

func (se *searches) zoneMap() *zones.Map {
	if se.zones == nil {
		se.zones = zones.New(se.ai.config.Grid)
		for i := range min(len(se.ai.table.ids), budget.Seats) {
			se.seats[i].zoned.Reserve()
		}
	}
	return se.zones
}

func (se *searches) Wanted(seat int, who Entity) bool {
	route := se.route(who)
	return se.seats[seat].handed || route != nil && route.Searching()
}

// Run also hands the path over, which touches only its own agent, and so need not hold up the other workers.
func (se *searches) Run(worker, seat int, who Entity, grant int) (spent int, done bool) {
	s := &se.seats[seat]
	if spent, s.handed = s.run(se.ai.config.Grid, grant); s.handed {
		se.hand(se.ai.actors[worker], s, who)
	}
	return spent, s.handed
}

func (se *searches) Deliver(seat int, _ Entity) { se.seats[seat].handed = false }

func (s *searchSeat) run(grid *nav.Grid, grant int) (spent int, done bool) {
	if s.byZones { // whose paths are smooth already
		spent = s.zoned.Work(grant)
		s.status, s.path = s.zoned.Status(), s.zoned.AppendLegs(s.path[:0])
		return spent, s.status != nav.Searching
	}
	spent = s.exact.Work(grant)
	if s.status = s.exact.Status(); s.status == nav.Searching {
		return spent, false
	}
	path := s.exact.AppendLegs(s.path[:0])
	s.path = grid.SmoothLegs(path, s.exact.Request())
	return spent + smoothingCost*len(path), true
}

func (se *searches) hand(a *Actor, s *searchSeat, who Entity) {
	ai, route := se.ai, se.route(who)
	waited := route.Progress() == nav.Planning
	var w rt.Walker
	se.describe(&w, who.Slot())
	if route.Follow(ai.config.Grid, &w, s.status, s.path, &se.store); !route.Progress().Active() {
		ai.endRoute(a, who)
		return
	}
	if a.counters.Paths++; waited {
		se.followRoute(a, who) // so that it sets off in this frame
	}
}

func (se *searches) code(c *wire.Coder) {
	for seat := range se.seats {
		if se.lane.Taken(seat) {
			se.codeSeat(c, &se.seats[seat])
		}
	}
}

func (se *searches) codeSeat(c *wire.Coder, s *searchSeat) {
	if c.Bool(&s.byZones); s.byZones {
		s.zoned.Code(c, se.zoneMap())
	} else {
		s.exact.Code(c, se.ai.config.Grid)
	}
}
