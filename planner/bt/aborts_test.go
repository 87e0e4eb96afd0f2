package bt_test

import (
	"testing"

	"github.com/noumiso/noumiso/planner/bt"
)

func TestAbortModes(t *testing.T) {
	for mode, want := range map[bt.Abort][2]string{
		bt.None:          {"= R", "= R"},
		bt.Self:          {"= R", "x:H y:g = R"},
		bt.LowerPriority: {"y:H x:g = R", "= R"},
		bt.Both:          {"y:H x:g = R", "x:H y:g = R"},
	} {
		w := newWorld(t)
		tree := w.tree("main", bt.Selector(bt.If("a").Aborts(mode).Then(leaf("x", "g")), leaf("y", "g")))
		rising, falling := w.spawn(tree), w.spawn(tree)
		w.a.Set(&falling.board, true)
		w.expect(rising, "y:g = R")
		w.expect(falling, "x:g = R")
		w.a.Set(&rising.board, true)
		w.a.Set(&falling.board, false)
		w.expect(rising, want[0])
		w.expect(falling, want[1])
	}
}

func TestTheLeftmostObserverWins(t *testing.T) {
	w := newWorld(t)
	observer := func(key string) bt.Node { return bt.If(key).Aborts(bt.Both).Then(leaf(key, "R")) }
	a := w.start(bt.Selector(observer("a"), bt.Selector(observer("b"), observer("c"), leaf("idle", "R"))))
	w.expect(a, "idle:R = R")
	w.c.Set(&a.board, true)
	w.b.Set(&a.board, true)
	w.a.Set(&a.board, true)
	w.expect(a, "idle:H a:R = R")
}

func TestANewValueRestartsTheBranch(t *testing.T) {
	w := newWorld(t)
	a := w.start(bt.If("n >= 0").Aborts(bt.Self).OnValueChange().Then(leaf("x", "g")))
	w.n.Set(&a.board, 1)
	w.expect(a, "x:g = R")
	w.n.Set(&a.board, 2)
	w.expect(a, "x:H x:g = R")
	w.n.Set(&a.board, 3)
	w.n.Set(&a.board, 2)
	w.expect(a, "= R")
}

func TestALeafUnderAnyDecoratorIsAbortedOnce(t *testing.T) {
	y := leaf("y", "R")
	for _, low := range []bt.Node{
		bt.Inverter(y), bt.ForceSuccess(y), bt.ForceFailure(y), bt.Repeat(3, y), bt.Retry(3, y), bt.RunOnce(y),
		bt.KeepRunningUntilFailure(y), bt.Delay(0, y), bt.Cooldown(5, y), bt.TimeLimit(5, y), bt.Chance(1, y),
		bt.Slot("hole", y), bt.If("!b").Aborts(bt.Self).Then(y), y.With("_while", "!b").With("_post", "n = 1"),
	} {
		w := newWorld(t)
		observed := w.start(bt.Selector(bt.If("a").Aborts(bt.Both).Then(leaf("x", "R")), low))
		polled := w.spawn(w.tree("polled", bt.ReactiveSelector(bt.If("a").Then(leaf("x", "R")), low)))
		for a, want := range map[*agent]string{observed: "y:H x:R = R", polled: "x:R y:H = R"} {
			w.expect(a, "y:R = R")
			w.a.Set(&a.board, true)
			w.expect(a, want, "x:R = R")
		}
	}
}

func TestAFailedGuardStartsNothing(t *testing.T) {
	w := newWorld(t)
	w.expect(w.start(bt.Selector(bt.If("a").Aborts(bt.Both).Then(leaf("x", "R")), leaf("y", "S"))), "y:S = S")
}

func TestACoolingBranchAbortsNothing(t *testing.T) {
	w := newWorld(t)
	a := w.start(bt.Selector(bt.If("a").Aborts(bt.Both).Then(bt.Cooldown(9, leaf("x", "F"))), leaf("y", "g")))
	w.a.Set(&a.board, true)
	w.expect(a, "x:F y:g = R")
	for _, v := range []bool{false, true} {
		w.a.Set(&a.board, v)
		w.expect(a, "= R")
	}
}

func TestNoLoopHangsAFrame(t *testing.T) {
	const depth = 100
	w := newWorld(t)
	w.expect(w.start(bt.Retry(bt.Forever, leaf("x", "F"))), "x:F = R", "x:F = R")
	for _, script := range []string{"S", "RS"} {
		for _, count := range []int{bt.Forever, 1, 2} {
			root := leaf("x", script)
			for range depth {
				root = bt.Repeat(count, root)
			}
			a := w.start(root)
			for frame := range 50 {
				if a.Tick(&a.cursor); len(a.log) > 2 {
					t.Fatalf("count %d, frame %d: the leaf ran %d times", count, frame, len(a.log))
				}
				a.takeLog()
			}
		}
	}
}

func TestAnEarlierReactiveChildTakesOver(t *testing.T) {
	w := newWorld(t)
	w.expect(w.start(bt.ReactiveSequence(leaf("x", "SRS"), leaf("y", "R"))), "x:S y:R = R", "x:R y:H = R", "x:S y:R = R")
}

func TestAnAbortedParallelStartsClean(t *testing.T) {
	w := newWorld(t)
	a := w.start(bt.Parallel(2, 1, leaf("x", "SR"), leaf("y", "RS")))
	w.expect(a, "x:S y:R = R")
	a.Abort(&a.cursor)
	w.expect(a, "y:H x:R y:S = R")
}

// Under a reactive composite the new task starts before the old one is aborted, so each needs its own memory to
// tell whether a resource is still its own.
func TestAReplacedTaskReleasesOnlyItsOwn(t *testing.T) {
	w := newWorld(t)
	var owner, tickets int
	walk := bt.DefineTask(w.Library, "Walk", func(*bt.Ports) bt.Task[*agent, int] {
		return bt.Task[*agent, int]{
			Start: func(_ *agent, ticket *int) bt.Status { tickets++; *ticket, owner = tickets, tickets; return bt.Running },
			Abort: func(_ *agent, ticket *int) {
				if owner == *ticket {
					owner = 0
				}
			},
		}
	})
	a := w.start(bt.ReactiveSelector(bt.Sequence(bt.If("a"), walk), walk))
	w.expect(a, "= R")
	w.a.Set(&a.board, true)
	if w.expect(a, "= R"); owner != 2 {
		t.Errorf("the owner is %d, want the second walk", owner)
	}
	if a.Abort(&a.cursor); owner != 0 {
		t.Errorf("the owner is %d after an abort", owner)
	}
}
