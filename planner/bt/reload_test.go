package bt_test

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso/planner/bt"
)

func TestReloadAbortsWithTheOldProgram(t *testing.T) {
	w := newWorld(t)
	w.load(subtree("job", leaf("old", "g")))
	tree := w.tree("main", bt.Sequence(bt.Script("n += 1"), bt.SubTree("job")))
	a, bystander := w.spawn(tree), w.spawn(w.tree("other", leaf("x", "g")))
	w.expect(a, "old:g = R")
	w.expect(bystander, "x:g = R")
	if w.Reloads() != 0 {
		t.Error("a first load counted as a reload")
	}

	w.load(subtree("job", bt.Parallel(-1, 1, bt.If("n == 2"), leaf("new", "g"))))
	if w.Tree("main") != tree || w.Reloads() != 1 || w.Tree("job") != nil {
		t.Errorf("trees %v after %d reloads", w.Trees(), w.Reloads())
	}
	saved := w.restored(a)
	w.expect(a, "old:H new:g = R")
	w.expect(saved, "old:H new:g = R")
	w.expect(bystander, "= R")
}

func TestReloadOfTheSameTreeDisturbsNobody(t *testing.T) {
	w := newWorld(t)
	a := w.start(bt.Sequence(leaf("x", "g")))
	w.expect(a, "x:g = R")
	w.tree("main", bt.Sequence(leaf("x", "g")).Describe("now with a note").At(bt.Position{File: "f", Line: 2}))
	w.expect(a, "= R")
}

func TestABrokenLoadChangesNothing(t *testing.T) {
	w := newWorld(t)
	w.load(subtree("job", leaf("old", "g")))
	a := w.start(bt.SubTree("job"))
	w.expect(a, "old:g = R")
	refused(t, w.Load(subtree("job", leaf("new", "g")), bt.Definition{Name: "good", Root: bt.Wait(1)},
		bt.Definition{Name: "bad", Root: bt.If("hq")}), "unknown key")
	refused(t, w.Load(subtree("job", leaf("new", "g"), bt.Param{Name: "p"})), `tree "main", at SubTree: subtree "job" needs`)
	w.expect(a, "= R")
	w.expect(w.spawn(w.tree("later", bt.SubTree("job"))), "old:g = R")
	if w.Tree("good") != nil || w.Reloads() != 0 {
		t.Errorf("%d trees after %d reloads", len(w.Trees()), w.Reloads())
	}
	_, err := w.Compile("main", bt.Wait(1))
	refused(t, err, "defined already")
}

func (w *world) fill(a *agent, slot string, t *bt.Tree) {
	w.t.Helper()
	if err := a.cursor.Fill(slot, t); err != nil || a.cursor.Filling(slot) != t {
		w.t.Fatalf("filling %q: %v", slot, err)
	}
}

func TestASlotIsFilledReplacedAndCleared(t *testing.T) {
	w := newWorld(t)
	one, two := w.tree("one", bt.Use("Note").Label("s").Every(0, 0).Then(leaf("one", "g"))), w.tree("two", leaf("two", "g"))
	a := w.start(bt.Slot("orders", leaf("idle", "g")))
	other := w.spawn(w.Tree("main"))
	w.expect(a, "idle:g = R")
	w.fill(a, "orders", one)
	w.expect(other, "idle:g = R")
	w.expect(a, "idle:H s:V one:g = R", "s:V = R")
	w.fill(a, "orders", one)
	w.expect(a, "s:V = R")
	w.fill(a, "orders", two)
	a = w.restored(a)
	w.expect(a, "s:V one:H two:g = R", "= R")
	w.tree("two", leaf("new", "g"))
	w.expect(a, "two:H new:g = R")
	w.tree("main", bt.Selector(bt.Slot("orders"), leaf("idle", "g")))
	w.expect(a, "new:H new:g = R")
	w.fill(a, "orders", nil)
	w.expect(a, "new:H idle:g = R")
}

func TestSlotsNestButDoNotRecur(t *testing.T) {
	w := newWorld(t)
	a := w.start(bt.Parallel(-1, 1, bt.Slot("outer"), bt.Slot("outer")))
	w.fill(a, "outer", w.tree("middle", bt.Selector(bt.Slot("outer"), bt.Slot("inner"))))
	w.fill(a, "inner", w.tree("bottom", leaf("x", "g")))
	w.expect(a, "x:g x:g = R", "= R")
	a.Abort(&a.cursor)
	if got := a.takeLog(); got != "x:H x:H" {
		t.Errorf("the abort gave %q", got)
	}
	if got := w.Tree("middle").Slots(); !slices.Equal(got, []string{"inner", "outer"}) {
		t.Errorf("the slots are %q", got)
	}
}

func TestFillMistakes(t *testing.T) {
	w := newWorld(t)
	a := w.start(bt.Slot("orders"))
	refused(t, a.cursor.Fill("order", w.Tree("main")), `no slot "order"; did you mean "orders"?`)
	refused(t, a.cursor.Fill("orders", newWorld(t).tree("far", bt.Wait(1))), "other definitions")
	refused(t, new(bt.Cursor).Fill("orders", nil), "no tree")
}

func TestACursorIsSerialUntilItsSerialTasksAreGone(t *testing.T) {
	w := newWorld(t)
	serial := w.Task("Serial", func(*agent) bt.Status { return bt.Running })
	a := w.start(bt.Slot("hole", bt.Wait(9)))
	for i, step := range []struct {
		change        func()
		before, after bool
	}{
		{func() {}, true, true},
		{func() { w.fill(a, "hole", w.tree("filling", serial)) }, false, false},
		{func() { w.fill(a, "hole", nil) }, false, true},
		{func() { w.tree("main", serial) }, false, false},
		{func() { w.tree("main", bt.Wait(9)) }, false, true},
	} {
		step.change()
		before := a.cursor.ParallelSafe()
		if a.Tick(&a.cursor); before != step.before || a.cursor.ParallelSafe() != step.after {
			t.Errorf("step %d: %v before the tick and %v after", i, before, a.cursor.ParallelSafe())
		}
	}
}
