package hosttest

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/testkit/platforms"
	"github.com/noumiso/noumiso/nav"
)

// Leaps sends two side-view agents over a pit and up a ladder: one in the supplied body, and one that the game's physics
// moves. It rolls back from mid-air once. It returns each frame's hash, which is the same for all hosts.
func Leaps(tb testing.TB, newHost func(*noumiso.AI) Host) (hashes []uint64) {
	grid := platforms.Draw(
		"................",
		"...........H####",
		"...........H....",
		"......==...H....",
		"...........H....",
		"####.....#######",
	)
	view := nav.SideView{Width: 12, Height: 14, Speed: 100, Gravity: 800, JumpSpeed: 280, ClimbSpeed: 60}
	defs := noumiso.NewDefinitions()
	movement := defs.SideView("hero", view)
	ai, err := noumiso.New(defs, noumiso.Config{Grid: grid, Workers: 2})
	if err != nil {
		tb.Fatal(err)
	}
	defer ai.Close()
	host, physics := newHost(ai), platforms.Physics{Grid: grid, View: view}
	box, goal := platforms.Box{At: noumiso.Vec{X: 8, Y: 73}}, noumiso.Vec{X: 232, Y: 9}
	var agents [2]noumiso.Entity
	for i := range agents {
		kind := noumiso.Kind{Agent: noumiso.Agent{Movement: movement, GameMoves: i == 1}, With: components.HasRoute | components.HasIntent}
		agents[i] = host.Spawn(kind, box.At)
		host.Get(agents[i]).Route.Go(nav.Order{Goal: goal})
	}
	run := func(until int) {
		for ai.Frame() < until {
			ai.Step()
			intent := host.Get(agents[1]).Intent
			physics.Step(&box, intent.Move, intent.Buttons != 0, 1.0/60)
			host.Place(agents[1], box.At)
			hashes = append(hashes, ai.Hash())
		}
	}
	var early noumiso.Snapshot
	run(45)
	ai.Save(&early)
	saved := box
	run(100)
	if err := ai.Restore(&early); err != nil {
		tb.Fatal(err)
	}
	box = saved
	run(300)
	if saved.Grounded || hashes[99] != hashes[154] {
		tb.Error("the run differs after a rollback, or that was not from mid-air")
	}
	for _, e := range agents {
		if pose, _ := ai.Pose(e); host.Position(e).Dist(goal) > 4 || host.Get(e).Route.Progress() != nav.Arrived || pose.Gait != nav.Standing {
			tb.Errorf("%v is %v and %v at %v", e, host.Get(e).Route.Progress(), pose.Gait, host.Position(e))
		}
	}
	return hashes
}
