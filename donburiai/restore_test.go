package donburiai_test

import (
	"slices"
	"testing"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/internal/testkit/hosttest"
)

func TestRollbackUnderChurnMatchesTheEmbeddedWorld(t *testing.T) {
	for seed := range uint64(20) {
		if !slices.Equal(hosttest.RollBack(t, seed, newGame), hosttest.Conform(t, seed, hosttest.Embedded)) {
			t.Errorf("seed %d: the hashes differ", seed)
		}
	}
}

func TestRollbackBringsBackAndTakesAwayEntities(t *testing.T) {
	scene, e, plugin := busyTown(t)
	player := e.World.Entry(e.World.Create(transform.Transform, health))
	var saved noumiso.Snapshot
	scene.AI.Save(&saved)
	count := e.World.Len()
	plugin.Steps(20)
	want := scene.AI.Hash()

	victim := slices.Collect(saved.Agents())[30]
	gone, _ := plugin.Entry(victim)
	gone.Remove()
	stranger := plugin.Spawn(scene.Guard, gmath.Vec{X: 3, Y: 3}).Entity()
	player.AddComponent(donburiai.Agent)
	e.Update()
	var created noumiso.Entity
	e.World.OnCreate(func(w donburi.World, entity donburi.Entity) { created = plugin.Entity(w.Entry(entity)) })
	e.World.OnRemove(func(donburi.World, donburi.Entity) { plugin.MakeNoise(gmath.Vec{}, 1000, nil) })
	for range 2 {
		must(t, scene.AI.Restore(&saved))
		if back, ok := plugin.Entry(victim); !ok || !back.HasComponent(health) || created != victim {
			t.Fatalf("the removed agent is back: %v, and OnCreate saw %v", ok, created)
		}
		if e.World.Valid(stranger) || !player.Valid() || player.HasComponent(donburiai.Agent) || e.World.Len() != count {
			t.Errorf("the world has %d entities, want %d with the player as it was", e.World.Len(), count)
		}
		if plugin.Steps(20); scene.AI.Hash() != want {
			t.Error("the run did not repeat")
		}
	}
}

func TestRollbackAmongTheSameAgentsDoesNotAllocate(t *testing.T) {
	scene, _, plugin := busyTown(t)
	var saved noumiso.Snapshot
	round := func() {
		scene.AI.Save(&saved)
		must(t, scene.AI.Restore(&saved))
	}
	plugin.Steps(5)
	round()
	if n := allocs.Count(round); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestTheGameCanCreateWhatALoadHasMade(t *testing.T) {
	scene, _, _ := busyTown(t)
	var saved noumiso.Snapshot
	scene.AI.Save(&saved)
	_, e, plugin := emptyTown(t)
	_, err := plugin.Load(&saved, func(agent noumiso.Entity) *donburi.Entry {
		if agent.Slot()%2 == 0 {
			return nil
		}
		return e.World.Entry(e.World.Create(health, transform.Transform))
	})
	must(t, err)
	for _, archetype := range e.World.Archetypes() {
		if entry := e.World.Entry(e.World.Create(archetype.ComponentTypes()...)); entry.Archetype() != archetype || !entry.Valid() {
			t.Errorf("%v is not sound", entry)
		}
	}
}

func TestOnRemoveGetsTheHandle(t *testing.T) {
	l := newLevel(t, noumiso.NewDefinitions())
	walker := l.walker(vec(9, 9))
	want := l.Entity(walker)
	var got noumiso.Entity
	l.ecs.World.OnRemove(func(w donburi.World, e donburi.Entity) { got = l.Entity(w.Entry(e)) })
	if walker.Remove(); got != want || l.Entity(walker) != 0 {
		t.Errorf("OnRemove got %v, want %v; afterwards it is %v", got, want, l.Entity(walker))
	}
}

func TestRollbackUndoesAParentAndAnEntityThatJoinedLate(t *testing.T) {
	l := newLevel(t, noumiso.NewDefinitions())
	rider := l.Spawn(noumiso.Kind{}, vec(20, 20))
	var saved noumiso.Snapshot
	l.AI().Save(&saved)
	want := l.AI().Hash()
	transform.AppendChild(l.Spawn(noumiso.Kind{}, vec(120, 120)), rider, true)
	l.ecs.World.Entry(l.ecs.World.Create(transform.Transform)).AddComponent(donburiai.Agent)
	l.run(3)
	must(t, l.AI().Restore(&saved))
	if near(t, "the rider", positionOf(rider), vec(20, 20)); l.AI().Hash() != want || l.ecs.World.Len() != 1 {
		t.Errorf("the hash differs, or %d entities are left", l.ecs.World.Len())
	}
}
