package systems_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/systems"
)

// busybody is a kind that gives every system work. It counts its service's calls.
func (r *rig) busybody() kind {
	serve := r.defs.Service("Count", func(a *actor) { r.count.Set(a.Blackboard(), r.count.Get(a.Blackboard())+1) }, bt.ParallelSafe())
	pick := queries.Best(r.goal, queries.Grid(8, 1), queries.Reachable(), queries.Far(queries.Self, 20))
	return kind{Sensors: r.senses(), Tree: r.tree(serve.Every(0.1, 0).Then(pick, noumiso.MoveTo(r.goal, 1)))}
}

func TestEachSystemCanBeLeftOut(t *testing.T) {
	for left, want := range map[systems.System]string{
		systems.SyncIn:   "",
		systems.Senses:   "ticked served queried ordered moved",
		systems.Services: "looked ticked queried ordered moved",
		systems.Queries:  "looked ticked served",
		systems.Trees:    "looked",
		systems.Routes:   "looked ticked served queried ordered",
		systems.Steering: "looked ticked served queried ordered",
		systems.SyncOut:  "looked ticked served queried ordered moved",
	} {
		r := newRig(t)
		e := r.Spawn(r.busybody(), west)
		for range 30 {
			for s := range systems.Schedule() {
				if s != left {
					r.Run(s)
				}
			}
		}
		c, got := r.Counters(), []string{}
		names := []string{"looked", "ticked", "served", "queried", "ordered", "moved"}
		for i, did := range []bool{c.Looks > 0, c.Ticks > 0, r.count.Get(r.board(e)) > 1, c.Queries > 0, c.Orders > 0, r.Position(e) != west} {
			if did {
				got = append(got, names[i])
			}
		}
		equal(t, "without "+left.String(), fmt.Sprint(got), "["+want+"]")
	}
}

func TestSleepersAreNotVisited(t *testing.T) {
	r := newRig(t)
	var woke []int
	e := r.thinker(west, r.defs.Task("Doze", func(a *actor) bt.Status {
		woke = append(woke, r.Frame())
		a.Sleep(1)
		a.SleepUntilChange(r.count.Slot)
		return bt.Running
	}))
	r.run(70)
	r.goal.Set(r.board(e), east)
	r.run(10)
	r.count.Set(r.board(e), 1)
	r.run(10)
	equal(t, "frames awake", fmt.Sprint(woke), "[1 61 81]")
	equal(t, "ticks", r.Counters().Ticks, 3)
}

func TestAServiceKeepsItsRateWhileItsTreeSleeps(t *testing.T) {
	r := newRig(t)
	calls := 0
	e := r.thinker(west, r.defs.Service("Count", func(*actor) { calls++ }).Every(0.25, 0).Then(bt.Wait(100)))
	r.run(60)
	calls = 0
	r.run(600)
	equal(t, "calls in 10 s", calls, 40)
	equal(t, "ticks", r.Counters().Ticks, 1)
	r.Get(e).TreeCursor.Run(nil)
	r.run(60)
	equal(t, "calls once stopped", calls, 40)
}

func TestEffectsApplyInAgentOrder(t *testing.T) {
	r := newRigWith(t, noumiso.Config{Workers: 3}, nav.Layout{})
	var order []entity
	mailbox := r.Spawn(kind{Sensors: r.senses()}, east)
	note := func(a *actor) {
		order = append(order, a.Entity())
		equal(t, "the Tell before Later", r.target.Get(r.board(mailbox)), a.Entity())
		equal(t, "the Warp before Later", a.Position(), xy(-2, -2))
	}
	act := func(a *actor) {
		a.Tell(mailbox, r.target.To(a.Entity()))
		a.Warp(xy(-2, -2))
		equal(t, "position within the system", a.Position(), xy(-1, -1))
		a.Later(note)
		a.Tell(mailbox, r.target.To(0))
		a.Warp(xy(-3, -3))
	}
	trees := []*bt.Tree{r.tree(r.do("Safe", act, bt.ParallelSafe())), r.tree(r.do("Serial", act))}
	// Reused slots put the agents' order at odds with the table's.
	for range 700 {
		r.Remove(r.Spawn(kind{}, west))
	}
	r.run(1)
	var want []entity
	for i := range 900 {
		want = append(want, r.Spawn(kind{Tree: trees[i%2]}, xy(-1, -1)))
	}
	r.run(1)
	equal(t, "in order", slices.Equal(order, want), true)
	equal(t, "the last warp", r.Position(want[0]), xy(-3, -3))
}

func TestEffectsOnTheRemovedAreDropped(t *testing.T) {
	r := newRig(t)
	var victim entity
	r.thinker(west, r.do("Kill", func(a *actor) {
		a.Later(func(a *actor) { noumiso.WorldOf(a).Remove(victim) })
		a.Tell(victim, r.count.To(1))
	}, bt.ParallelSafe()))
	victim = r.thinker(east, r.do("Plan", func(a *actor) { a.Later(func(*actor) { t.Error("Later ran for a removed agent") }) }))
	board := r.board(victim)
	r.run(2)
	equal(t, "alive", r.Agents().Alive(victim), false)
	equal(t, "told", r.count.IsSet(board), false)
}

func TestAPauseChangesNothing(t *testing.T) {
	r, twin := newRig(t), newRig(t)
	r.Spawn(r.busybody(), west)
	twin.Spawn(twin.busybody(), west)
	for range 40 {
		r.run(1)
		twin.run(1)
		r.SetTimeScale(0)
		r.Steps(3)
		equal(t, "hash while paused", r.Hash(), twin.Hash())
		r.SetTimeScale(1)
	}
	equal(t, "frames", r.Frame(), 40)
}

func TestSlowMotionStretchesWalksAndWaits(t *testing.T) {
	r := newRig(t)
	e := r.thinker(west, bt.Wait(1))
	r.Get(e).Intent.Move = xy(1, 0)
	r.SetTimeScale(0.25)
	r.finish(e)
	equal(t, "frames", r.Frame(), 241)
	near(t, "position", r.Position(e), west.Add(xy(4, 0)), 0.05)
}

func TestStepsIsALoopThatKeepsEvents(t *testing.T) {
	r, twin := newRig(t), newRig(t)
	e := r.Spawn(r.busybody(), west)
	twin.Spawn(twin.busybody(), west)
	r.Steps(400)
	twin.run(400)
	equal(t, "position", r.Position(e), twin.Position(e))
	equal(t, "the same events", len(twin.events) > 1 && slices.Equal(r.Events(), twin.events), true)
}

func TestSeveralAIsShareDefinitions(t *testing.T) {
	r := newRig(t)
	busybody := r.busybody()
	play := func(ai *noumiso.AI) uint64 {
		world := noumiso.NewWorld(ai)
		for i := range 8 {
			world.Spawn(busybody, xy(1.5, float64(i)+0.5))
		}
		ai.Steps(100)
		return ai.Hash()
	}
	alone := play(r.newAI(noumiso.Config{}, nav.Layout{}))
	var all sync.WaitGroup
	for range 3 {
		ai := r.newAI(noumiso.Config{}, nav.Layout{})
		all.Go(func() { equal(t, "hash beside others", play(ai), alone) })
	}
	all.Wait()
}
