package combat

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// strafe is one use of the Strafe node.
type strafe struct {
	around              bt.Place
	seconds, turn, pace bt.Number
	side                int8
}

// sidestep is its memory.
type sidestep struct {
	Until, TurnAt clock.Time
	Moved         clock.Time // when it last made headway, or turned
	Settled       clock.Time // before which it does not turn again
	Side          int8       // 1 is to its right as it faces the target, and -1 to its left
}

func buildStrafe(p *bt.Ports) bt.Task[*table.Worker, sidestep] {
	s := &strafe{
		around:  p.Place("around", bt.Required, "A point or an agent."),
		seconds: p.AtLeast(0, "seconds", "0", "How long until it succeeds; 0 is for ever."),
		turn:    p.AtLeast(0, "turn", "1.5", "About how many seconds it moves in one direction. With 0, it turns only when it is blocked."),
		pace:    p.AtLeast(0, "pace", "0.6", "The fraction of top speed to use."),
	}
	s.side = [...]int8{0, -1, 1}[p.Choice("side", []string{"random", "left", "right"}, "The side to which it first moves, as it faces the target.")]
	return bt.Task[*table.Worker, sidestep]{Start: s.start, Tick: s.tick}
}

// after returns the time after some seconds, of which 0 is never.
func after(w *table.Worker, seconds float64) clock.Time {
	if seconds > 0 {
		return w.Now.Add(clock.Seconds(seconds))
	}
	return clock.Never
}

func (s *strafe) start(w *table.Worker, m *sidestep) bt.Status {
	m.Until, m.Side = after(w, s.seconds.Get(w.Blackboard())), -s.side
	if s.side == 0 {
		m.Side = int8(w.Random.Uint64()&2) - 1
	}
	s.turnBack(w, m)
	m.Settled = w.Now
	return s.tick(w, m)
}

func (s *strafe) turnBack(w *table.Worker, m *sidestep) {
	const least clock.Time = 700 // or it would shiver in a narrow place
	m.Settled = w.Now.Add(least)
	m.Side, m.Moved, m.TurnAt = -m.Side, w.Now, after(w, s.turn.Get(w.Blackboard())*w.Random.Between(0.5, 1.5))
}

func (s *strafe) tick(w *table.Worker, m *sidestep) bt.Status {
	const patience clock.Time = 300 // with a body in the way
	t, found := find(w, s.around)
	switch r := w.Route(w.Slot); {
	case !found || !w.Alive(w.Self):
		return bt.Failure
	case w.Now >= m.Until:
		return bt.Success
	case r != nil && r.Progress().Active():
		m.Moved = w.Now
		return bt.Running
	}
	_, speed := w.Bulk(w.Slot)
	pace := min(s.pace.Get(w.Blackboard()), 1)
	way, open := sideways(w, &t, m.Side, speed*pace)
	if w.Velocity[w.Slot].Dot(way) > speed*pace/4 {
		m.Moved = w.Now
	}
	if w.Now >= m.TurnAt || w.Now >= m.Settled && (!open || w.Now-m.Moved > patience) {
		if other, free := sideways(w, &t, -m.Side, speed*pace); free {
			way, open = other, true
			s.turnBack(w, m)
		}
	}
	if !open {
		way = geom.Vec{}
	}
	w.Blend(way.Scale(pace))
	return bt.Running
}

// sideways returns the way to one side, and whether a few steps that way would meet no wall and keep the target in sight.
func sideways(w *table.Worker, t *target, side int8, speed float64) (way geom.Vec, open bool) {
	here := w.Here()
	to, step := t.Position.Sub(here), float64(speed*w.Delta)
	// Along the chord, since steps along the tangent would spiral outwards.
	way = to.Unit().Perp().Scale(float64(side)).Add(to.Unit().Scale(min(step/(2*to.Len()), 1))).Unit()
	ahead := here.Add(way.Scale(max(float64(w.Tile/2), step)))
	// It must not step down a ledge, from which it could not step back.
	free := w.Grid.ClearFor(w.Mover(w.Self), here, ahead) && (!w.Grid.HasFences() || w.Grid.ClearFor(w.Mover(w.Self), ahead, here))
	return way, free && (t.inSightFrom(w, ahead) || !t.inSightFrom(w, here))
}
