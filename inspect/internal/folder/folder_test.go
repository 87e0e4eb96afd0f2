package folder_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/noumiso/noumiso/inspect/internal/folder"
)

func TestOnlyPlainTreeFilesInsideAreWritten(t *testing.T) {
	outer := t.TempDir()
	at := func(name string) string { return filepath.Join(outer, filepath.FromSlash(name)) }
	kept := []string{"out.yaml", "trees/notes.txt", "trees/locked.yaml"}
	err := os.Mkdir(at("trees"), 0o755)
	for _, name := range append(kept, "trees/a.yaml") {
		err = errors.Join(err, os.WriteFile(at(name), []byte("old"), 0o640))
	}
	if err := errors.Join(err, os.Chmod(at("trees/locked.yaml"), 0o440)); err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(os.Symlink("../out.yaml", at("trees/far.yaml")), os.Symlink("notes.txt", at("trees/near.yaml")), os.Symlink("..", at("trees/up"))); err != nil {
		t.Skip(err)
	}
	f, err := folder.Grant(at("trees"))
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"../out.yaml", at("out.yaml"), "far.yaml", "near.yaml", "up/out.yaml", "notes.txt", "locked.yaml", ""} {
		if err := f.Replace(name, "old", "new"); err == nil || errors.Is(err, folder.ErrChanged) {
			t.Errorf("%q: %v", name, err)
		}
	}
	if err := folder.Folder("").Replace("a.yaml", "", "new"); err == nil {
		t.Error("a file was saved with no folder granted")
	}
	if err := f.Replace("a.yaml", "older", "new"); !errors.Is(err, folder.ErrChanged) {
		t.Error("a change on disk was overwritten:", err)
	}
	for _, name := range kept {
		if text, _ := os.ReadFile(at(name)); string(text) != "old" {
			t.Errorf("%s holds %q", name, text)
		}
	}

	before, _ := os.Stat(at("trees/a.yaml"))
	if err := errors.Join(f.Replace("a.yaml", "old", "new"), f.Replace("b.json", "", "{}")); err != nil {
		t.Fatal(err)
	}
	after, _ := os.Stat(at("trees/a.yaml"))
	entries, _ := os.ReadDir(at("trees"))
	if text, _ := f.Read("a.yaml"); text != "new" || after.Mode() != before.Mode() || os.SameFile(before, after) || len(entries) != 7 {
		t.Errorf("a.yaml holds %q with mode %v, or was written in place, or the folder has litter: %v", text, after.Mode(), entries)
	}
}
