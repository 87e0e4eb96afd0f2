package platforming

import (
	"errors"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems/internal/table"
)

const patrolNode = "PatrolLedge"

// lookEvery is how many seconds apart a patrol looks whether its ledge has changed.
const lookEvery = 0.2

// DefineNodes defines the patrol.
func DefineNodes(v *table.Vocabulary) {
	bt.DefineTask(v.Nodes, patrolNode, buildPatrol, bt.ParallelSafe(),
		bt.Doc("Walks to and fro in side view, turning at each ledge and wall, until it is aborted. It starts in the direction that the agent faces."))
}

// patrol is one use of the node.
type patrol struct{ pause, pace bt.Number }

// patrolState is its memory. The ticket is first, for table.Dropped.
type patrolState struct {
	Ticket   uint32
	Leftward bool
	Walking  bool    // it has given an order
	Until    float64 // when its pause ends
}

func buildPatrol(p *bt.Ports) bt.Task[*table.Worker, patrolState] {
	n := &patrol{
		pause: p.AtLeast(0, "pause", "0", "Seconds to stand at each end."),
		pace:  p.AtLeast(0, "pace", "1", "The fraction of top speed to use."),
	}
	return bt.Task[*table.Worker, patrolState]{
		Start: func(w *table.Worker, m *patrolState) bt.Status {
			m.Leftward = w.Facing[w.Slot].X < 0
			return n.tick(w, m)
		},
		Tick:  n.tick,
		Abort: func(w *table.Worker, m *patrolState) { table.StopRoute(w, &m.Ticket) },
	}
}

func systemOf(w *table.Worker) *System {
	for _, pilot := range w.Pilots {
		if s, ok := pilot.(*System); ok {
			return s
		}
	}
	return nil
}

func warnOfPatrol(w *table.Worker) {
	w.Warn(errors.New("node " + patrolNode + " runs in an agent that is not seen from the side: give its Agent a Movement from Definitions.SideView"))
}

func (n *patrol) tick(w *table.Worker, m *patrolState) bt.Status {
	s, r := systemOf(w), w.Route(w.Slot)
	k := s.kindOf(w.Slot)
	if k == nil {
		w.Later(warnOfPatrol)
	}
	if k == nil || r == nil || m.Walking && r.Ticket() != m.Ticket {
		return bt.Failure
	}
	if m.Walking && !r.Progress().Active() {
		m.Walking, m.Leftward, m.Until = false, !m.Leftward, w.Seconds+n.pause.Get(w.Blackboard())
	}
	if w.Seconds < m.Until {
		w.Runner.Sleep(m.Until - w.Seconds)
		return bt.Running
	}
	switch goal, ok := s.ledge(k, w.Here(), m.Leftward); {
	case !ok:
	case m.Walking:
		r.Retarget(goal)
	case goal.Dist(w.Here()) < 0.25*s.Tile: // it is at that end already
		m.Leftward = !m.Leftward
	default:
		m.Ticket, m.Walking = w.TakeRoute().Start(nav.Order{Goal: goal, Pace: n.pace.Get(w.Blackboard())}), true
	}
	w.Runner.Sleep(lookEvery)
	w.Runner.SleepUntilSignal()
	return bt.Running
}

// ledge returns an end of the floor that is below a position, ramps included.
func (s *System) ledge(k *kind, position geom.Vec, leftward bool) (geom.Vec, bool) {
	at, ok := k.Below(s.toTiles(k, position))
	if !ok {
		return geom.Vec{}, false
	}
	return s.fromTiles(k, k.Centre(k.WalkEnd(k.Foot(at), leftward))), true
}
