package treefile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/bt/treefile"
)

const maxPorts = 256 // as documented

const maxFiles = 1024 // as documented

const maxEntries = 8192 // as documented

const guard = `version: 1
include: [lib/talk.yaml, lib\shout.xml]
keys:
  hp: {type: float, default: 100}
  ammo: {type: int, default: 1}
  mood: {values: [calm, angry], default: angry}
  post: {type: vec, default: [3, 4]}
  alarm: {type: bool, shared: team}
  route: points
trees:
  Guard:
    Selector:
      - If: hp < 30
        abort: Both
        do:
          - SubTree: Plead
            times: 1
      - If: mood == "angry" && post.y == 4 && ammo > 0
        do:
          - Script: ammo -= 1
          - SubTree: Shout
            word: halt
      - Chant: patrol
  Idler:
    - Say: a
    - Say: b
`

func guardGame(t testing.TB) *game {
	return newGame(t, "guard.yaml", guard,
		"lib/talk.yaml", "version: 1\ninclude: [shout.xml, ../guard.yaml]\ntrees:\n  Plead:\n    params: {times: 2, word: mercy}\n    do:\n"+
			"      - Repeat: times\n        do:\n          - Chant: {word}\n",
		"lib/shout.xml", `<root><BehaviorTree ID="Shout"><Action ID="Say" text="{word}"/></BehaviorTree></root>`)
}

func TestAFileStandsAloneInEveryFormat(t *testing.T) {
	for _, name := range []string{"guard.yaml", "guard.json", "guard.XML"} {
		g := guardGame(t)
		text, err := treefile.Convert(g.files, "guard.yaml", name, treefile.Conversion{Kinds: g.library.Kinds()})
		if err != nil {
			t.Fatal(err)
		}
		g.write("guard.yaml", "version: 1", name, string(text))
		g.write("lib/talk.yaml", strings.Replace(string(g.files["lib/talk.yaml"].Data), "guard.yaml", name, 1))
		if tree := g.start(name); tree.Name() != "Guard" || g.library.Tree("Idler") == nil || g.library.Tree("Plead") != nil {
			t.Errorf("%s: the main tree is %q, of %d", name, tree.Name(), len(g.library.Trees()))
		}
		g.expect("halt success")
		g.expect("patrol running")
		g.hp.Set(&g.board, 5)
		g.expect("-patrol mercy running")
		if alarm, _ := g.schema.Lookup("alarm"); boards.Slot(alarm).Scope() != blackboard.Team {
			t.Errorf("%s: alarm is shared by %v", name, boards.Slot(alarm).Scope())
		}
	}
}

func TestAFailedLoadListsEveryMistakeAndChangesNothing(t *testing.T) {
	g := newGame(t, "b.xml", xmlTree(`<Sequence><If condition="hp &lt; 3 &amp;&amp; hq"/><Say txt="x"/></Sequence>`), "a.yaml", `version: 1
include: b.xml
keys:
  hp: {type: float, default: 7}
  fresh: bool
  odd: flaot
  count: {type: int, default: 1.5, shard: team}
main: A
trees:
  A:
    - Wiat: 2
    - If: "fresh && odd && missing"
    - If: |
        fersh
    - Inverter: AlwaysSuccess
    - Wait: 1
      seconds: 2
    - SubTree: T
    - SubTree: Lop
  Loop: {SubTree: Loop}
  Empty:
`)
	_, err := g.Load(g.files, "a.yaml")
	refused(t, err,
		`a.yaml:6:8: … did you mean "float"`, `a.yaml:7:3: … "1.5" is no int`, `a.yaml:7:36: … did you mean "shared"`,
		`a.yaml:11:7: … did you mean "Wait"`, `a.yaml:14:9: … did you mean "fresh"`, `a.yaml:15:17: … write [AlwaysSuccess]`,
		`a.yaml:17:7: … given twice`, `a.yaml:19:16: … did you mean "Loop"`, `a.yaml:20:10: … uses itself`, `a.yaml:21:3: … no nodes`,
		`b.xml:3:47: … did you mean "hp"`, `b.xml:3:52: … "text" is missing`, `b.xml:3:62: … did you mean "text"`)
	if g.keys() != "hp:float" || g.hp.Get(&g.board) != 0 || len(g.library.Trees()) > 0 {
		t.Errorf("left the keys %s, hp = %v and %d trees", g.keys(), g.hp.Get(&g.board), len(g.library.Trees()))
	}
}

func TestCheckChangesNothing(t *testing.T) {
	g := guardGame(t)
	for _, name := range []string{"guard.yaml", "lib/talk.yaml"} {
		if err := g.Check(g.files, name); err != nil || g.keys() != "hp:float" || len(g.library.Trees()) > 0 {
			t.Errorf("%s: %v, with the keys %s and %d trees", name, err, g.keys(), len(g.library.Trees()))
		}
	}
}

func TestFilesThatAreRefused(t *testing.T) {
	including := func(path string) string { return "version: 1\ninclude: ['" + path + "']\ntrees: {A: {SubTree: B}}" }
	wide := "version: 1\ntrees:\n  A:\n    Wait: 1\n"
	for i := range maxPorts {
		wide += fmt.Sprintf("    p%d: 1\n", i)
	}
	many := "version: 1\ntrees:\n"
	for i := range maxEntries + 1 {
		many += fmt.Sprintf("  %d: A\n", i)
	}
	for _, c := range [][]string{
		{including("../../x.yaml"), `d/a.yaml:2:11: … leaves the root`},
		{including(`..\..\x.yaml`), `d/a.yaml:2:11: … leaves the root`},
		{including("/x.yaml"), `d/a.yaml:2:11: … absolute`},
		{including(`C:\x.yaml`), `d/a.yaml:2:11: … absolute`},
		{including("B.yaml"), `d/a.yaml:2:11: d/B.yaml: there is no such file; did you mean "b.yaml"?`},
		{including("b.txt"), `d/a.yaml:2:11: … ends in .yaml`},
		{including("huge.yaml"), `d/a.yaml:2:11: … larger than the limit`},
		{including("0.yaml"), `d/1022.yaml:2:10: … over 1024 files`},
		{"version: 1\ninclude: b.yaml\ntrees: {B: AlwaysSuccess}", `d/b.yaml:3:9: … the first is at d/a.yaml:3:9`},
		{"version: 1\ninclude: b.yaml\nkeys: {k: bool}\ntrees: {A: B}", `d/b.yaml:2:8: … declared otherwise at d/a.yaml:3:8`},
		{"version: 1\nkeys: {hp: int}\ntrees: {A: {If: hp > 0.5}}", `d/a.yaml:2:8: … the game declares key "hp" with type float`},
		{"version: 1\nkeys: {a b: int}\ntrees: {A: AlwaysSuccess}", `d/a.yaml:2:8: … letters, digits`},
		{"version: 1\ntrees: {A: {If: thirsty}}", `d/a.yaml:2:17: … declare it under "keys"`},
		{"version: 1\ntrees: {A: [Wait 2]}", `d/a.yaml:2:13: … a colon and a space after Wait`},
		{"version: 1\ntrees: {A: {Wait: 2, Say: a}}", `d/a.yaml:2:27: … put a dash`},
		{"version: 1\nmain: Gaurd\ntrees: {Guard: AlwaysSuccess}", `d/a.yaml:2:7: … did you mean "Guard"`},
		{"version: 1\ntrees: {A: {params: [], do: AlwaysSuccess}}", `d/a.yaml:1:1: … only subtrees`},
		{"version: 1", `d/a.yaml:1:1: … holds no tree`},
		{many, `d/a.yaml:1:1: … over 8192 trees`},
		{wide, `d/a.yaml:4:5: … more than 256 ports`},
	} {
		g := newGame(t, "d/a.yaml", c[0], "d/b.yaml", "version: 1\nkeys: {k: int}\ntrees: {B: AlwaysFailure}")
		if strings.Contains(c[0], "huge") {
			g.write("d/huge.yaml", strings.Repeat("#", treefile.MaxFileSize+1))
		}
		for i := 0; i < maxFiles && strings.Contains(c[0], "0.yaml"); i++ {
			g.write(fmt.Sprintf("d/%d.yaml", i), fmt.Sprintf("version: 1\ninclude: %d.yaml", i+1))
		}
		_, err := g.Load(g.files, "d/a.yaml")
		refused(t, err, c[1:]...)
	}
}

func TestTwoFilesMayShareAnIncludeButNotAName(t *testing.T) {
	g := guardGame(t)
	g.write("crier.yaml", "version: 1\ninclude: lib/shout.xml\ntrees: {Crier: {SubTree: Shout, word: news}}",
		"copy.yaml", "version: 1\ntrees: {Crier: AlwaysSuccess}")
	g.start("guard.yaml")
	g.start("crier.yaml")
	_, err := g.Load(g.files, "copy.yaml")
	refused(t, err, `copy.yaml:2:9: … has been loaded from crier.yaml`)
	g.expect("news success")

	if _, err := g.library.Compile("Coded", bt.AlwaysSuccess()); err != nil {
		t.Fatal(err)
	}
	g.edit("copy.yaml", "Crier", "Coded")
	refused(t, g.Check(g.files, "copy.yaml"), `copy.yaml:2:9: … the game has defined`)
}

func FuzzLoad(f *testing.F) {
	f.Add(guard, 0)
	f.Add(`{"version": 1, "trees": {"A": {"Switch": "hp", "cases": [1, 2], "do": [{"Say": "a"}, "B"]}, "B": {"Wait": 1}}}`, 1)
	f.Add(xmlTree(`<Sequence _while="a<2 && !b"><Script code="a := 1; b := c; c = a > 0"/><SubTree ID="T" n="{a}"/></Sequence>`), 2)
	f.Fuzz(func(t *testing.T, text string, format int) {
		g, name := guardGame(t), []string{"guard.yaml", "a.json", "a.xml"}[uint(format)%3]
		g.write(name, text)
		checked := g.Check(g.files, name)
		tree, err := g.Load(g.files, name)
		if err != nil && (g.keys() != "hp:float" || len(g.library.Trees()) > 0) {
			t.Fatalf("a failed load left the keys %s and %d trees: %v", g.keys(), len(g.library.Trees()), err)
		}
		if err == nil && (checked != nil || tree == nil) {
			t.Fatalf("it loaded as %v, and Check gave %v", tree, checked)
		}
	})
}
