package main

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/cmd/cli"
	"github.com/noumiso/noumiso/planner/bt/treefile"
)

var update = flag.Bool("update", false, "rewrite docs/nodes.md")

func call(args ...string) (status int, stdout, stderr string) {
	var out, log strings.Builder
	return run(args, &out, &log), out.String(), log.String()
}

func must(t *testing.T, args ...string) string {
	t.Helper()
	status, stdout, stderr := call(args...)
	if status != cli.Succeeded {
		t.Fatalf("%q: status %d\n%s", args, status, stderr)
	}
	return stdout
}

// inFolder moves to a new folder that holds files, given as names and texts in turn.
func inFolder(t *testing.T, files ...string) {
	t.Chdir(t.TempDir())
	for i := 0; i < len(files); i += 2 {
		put(t, files[i], files[i+1])
	}
}

func put(t *testing.T, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func get(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestStatusesAndMessages(t *testing.T) {
	inFolder(t, "ok.yaml", "version: 1\ntrees: {A: [{MoveTo: [0.5, 0.5]}, {Leaf: sf, name: L}]}",
		"bad.yaml", "version: 1\ntrees: {A: [Atack, {Leaf: SX}]}",
		"own.yaml", "version: 1\ntrees: {A: {Attack: ammo}}",
		"p.xml", `<root><TreeNodesModel><Action ID="Attack"><input_port name="n" type="number"/></Action></TreeNodesModel>
			<Keys><Key name="ammo" type="int"/></Keys></root>`,
		"d/up.xml", `<root><include path="../ok.yaml"/><BehaviorTree><ScriptCondition code="hp<3"/></BehaviorTree></root>`,
		"ok.map", "type octile\nheight 1\nwidth 2\nmap\n.@\n", "bad.map", "type octile\nheight 1\nwidth 2\nmap\n.?\n")
	for _, s := range []invocation{
		{"", cli.BadUsage, "^$", "--help"},
		{"--help", cli.Succeeded, "convert", "^$"},
		{"chek a", cli.BadUsage, "^$", "check"},
		{"check", cli.BadUsage, "^$", "file"},
		{"check ok.yaml ./ok.map", cli.Succeeded, "^ok.yaml: ok\n./ok.map: ok\n$", "^$"},
		{"check bad.yaml ok.yaml bad.map no.map no.xml a.txt", cli.BadInput, "^ok.yaml: ok\n$",
			`^bad.yaml:2:13: unknown node "Atack"\nbad.yaml:2:21: .*S, F and R\nbad.map:5:2: .*\nno.map: .*\nno.xml: .*\na.txt: .*\n$`},
		{"check own.yaml", cli.BadInput, "^$", "unknown node"},
		{"check own.yaml --nodes p.xml", cli.Succeeded, "ok", "^$"},
		{"check --nodes no.xml own.yaml ok.yaml", cli.BadInput, "^$", "^no.xml: there is no such file.*\n$"},
		{"check d/up.xml", cli.Succeeded, "ok", `^d/up.xml:1:72: note: .*"hp", with type float\n$`},
		{"check d/up.xml --nodes p.xml", cli.BadInput, "^$", `unknown key "hp"`},
		{"check --root d d/up.xml", cli.BadInput, "^$", `d.up.xml:1:7: .*leaves the root.*--root`},
		{"convert ok.yaml", cli.BadUsage, "^$", "out"},
		{"convert ok.yaml a.txt", cli.BadUsage, "^$", "must end in"},
		{"convert ok.yaml a.xml --xml-version 5", cli.BadUsage, "^$", "3 or 4"},
		{"convert ok.yaml none/a.xml", cli.BadInput, "^$", "^none/a.xml: "},
		{"trace ok.yaml --ticks=-1", cli.BadUsage, "^$", "negative"},
		{"trace bad.yaml", cli.BadInput, "^$", "Atack"},
		{"trace --ticks 60 ok.yaml", cli.Succeeded, `^   1  running\n(?s:.*)success  L:S\n(?s:.*)failure  L:F\n`, "^$"},
		{"trace ok.yaml --ticks 1 --json", cli.Succeeded, `^\{"events":\[\],"status":"R"\}\n$`, "^$"},
		{"palette --nodes p.xml", cli.Succeeded, `(?s)ID="Attack".*ID="MoveTo".*name="ammo"`, "^$"},
		{"schema --nodes p.xml", cli.Succeeded, `"Attack": \{`, "^$"},
	} {
		s.check(t)
	}
}

func TestAPaletteBringsTheGamesSenses(t *testing.T) {
	defs := noumiso.NewDefinitions()
	defs.Sense("Smell", nil)
	written, err := treefile.Palette(defs.Library())
	if err != nil {
		t.Fatal(err)
	}
	const tree = "version: 1\ntrees: {A: [{Emit: smell, radius: 3}, {Remembers: {sense: Smell}}]}\n"
	inFolder(t, "p.xml", string(written), "a.yaml", tree, "slip.yaml", "version: 1\ntrees: {A: {Emit: Smel, radius: 3}}",
		"own.yaml", tree+"nodes: {Recall: {kind: Action, ports: {sense: {type: choice, choices: [Smell]}}}}")
	for _, s := range []invocation{
		{"check a.yaml", cli.BadInput, "^$", `"smell" is not one of`},
		{"check a.yaml own.yaml --nodes p.xml", cli.Succeeded, "^a.yaml: ok\nown.yaml: ok\n$", "^$"},
		{"check own.yaml", cli.Succeeded, "ok", "^$"},
		{"check slip.yaml --nodes p.xml", cli.BadInput, "^$", "Heard, Smell\n$"},
		{"trace a.yaml --ticks 1 --nodes p.xml", cli.Succeeded, "failure", "^$"}, // a stand-in for Remembers would hold
	} {
		s.check(t)
	}
}

func TestConvertReplacesItsOutputWholeOrNotAtAll(t *testing.T) {
	inFolder(t, "ok.yaml", "version: 1\ntrees: {A: B}", "bad.yaml", "version: 1\ntrees: {A: {B: 1}}", "out.xml", "old", "folder.xml/a", "")
	for _, args := range [][]string{{"bad.yaml", "out.xml"}, {"none.yaml", "out.xml"}, {"ok.yaml", "folder.xml"}} {
		if status, _, _ := call("convert", args[0], args[1]); status != cli.BadInput || get(t, "out.xml") != "old" {
			t.Errorf("%q: status %d, and the output holds %q", args, status, get(t, "out.xml"))
		}
	}
	before, _ := os.Stat("out.xml")
	if err := os.Symlink("out.xml", "link.xml"); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	must(t, "convert", "ok.yaml", "link.xml")
	must(t, "convert", "out.xml", "out.xml")
	after, _ := os.Stat("out.xml")
	if entries, _ := os.ReadDir("."); len(entries) != 5 || after.Mode() != before.Mode() || !strings.Contains(get(t, "out.xml"), "<B/>") {
		t.Errorf("left %v, and an output of mode %v that holds %q", entries, after.Mode(), get(t, "out.xml"))
	}
}

func TestTheNodeReferenceIsCurrent(t *testing.T) {
	const page = "../../docs/nodes.md"
	want := must(t, "reference")
	if *update {
		put(t, page, want)
	}
	if diff := cmp.Diff(strings.ReplaceAll(get(t, page), "\r\n", "\n"), want); diff != "" {
		t.Errorf("run: go test ./cmd/noumiso -update\n%s", diff)
	}
}

func TestTheSchemaNamesEveryNodeAndResolvesItsReferences(t *testing.T) {
	text := must(t, "schema")
	var schema struct{ Definitions map[string]json.RawMessage }
	if err := json.Unmarshal([]byte(text), &schema); err != nil {
		t.Fatal(err)
	}
	for _, m := range regexp.MustCompile(`"#/definitions/(.*)"`).FindAllStringSubmatch(text, -1) {
		if schema.Definitions[m[1]] == nil {
			t.Fatalf("%s is not defined", m[0])
		}
	}
	for _, m := range regexp.MustCompile(`### (.*)`).FindAllStringSubmatch(must(t, "reference"), -1) {
		if !strings.Contains(text, `"`+m[1]+`": {`) {
			t.Errorf("%s is missing", m[1])
		}
	}
}
