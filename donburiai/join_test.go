package donburiai_test

import (
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

func TestEveryWayToJoin(t *testing.T) {
	e := ecs.NewECS(donburi.NewWorld())
	create := func(types ...donburi.IComponentType) *donburi.Entry { return e.World.Entry(e.World.Create(types...)) }
	early := create(transform.Transform, donburiai.Intent)
	l := level{e, donburiai.Install(e, newAI(t, noumiso.NewDefinitions()))}
	late := create(transform.Transform, health)
	l.run(1)
	if l.Entity(late) != 0 {
		t.Error("an entity with none of our components is an agent")
	}
	late.AddComponent(donburiai.Intent)
	kind := noumiso.Kind{With: components.HasIntent}
	entries := []*donburi.Entry{
		early, late, create(transform.Transform, donburiai.Intent), e.World.Entry(e.Create(3, transform.Transform, donburiai.Intent)),
		l.Spawn(kind, vec(0, 0), transform.Transform, donburiai.Agent), l.SpawnIn(e, 2, kind, vec(0, 0)),
	}
	for i, entry := range entries { // after OnCreate, which sees only defaults
		transform.SetWorldPosition(entry, dmath.Vec2{X: 50, Y: float64(50 + 60*i)})
		donburiai.Intent.SetValue(entry, components.Intent{Move: noumiso.Vec{X: 1}})
	}
	l.run(60)
	for i, entry := range entries {
		near(t, entry.String(), positionOf(entry), vec(114, float64(50+60*i)))
	}
	if n := ecs.NewQuery(2, filter.Contains(donburiai.Intent)).Count(e.World); n != 1 || e.World.Len() != len(entries) {
		t.Errorf("%d in the layer, of %d entities", n, e.World.Len())
	}
}

// Create panics for an archetype that a move reached first. Spawn must survive that, and never cause it.
func TestSpawnAndArchetypesReachedByAMove(t *testing.T) {
	l := newLevel(t, noumiso.NewDefinitions())
	l.ecs.World.Entry(l.ecs.World.Create(transform.Transform)).AddComponent(donburiai.Agent)
	panics(t, "out of range", func() {
		w := donburi.NewWorld()
		w.Entry(w.Create(transform.Transform)).AddComponent(donburiai.Agent)
		w.Create(transform.Transform, donburiai.Agent)
	})
	for range 2 {
		if entry := l.Spawn(noumiso.Kind{}, vec(5, 6)); positionOf(entry) != vec(5, 6) || len(entry.Archetype().ComponentTypes()) != 2 {
			t.Errorf("spawned %v", entry)
		}
	}

	l.SpawnIn(l.ecs, 1, noumiso.Kind{}, vec(5, 6), health)
	l.ecs.CreateMany(1, 2, donburiai.Agent, transform.Transform, health)
	l.ecs.Create(1, donburiai.Agent, transform.Transform, body)
	l.SpawnIn(l.ecs, 1, noumiso.Kind{}, vec(5, 6), body)
	if l.run(1); l.AI().Agents().Len() != 8 || l.ecs.World.Len() != 8 {
		t.Errorf("%d agents of %d entities; want 8", l.AI().Agents().Len(), l.ecs.World.Len())
	}
}

func TestAHandleNeverReadsAsItsSuccessor(t *testing.T) {
	l := newLevel(t, noumiso.NewDefinitions())
	first := l.walker(vec(50, 50))
	handle, id, kept := l.Entity(first), first.Id(), donburiai.Intent.Get(first)
	l.run(1)
	first.Remove()
	l.run(2)
	second := l.walker(vec(90, 90))
	kept.Move = noumiso.Vec{Y: 1}
	l.run(60)
	if _, alive := l.Entry(handle); alive || second.Id() != id || l.Entity(second).Slot() != handle.Slot() {
		t.Errorf("alive %v; the id and the slot should have been reused", alive)
	}
	if _, alive := l.Entry(1<<40 | 999); alive || !second.Valid() {
		t.Error("a handle that was never issued is alive, or a lookup has harmed the live entry")
	}
	near(t, "the successor", positionOf(second), vec(154, 90))
}

func TestLeavingFreesRoutesAndQueries(t *testing.T) {
	for name, leave := range map[string]func(*donburi.Entry){
		"Remove":      (*donburi.Entry).Remove,
		"TreeCursor":  func(e *donburi.Entry) { e.RemoveComponent(donburiai.TreeCursor) },
		"Route+Query": func(e *donburi.Entry) { e.RemoveComponent(donburiai.Route); e.RemoveComponent(donburiai.QueryBuffer) },
	} {
		t.Run(name, func(t *testing.T) {
			defs := noumiso.NewDefinitions()
			goal := noumiso.Key[noumiso.Vec](defs, "goal")
			grid, _ := nav.NewGrid(200, 200, nav.Layout{})
			for y := range 190 {
				grid.SetWall(nav.Tile{X: 100, Y: y}, true)
			}
			kinds := []noumiso.Kind{
				thinker(t, defs, queries.Best(goal, queries.Grid(40, 1))),
				thinker(t, defs, bt.Use("MoveTo").With("goal", "190, 5")),
			}
			ai, err := noumiso.New(defs, noumiso.Config{Grid: grid, Budget: 2})
			must(t, err)
			e := ecs.NewECS(donburi.NewWorld())
			l := level{e, donburiai.Install(e, ai)}
			entries := []*donburi.Entry{l.Spawn(kinds[0], vec(50, 50)), l.Spawn(kinds[1], vec(5, 5))}
			backlog := func() int { return ai.Queues().Queries.Backlog + ai.Queues().Searches.Backlog }
			if l.run(2); backlog() != 2 {
				t.Fatalf("%d jobs are under way; want 2", backlog())
			}
			leave(entries[0])
			leave(entries[1])
			if l.run(1); backlog() != 0 {
				t.Errorf("%d jobs are left", backlog())
			}
		})
	}
}

func TestRemovingInsideEachRunsNoHookThere(t *testing.T) {
	defs := noumiso.NewDefinitions()
	aborts, entriesFound := 0, 0
	kind := thinker(t, defs, noumiso.DefineTask(defs, "Hold", func(*bt.Ports) bt.Task[*noumiso.Actor, struct{}] {
		return bt.Task[*noumiso.Actor, struct{}]{
			Tick: func(*noumiso.Actor, *struct{}) bt.Status { return bt.Running },
			Abort: func(a *noumiso.Actor, _ *struct{}) {
				if _, ok := donburiai.Entry(a); ok {
					entriesFound++
				}
				aborts++
			},
		}
	}))
	l := newLevel(t, defs)
	l.Spawn(kind, vec(50, 50))
	l.run(1)
	donburiai.TreeCursor.Each(l.ecs.World, (*donburi.Entry).Remove)
	during := aborts
	if l.run(2); during != 0 || aborts != 1 || entriesFound != 0 {
		t.Errorf("%d aborts inside Each, %d in all, %d with an entry", during, aborts, entriesFound)
	}
}

func TestOneAddressGivenToManyIsCopied(t *testing.T) {
	l := newLevel(t, noumiso.NewDefinitions())
	shared, settings := &components.Intent{Move: noumiso.Vec{X: 1}}, &components.Agent{Speed: 32}
	a, b := l.walker(vec(50, 50)), l.walker(vec(50, 150))
	for _, entry := range []*donburi.Entry{a, b} {
		donburiai.Intent.Set(entry, shared)
		donburiai.Agent.Set(entry, settings)
	}
	l.run(60)
	donburiai.Intent.Get(a).Move = noumiso.Vec{}
	settings.Speed = 16
	l.run(60)
	near(t, "the one that stopped", positionOf(a), vec(82, 50))
	near(t, "the other", positionOf(b), vec(98, 150))

	pa, pb := donburiai.Intent.Get(a), donburiai.Intent.Get(b)
	donburiai.Intent.Set(a, pb)
	donburiai.Intent.Set(b, pa)
	if l.run(1); donburiai.Intent.Get(a) != pb || donburiai.Intent.Get(b) != pa {
		t.Error("components that were traded have been copied")
	}
}
