package hosttest

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// Kills has a turret that looks once a second shoot a row of targets. It must shoot each once, nearest first, without waiting
// for a look. It returns each frame's hash, which is the same for all hosts.
func Kills(tb testing.TB, newHost func(*noumiso.AI) Host) (hashes []uint64) {
	grid, err := nav.NewGrid(20, 5, nav.Layout{})
	if err != nil {
		tb.Fatal(err)
	}
	defs := noumiso.NewDefinitions()
	enemy := noumiso.Key[noumiso.Entity](defs, "enemy")
	var targets, shot []noumiso.Entity
	tree, err := defs.Tree("Turret", bt.If("enemy").Then(defs.Task("Shoot", func(a *noumiso.Actor) bt.Status {
		shot = append(shot, enemy.Get(a.Blackboard()))
		return bt.Success
	})))
	if err != nil {
		tb.Fatal(err)
	}
	ai, err := noumiso.New(defs, noumiso.Config{Grid: grid, Workers: 2})
	if err != nil {
		tb.Fatal(err)
	}
	defer ai.Close()
	host := newHost(ai)
	eyes := noumiso.Sensors{Sight: noumiso.Sight{Range: 20, Interval: 1}, Seen: enemy}
	turret := host.Spawn(noumiso.Kind{Tree: tree, Sensors: eyes}, noumiso.Vec{X: 1, Y: 2})
	for x := 4.0; x < 18; x += 3 {
		targets = append(targets, host.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: 1}}, noumiso.Vec{X: x, Y: 2}))
	}
	for frame := 0; frame < 70 && len(shot) <= len(targets); frame++ {
		before := len(shot)
		ai.Step()
		hashes = append(hashes, ai.Hash())
		for _, e := range shot[before:] {
			host.Remove(e)
		}
	}
	if !slices.Equal(shot, targets) || enemy.IsSet(host.Get(turret).Blackboard) {
		tb.Errorf("the turret shot %v and now sees %v; want %v and nobody", shot, enemy.Get(host.Get(turret).Blackboard), targets)
	}
	return hashes
}
