package systems_test

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"testing"
	"time"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

// faulty builds a node called Faulty of each kind, which calls f.
var faulty = map[string]func(r *rig, f func(*actor), o ...bt.Option) bt.Node{
	"task": func(r *rig, f func(*actor), o ...bt.Option) bt.Node { return r.do("Faulty", f, o...) },
	"later tick": func(r *rig, f func(*actor), o ...bt.Option) bt.Node {
		return noumiso.DefineTask(r.defs, "Faulty", func(*bt.Ports) bt.Task[*actor, int] {
			return bt.Task[*actor, int]{
				Start: func(*actor, *int) bt.Status { return bt.Running },
				Tick:  func(a *actor, _ *int) bt.Status { f(a); return bt.Success },
			}
		}, o...)
	},
	"condition": func(r *rig, f func(*actor), o ...bt.Option) bt.Node {
		return bt.ReactiveSequence(r.defs.Condition("Faulty", func(a *actor) bool { f(a); return true }, o...))
	},
	"evaluator": func(r *rig, f func(*actor), o ...bt.Option) bt.Node {
		return queries.Best(r.goal, queries.Grid(1, 1), r.defs.Filter("Faulty", func(a *actor, _ queries.Item) bool { f(a); return true }, o...))
	},
}

// withOneFaulty fills the yard with agents that count their node's successes up and its failures down. It panics for one.
func withOneFaulty(r *rig, sort string, o ...bt.Option) (all []entity, unlucky entity) {
	node := faulty[sort](r, func(a *actor) {
		if a.Entity() == unlucky {
			panic(io.ErrClosedPipe)
		}
	}, o...)
	tree := r.tree(bt.IfThenElse(node, bt.Script("n += 1"), bt.Script("n -= 1")), bt.Wait(100))
	for range 600 {
		all = append(all, r.Spawn(kind{Tree: tree, Agent: noumiso.Agent{Radius: -1}}, west))
	}
	unlucky = all[555]
	return all, unlucky
}

func eachFault(t *testing.T, test func(r *rig, sort string, o ...bt.Option)) {
	for sort := range faulty {
		for name, o := range map[string][]bt.Option{"serial": nil, "parallel": {bt.ParallelSafe()}} {
			t.Run(sort+", "+name, func(t *testing.T) { test(newRigWith(t, noumiso.Config{Workers: 3}, nav.Layout{}), sort, o...) })
		}
	}
}

func TestAPanicNamesItsAgentTreeAndNode(t *testing.T) {
	eachFault(t, func(r *rig, sort string, o ...bt.Option) {
		_, unlucky := withOneFaulty(r, sort, o...)
		var saved noumiso.Snapshot
		r.Save(&saved)
		p, ok := panicOf(func() { r.run(30) }).(*noumiso.Panic)
		if !ok || !errors.Is(p, io.ErrClosedPipe) {
			r.t.Fatalf("the frame ended with %v", p)
		}
		mentions(r.t, p, fmt.Sprintf(`%v panicked in node Faulty of tree "tree0"`, unlucky))
		mentions(r.t, p, "withOneFaulty")

		r.must(r.Restore(&saved))
		r.Remove(unlucky)
		r.run(30)
	})
}

func TestWithAHandlerAPanicFailsOnlyItsNode(t *testing.T) {
	eachFault(t, func(r *rig, sort string, o ...bt.Option) {
		var reports []string
		r.defs.OnPanic(func(p *noumiso.Panic) { reports = append(reports, fmt.Sprint(p.Agent, " ", p.Site.Node, " ", p.Cause)) })
		all, unlucky := withOneFaulty(r, sort, o...)
		r.run(30)
		equal(r.t, "reports", fmt.Sprint(reports), fmt.Sprint([]string{fmt.Sprint(unlucky, " Faulty ", io.ErrClosedPipe)}))
		for _, e := range all {
			equal(r.t, fmt.Sprint("whether ", e, " succeeded"), r.count.Get(r.board(e)), map[bool]int{true: -1, false: 1}[e == unlucky])
		}
		r.defs.OnPanic(func(*noumiso.Panic) {})
		mentions(r.t, r.defs.Err(), "before any tree")
	})
}

func TestAPanicOutsideANodeBlamesNoNode(t *testing.T) {
	r := newRig(t)
	e := r.thinker(west, r.do("Innocent", func(a *actor) { a.Later(func(*actor) { panic("late") }) }))
	mentions(t, panicOf(r.Step), fmt.Sprint(e, " panicked, in frame 1: late"))
}

func TestClosingEndsTheGoroutines(t *testing.T) {
	before := runtime.NumGoroutine()
	r := newRigWith(t, noumiso.Config{Workers: 8}, nav.Layout{})
	withOneFaulty(r, "task", bt.ParallelSafe())
	panicOf(r.Step)
	r.Close()
	for deadline := time.Now().Add(time.Minute); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines are left of %d", runtime.NumGoroutine(), before)
		}
	}
}
