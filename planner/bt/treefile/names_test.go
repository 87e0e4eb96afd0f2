package treefile_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/bt/treefile"
)

func (g *game) take(names ...string) {
	for _, name := range names {
		g.library.Task(name, func(g *game) bt.Status { g.log = append(g.log, "own"+name); return bt.Success })
	}
}

func (g *game) run(name string, root bt.Node) {
	g.t.Helper()
	tree, err := g.library.Compile(name, root)
	if err != nil {
		g.t.Fatal(err)
	}
	g.cursor.Reset(tree)
}

func TestAGameMayTakeABuiltInName(t *testing.T) {
	g := newGame(t, "a.yaml", "version: 1\ntrees: {A: [wait, Sequence, {Builtin.Wait: 0}, {Say: end}]}",
		"b.xml", xmlTree(`<BlackboardCheckInt value_A="{hp}" value_B="0"><Wait/></BlackboardCheckInt>`))
	g.take("Wait", "Sequence", "If")
	g.start("a.yaml")
	g.expect("ownWait ownSequence end success")
	g.start("b.xml")
	g.expect("ownWait success")
	g.run("go", bt.Sequence(bt.Use("Wait"), bt.If("hp == 0"), bt.Wait(5)))
	g.expect("ownWait running")

	page := string(treefile.Reference(g.library))
	if !strings.Contains(page, "### Wait\n") || !strings.Contains(page, "### Builtin.Wait\n") {
		t.Error("the reference does not list both nodes")
	}
	g.take("WAIT", "SubTree", "Builtin.Wait")
	refused(t, g.library.Err(), `node "WAIT" … already`, `node "SubTree" … already`, `node "Builtin.Wait" … already`)
}

func TestATreeMayTakeABuiltInName(t *testing.T) {
	g := newGame(t,
		"a.yaml", "version: 1\ntrees:\n  A: {Sleep: a}\n  Sleep: {params: {word: none}, do: [{Say: '{word}'}, {Builtin.Sleep: 0}]}",
		"later.yaml", "version: 1\ntrees: {B: {Sleep: b}}")
	g.start("a.yaml")
	g.expect("a success")
	g.start("later.yaml")
	g.expect("b success")
	g.run("go", bt.Use("Sleep"))
	g.expect("none success")
}

func TestTheLibrarysBuildersCannotBeRedirected(t *testing.T) {
	for _, folder := range []string{".", "queries", "sensors", "systems"} {
		files, _ := filepath.Glob(filepath.Join("../../..", folder, "*.go"))
		if len(files) == 0 {
			t.Errorf("%s has no Go files", folder)
		}
		for _, name := range files {
			text, err := os.ReadFile(name)
			if err != nil || !strings.HasSuffix(name, "_test.go") && strings.Contains(string(text), `bt.Use("`) {
				t.Errorf("%s: a game's node could take over what bt.Use names; call bt.Builtin (%v)", name, err)
			}
		}
	}
}
