package bt_test

import (
	"strings"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// agent runs one cursor, and logs what its nodes do.
type agent struct {
	bt.Runner[*agent]
	board  blackboard.Board
	cursor bt.Cursor
	random bt.Rand
	calls  map[string]int
	log    []string
}

func (a *agent) note(name, what string) { a.log = append(a.log, name+":"+what) }

// step returns the next letter of a script, which goes round for as long as the agent lives.
func (a *agent) step(name, script string) byte {
	a.calls[name]++
	return script[(a.calls[name]-1)%len(script)]
}

func (a *agent) takeLog() string {
	log := strings.Join(a.log, " ")
	a.log = nil
	return log
}

const letters = "IRSF"

func status(letter byte) bt.Status { return bt.Status(strings.IndexByte(letters, letter)) }

type world struct {
	*bt.Library[*agent]
	t       testing.TB
	schema  blackboard.Schema
	a, b, c blackboard.Key[bool]
	n, m    blackboard.Key[int]
	hp      blackboard.Key[float64]
	home    blackboard.Key[geom.Vec]
	mood    blackboard.Key[blackboard.Name]
	alarm   blackboard.Event
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func declare[T blackboard.Value](w *world, name string) blackboard.Key[T] {
	return must(blackboard.Declare[T](&w.schema, name))
}

func newWorld(t testing.TB) *world {
	w := &world{t: t}
	w.a, w.b, w.c = declare[bool](w, "a"), declare[bool](w, "b"), declare[bool](w, "c")
	w.n, w.m, w.hp, w.home = declare[int](w, "n"), declare[int](w, "m"), declare[float64](w, "hp"), declare[geom.Vec](w, "home")
	w.mood = blackboard.Enum(declare[blackboard.Name](w, "mood"), "calm", "angry", "afraid")
	w.alarm = must(blackboard.DeclareEvent(&w.schema, "alarm"))
	w.Library = bt.NewLibrary[*agent](&w.schema)
	bt.DefineTask(w.Library, "Leaf", w.leaf, bt.ParallelSafe())
	w.Service("Note", func(p *bt.Ports) func(*agent) {
		name := p.Text("name", bt.Required, "")
		return func(a *agent) { a.note(name, "V") }
	}, bt.ParallelSafe())
	return w
}

// leaf plays a script of S, F and R, and of ways to sleep: z for 0.3 s, k until n changes, e until the alarm, and
// g until a signal. It logs each, and H when it is aborted.
func (w *world) leaf(p *bt.Ports) bt.Task[*agent, struct{}] {
	name, script := p.Text("name", bt.Required, ""), p.Text("script", "R", "")
	return bt.Task[*agent, struct{}]{
		Tick: func(a *agent, _ *struct{}) bt.Status {
			letter := a.step(name, script)
			switch a.note(name, string(letter)); letter {
			case 'z':
				a.Sleep(0.3)
			case 'k':
				a.SleepUntilChange(w.n.Slot)
			case 'e':
				a.SleepUntilEvent(w.alarm)
			case 'g':
				a.SleepUntilSignal()
			default:
				return status(letter)
			}
			return bt.Running
		},
		Abort: func(a *agent, _ *struct{}) { a.note(name, "H") },
	}
}

func leaf(name, script string) bt.Node { return bt.Use("Leaf").Label(name).With("script", script) }

func (w *world) load(definitions ...bt.Definition) {
	w.t.Helper()
	if err := w.Load(definitions...); err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) tree(name string, root bt.Node) *bt.Tree {
	w.t.Helper()
	w.load(bt.Definition{Name: name, Root: root})
	return w.Tree(name)
}

func (w *world) spawn(t *bt.Tree) *agent {
	a := &agent{calls: map[string]int{}, random: 1}
	a.Agent, a.Board, a.Rand = a, &a.board, &a.random
	w.schema.Link(&a.board)
	a.cursor.Reset(t)
	return a
}

func (w *world) start(root bt.Node) *agent {
	w.t.Helper()
	return w.spawn(w.tree("main", root))
}

// expect runs a frame of 0.1 s for each of want, which is a log and then a status, such as "x:S y:R = R".
func (w *world) expect(a *agent, want ...string) {
	w.t.Helper()
	for i, line := range want {
		a.Serve(&a.cursor)
		s := a.Tick(&a.cursor)
		if got := strings.TrimSpace(a.takeLog() + " = " + letters[s:s+1]); got != line {
			w.t.Fatalf("frame %d of these, at %d ms: got %q, want %q", i+1, a.Now, got, line)
		}
		a.Now += 100
	}
}

func codeCursor(c *bt.Cursor, w *wire.Coder, trees []*bt.Tree) {
	compiled := make([]*interp.Tree, len(trees))
	for i, t := range trees {
		compiled[i] = (*interp.Tree)(t)
	}
	(*interp.Cursor)(c).Code(w, compiled, nil)
}
