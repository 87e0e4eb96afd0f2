package treefile_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/bt/treefile"
)

// game has the key hp, a few nodes of its own, and one agent.
type game struct {
	*treefile.Loader
	t       testing.TB
	schema  blackboard.Schema
	library *bt.Library[*game]
	files   fstest.MapFS
	hp      blackboard.Key[float64]

	board  blackboard.Board
	cursor bt.Cursor
	log    []string
}

// newGame takes the names and texts of files in turn.
func newGame(t testing.TB, files ...string) *game {
	g := &game{t: t, files: fstest.MapFS{}}
	g.library = bt.NewLibrary[*game](&g.schema)
	g.Loader = treefile.NewLoader(g.library)
	g.hp, _ = blackboard.Declare[float64](&g.schema, "hp")
	say := func(status bt.Status) func(*bt.Ports) bt.Task[*game, struct{}] {
		return func(p *bt.Ports) bt.Task[*game, struct{}] {
			text := p.Text("text", bt.Required, "What to log.")
			return bt.Task[*game, struct{}]{
				Tick:  func(g *game, _ *struct{}) bt.Status { g.log = append(g.log, text); return status },
				Abort: func(g *game, _ *struct{}) { g.log = append(g.log, "-"+text) },
			}
		}
	}
	bt.DefineTask(g.library, "Say", say(bt.Success))
	bt.DefineTask(g.library, "Chant", say(bt.Running))
	g.library.Condition("Pick", func(p *bt.Ports) func(*game) bool {
		p.Place("near", "self", "Where to look.")
		bt.Key[blackboard.Entity](p, "found", "Whom it finds.")
		return func(*game) bool { return true }
	})
	g.write(files...)
	return g
}

func (g *game) write(files ...string) {
	for i := 0; i < len(files); i += 2 {
		g.files[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
}

func (g *game) start(name string) *bt.Tree {
	g.t.Helper()
	tree, err := g.Load(g.files, name)
	if err != nil {
		g.t.Fatal(err)
	}
	g.schema.Link(&g.board)
	g.cursor.Reset(tree)
	return tree
}

// expect ticks the agent, and compares what its nodes log and the tree's status.
func (g *game) expect(want string) {
	g.t.Helper()
	g.log = nil
	runner := bt.Runner[*game]{Agent: g, Board: &g.board, Rand: new(bt.Rand)}
	status := runner.Tick(&g.cursor)
	if got := strings.Join(append(g.log, status.String()), " "); got != want {
		g.t.Errorf("got %q, want %q", got, want)
	}
}

func (g *game) keys() string {
	var keys []string
	for _, slot := range g.schema.Slots() {
		keys = append(keys, fmt.Sprint(slot.Name(), ":", slot.Type()))
	}
	return strings.Join(keys, " ")
}

// refused wants one error for each pattern, in order. A pattern is the start of a line, " … " and a later part.
func refused(t *testing.T, err error, patterns ...string) {
	t.Helper()
	var faults bt.Errors
	if !errors.As(err, &faults) || len(faults) != len(patterns) {
		t.Fatalf("want %d errors, got:\n%.3000v", len(patterns), err)
	}
	for i, pattern := range patterns {
		start, part, _ := strings.Cut(pattern, " … ")
		if got := faults[i].Error(); !strings.HasPrefix(got, start) || !strings.Contains(got, part) {
			t.Errorf("got  %.300s\nwant %s", got, pattern)
		}
	}
}

func xmlTree(nodes string) string {
	return "<root BTCPP_format=\"4\">\n<BehaviorTree ID=\"T\">\n" + nodes + "\n</BehaviorTree></root>"
}
