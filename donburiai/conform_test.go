package donburiai_test

import (
	"slices"
	"testing"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/example/town"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/internal/testkit/hosttest"
)

// game does to a donburi world what the conformance suite asks, with donburi's own calls.
type game struct {
	ecs    *ecs.ECS
	plugin *donburiai.Plugin
	spawns int
}

func newGame(ai *noumiso.AI) hosttest.Host {
	e := ecs.NewECS(donburi.NewWorld())
	return &game{ecs: e, plugin: donburiai.Install(e, ai)}
}

func (g *game) entry(e noumiso.Entity) *donburi.Entry {
	entry, _ := g.plugin.Entry(e)
	return entry
}

func (g *game) Spawn(kind noumiso.Kind, at noumiso.Vec) noumiso.Entity {
	// Entities that are no agents come and go too, so that ids are reused across both.
	litter := g.ecs.World.Create(transform.Transform)
	defer g.ecs.World.Remove(litter)
	if g.spawns++; g.spawns%3 == 0 {
		return g.plugin.Entity(g.plugin.SpawnIn(g.ecs, 1, kind, gmath.Vec(at), health))
	}
	return g.plugin.Entity(g.plugin.Spawn(kind, gmath.Vec(at)))
}

func (g *game) Remove(e noumiso.Entity) { g.entry(e).Remove() }

func (g *game) Get(e noumiso.Entity) components.Set {
	entry := g.entry(e)
	return components.Set{
		Agent: get(donburiai.Agent, entry), Intent: get(donburiai.Intent, entry),
		Blackboard: get(donburiai.Blackboard, entry), Sensors: get(donburiai.Sensors, entry),
		TreeCursor: get(donburiai.TreeCursor, entry), Route: get(donburiai.Route, entry),
		QueryBuffer: get(donburiai.QueryBuffer, entry), SmartObject: get(donburiai.SmartObject, entry), Plan: get(donburiai.Plan, entry),
		Squad: get(donburiai.Squad, entry),
	}
}

func get[C any](typ *donburi.ComponentType[C], entry *donburi.Entry) *C {
	if entry.HasComponent(typ) {
		return typ.Get(entry)
	}
	return nil
}

func typesOf(parts components.Parts) (types []donburi.IComponentType) {
	for i, typ := range []donburi.IComponentType{
		donburiai.Agent, donburiai.Intent, donburiai.Blackboard, donburiai.Sensors,
		donburiai.TreeCursor, donburiai.Route, donburiai.QueryBuffer, donburiai.SmartObject, donburiai.Plan, donburiai.Squad,
	} {
		if parts>>i&1 != 0 {
			types = append(types, typ)
		}
	}
	return types
}

func (g *game) Add(e noumiso.Entity, parts components.Parts) components.Set {
	for _, typ := range typesOf(parts) {
		g.entry(e).AddComponent(typ)
	}
	return g.Get(e)
}

func (g *game) Drop(e noumiso.Entity, parts components.Parts) {
	for _, typ := range typesOf(parts) {
		g.entry(e).RemoveComponent(typ)
	}
}

func (g *game) Position(e noumiso.Entity) noumiso.Vec { return noumiso.Vec(positionOf(g.entry(e))) }

func (g *game) Place(e noumiso.Entity, at noumiso.Vec) {
	transform.SetWorldPosition(g.entry(e), dmath.Vec2(at))
}

func (g *game) Replace(e noumiso.Entity, s components.Set) {
	entry := g.entry(e)
	set(donburiai.Agent, entry, s.Agent)
	set(donburiai.Intent, entry, s.Intent)
	set(donburiai.Blackboard, entry, s.Blackboard)
	set(donburiai.Sensors, entry, s.Sensors)
	set(donburiai.TreeCursor, entry, s.TreeCursor)
	set(donburiai.Route, entry, s.Route)
	set(donburiai.QueryBuffer, entry, s.QueryBuffer)
	set(donburiai.SmartObject, entry, s.SmartObject)
	set(donburiai.Plan, entry, s.Plan)
	set(donburiai.Squad, entry, s.Squad)
}

func set[C any](typ *donburi.ComponentType[C], entry *donburi.Entry, c *C) {
	if c != nil {
		typ.Set(entry, c)
	}
}

func TestDonburiConformsAsTheEmbeddedWorldDoes(t *testing.T) {
	for seed := range uint64(20) {
		want, got := hosttest.Conform(t, seed, hosttest.Embedded), hosttest.Conform(t, seed, newGame)
		for frame := range want {
			if got[frame] != want[frame] {
				t.Fatalf("seed %d: the hosts' hashes part at frame %d", seed, frame)
			}
		}
	}
}

func guardsOnDonburi(tb testing.TB, o town.Options) (*town.Scene, *ecs.ECS, []*donburi.Entry) {
	scene, err := town.New(o)
	must(tb, err)
	e := ecs.NewECS(donburi.NewWorld())
	plugin := donburiai.Install(e, scene.AI)
	var entries []*donburi.Entry
	must(tb, scene.Populate(func(kind noumiso.Kind, at noumiso.Vec) {
		entries = append(entries, plugin.Spawn(kind, gmath.Vec(at)))
	}))
	return scene, e, entries
}

func TestGuardsWalkAlikeOnBothHosts(t *testing.T) {
	t.Run("at full detail", func(t *testing.T) { walkAlike(t, 0) })
	t.Run("most at reduced detail", func(t *testing.T) { walkAlike(t, 0.2) })
}

func walkAlike(t *testing.T, fullShare float64) {
	options := town.Options{Agents: 600, FullShare: fullShare, Config: noumiso.Config{Seed: 3, Workers: 2}}
	twin, world, err := town.NewEmbedded(options)
	must(t, err)
	scene, e, entries := guardsOnDonburi(t, options)
	for range 300 {
		twin.AI.Step()
		e.Update()
	}
	for i, agent := range slices.Collect(twin.AI.Agents().All()) {
		if got, want := noumiso.Vec(positionOf(entries[i])), world.Position(agent); got != want {
			t.Fatalf("%v is at %v on donburi, and at %v in the embedded world", agent, got, want)
		}
	}
	if c := scene.AI.Counters(); scene.AI.Hash() != twin.AI.Hash() || min(c.Sightings, c.NoisesHeard, c.Queries, c.Aborts, c.Paths, c.Arrivals) == 0 {
		t.Errorf("on donburi: %+v\nembedded: %+v", c, twin.AI.Counters())
	}
}

func TestRollbackMovesEntitiesBack(t *testing.T) {
	scene, e, entries := guardsOnDonburi(t, town.Options{Agents: 100})
	run := func() uint64 {
		for range 40 {
			e.Update()
		}
		return scene.AI.Hash()
	}
	run()
	var snapshot noumiso.Snapshot
	scene.AI.Save(&snapshot)
	saved, want := positionOf(entries[7]), run()
	must(t, scene.AI.Restore(&snapshot))
	if got := positionOf(entries[7]); got != saved {
		t.Errorf("restored to %v; saved at %v", got, saved)
	}
	if run() != want {
		t.Error("the run after the restore differs")
	}

	data, err := snapshot.MarshalBinary()
	must(t, err)
	must(t, snapshot.UnmarshalBinary(data))
	entries[3].Remove()
	before := scene.AI.Hash()
	if err := scene.AI.Restore(&snapshot); err == nil || scene.AI.Hash() != before {
		t.Errorf("restoring a file over a removal must fail and change nothing; got %v", err)
	}
}

func TestASteadyFrameDoesNotAllocate(t *testing.T) {
	_, e, _ := guardsOnDonburi(t, town.Options{Agents: 300, Config: noumiso.Config{Workers: 1}})
	frames := func() {
		for range 300 {
			e.Update()
		}
	}
	frames()
	if n := allocs.Count(frames); n != 0 {
		t.Errorf("%v allocations in 300 frames", n)
	}
}
