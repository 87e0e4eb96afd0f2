package systems_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems"
)

// traveller spawns an agent west of the wall that moves to a goal.
func (r *rig) traveller(goal vec) entity {
	e := r.thinker(west, noumiso.MoveTo(r.goal, 0))
	r.goal.Set(r.board(e), goal)
	return e
}

func (r *rig) standsStill(e entity) {
	r.t.Helper()
	r.run(1)
	at := r.Position(e)
	r.run(20)
	equal(r.t, "position at rest", r.Position(e), at)
}

func TestMoveToTakesAsLongInAnyLayout(t *testing.T) {
	var frames int
	for _, layout := range []nav.Layout{{}, {TileSize: 32, Origin: xy(-1000, 77)}, {TileSize: 0.3, Origin: xy(5, -5)}} {
		r := newRigWith(t, noumiso.Config{}, layout)
		grid := r.Grid()
		e := r.traveller(grid.FromTiles(east))
		r.Place(e, grid.FromTiles(west))
		equal(t, "status", r.finish(e), bt.Success)
		near(t, "end", grid.ToTiles(r.Position(e)), east, 0.26)
		equal(t, "radius", r.Radius(e), 0.4*grid.TileSize())
		equal(t, "arrivals", r.happened(systems.Arrived, e, 0), 1)
		equal(t, "successes", r.happened(systems.TreeSucceeded, e, 0), 1)
		equal(t, "paths", r.Counters().Paths, 1)
		if frames == 0 {
			frames = r.Frame()
		}
		// The way round the wall is about 15 tiles, at 4 a second.
		if n := r.Frame(); n < 200 || n > 260 || n < frames-2 || n > frames+2 {
			t.Errorf("%+v: took %d frames, against %d in tiles", layout, n, frames)
		}
		equal(t, "ticks of a tree that only waits for its route", r.Counters().Ticks, 2)
	}
}

func TestMoveToFailsWithNoWay(t *testing.T) {
	for _, goal := range []vec{inWall, inCell, xy(-1, 3), xy(math.NaN(), 3), xy(3, math.Inf(1))} {
		r := newRig(t)
		e := r.traveller(goal)
		equal(t, "status", r.finish(e), bt.Failure)
		equal(t, "NoPath events", r.happened(systems.NoPath, e, 0), 1)
		equal(t, "failures", r.happened(systems.TreeFailed, e, 0), 1)
		equal(t, "position", r.Position(e), west)
	}
}

func TestMoveToFollowsItsKey(t *testing.T) {
	// Whenever the key changes, even in the last stride, only the new goal counts.
	for frames := 1; frames < 30; frames++ {
		r := newRig(t)
		e := r.traveller(xy(4.5, 2.5))
		if r.run(frames); r.Get(e).TreeCursor.Status() != bt.Running {
			break
		}
		r.goal.Set(r.board(e), east)
		equal(t, "status", r.finish(e), bt.Success)
		near(t, "end", r.Position(e), east, 0.26)
	}
}

func TestMoveToFailsWhenItsKeyIsCleared(t *testing.T) {
	r := newRig(t)
	e := r.traveller(east)
	r.run(30)
	r.goal.Clear(r.board(e))
	r.run(1)
	equal(t, "failures", r.happened(systems.TreeFailed, e, 0), 1)
	r.standsStill(e)
}

func TestMoveToFollowsAnAgent(t *testing.T) {
	r := newRig(t)
	e, first, second := r.thinker(west, noumiso.MoveTo(r.target, 1)), r.Spawn(enemy, east), r.Spawn(enemy, xy(1.5, 8.5))
	r.target.Set(r.board(e), first)
	r.run(30)
	r.Place(first, xy(17.5, 8.5))
	equal(t, "status", r.finish(e), bt.Success)
	near(t, "end", r.Position(e), r.Position(first), 1.01)

	r.target.Set(r.board(e), second)
	r.run(30)
	equal(t, "on the way to another", r.Get(e).Route.Progress(), nav.Moving)
	r.Remove(second)
	r.run(1)
	equal(t, "slot of the successor", r.Spawn(enemy, west).Slot(), second.Slot())
	equal(t, "status once it is gone", r.finish(e), bt.Failure)
	r.standsStill(e)

	r.target.Set(r.board(e), 0)
	equal(t, "status with nobody", r.finish(e), bt.Failure)
	r.standsStill(e)
}

func TestRouteGoReplacesMoveTo(t *testing.T) {
	r := newRig(t)
	e := r.thinker(west, bt.Selector(noumiso.MoveTo(r.goal, 0), bt.Sequence(bt.Script("n = 1"), bt.Wait(100))))
	r.goal.Set(r.board(e), east)
	r.run(30)
	r.Get(e).Route.Go(nav.Order{Goal: xy(1.5, 8.5)})
	equal(t, "progress at once", r.Get(e).Route.Progress(), nav.Planning)
	r.run(200)
	equal(t, "fallbacks", r.count.Get(r.board(e)), 1)
	equal(t, "progress", r.Get(e).Route.Progress(), nav.Arrived)
	near(t, "end", r.Position(e), xy(1.5, 8.5), 0.26)
}

func TestMoveToReplacesAnEarlierGoOrStop(t *testing.T) {
	for _, before := range []func(*actor){
		func(a *actor) { a.Route().Stop() },
		func(a *actor) { a.Route().Go(nav.Order{Goal: xy(1.5, 8.5)}) },
	} {
		r := newRig(t)
		e := r.thinker(west, r.do("Before", before), noumiso.MoveTo(r.goal, 0))
		r.goal.Set(r.board(e), east)
		equal(t, "status", r.finish(e), bt.Success)
		near(t, "end", r.Position(e), east, 0.26)
	}
}

func TestAnAbortedMoveToHalts(t *testing.T) {
	r := newRig(t)
	e := r.thinker(west, bt.Selector(bt.If("n > 0").Aborts(bt.LowerPriority).Then(bt.Wait(100)), noumiso.MoveTo(r.goal, 0)))
	r.goal.Set(r.board(e), east)
	r.run(30)
	r.count.Set(r.board(e), 1)
	r.standsStill(e)
	equal(t, "progress", r.Get(e).Route.Progress(), nav.Idle)
	equal(t, "aborts", r.Counters().Aborts, 1)
}

func TestABlockedRouteGetsStuck(t *testing.T) {
	r := newRig(t)
	e := r.traveller(east)
	r.Get(e).Agent.GameMoves = true // and the game never does
	equal(t, "status", r.finish(e), bt.Failure)
	equal(t, "Stuck events", r.happened(systems.Stuck, e, 0), 1)
}

func TestATeleportPlansAgain(t *testing.T) {
	r := newRig(t)
	e := r.traveller(east)
	r.run(30)
	r.Place(e, xy(18.5, 8.5))
	r.Run(systems.SyncIn)
	equal(t, "progress", r.Get(e).Route.Progress(), nav.Planning)
	equal(t, "velocity", r.Agents().Velocity(e), vec{})
	equal(t, "status", r.finish(e), bt.Success)
	near(t, "end", r.Position(e), east, 0.26)
}
