package donburiai_test

import (
	"slices"
	"testing"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

func TestEveryKindOfNodeGetsItsEntry(t *testing.T) {
	defs := noumiso.NewDefinitions()
	spot := noumiso.Key[noumiso.Vec](defs, "spot")
	points := func(e *donburi.Entry) float64 { return float64(health.Get(e).points) }
	kind := thinker(t, defs, donburiai.Service(defs, "Bleed", func(e *donburi.Entry, _ *noumiso.Actor) { health.Get(e).points -= 10 }).Every(1e6, 0).Then(
		donburiai.Condition(defs, "Fit", func(e *donburi.Entry, _ *noumiso.Actor) bool { return points(e) > 50 }),
		queries.Best(spot,
			queries.Grid(50, 10),
			donburiai.Filter(defs, "Left", func(e *donburi.Entry, _ *noumiso.Actor, p gmath.Vec) bool { return p.X <= points(e) }),
			donburiai.Scorer(defs, "Deep", func(e *donburi.Entry, _ *noumiso.Actor, p gmath.Vec) float64 { return (p.X + p.Y) / points(e) / 10 }),
		),
		donburiai.Task(defs, "Mark", func(e *donburi.Entry, _ *noumiso.Actor) bt.Status { e.AddComponent(body); return bt.Running }),
	))
	l := newLevel(t, defs)
	fit, weak := l.Spawn(kind, vec(100, 100), health), l.Spawn(kind, vec(300, 300), health)
	health.Get(weak).points = 40
	l.run(4)
	if got := spot.Get(donburiai.Blackboard.Get(fit)); got != (noumiso.Vec{X: 90, Y: 150}) || !fit.HasComponent(body) || weak.HasComponent(body) {
		t.Errorf("the spot is %v; the entries are %v and %v", got, fit, weak)
	}
}

func TestNodesMaySpawnAndRemove(t *testing.T) {
	defs := noumiso.NewDefinitions()
	var kind noumiso.Kind
	var ticked []uint64
	var entries []*donburi.Entry
	split := donburiai.Task(defs, "Split", func(e *donburi.Entry, a *noumiso.Actor) bt.Status {
		switch ticked = append(ticked, a.Entity().Serial()); a.Entity().Serial() {
		case 1: // removes one that is yet to be ticked, and itself; the newcomers take both ids
			entries[2].Remove()
			e.Remove()
			for range 300 {
				donburiai.PluginOf(a).Spawn(noumiso.Kind{}, vec(9, 9))
			}
			donburiai.PluginOf(a).Spawn(kind, vec(400, 400))
		case 4:
			entries[1].Remove()
		}
		return bt.Success
	})
	afters := 0
	kind = thinker(t, defs, bt.Sequence(split,
		donburiai.Task(defs, "After", func(*donburi.Entry, *noumiso.Actor) bt.Status { afters++; return bt.Success }), bt.Wait(9)))
	l := newLevel(t, defs)
	for i := range 4 {
		entries = append(entries, l.Spawn(kind, vec(50, float64(50+50*i))))
	}
	l.run(3)
	if want := []uint64{1, 2, 4, 305}; !slices.Equal(ticked, want) || afters != 3 || l.AI().Agents().Len() != 302 {
		t.Errorf("ticked %v, want %v; %d went on; %d agents", ticked, want, afters, l.AI().Agents().Len())
	}
}

func TestAnEvaluatorMayRemoveItsAgent(t *testing.T) {
	defs := noumiso.NewDefinitions()
	calls := 0
	kind := thinker(t, defs, queries.Best(noumiso.Key[noumiso.Vec](defs, "spot"), queries.Grid(50, 10),
		donburiai.Scorer(defs, "Fatal", func(e *donburi.Entry, _ *noumiso.Actor, _ gmath.Vec) float64 { calls++; e.Remove(); return 1 })))
	l := newLevel(t, defs)
	l.Spawn(kind, vec(100, 100))
	if l.run(4); calls != 1 || l.AI().Agents().Len() != 0 || l.AI().Queues().Queries.Backlog != 0 {
		t.Errorf("%d calls, %d agents", calls, l.AI().Agents().Len())
	}
}

func TestAnEntityKeyResolvesUntilItIsGone(t *testing.T) {
	defs := noumiso.NewDefinitions()
	target := noumiso.Key[noumiso.Entity](defs, "target")
	kind := thinker(t, defs, donburiai.Task(defs, "Strike", func(_ *donburi.Entry, a *noumiso.Actor) bt.Status {
		victim, ok := donburiai.Resolve(a, target)
		if ok {
			health.Get(victim).points--
		}
		return bt.Succeed(ok)
	}))
	l := newLevel(t, defs)
	hunter, prey := l.Spawn(kind, vec(50, 50)), l.Spawn(noumiso.Kind{}, vec(90, 50), health)
	target.Set(donburiai.Blackboard.Get(hunter), l.Entity(prey))
	l.run(3)
	hurt := health.Get(prey).points
	prey.Remove()
	heir := l.Spawn(noumiso.Kind{}, vec(90, 50), health)
	if l.run(3); hurt != 97 || health.Get(heir).points != 100 || donburiai.TreeCursor.Get(hunter).Status() != bt.Failure {
		t.Errorf("the prey had %d, and its heir has %d", hurt, health.Get(heir).points)
	}
}

func TestAParallelNodeReachesTheWorldOnlyLater(t *testing.T) {
	defs := noumiso.NewDefinitions()
	vanish := func(a *noumiso.Actor) {
		if entry, ok := donburiai.Entry(a); ok {
			entry.Remove()
		}
	}
	polite := thinker(t, defs, defs.Task("Polite", func(a *noumiso.Actor) bt.Status { a.Later(vanish); return bt.Running }, bt.ParallelSafe()))
	rude := thinker(t, defs, defs.Task("Rude", func(a *noumiso.Actor) bt.Status { vanish(a); return bt.Running }, bt.ParallelSafe()))
	l := newLevel(t, defs)
	for range 2000 {
		l.Spawn(polite, vec(-1, -1))
	}
	if l.run(1); l.ecs.World.Len() != 0 {
		t.Errorf("%d entities are left", l.ecs.World.Len())
	}
	l.Spawn(rude, vec(50, 50))
	panics(t, "bt.ParallelSafe used the host", func() { l.run(1) })
}

func TestABoundKeyWakesObserversAndWritesBack(t *testing.T) {
	defs := noumiso.NewDefinitions()
	hp, fled := noumiso.Key[int](defs, "hp"), noumiso.Key[int](defs, "fled")
	kind := thinker(t, defs, bt.Selector(
		bt.If("hp < 30").Aborts(bt.LowerPriority).Then(bt.Script("fled += 1; hp += 50")),
		bt.Wait(1000),
	))
	read := func(h *healthData) int { return int(h.points) }
	for _, c := range []struct {
		write        func(*healthData, int)
		fled, points int
	}{
		{func(h *healthData, v int) { h.points = int32(v) }, 1, 70},
		{nil, 3, 20},
	} {
		l := newLevel(t, defs, donburiai.Bind(hp, health, read, c.write))
		entry, unbound := l.Spawn(kind, vec(50, 50), health), l.Spawn(kind, vec(90, 90))
		l.Spawn(noumiso.Kind{}, vec(200, 200), health) // has no blackboard
		hp.Set(donburiai.Blackboard.Get(unbound), 77)
		if l.run(10); l.AI().Counters().Ticks != 2 {
			t.Errorf("%d ticks while nothing changed; want one each", l.AI().Counters().Ticks)
		}
		health.Set(entry, &healthData{20})
		l.run(3)
		if got := fled.Get(donburiai.Blackboard.Get(entry)); got != c.fled || read(health.Get(entry)) != c.points || hp.Get(donburiai.Blackboard.Get(unbound)) != 77 {
			t.Errorf("it fled %d times and has %v; want %d and %d", got, *health.Get(entry), c.fled, c.points)
		}
	}
}

func TestNodesThatTakeAnEntryTakePorts(t *testing.T) {
	defs := noumiso.NewDefinitions()
	var ends []string
	drain := donburiai.DefineTask(defs, "Drain", func(p *bt.Ports) donburiai.Hooks[int] {
		frames := p.Number("frames", bt.Required, "")
		return donburiai.Hooks[int]{
			Tick: func(e *donburi.Entry, a *noumiso.Actor, done *int) bt.Status {
				health.Get(e).points--
				if *done++; float64(*done) < frames.Get(a.Blackboard()) {
					return bt.Running
				}
				return bt.Success
			},
			Finish: func(*donburi.Entry, *noumiso.Actor, *int, bt.Status) { ends = append(ends, "finished") },
			Abort: func(e *donburi.Entry, _ *noumiso.Actor, _ *int) {
				ends = append(ends, "aborted")
				health.Get(e).points--
			},
		}
	})
	above := donburiai.DefineCondition(defs, "Above", func(p *bt.Ports) func(*donburi.Entry, *noumiso.Actor) bool {
		least := p.Number("points", bt.Required, "")
		return func(e *donburi.Entry, a *noumiso.Actor) bool {
			return float64(health.Get(e).points) > least.Get(a.Blackboard())
		}
	}, bt.Polled(0.001))
	reset := donburiai.DefineService(defs, "Reset", func(p *bt.Ports) func(*donburi.Entry, *noumiso.Actor) {
		to := p.Number("to", bt.Required, "")
		return func(e *donburi.Entry, a *noumiso.Actor) { health.Get(e).points = int32(to.Get(a.Blackboard())) }
	})
	kind := thinker(t, defs, reset.WithNumber("to", 20).Every(1e6, 0).Then(drain.WithNumber("frames", 3),
		bt.ForceSuccess(above.WithNumber("points", 10).Aborts(bt.Self).Then(drain.WithNumber("frames", 99))), bt.Wait(9)))
	l := newLevel(t, defs)
	stays, goes := l.Spawn(kind, vec(100, 100), health), l.Spawn(kind, vec(200, 200), health)
	l.run(5)
	goes.Remove()
	l.run(20)
	if want := []string{"finished", "finished", "aborted"}; !slices.Equal(ends, want) || health.Get(stays).points != 9 {
		t.Errorf("the hooks saw %v, want %v; %d points are left", ends, want, health.Get(stays).points)
	}
}

func TestAnExpressionSeesAnEntityComeAndGo(t *testing.T) {
	defs := noumiso.NewDefinitions()
	target, near := noumiso.Key[noumiso.Entity](defs, "target"), noumiso.Key[bool](defs, "near")
	kind := thinker(t, defs, bt.Selector(
		bt.If("dist(self, target) < 50").Aborts(bt.Both).Then(bt.Script("near = true"), bt.Wait(99)),
		bt.Sequence(bt.Script("near = false"), bt.Wait(99))))
	l := newLevel(t, defs)
	guard, player := l.Spawn(kind, vec(100, 100)), l.Spawn(noumiso.Kind{}, vec(300, 100))
	target.Set(donburiai.Blackboard.Get(guard), l.Entity(player))
	for i, change := range []func(){func() {}, func() { transform.Transform.Get(player).LocalPosition.X = 140 }, player.Remove} {
		change()
		if l.run(8); near.Get(donburiai.Blackboard.Get(guard)) != (i == 1) {
			t.Errorf("after change %d it is wrong", i)
		}
	}
}
