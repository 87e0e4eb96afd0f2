package hosttest

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

// Search has a squad look for a player who is gone from where it was seen, while some lose their components and the game
// is rolled back. The rest must find it. It returns each frame's hash, which is the same for all hosts.
func Search(tb testing.TB, newHost func(*noumiso.AI) Host) (hashes []uint64) {
	defs := noumiso.NewDefinitions()
	enemy := noumiso.Key[noumiso.Entity](defs, "enemy")
	tree, err := defs.Tree("guard", bt.Selector(
		bt.If("enemy").Aborts(bt.Both).Then(bt.Wait(99)), bt.Sequence(noumiso.Pursue(), noumiso.Search(30)), bt.Wait(0.5)))
	if err != nil {
		tb.Fatal(err)
	}
	grid, err := nav.NewGrid(30, 24, nav.Layout{})
	if err != nil {
		tb.Fatal(err)
	}
	ai, err := noumiso.New(defs, noumiso.Config{Grid: grid, Workers: 2, Step: 0.05})
	if err != nil {
		tb.Fatal(err)
	}
	defer ai.Close()
	host, squad := newHost(ai), []noumiso.Entity(nil)
	player := host.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: 1}}, noumiso.Vec{X: 15, Y: 12})
	for i := range 6 {
		eyes := noumiso.Sensors{Sight: noumiso.Sight{Range: 5}, Seen: enemy}
		squad = append(squad, host.Spawn(noumiso.Kind{Tree: tree, Sensors: eyes}, noumiso.Vec{X: 12, Y: float64(9 + i)}))
	}
	run := func(frames int) (found bool) {
		for ; frames > 0 && !found; frames-- {
			ai.Step()
			hashes = append(hashes, ai.Hash())
			found = enemy.IsSet(host.Get(squad[0]).Blackboard) || enemy.IsSet(host.Get(squad[1]).Blackboard)
		}
		return found
	}
	ai.Steps(10)
	host.Place(player, noumiso.Vec{X: 28, Y: 2})
	ai.Steps(30)
	var before noumiso.Snapshot
	ai.Save(&before)
	host.Remove(squad[0])
	ai.Steps(5)
	if err := ai.Restore(&before); err != nil {
		tb.Fatal(err)
	}
	host.Remove(squad[2])
	host.Drop(squad[3], components.HasSensors)
	host.Drop(squad[4], components.HasTreeCursor)
	host.Drop(squad[5], components.HasRoute)
	run(5)
	for i, e := range squad {
		if searching := len(ai.AppendUnsearched(nil, e)) > 0; searching != (i < 2) {
			tb.Errorf("guard %d is searching: %v", i, searching)
		}
	}
	if !run(600) {
		tb.Error("the player was not found")
	}
	host.Get(player).Agent.Team = 0
	ai.Step()
	for _, e := range squad[:2] {
		if r, ok := host.Get(e).Sensors.Recall(sensors.Filter{}, ai.Now()); ok {
			tb.Errorf("a former enemy is recalled: %+v", r)
		}
	}
	return hashes
}
