package inspect

import (
	"io"
	"log"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/inspect/watch"
	"github.com/noumiso/noumiso/internal/testkit/inspecting"
	"github.com/noumiso/noumiso/nav"
)

type fields = inspecting.Body

// game is a small one with a page on it. Time passes only in its own steps, however long a request takes.
type game struct {
	inspecting.Page
	in    *Inspector
	ai    *noumiso.AI
	world *noumiso.World
	defs  *noumiso.Definitions
}

func inspectAI(t *testing.T, ai *noumiso.AI, o Options) game {
	t.Helper()
	in, err := New(ai, o)
	if err != nil {
		t.Fatal(err)
	}
	log.SetOutput(io.Discard)
	t.Cleanup(func() {
		log.SetOutput(os.Stderr)
		_ = in.Close()
		ai.Close()
	})
	return game{Page: inspecting.Page{TB: t, Inspector: in, Update: ai.Idle}, in: in, ai: ai}
}

// playTree spawns two agents with the tree in a text, and watches the first.
func playTree(t *testing.T, defs *noumiso.Definitions, text string, o Options) game {
	t.Helper()
	tree, err := defs.LoadTree(fstest.MapFS{"main.yaml": {Data: []byte("version: 1\n" + text)}}, "main.yaml")
	if err != nil {
		t.Fatal(err)
	}
	grid, _ := nav.NewGrid(40, 20, nav.Layout{})
	ai, err := noumiso.New(defs, noumiso.Config{Grid: grid, Workers: 2})
	if err != nil {
		t.Fatal(err)
	}
	g := inspectAI(t, ai, o)
	g.world, g.defs = noumiso.NewWorld(ai), defs
	for _, y := range []float64{5.5, 7.5} {
		g.world.Spawn(noumiso.Kind{Tree: tree, Agent: noumiso.Agent{Speed: 2}}, noumiso.Vec{X: 2.5, Y: y})
	}
	g.Post("select", fields{"Serial": 1})
	return g
}

func (g game) state(request fields) (s gameState) {
	g.Helper()
	g.Post("state", request, &s)
	return s
}

func (a *agentState) fact(name string) string {
	if i := slices.IndexFunc(a.Facts, func(f [2]string) bool { return f[0] == name }); i >= 0 {
		return a.Facts[i][1]
	}
	return ""
}

// running lists the kinds of the nodes that are.
func (a *agentState) running() string {
	var kinds []string
	for _, n := range a.Moment.Nodes {
		if n.Status == watch.Running {
			kinds = append(kinds, n.Kind)
		}
	}
	return strings.Join(kinds, " ")
}
