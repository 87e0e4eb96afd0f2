package systems_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/planner/bt"
)

// noted defines a task that never ends, and notes its start and its abort. Being serial, it may use the host.
func (r *rig) noted(name string, log *[]string) bt.Node {
	return noumiso.DefineTask(r.defs, name, func(*bt.Ports) bt.Task[*actor, struct{}] {
		note := func(a *actor, what string) {
			if noumiso.WorldOf(a) != nil {
				*log = append(*log, what+name)
			}
		}
		return bt.Task[*actor, struct{}]{
			Start: func(a *actor, _ *struct{}) bt.Status { note(a, "+"); a.Sleep(999); return bt.Running },
			Abort: func(a *actor, _ *struct{}) { note(a, "-") },
		}
	})
}

func TestASlotIsFilledReplacedAndCleared(t *testing.T) {
	r := newRig(t)
	var log []string
	a, b, outer := r.tree(r.noted("A", &log)), r.tree(r.noted("B", &log)), r.tree(bt.Slot("inner", bt.Wait(999)))
	e := r.thinker(west, bt.Slot("orders", bt.Wait(999))) // parallel-safe until it is filled
	cursor := r.Get(e).TreeCursor
	fill := func(slot string, tree *bt.Tree) {
		r.must(cursor.Fill(slot, tree))
		equal(t, "the filling", cursor.Filling(slot), tree)
	}
	fill("orders", a) // before the first frame
	r.run(3)
	fill("orders", b)
	var saved noumiso.Snapshot
	r.Save(&saved)
	r.run(3)
	fill("orders", nil)
	r.run(3)
	mentions(t, cursor.Fill("inner", a), `no slot "inner"`)
	fill("orders", outer)
	fill("inner", a)
	r.run(3)
	equal(t, "the log", strings.Join(log, " "), "+A -A +B -B +A")

	log = nil
	r.must(r.Restore(&saved))
	r.run(1)
	cursor.Run(cursor.Tree())
	r.run(3)
	equal(t, "the log after a restore and a restart", strings.Join(log, " "), "-A +B -B")
	mentions(t, cursor.Fill("order", a), `did you mean "orders"`)
	mentions(t, cursor.Fill("orders", newRig(t).tree(bt.Wait(1))), "other definitions")
}

func TestAGroupIsFilledAtOnce(t *testing.T) {
	r := newRig(t)
	idle, work := r.tree(bt.Slot("orders", bt.Wait(999))), r.tree(bt.Script("n += 1"), bt.Wait(999))
	ours := []entity{r.Spawn(kind{Tree: idle}, west), r.Spawn(kind{Tree: idle}, east)}
	theirs, bare := r.Spawn(kind{Tree: idle, Agent: enemy.Agent}, xy(5, 8)), r.Spawn(kind{}, xy(8, 8))
	r.run(2)
	r.must(r.Fill("orders", work, r.Agents().Team(0)))
	r.run(2)
	for e, want := range map[entity]int{ours[0]: 1, ours[1]: 1, theirs: 0} {
		equal(t, e.String(), r.count.Get(r.board(e)), want)
	}
	mentions(t, r.Fill("ordres", work, r.Agents().All()), `did you mean "orders"`)
	mentions(t, r.Fill("orders", work, slices.Values([]entity{bare})), "has no tree")
	r.must(r.Fill("orders", work, r.Agents().Team(7)))
}

func TestAReloadReachesSleepingAgents(t *testing.T) {
	r := newRig(t)
	var log []string
	r.noted("A", &log)
	r.noted("B", &log)
	files := fstest.MapFS{"t.yaml": {}}
	write := func(root string) { files["t.yaml"].Data = []byte("version: 1\ntrees:\n  T: " + root) }
	reload := func(root string) (bool, error) {
		write(root)
		defer r.run(3)
		return r.defs.Reload()
	}
	write("[{Script: n += 1}, {Wait: 999}]")
	tree, err := r.defs.LoadTree(files, "t.yaml")
	r.must(err)
	e := r.Spawn(kind{Tree: tree}, west)
	r.run(3)
	for _, root := range []string{"A", "A # a comment", "[Nonsense]", "B", "[{Script: n += 10}, {Wait: 999}]"} {
		changed, err := reload(root)
		equal(t, root+" loads", changed && err == nil, root != "[Nonsense]")
	}
	equal(t, "the log", strings.Join(log, " "), "+A -A +B -B")
	equal(t, "the count", r.count.Get(r.board(e)), 11)
}

func TestAPlaceReadsAKeysDefaultUntilAReloadDropsIt(t *testing.T) {
	r := newRig(t)
	const file = "version: 1\nkeys:\n  post: {type: vec, default: [5, 5]}\ntrees:\n  T: {MoveTo: post}"
	files := fstest.MapFS{"t.yaml": {Data: []byte(file)}}
	tree, err := r.defs.LoadTree(files, "t.yaml")
	r.must(err)
	e := r.Spawn(kind{Tree: tree}, west)
	equal(t, "the result", r.finish(e), bt.Success)
	files["t.yaml"].Data = []byte(strings.Replace(file, ", default: [5, 5]", "", 1))
	_, err = r.defs.Reload()
	r.must(err)
	equal(t, "the result with no default", r.finish(e), bt.Failure)
	near(t, "the position", r.Position(e), xy(5, 5), 0.3)
}

func TestATaskSleepsUntilAnEventFromAnotherAgent(t *testing.T) {
	r := newRig(t)
	bell := noumiso.Event(r.defs, "bell")
	sleeper := r.thinker(west, r.defs.Task("Doze", func(a *actor) bt.Status {
		r.count.Set(a.Blackboard(), r.count.Get(a.Blackboard())+1)
		a.SleepUntilEvent(bell)
		return bt.Running
	}))
	r.thinker(east, bt.Wait(0.5), r.do("Ring", func(a *actor) { a.Tell(sleeper, bell.Raising()) }), bt.Wait(99))
	r.run(60)
	equal(t, "its ticks", r.count.Get(r.board(sleeper)), 2)
}
