package bt_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/bt"
)

func TestHooksRunInOrder(t *testing.T) {
	type memory struct {
		flag  bool // is followed by padding
		ticks int
	}
	w := newWorld(t)
	a := w.start(bt.DefineTask(w.Library, "Count", func(*bt.Ports) bt.Task[*agent, memory] {
		return bt.Task[*agent, memory]{
			Start: func(a *agent, m *memory) bt.Status {
				a.note("start", fmt.Sprint(*m))
				*m = memory{true, 1}
				return bt.Running
			},
			Tick:   func(a *agent, m *memory) bt.Status { m.ticks++; return status(a.step("count", "RF")) },
			Finish: func(a *agent, m *memory, s bt.Status) { a.note(s.String(), fmt.Sprint(*m)) },
			Abort:  func(a *agent, m *memory) { a.note("abort", fmt.Sprint(*m)) },
		}
	}))
	w.expect(a, "start:{false 0} = R", "= R", "failure:{true 3} = F", "start:{false 0} = R")
	a.Abort(&a.cursor)
	a.Abort(&a.cursor)
	w.expect(a, "abort:{true 1} start:{false 0} = R")
}

func TestAStrayStatusIsAFailure(t *testing.T) {
	for _, s := range []bt.Status{bt.Idle, bt.Failure + 1, 200} {
		w := newWorld(t)
		w.expect(w.start(bt.Sequence(w.Task("Odd", func(*agent) bt.Status { return s }))), "= F")
	}
}

func TestGatheredChildrenMustSucceedAtOnce(t *testing.T) {
	w := newWorld(t)
	ask := bt.DefineTask(w.Library, "Ask", func(*bt.Ports) bt.Task[*agent, struct{}] {
		return bt.Task[*agent, struct{}]{
			Gather: func(a *agent) { a.note("ask", "gather") },
			Start:  func(a *agent, _ *struct{}) bt.Status { a.note("ask", "start"); return bt.Running },
		}
	})
	w.expect(w.start(ask.Then(leaf("x", "S"), leaf("y", "RS"))), "ask:gather x:S y:R y:H = F", "ask:gather x:S y:S ask:start = R", "= S")
}

func TestSleepEndsWithTheFirstThingToHappen(t *testing.T) {
	w := newWorld(t)
	tree := w.tree("main", w.Task("Doze", func(a *agent) bt.Status {
		a.note("doze", "z")
		a.Sleep(9)
		a.Sleep(0.5)
		a.SleepUntilChange(w.home.Slot)
		a.SleepUntilEvent(w.alarm)
		a.SleepUntilSignal()
		return bt.Running
	}))
	for name, rouse := range map[string]func(*agent){
		"time":   func(a *agent) { a.Now = 500 },
		"key":    func(a *agent) { w.home.Set(&a.board, w.home.Get(&a.board)) },
		"event":  func(a *agent) { w.alarm.Raise(&a.board) },
		"signal": func(a *agent) { a.cursor.Signal() },
	} {
		a := w.spawn(tree)
		w.expect(a, "doze:z = R")
		w.n.Set(&a.board, 1)
		if w.expect(a, "= R"); a.WakeAt != 500 {
			t.Errorf("%s: WakeAt is %d, want 500", name, a.WakeAt)
		}
		rouse(a)
		w.expect(a, "doze:z = R", "= R")
	}
}

func TestOverThreeKeysAnyKeyEndsASleep(t *testing.T) {
	for keys, want := range map[int]string{3: "= R", 4: "doze:k = R"} {
		w := newWorld(t)
		a := w.start(w.Task("Doze", func(a *agent) bt.Status {
			a.note("doze", "k")
			for _, key := range w.schema.Slots()[:keys] {
				a.SleepUntilChange(key)
			}
			return bt.Running
		}))
		w.expect(a, "doze:k = R")
		w.hp.Set(&a.board, 1)
		w.expect(a, want)
		w.c.Set(&a.board, true)
		w.expect(a, "doze:k = R")
	}
}

func TestWaitForEventMissesWhatCameBefore(t *testing.T) {
	w := newWorld(t)
	a := w.start(bt.Sequence(bt.Script("raise(alarm)"), bt.WaitForEvent(w.alarm), bt.WaitUntil("count(alarm) == 3")))
	w.expect(a, "= R", "= R")
	w.alarm.Raise(&a.board)
	w.expect(a, "= R")
	w.alarm.Raise(&a.board)
	w.expect(a, "= S")
}

func TestServicesAreStaggeredAndKeepTheirRate(t *testing.T) {
	w := newWorld(t)
	tree := w.tree("main", bt.Sequence(bt.Use("Note").Label("s").Every(1, 0).Then(bt.Wait(20)), bt.Wait(99)))
	var perFrame [300]int
	for seed := range 100 {
		a, calls := w.spawn(tree), 0
		a.random = bt.Rand(seed)
		for frame := range perFrame {
			a.Serve(&a.cursor)
			a.Tick(&a.cursor)
			n := strings.Count(a.takeLog(), "s:V")
			calls, perFrame[frame], a.Now = calls+n, perFrame[frame]+n, a.Now+100
		}
		if calls != 21 && calls != 22 {
			t.Errorf("seed %d: %d calls in 20 s", seed, calls)
		}
	}
	for frame, n := range perFrame {
		if frame == 0 && n != 100 || frame > 0 && n > 25 || frame > 200 && n > 0 {
			t.Errorf("frame %d has %d calls", frame, n)
		}
	}
}

func TestDeviationSpreadsATime(t *testing.T) {
	w := newWorld(t)
	a := w.start(bt.Wait(2).WithNumber("deviation", 0.5))
	least, most := bt.Never, bt.Time(0)
	for range 200 {
		a.Tick(&a.cursor)
		least, most = min(least, a.WakeAt), max(most, a.WakeAt)
		a.Abort(&a.cursor)
	}
	if least < 1500 || least > 1550 || most < 2450 || most > 2500 {
		t.Errorf("the waits ran from %d to %d ms", least, most)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	w := newWorld(t)
	busy := bt.DefineTask(w.Library, "Busy", func(*bt.Ports) bt.Task[*agent, int] {
		return bt.Task[*agent, int]{Tick: func(_ *agent, n *int) bt.Status { *n++; return status("RRS"[*n%3]) }}
	})
	stir := w.Service("Stir", func(*bt.Ports) func(*agent) {
		return func(a *agent) { w.n.Set(a.Board, w.n.Get(a.Board)+1) }
	})
	a := w.start(stir.Every(0.1, 0.05).Then(bt.ParallelAll(
		bt.Selector(bt.If("n % 3 == 0").Aborts(bt.Both).OnValueChange().Then(busy), bt.Cooldown(0.1, bt.Wait(0.2))),
		bt.UtilitySelector(0, bt.Score("n % 5", 0, 4, bt.Bell, busy), bt.Weight(0.5, busy)),
		bt.RandomSequence(busy, bt.Slot("hole"), bt.Script("raise(alarm)")).With("_post", "m += 1"),
		bt.SimpleParallel(bt.ReactiveSequence(busy), bt.Switch(w.m, []string{"1"}, busy, bt.Repeat(2, busy))))))
	if err := a.cursor.Fill("hole", w.tree("filling", stir.Then(busy))); err != nil {
		t.Fatal(err)
	}
	frames := func() {
		for range 100 {
			a.Now += 100
			a.Serve(&a.cursor)
			a.Tick(&a.cursor)
		}
	}
	if n := testing.AllocsPerRun(3, frames); n != 0 || a.Aborts == 0 {
		t.Errorf("%v allocations, with %d aborts", n, a.Aborts)
	}
}

func TestALargeTreeResumesBeyondItsFirstWord(t *testing.T) {
	w := newWorld(t)
	children := make([]bt.Node, 200)
	for i := range children {
		children[i] = bt.AlwaysSuccess()
	}
	children[150], children[199] = leaf("x", "RS"), leaf("y", "RRF")
	for _, root := range []bt.Node{bt.Sequence(children...), bt.ParallelAll(bt.Sequence(children...))} {
		w.expect(w.start(root), "x:R = R", "x:S y:R = R", "y:R = R", "y:F = F")
	}
	w.expect(w.start(bt.ParallelAll(children...)), "x:R y:R = R", "x:S y:R = R", "y:F = F")
}

func TestADamagedSaveIsRefused(t *testing.T) {
	w := newWorld(t)
	a := w.start(bt.Slot("hole"))
	if err := a.cursor.Fill("hole", w.tree("filling", bt.Wait(1))); err != nil {
		t.Fatal(err)
	}
	w.expect(a, "= R")
	out := wire.Writer(nil)
	codeCursor(&a.cursor, &out, w.Trees())
	restore := func(data []byte, trees []*bt.Tree) error {
		in := wire.Reader(data)
		codeCursor(new(bt.Cursor), &in, trees)
		return in.Err()
	}
	for n := range out.Bytes() {
		if restore(out.Bytes()[:n], w.Trees()) == nil {
			t.Errorf("the first %d bytes were accepted", n)
		}
	}
	refused(t, restore(out.Bytes(), w.Trees()[:1]), "unknown tree")
	other := newWorld(t)
	other.tree("main", bt.Wait(2))
	other.tree("filling", bt.Wait(1))
	refused(t, restore(out.Bytes(), other.Trees()), "tree")
}
