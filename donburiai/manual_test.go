package donburiai_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/internal/testkit/manual"
)

func forBothManuals(t *testing.T, test func(*testing.T, manual.Manual)) {
	t.Run("Present", func(t *testing.T) { test(t, manual.Present(t, "..")) })
	t.Run("Released", func(t *testing.T) { test(t, manual.Released(t, "..")) })
}

func TestTheManualsSnippetsCompile(t *testing.T) {
	forBothManuals(t, func(t *testing.T, m manual.Manual) {
		manual.Hold(t, m.DonburiSnippets(), manual.NewCompiler(t, m.DonburiGivens).Check)
	})
}

func TestTheReleasedManualsTutorialPrintsWhatItSays(t *testing.T) {
	if err := runTutorial(t, manual.Released(t, "..")); err != nil {
		t.Error(err)
	}
}

func TestABreakOfTheManualsTutorialIsReported(t *testing.T) {
	for language, added := range map[string]string{"go": "var _ = donburiai.Gone\n", "text": "a line that is never printed\n"} {
		m := manual.Released(t, "..")
		b := m.Tutorial(language)[0]
		m.Blocks[slices.Index(m.Blocks, b)].Text += added
		line := b.Line
		if language == "go" {
			line += strings.Count(b.Text, "\n")
		}
		if err := runTutorial(t, m); err == nil || !strings.Contains(err.Error(), fmt.Sprintf("tutorial.md:%d:", line)) {
			t.Errorf("%q at line %d gives %v", added, line, err)
		}
	}
}

// runTutorial builds the tutorial's program, runs it, and compares what it prints with the page.
func runTutorial(t *testing.T, m manual.Manual) error {
	dir := t.TempDir()
	write := func(name string, content []byte) string {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(dir, name)
	}
	var program []byte
	for _, b := range m.Tutorial("go") {
		program = fmt.Appendf(program, "//line %s:%d\n%s\n", b.Page, b.Line, b.Text)
	}
	write("guard.yaml", []byte(m.Tutorial("yaml")[0].Text))
	// The overlay puts the program in this module, without writing there.
	overlay, err := json.Marshal(struct{ Replace map[string]string }{map[string]string{"tutorial/main.go": write("main.go", program)}})
	if err != nil {
		t.Fatal(err)
	}
	build := exec.Command("go", "build", "-buildvcs=false", "-overlay", write("overlay.json", overlay), "-o", filepath.Join(dir, "game.exe"), "./tutorial")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	game := exec.Command(filepath.Join(dir, "game.exe"))
	game.Dir = dir
	want := m.Tutorial("text")[0]
	got, err := game.CombinedOutput()
	if err != nil {
		return fmt.Errorf("%s: %w\n%s", want.Page, err, got)
	}
	if string(got) != want.Text {
		return fmt.Errorf("%s:%d: the program prints:\n%s", want.Page, want.Line, got)
	}
	return nil
}
