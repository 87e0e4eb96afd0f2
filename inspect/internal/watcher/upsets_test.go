package watcher_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/internal/watcher"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn"
	"github.com/noumiso/noumiso/queries"
)

func TestRunningAQueryAgainReportsAPanicInIt(t *testing.T) {
	defs := noumiso.NewDefinitions()
	defs.OnPanic(func(*noumiso.Panic) {})
	faulty := defs.Filter("Faulty", func(*noumiso.Actor, queries.Item) bool { panic("a bug") })
	tree := must(defs.Tree("main", queries.Best(noumiso.Key[geom.Vec](defs, "spot"), queries.Grid(2, 1), faulty)))
	ai := must(noumiso.New(defs, noumiso.Config{Grid: must(nav.NewGrid(8, 8, nav.Layout{}))}))
	w, e := must(watcher.New(ai, nil)), noumiso.NewWorld(ai).Spawn(noumiso.Kind{Tree: tree}, geom.Vec{X: 4, Y: 4})
	ai.Steps(10)
	w.Watch(e)
	if p := new(noumiso.Panic); !errors.As(w.Query().Err, &p) || p.Site.Node != "Faulty" {
		t.Errorf("got %v", w.Query().Err)
	}
}

func TestARollbackTakesBackWhatWasShown(t *testing.T) {
	r := newRig(0, func(spot blackboard.Key[geom.Vec]) bt.Node {
		return bt.Sequence(bt.Wait(1), queries.Best(spot, queries.Grid(2, 1)), bt.Wait(1).Label("later"), bt.Wait(99))
	})
	r.ai.Steps(10)
	var saved noumiso.Snapshot
	r.ai.Save(&saved)
	before := r.Why("later")
	if r.ai.Steps(200); r.Query() == nil || r.Why("later") == before {
		t.Fatal("nothing has happened")
	}
	if err := r.ai.Restore(&saved); err != nil {
		t.Fatal(err)
	}
	if r.ai.Steps(2); r.Query() != nil || r.Why("later") != before {
		t.Errorf("it shows the query %v, and says %q", r.Query(), r.Why("later"))
	}
}

func TestAChangeOfPlanIsExplained(t *testing.T) {
	defs := noumiso.NewDefinitions()
	hungry := noumiso.Key[bool](defs, "hungry")
	d := htn.Define("life")
	live := d.Compound("Live")
	live.Method("eat").If("hungry").Do("Eat")
	live.Method("work").Do("Dig")
	d.Primitive("Eat").Run(bt.Wait(5))
	d.Primitive("Dig").Run(bt.Wait(9))
	must(defs.Domain(d))
	ai := must(noumiso.New(defs, noumiso.Config{Grid: must(nav.NewGrid(8, 8, nav.Layout{}))}))
	w, world := must(watcher.New(ai, nil)), noumiso.NewWorld(ai)
	e := world.Spawn(noumiso.Kind{Tree: must(defs.Tree("main", htn.Run("life")))}, geom.Vec{X: 4, Y: 4})
	w.Watch(e)
	if ai.Steps(10); !strings.Contains(w.Why("Plan"), "Live is `work`: Dig (now)") {
		t.Errorf("it says %q", w.Why("Plan"))
	}
	hungry.Set(world.Get(e).Blackboard, true)
	ai.Steps(10)
	if told := fmt.Sprint(w.History()); !strings.Contains(told, "the plan has changed. The plan for Live is `eat`") || strings.Contains(told, "outside") {
		t.Errorf("it tells of %s", told)
	}
}

func TestAFrameThatIsRunAgainIsRecordedOnce(t *testing.T) {
	r := newRig(0, func(blackboard.Key[geom.Vec]) bt.Node { return bt.Wait(0.01) })
	r.ai.Steps(10)
	var saved noumiso.Snapshot
	r.ai.Save(&saved)
	r.ai.Steps(5)
	want := fmt.Sprint(r.History()[11].Events)
	if err := r.ai.Restore(&saved); err != nil {
		t.Fatal(err)
	}
	if r.ai.Step(); len(r.History()) != 12 || fmt.Sprint(r.History()[11].Events) != want {
		t.Errorf("the last of %d moments tells of %v, not %s", len(r.History()), r.History()[11].Events, want)
	}
}
