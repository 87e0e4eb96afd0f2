package treefile_test

import (
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/bt/treefile"
)

func TestAnEditStandsUntilItsFileChanges(t *testing.T) {
	const first, second, third = "version: 1\ntrees:\n idle:\n  Wait: 1\n", "version: 1\ntrees:\n idle:\n  Wait: 2\n", "version: 1\ntrees:\n idle:\n  Wait: 3\n"
	files := fstest.MapFS{"idle.yaml": {Data: []byte(first)}}
	l := treefile.NewLoader(bt.NewLibrary[int](new(blackboard.Schema)))
	tree, err := l.Load(files, "idle.yaml")
	if err != nil {
		t.Fatal(err)
	}
	original := (*interp.Tree)(tree).Fingerprint()
	expect := func(what string, err error, text string) {
		t.Helper()
		if got := l.Sources(); err != nil || len(got) != 1 || got[0].Text != text || got[0].Trees[0] != "idle" || ((*interp.Tree)(tree).Fingerprint() == original) != (text == first) {
			t.Fatalf("after %s: %v, %q", what, err, got)
		}
	}
	if l.Edit("idle.yaml", "version: 1\ntrees:\n idle:\n  Wiat: 1\n") == nil || l.Edit("other.yaml", second) == nil {
		t.Error("a broken edit, or one of another file, was accepted")
	}
	expect("a check", l.CheckEdit("idle.yaml", second), first)
	expect("an edit", l.Edit("idle.yaml", second), second)
	_, err = l.Reload()
	expect("a reload", err, second)
	_, err = l.Load(fstest.MapFS{"idle.yaml": {Data: []byte(first)}}, "idle.yaml")
	expect("a load of the same text", err, second)
	_, err = l.Load(files, "idle.yaml")
	expect("another load", err, second)
	for _, text := range []string{third, first} {
		files["idle.yaml"].Data = []byte(text)
		_, err = l.Reload()
		expect("a change to the file", err, text)
	}
}
