package bt_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

func TestEveryHookGetsAnAgentOfAnyType(t *testing.T) {
	callEveryHook(t, new(int))
	callEveryHook(t, (*int)(nil))
	callEveryHook(t, "Ada")
	callEveryHook(t, 2.5)
	callEveryHook(t, [3]int{1, 2, 3})
	callEveryHook(t, struct{}{})
	callEveryHook[fmt.Stringer](t, bt.Running)
}

func callEveryHook[A comparable](t *testing.T, agent A) {
	var log []string
	note := func(hook string, a A) {
		log = append(log, hook)
		if a != agent {
			t.Errorf("%s got the %T %v, not %v", hook, a, a, agent)
		}
	}
	l := bt.NewLibrary[A](new(blackboard.Schema))
	if err := l.Shield(func(a A, _ bt.Site, _ any) { note("shield", a) }); err != nil {
		t.Fatal(err)
	}
	panics := l.Task("Panics", func(a A) bt.Status {
		note("task", a)
		panic("on purpose")
	})
	holds := l.Condition("Holds", func(*bt.Ports) func(A) bool {
		return func(a A) bool { note("test", a); return true }
	})
	serve := l.Service("Serve", func(*bt.Ports) func(A) { return func(a A) { note("serve", a) } })
	full := bt.DefineTask(l, "Full", func(*bt.Ports) bt.Task[A, int] {
		return bt.Task[A, int]{
			Gather:  func(a A) { note("gather", a) },
			Abandon: func(a A) { note("abandon", a) },
			Start:   func(a A, m *int) bt.Status { note("start", a); *m = 7; return bt.Running },
			Tick:    func(a A, m *int) bt.Status { note(fmt.Sprint("tick", *m), a); return bt.Success },
			Finish:  func(a A, m *int, s bt.Status) { note(fmt.Sprint("finish", *m, s), a) },
			Abort:   func(a A, m *int) { note(fmt.Sprint("abort", *m), a) },
		}
	})
	var cursor bt.Cursor
	cursor.Reset(must(l.Compile("main", serve.Then(bt.Selector(full.Then(panics), bt.Repeat(2, full.Then(holds)))))))
	r := bt.Runner[A]{Agent: agent, Board: new(blackboard.Board), Rand: new(bt.Rand)}
	r.Tick(&cursor)
	r.Tick(&cursor)
	r.Abort(&cursor)
	const want = "serve gather task shield abandon gather test start tick7 finish7 success gather test start abort7"
	if got := strings.Join(log, " "); got != want {
		t.Errorf("with a %T: got %q, want %q", agent, got, want)
	}
}

func TestARunnerRefusesATreeOfAnotherTypeOfAgent(t *testing.T) {
	var cursor bt.Cursor
	cursor.Reset(must(bt.NewLibrary[*int](new(blackboard.Schema)).Compile("main", bt.Wait(1))))
	defer func() {
		if message := fmt.Sprint(recover()); !strings.Contains(message, "another type of agent") {
			t.Errorf("it panicked with %q", message)
		}
	}()
	(&bt.Runner[*string]{Board: new(blackboard.Board)}).Tick(&cursor)
}
