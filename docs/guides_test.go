package docs_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/internal/testkit/manual"
)

var update = flag.Bool("update", false, "draw the guides' pictures again")

func TestEveryGuidePrintsWhatItSays(t *testing.T) {
	t.Parallel()
	m := manual.Present(t, "..")
	if pages := must(filepath.Glob("guide-*.md")); len(pages) == 0 || len(m.Programs()) != len(pages) {
		t.Fatalf("%d guides have %d programs", len(pages), len(m.Programs()))
	}
	pictures := t.TempDir()
	if *update {
		pictures = "."
	}
	runGuides(t, m, pictures)
}

// runGuides compares what each guide's program prints with its page, and leaves its picture in a folder.
func runGuides(t *testing.T, m manual.Manual, pictures string) {
	programs, outputs := m.Programs(), m.Outputs()
	if len(programs) != len(outputs) {
		t.Fatalf("%d programs have %d outputs", len(programs), len(outputs))
	}
	runner := buildGuides(t, programs)
	for i, program := range programs {
		if formatted, _ := format.Source([]byte(program.Text)); string(formatted) != program.Text {
			t.Errorf("%s:%d: the program is not formatted", program.Page, program.Line)
		}
		// Warnings go to the standard error, so a program that causes one fails too.
		name := guideName(program)
		got, err := exec.Command(runner, name, filepath.Join(pictures, "guide-"+name+".png")).CombinedOutput()
		if want := outputs[i]; err != nil || string(got) != want.Text {
			t.Errorf("%s:%d: the program ends with error %v, and prints:\n%s", want.Page, want.Line, err, got)
		}
	}
}

func guideName(b manual.Block) string {
	return strings.TrimSuffix(strings.TrimPrefix(b.Page, "docs/guide-"), ".md")
}

// buildGuides links all the programs into the one in testdata/guides, since linking is what takes the time.
// Each becomes a package, and shows its state to a painter after each step.
func buildGuides(t *testing.T, programs []manual.Block) (runner string) {
	const folder = "testdata/guides"
	dir, overlay := t.TempDir(), map[string]string{}
	add := func(name, text string) {
		actual := filepath.Join(dir, fmt.Sprint(len(overlay)))
		must(0, os.WriteFile(actual, []byte(text), 0o600))
		overlay[filepath.Join(folder, name)] = actual
	}
	for _, b := range programs {
		name := guideName(b)
		text := strings.NewReplacer("package main", "package "+name, "ai.Step()", "ai.Step(); Look(ai, level)").Replace(b.Text)
		add(name+"/page.go", fmt.Sprintf("//line %s:%d\n%s\nvar Look func(*noumiso.AI, *mapfile.Map)\nfunc Main() { main() }\n", b.Page, b.Line, text))
		add("run_"+name+".go", fmt.Sprintf("package main\nimport g %q\nfunc init() { programs[%q], g.Look = g.Main, look }\n",
			module+"/docs/"+folder+"/"+name, name))
	}
	replacements, runner := filepath.Join(dir, "overlay.json"), filepath.Join(dir, "guides.exe")
	must(0, os.WriteFile(replacements, must(json.Marshal(map[string]any{"Replace": overlay})), 0o600))
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-overlay", replacements, "-o", runner, "./"+folder)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return runner
}
