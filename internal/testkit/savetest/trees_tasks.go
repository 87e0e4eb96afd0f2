package savetest

import (
	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// packed is a task's memory with padding, arrays and fields of every width.
type packed struct {
	Small uint8
	Until float64
	Steps [3]int16
	Done  bool
	Pairs [2]struct {
		Tag  int8
		Word uint32
	}
	Ratio float32
	At    noumiso.Vec
	Who   noumiso.Entity
	Last  uint16
}

func defineTreeTasks(g *Game) {
	phase, calls, bell := key[int](g, "phase"), key[int](g, "calls"), noumiso.Event(g.Defs, "bell")
	other := key[noumiso.Entity](g, "other")
	g.Defs.Condition("Late", func(a *noumiso.Actor) bool { return a.Now() > 4.3 }, bt.Polled(0.2), bt.ParallelSafe())
	g.Defs.Condition("Early", func(a *noumiso.Actor) bool { return phase.Get(a.Blackboard()) < 3 }, bt.Reads(phase))
	g.Defs.Service("Tally", func(a *noumiso.Actor) { calls.Set(a.Blackboard(), calls.Get(a.Blackboard())+1) }, bt.ParallelSafe())

	sleeper := func(name string, done func(*noumiso.Actor) bool, sleep func(*noumiso.Actor)) {
		g.Defs.Task(name, func(a *noumiso.Actor) bt.Status {
			if done(a) {
				g.note(a, name)
				return bt.Success
			}
			sleep(a)
			return bt.Running
		}, bt.ParallelSafe())
	}
	sleeper("OnKey", func(a *noumiso.Actor) bool { return phase.Get(a.Blackboard()) == 3 },
		func(a *noumiso.Actor) { a.SleepUntilChange(phase.Slot) })
	sleeper("OnEvent", func(a *noumiso.Actor) bool { return bell.Count(a.Blackboard()) == 2 },
		func(a *noumiso.Actor) { a.SleepUntilEvent(bell) })
	sleeper("OnEither", func(a *noumiso.Actor) bool { return a.Now() > 5.4 }, func(a *noumiso.Actor) {
		a.SleepUntilChange(other.Slot)
		a.Sleep(5.5 - a.Now())
	})

	noumiso.DefineTask(g.Defs, "Walk", func(*bt.Ports) noumiso.Task[struct{}] {
		tick := func(a *noumiso.Actor, _ *struct{}) bt.Status {
			if p := a.Route().Progress(); !p.Active() {
				return bt.Succeed(p == nav.Arrived)
			}
			a.SleepUntilRouteEnds()
			return bt.Running
		}
		return noumiso.Task[struct{}]{Tick: tick, Start: func(a *noumiso.Actor, m *struct{}) bt.Status {
			g.note(a, "sets out")
			a.Route().Go(nav.Order{Goal: vec(20, 20)})
			return tick(a, m)
		}}
	})

	noumiso.DefineTask(g.Defs, "Pack", func(*bt.Ports) noumiso.Task[packed] {
		return noumiso.Task[packed]{
			Start: func(a *noumiso.Actor, m *packed) bt.Status {
				g.note(a, "packs")
				*m = packed{Small: 201, Until: 4.5, Steps: [3]int16{-1, 2, -300}, Ratio: 0.75, At: vec(-1.5, 1e9), Last: 65535}
				m.Pairs[0].Tag, m.Pairs[1].Word, m.Who = -7, 0xdeadbeef, other.Get(a.Blackboard())
				return bt.Running
			},
			Tick: func(a *noumiso.Actor, m *packed) bt.Status {
				m.Done = a.Now() >= m.Until
				if !m.Done {
					return bt.Running
				}
				g.note(a, g.text(*m))
				return bt.Success
			},
		}
	})
}
