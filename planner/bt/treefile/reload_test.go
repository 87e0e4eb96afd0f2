package treefile_test

import (
	"fmt"
	"strings"
	"testing"
)

func (g *game) edit(name, old, replacement string) {
	g.write(name, strings.Replace(string(g.files[name].Data), old, replacement, 1))
}

func (g *game) reload(want bool) {
	g.t.Helper()
	if changed, err := g.Reload(); changed != want || err != nil {
		g.t.Fatalf("Reload gave %v, %v; want %v", changed, err, want)
	}
}

func TestReloadAbortsTasksAndKeepsTheBlackboard(t *testing.T) {
	g := guardGame(t)
	g.start("guard.yaml")
	g.hp.Set(&g.board, 5)
	g.expect("mercy running")
	g.reload(false)

	g.edit("guard.yaml", "trees:", "# a remark\ntrees:")
	g.reload(true)
	g.expect("mercy running")

	g.edit("lib/talk.yaml", "mercy", "help")
	g.reload(true)
	g.expect("-mercy help running")
	g.reload(false)
}

func TestABrokenFileLeavesTheOldTrees(t *testing.T) {
	g := guardGame(t)
	g.start("guard.yaml")
	g.hp.Set(&g.board, 5)
	g.expect("mercy running")
	keys := g.keys()
	for _, c := range [][3]string{
		{guard, "", "guard.yaml:1:1: the file is empty"},
		{"trees:\n  Guard:\n    Selector", "  more: int\ntrees:\n  Guard:\n    Selecter", `guard.yaml:13:5: … did you mean "Selector"`},
		{"  Guard:", "  Sentry:", `guard.yaml:1:1: … "Guard" is gone`},
		{"ammo: {type: int", "ammo: {type: float", "guard.yaml:5:3: … restart"},
		{"trees:", "main: Idler\ntrees:", "guard.yaml:10:7: … restart"},
		{", shared: team", "", "guard.yaml:8:3: … restart"},
		{"talk.yaml", "gone.yaml", "guard.yaml:2:11: … no such file"},
	} {
		g.write("guard.yaml", strings.Replace(guard, c[0], c[1], 1))
		for range 2 {
			changed, err := g.Reload()
			if refused(t, err, c[2]); changed || g.keys() != keys {
				t.Errorf("Reload gave %v, and the keys %s", changed, g.keys())
			}
		}
		g.expect("mercy running")
	}
	g.write("guard.yaml", guard)
	g.reload(false)
	delete(g.files, "lib/shout.xml")
	_, err := g.Reload()
	refused(t, err, "guard.yaml:2:26: lib/shout.xml: there is no such file")
}

func TestReloadFollowsNewKeysDefaultsAndIncludes(t *testing.T) {
	g := newGame(t, "a.yaml", "version: 1\nkeys: {hp: {type: float, default: 9}}\ntrees: {A: {If: hp == 9}}",
		"b.yaml", "version: 1\nkeys: {n: {type: int, default: 2}}\ntrees: {B: {If: n == 2 && hp == 0}}")
	g.start("a.yaml")
	g.expect("success")
	g.write("a.yaml", "version: 1\ninclude: b.yaml\nkeys: {hp: float}\ntrees: {A: {SubTree: B}}")
	g.reload(true)
	g.expect("success")
	g.edit("b.yaml", "default: 2", "default: 3")
	g.reload(true)
	g.expect("failure")
}

func TestFilesThatShareAnIncludeReloadTogether(t *testing.T) {
	caller := func(name string) string {
		return "version: 1\ninclude: s.yaml\ntrees: {" + name + ": {SubTree: S, word: " + name + "}}"
	}
	g := newGame(t, "a.yaml", caller("A"), "b.yaml", caller("B"), "s.yaml", "version: 1\ntrees: {S: {params: [word], do: {Say: {word}}}}")
	g.start("a.yaml")
	g.start("b.yaml")
	for name, f := range g.files {
		g.write(name, strings.ReplaceAll(string(f.Data), "word", "line"))
	}
	g.reload(true)
	g.expect("B success")
}

func TestTreesAndKeysMayMoveBetweenFiles(t *testing.T) {
	const part = "keys: {n: {type: int, default: %d}}\ntrees:\n  Part: {If: n == 1}\n"
	g := newGame(t, "a.yaml", "version: 1\ninclude: old.yaml\ntrees: {A: {SubTree: Part}}", "old.yaml", "version: 1\n"+fmt.Sprintf(part, 1),
		"new.yaml", "version: 1\n"+fmt.Sprintf(part, 2), "b.yaml", "version: 1\n"+fmt.Sprintf(part, 1)+"  B: {SubTree: Part}")
	g.start("a.yaml")
	g.expect("success")
	g.edit("a.yaml", "old", "new")
	g.reload(true)
	g.expect("failure")

	g.write("new.yaml", "version: 1\ntrees: {}")
	g.reload(true)
	g.start("b.yaml")
	g.expect("success")
}

func BenchmarkReloadUnchanged(b *testing.B) {
	g := guardGame(b)
	g.start("guard.yaml")
	for b.Loop() {
		g.reload(false)
	}
}

func BenchmarkLoad(b *testing.B) {
	g := guardGame(b)
	for b.Loop() {
		g.start("guard.yaml")
	}
}
