package donburiai_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/noumiso/noumiso/internal/manual"
)

func TestTheManualsSnippetsCompile(t *testing.T) {
	compiler := manual.NewCompiler(t, "testdata/givens.txt")
	for _, page := range []string{"../README.md", "../docs/donburi.md"} {
		blocks := manual.Blocks(t, page, "go")
		if len(blocks) == 0 {
			t.Errorf("%s has no snippet", page)
		}
		for _, b := range blocks {
			if err := compiler.Check(b); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestTheTutorialPrintsWhatItSays(t *testing.T) {
	const page = "../docs/tutorial.md"
	dir := t.TempDir()
	write := func(name string, content []byte) string {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(dir, name)
	}
	var program []byte
	for _, b := range manual.Blocks(t, page, "go") {
		program = append(program, b.Text+"\n"...)
	}
	write("guard.yaml", []byte(manual.Blocks(t, page, "yaml")[0].Text))
	// The overlay puts the program in this module, without writing there.
	overlay, err := json.Marshal(struct{ Replace map[string]string }{map[string]string{"tutorial/main.go": write("main.go", program)}})
	if err != nil {
		t.Fatal(err)
	}
	build := exec.Command("go", "build", "-buildvcs=false", "-overlay", write("overlay.json", overlay), "-o", filepath.Join(dir, "game.exe"), "./tutorial")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	game := exec.Command(filepath.Join(dir, "game.exe"))
	game.Dir = dir
	if got, err := game.CombinedOutput(); err != nil || string(got) != manual.Blocks(t, page, "text")[0].Text {
		t.Errorf("it has ended with %v, and printed:\n%s", err, got)
	}
}
