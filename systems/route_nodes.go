package systems

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// routeScratch is one worker's memory for the nodes of movement.
type routeScratch struct{ stops []geom.Vec }

// moveAlong is one use of the MoveAlong or MoveToNearest node. Its memory is as for moveTo.
type moveAlong struct {
	points blackboard.Points
	tour   nav.Tour
	either bool // any one point will do
	manner
}

func buildMoveAlong(p *bt.Ports) bt.Task[*Actor, uint32] {
	repeats := []string{nav.Once.String(), nav.Loop.String(), nav.BackAndForth.String()}
	m := &moveAlong{
		p.Points("points", "The points to visit."),
		nav.Tour{
			Repeat:      nav.Repeat(p.Choice("repeat", repeats, "What to do at the last point.")),
			FromNearest: p.Flag("nearest", false, "Begin at the nearest point, not the first."),
		},
		false, readManner(p),
	}
	return bt.Task[*Actor, uint32]{Start: m.start, Tick: m.tick, Abort: stopRoute}
}

func buildMoveToNearest(p *bt.Ports) bt.Task[*Actor, uint32] {
	m := &moveAlong{points: p.Points("points", "The points to choose from."), either: true, manner: readManner(p)}
	return bt.Task[*Actor, uint32]{Start: m.start, Tick: m.tick, Abort: stopRoute}
}

func (m *moveAlong) read(a *Actor) []geom.Vec {
	a.stops = m.points.AppendTo(a.stops[:0], a.Blackboard())
	return a.stops
}

func (m *moveAlong) start(a *Actor, ticket *uint32) bt.Status {
	tour := m.tour
	if tour.Stops = m.read(a); a.row().route == nil || len(tour.Stops) == 0 {
		return bt.Failure
	}
	if route, order := takeRoute(a), m.order(a.Blackboard()); m.either {
		*ticket = route.StartNearest(tour.Stops, order)
	} else {
		*ticket = route.StartTour(tour, order)
	}
	return awaitRoute(a, m.points.Slot)
}

func (m *moveAlong) tick(a *Actor, ticket *uint32) bt.Status {
	route := own(a, *ticket)
	if route == nil {
		return bt.Failure
	}
	switch stops, _ := route.Tour(); {
	case !slices.EqualFunc(stops, m.read(a), same):
		route.Stop()
		return m.start(a, ticket)
	case !route.Progress().Active():
		return bt.Succeed(route.Progress() == nav.Arrived)
	}
	m.retune(route, m.tour.Repeat)
	return awaitRoute(a, m.points.Slot)
}
