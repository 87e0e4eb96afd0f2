package routes

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// DefineNodes defines those of movement.
func DefineNodes(v *table.Vocabulary) {
	bt.DefineTask(v.Nodes, "MoveTo", buildMoveTo, bt.ParallelSafe(),
		bt.Doc("Walks to a place, following it if it moves. Fails if there is no path, or if the place is unset or its agent has been removed."))
	bt.DefineTask(v.Nodes, "MoveAlong", buildMoveAlong, bt.ParallelSafe(),
		bt.Doc("Walks through a list of points without pausing, and starts again if it changes. Fails if the list is empty or there is no path."))
	bt.DefineTask(v.Nodes, "MoveToNearest", buildMoveToNearest, bt.ParallelSafe(),
		bt.Doc("Walks to whichever of a list of points is the cheapest to reach, and starts again if it changes. Fails if none of them can be reached."))
}

// orderPorts is the ports that all the nodes of movement have.
type orderPorts struct {
	within, pace, coast, detour bt.Number
	partial, wait               bool
	by                          nav.Way
}

func readOrderPorts(p *bt.Ports) orderPorts {
	ways := []string{nav.ByAuto.String(), nav.BySearch.String(), nav.ByZones.String(), nav.ByField.String()}
	return orderPorts{
		within:  p.AtLeast(0, "within", "0", "The distance at which the agent has arrived, if the goal is in sight. It is at least a quarter of a tile."),
		pace:    p.AtLeast(0, "pace", "1", "The fraction of top speed to use."),
		coast:   p.AtLeast(0, "coast", "0", "Seconds to keep walking after arrival, up to 1, while the next goal is chosen."),
		detour:  p.AtLeast(0, "detour", "0", "How many extra tiles the agent will walk to avoid a tile that another agent stands on."),
		partial: p.Flag("partial", false, "Whether to go as near as possible, and succeed there, if there is no path."),
		wait:    p.Flag("wait", false, "Whether to keep running until a path opens, if there is none."),
		by:      nav.Way(p.Choice("by", ways, "How to find the path. Auto shares a flow field if many agents have the same goal, and otherwise searches.")),
	}
}

func (m *orderPorts) order(b *blackboard.Board) nav.Order {
	return nav.Order{
		Within: m.within.Get(b), Pace: m.pace.Get(b), Coast: m.coast.Get(b), Detour: m.detour.Get(b),
		Partial: m.partial, Wait: m.wait, By: m.by,
	}
}

// retuned returns an order that is under way with the node's constants, which a patch may have changed since it was saved.
func (m *orderPorts) retuned(o nav.Order) nav.Order {
	o.Within, o.Pace, o.Coast, o.Detour = fixedOr(m.within, o.Within), fixedOr(m.pace, o.Pace), fixedOr(m.coast, o.Coast), fixedOr(m.detour, o.Detour)
	o.Partial, o.Wait, o.By = m.partial, m.wait, m.by
	return o
}

func fixedOr(n bt.Number, otherwise float64) float64 {
	if v, fixed := n.Fixed(); fixed {
		return v
	}
	return otherwise
}

// foregone returns how an order would end, if the agent's last was the same and has just found no way.
// So a tree that tries again in every frame does not search in every frame.
func foregone(w *table.Worker, o nav.Order, stops []geom.Vec, either bool) (status bt.Status, known bool) {
	r := w.Route(w.Slot)
	return bt.Succeed(r.Progress() == nav.Arrived), r.Repeats(w.Grid, w.Here(), o, stops, either)
}

// moveTo is one use of the MoveTo node. Its memory is the ticket of its order, so that it never stops or takes
// credit for a later one.
type moveTo struct {
	goal bt.Place
	orderPorts
}

func buildMoveTo(p *bt.Ports) bt.Task[*table.Worker, uint32] {
	m := &moveTo{p.Place("goal", bt.Required, "A point, or an agent to follow."), readOrderPorts(p)}
	return bt.Task[*table.Worker, uint32]{Start: m.start, Tick: m.tick, Abort: table.StopRoute}
}

func (m *moveTo) start(w *table.Worker, ticket *uint32) bt.Status {
	target, at, ok := m.goal.Get(w.Blackboard(), w.Self)
	if w.Route(w.Slot) == nil || !ok {
		return bt.Failure
	}
	order := m.order(w.Blackboard())
	order.Goal, order.Target, order.Within = at, target, m.reach(w, at)
	if status, known := foregone(w, order, nil, false); known {
		return status
	}
	r := w.TakeRoute()
	*ticket = r.Start(order)
	return m.await(w, r, target)
}

func (m *moveTo) tick(w *table.Worker, ticket *uint32) bt.Status {
	r := w.OwnRoute(*ticket)
	if r == nil {
		return bt.Failure
	}
	target, at, ok := m.goal.Get(w.Blackboard(), w.Self)
	c, chases := m.chaseOf(w, r, target, at)
	switch order, progress := r.Order(), r.Progress(); {
	case ok && target != order.Target:
		return m.start(w, ticket)
	case ok && chases && progress.Active() && c.catches():
		return bt.Success
	case ok && chases && progress == nav.Arrived && !r.FellShort():
		if c.escaped() {
			return m.start(w, ticket)
		}
		return bt.Success
	case ok && target == 0 && !progress.Active() && !table.SamePoint(at, order.Goal):
		return m.start(w, ticket)
	case !progress.Active():
		return bt.Succeed(progress == nav.Arrived && (m.partial || !keptOff(w, r)))
	case !ok:
		r.Stop()
		return bt.Failure
	case target == 0 && !table.SamePoint(at, order.Goal):
		r.Retarget(at)
	}
	order := m.retuned(r.Order())
	order.Within = m.reach(w, at)
	r.Amend(order, nav.Once)
	if target == 0 {
		m.press(w, r, c.moved)
	}
	return m.await(w, r, target)
}

// moveAlong is one use of the MoveAlong or MoveToNearest node. Its memory is as for moveTo.
type moveAlong struct {
	points blackboard.Points
	tour   nav.Tour
	either bool // any one point will do
	orderPorts
}

func buildMoveAlong(p *bt.Ports) bt.Task[*table.Worker, uint32] {
	repeats := []string{nav.Once.String(), nav.Loop.String(), nav.BackAndForth.String()}
	m := &moveAlong{
		p.Points("points", "The points to visit."),
		nav.Tour{
			Repeat:      nav.Repeat(p.Choice("repeat", repeats, "What to do at the last point.")),
			FromNearest: p.Flag("nearest", false, "Begin at the nearest point, not the first."),
		},
		false, readOrderPorts(p),
	}
	return bt.Task[*table.Worker, uint32]{Start: m.start, Tick: m.tick, Abort: table.StopRoute}
}

func buildMoveToNearest(p *bt.Ports) bt.Task[*table.Worker, uint32] {
	m := &moveAlong{points: p.Points("points", "The points to choose from."), either: true, orderPorts: readOrderPorts(p)}
	return bt.Task[*table.Worker, uint32]{Start: m.start, Tick: m.tick, Abort: table.StopRoute}
}

func (m *moveAlong) read(w *table.Worker) []geom.Vec {
	w.Points = m.points.AppendTo(w.Points[:0], w.Blackboard())
	return w.Points
}

func (m *moveAlong) start(w *table.Worker, ticket *uint32) bt.Status {
	tour := m.tour
	tour.Stops = m.read(w)
	if w.Route(w.Slot) == nil || len(tour.Stops) == 0 {
		return bt.Failure
	}
	order := m.order(w.Blackboard())
	if status, known := foregone(w, order, tour.Stops, m.either); known && (m.either || status == bt.Failure) {
		return status
	}
	if r := w.TakeRoute(); m.either {
		*ticket = r.StartNearest(tour.Stops, order)
	} else {
		*ticket = r.StartTour(tour, order)
	}
	return w.Await(m.points.Slot)
}

func (m *moveAlong) tick(w *table.Worker, ticket *uint32) bt.Status {
	r := w.OwnRoute(*ticket)
	if r == nil {
		return bt.Failure
	}
	switch stops, _ := r.Tour(); {
	case !slices.EqualFunc(stops, m.read(w), table.SamePoint):
		r.Stop()
		return m.start(w, ticket)
	case !r.Progress().Active():
		return bt.Succeed(r.Progress() == nav.Arrived)
	}
	r.Amend(m.retuned(r.Order()), m.tour.Repeat)
	return w.Await(m.points.Slot)
}
