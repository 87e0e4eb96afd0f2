package donburiai_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/transform"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/example/town"
)

func emptyTown(t *testing.T) (*town.Scene, *ecs.ECS, *donburiai.Plugin) {
	scene, err := town.New(town.Options{Agents: 200, Config: noumiso.Config{Seed: 5, Workers: 2}})
	must(t, err)
	e := ecs.NewECS(donburi.NewWorld())
	return scene, e, donburiai.Install(e, scene.AI)
}

func busyTown(t *testing.T) (*town.Scene, *ecs.ECS, *donburiai.Plugin) {
	scene, e, plugin := emptyTown(t)
	must(t, scene.Populate(func(kind noumiso.Kind, at noumiso.Vec) { plugin.Spawn(kind, gmath.Vec(at), health) }))
	for i, agent := range slices.Collect(scene.AI.Agents().All())[:40] {
		if entry, _ := plugin.Entry(agent); i%2 == 0 {
			entry.Remove()
		} else {
			entry.RemoveComponent(donburiai.Sensors)
		}
		e.Update()
	}
	return scene, e, plugin
}

func TestASavedGameCarriesOnWithNewEntityIds(t *testing.T) {
	scene, e, plugin := busyTown(t)
	var saved noumiso.Snapshot
	scene.AI.Save(&saved)
	data, err := saved.MarshalBinary()
	must(t, err)
	must(t, saved.UnmarshalBinary(data))

	loaded, other, otherPlugin := emptyTown(t)
	entries := map[noumiso.Entity]*donburi.Entry{}
	for i, agent := range slices.Backward(slices.Collect(saved.Agents())) {
		switch i % 4 { // the last quarter is left to the plugin
		case 2:
			entries[agent] = other.World.Entry(other.World.Create(health))
		case 0:
			entries[agent] = other.World.Entry(other.World.Create(transform.Transform, health))
		case 1:
			entries[agent] = otherPlugin.Spawn(loaded.Intruder, gmath.Vec{X: 3, Y: 3}, health)
		}
	}
	_, err = otherPlugin.Load(&saved, func(agent noumiso.Entity) *donburi.Entry { return entries[agent] })
	must(t, err)
	for frame := range 120 {
		for agent := range saved.Agents() {
			want, _ := plugin.Entry(agent)
			got, ok := otherPlugin.Entry(agent)
			if !ok || entries[agent] != nil && got.Entity() != entries[agent].Entity() || positionOf(got) != positionOf(want) {
				t.Fatalf("in frame %d, %v is not the entry that it was given, or is elsewhere", frame, agent)
			}
		}
		e.Update()
		other.Update()
	}
	if loaded.AI.Hash() != scene.AI.Hash() {
		t.Error("the hashes differ")
	}
}

func TestLoadRollsBackOverRemovalsAndRefusesStrangers(t *testing.T) {
	scene, e, plugin := busyTown(t)
	var saved noumiso.Snapshot
	scene.AI.Save(&saved)
	plugin.Steps(20)
	want := scene.AI.Hash()

	agents := slices.Collect(saved.Agents())
	gone, _ := plugin.Entry(agents[30])
	gone.Remove()
	blind, _ := plugin.Entry(agents[31])
	blind.RemoveComponent(donburiai.Sensors)
	stranger := plugin.Spawn(scene.Guard, gmath.Vec{X: 3, Y: 3})
	e.Update()
	for why, find := range map[string]func(noumiso.Entity) *donburi.Entry{
		"remove it first": nil,
		"both given":      func(noumiso.Entity) *donburi.Entry { return stranger },
	} {
		before := scene.AI.Hash()
		if _, err := plugin.Load(&saved, find); err == nil || !strings.Contains(err.Error(), why) || scene.AI.Hash() != before {
			t.Errorf("want no change and an error with %q, got %v", why, err)
		}
	}

	stranger.Remove()
	_, err := plugin.Load(&saved, nil)
	must(t, err)
	if plugin.Steps(20); scene.AI.Hash() != want || !blind.HasComponent(donburiai.Sensors) || !blind.HasComponent(health) {
		t.Error("the run did not repeat, or an entity has the wrong components")
	}
}
