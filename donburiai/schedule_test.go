package donburiai_test

import (
	"math"
	"sync"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems"
)

func TestEachWayToScheduleKeepsTime(t *testing.T) {
	for name, install := range map[string]func(*ecs.ECS, *noumiso.AI) *donburiai.Plugin{
		"Install": func(e *ecs.ECS, ai *noumiso.AI) *donburiai.Plugin { return donburiai.Install(e, ai) },
		"System": func(e *ecs.ECS, ai *noumiso.AI) *donburiai.Plugin {
			p := donburiai.New(e.World, ai)
			for s := range systems.Schedule() {
				e.AddSystem(p.System(s))
			}
			return p
		},
	} {
		t.Run(name, func(t *testing.T) {
			e := ecs.NewECS(donburi.NewWorld())
			l := level{e, install(e, newAI(t, noumiso.NewDefinitions()))}
			entry, x := l.walker(vec(50, 50)), 50.
			expect := func(when string, gain float64) {
				l.run(60) // in far less than a second of the wall clock
				x += gain
				near(t, "the position "+when, positionOf(entry), vec(x, 50))
			}
			expect("at full speed", 64)
			e.Pause()
			expect("while paused", 0)
			e.Resume()
			e.Time.SetTimeScale(0.25)
			expect("in slow motion", 16)
			for _, bad := range []float64{0, -1, math.NaN()} {
				e.Time.SetTimeScale(bad)
				expect("with time stopped", 0)
			}
			e.Time.SetTimeScale(1)
			expect("at full speed again", 64)
			l.AI().SetTimeScale(0.5)
			expect("with the AI alone slowed", 32)
		})
	}
}

func TestUpdateServesItsOwnWorld(t *testing.T) {
	world := donburi.NewWorld()
	l := level{Plugin: donburiai.New(world, newAI(t, noumiso.NewDefinitions()))}
	entry := l.walker(vec(50, 50))
	for range 30 {
		l.Update(world)
	}
	l.Steps(30)
	near(t, "the position", positionOf(entry), vec(114, 50))
	panics(t, "serves one world", func() { l.Update(donburi.NewWorld()) })
	panics(t, "serves one world", func() { donburiai.New(donburi.NewWorld(), l.AI()) })
}

func TestWorldsRunSideBySide(t *testing.T) {
	defs := noumiso.NewDefinitions()
	goal := noumiso.Key[noumiso.Vec](defs, "goal")
	kind := thinker(t, defs, bt.Sequence(noumiso.MoveTo(goal, 0), bt.Wait(100)))
	var levels []level
	var entries []*donburi.Entry
	for i := range 3 {
		l := newLevel(t, defs)
		entry := l.Spawn(kind, vec(100, 100))
		goal.Set(donburiai.Blackboard.Get(entry), noumiso.Vec{X: 150, Y: float64(50 + 50*i)})
		levels, entries = append(levels, l), append(entries, entry)
	}
	if entries[0].Entity() != entries[1].Entity() || levels[0].Entity(entries[1]) != 0 {
		t.Error("worlds issue the same ids, and another's entry must be no agent here")
	}
	var running sync.WaitGroup
	for _, l := range levels {
		running.Go(func() { l.run(120) })
	}
	running.Wait()
	for i, entry := range entries {
		if at := positionOf(entry); at.DistanceTo(vec(150, float64(50+50*i))) > 4.1 {
			t.Errorf("world %d: ended at %v", i, at)
		}
	}
}
