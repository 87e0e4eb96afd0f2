package donburiai_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

// story plays a scene with one event of each kind, and returns what subscribers were told.
func story(t *testing.T, options ...donburiai.Option) (log []string) {
	defs := noumiso.NewDefinitions()
	guard := thinker(t, defs, bt.Use("MoveTo").With("goal", "120, 100"))
	guard.Sensors = components.Sensors{Sight: sensors.Sight{Range: 200}, Hearing: sensors.Hearing{Range: 200}}
	guard.Sensors.Retention.Span = 0.5
	l := newLevel(t, defs, options...)
	entry, thief := l.Spawn(guard, vec(100, 100)), l.Spawn(noumiso.Kind{Agent: components.Agent{Team: 1}}, vec(200, 200))
	note := func(who *donburi.Entry, text string) {
		if log = append(log, text); who != entry {
			t.Errorf("%s came for %v", text, who)
		}
	}
	donburiai.Sensed.Subscribe(l.ecs.World, func(_ donburi.World, e donburiai.SenseEvent) {
		note(e.Entry, fmt.Sprint("sensed ", e.Sense == sensors.Seen, e.Other == thief))
	})
	donburiai.Lost.Subscribe(l.ecs.World, func(_ donburi.World, e donburiai.SenseEvent) { note(e.Entry, fmt.Sprint("lost ", e.Other == nil)) })
	donburiai.Forgotten.Subscribe(l.ecs.World, func(_ donburi.World, e donburiai.SenseEvent) {
		note(e.Entry, fmt.Sprint("forgot ", e.Sense == sensors.Seen))
	})
	donburiai.Arrived.Subscribe(l.ecs.World, func(_ donburi.World, e donburiai.RouteEvent) { note(e.Entry, "arrived") })
	donburiai.Stuck.Subscribe(l.ecs.World, func(_ donburi.World, e donburiai.RouteEvent) {
		note(e.Entry, fmt.Sprint("stuck ", e.NoPath, e.Failure.Cause))
	})
	donburiai.TreeFinished.Subscribe(l.ecs.World, func(_ donburi.World, e donburiai.TreeEvent) {
		note(e.Entry, fmt.Sprint("finished ", e.Succeeded))
		donburiai.TreeCursor.Get(e.Entry).Run(nil)
	})
	l.run(30)
	l.MakeNoise(vec(50, 50), 300, nil)
	l.run(1)
	thief.Remove()
	l.run(10)
	donburiai.Route.Get(entry).Go(nav.Order{Goal: noumiso.Vec{X: -5}})
	l.Steps(40)

	delivered := len(log)
	if events.ProcessAllEvents(l.ecs.World); len(log) != delivered {
		t.Errorf("left in the queues: %v", log[delivered:])
	}
	return log
}

func TestOnlyChosenEventsArePublished(t *testing.T) {
	all := donburiai.Events{Sensed: sensors.AnySense, Forgotten: sensors.AnySense, Lost: true, Arrived: true, Stuck: true, TreeFinished: true}
	want := []string{"sensed true true", "arrived", "finished true", "sensed false false", "lost true", "stuck true goal shut", "forgot true", "forgot false"}
	if got := story(t, donburiai.Publish(all)); !slices.Equal(got, want) {
		t.Errorf("got %q; want %q", got, want)
	}
	if got := story(t, donburiai.Publish(donburiai.Events{Lost: true})); !slices.Equal(got, []string{"lost true"}) {
		t.Errorf("with Lost alone: %q", got)
	}
	bySense := donburiai.Events{Sensed: sensors.Seen, Forgotten: sensors.Heard}
	if got := story(t, donburiai.Publish(bySense)); !slices.Equal(got, []string{"sensed true true", "forgot false"}) {
		t.Errorf("with sightings and forgotten noises: %q", got)
	}
	if got := story(t); len(got) > 0 {
		t.Errorf("with none chosen: %q", got)
	}
}

func TestASubscriberMayRemoveTheSubjectOfALaterEvent(t *testing.T) {
	defs := noumiso.NewDefinitions()
	kind := thinker(t, defs, bt.Wait(0))
	l := newLevel(t, defs, donburiai.Publish(donburiai.Events{TreeFinished: true}))
	l.Spawn(kind, vec(50, 50))
	second, told := l.Spawn(kind, vec(90, 90)), 0
	donburiai.TreeFinished.Subscribe(l.ecs.World, func(donburi.World, donburiai.TreeEvent) {
		told++
		second.Remove()
		l.ecs.World.Create(health) // takes its id
	})
	if l.run(1); told != 1 {
		t.Errorf("told %d times", told)
	}
}

func TestAStuckEventNamesTheBlocker(t *testing.T) {
	l := newLevel(t, noumiso.NewDefinitions(), donburiai.Publish(donburiai.Events{Stuck: true}))
	grid, door := l.AI().Grid(), nav.Tile{X: 6, Y: 3}
	_, height := grid.Size()
	for y := range height {
		grid.SetWall(nav.Tile{X: door.X, Y: y}, y != door.Y)
	}
	at := func(tile nav.Tile) gmath.Vec { return gmath.Vec(grid.Center(tile)) }
	sentry := l.Spawn(noumiso.Kind{Agent: components.Agent{HoldPosition: true}}, at(door))
	walker := l.Spawn(noumiso.Kind{With: components.HasRoute}, at(nav.Tile{X: 2, Y: 3}))
	var got []donburiai.RouteEvent
	donburiai.Stuck.Subscribe(l.ecs.World, func(_ donburi.World, e donburiai.RouteEvent) { got = append(got, e) })
	donburiai.Route.Get(walker).Go(nav.Order{Goal: grid.Center(nav.Tile{X: 10, Y: 3})})
	l.run(1800)
	if len(got) != 1 || got[0].Entry != walker || got[0].NoPath || got[0].Blocker != sentry || got[0].Failure.Cause != nav.Blocked || got[0].Failure.Tile != door {
		t.Errorf("got %+v", got)
	}
}
