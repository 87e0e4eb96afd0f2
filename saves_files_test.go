package noumiso_test

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/internal/testkit/savetest"
	"github.com/noumiso/noumiso/systems"
)

// These files never change. Package savetest says how they were made.
var v1Saves = os.DirFS("testdata/v1/saves")

func expectLinesOf(t *testing.T, file string, got []string) {
	t.Helper()
	want, err := fs.ReadFile(v1Saves, file)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.Split(strings.TrimSuffix(string(want), "\n"), "\n"), got); diff != "" {
		t.Errorf("%s (-recorded +now):\n%s", file, diff)
	}
}

func TestVersion1SavesLoadAndCarryOn(t *testing.T) {
	for _, s := range savetest.Scenarios() {
		for _, frame := range s.Saves {
			t.Run(s.Stem(frame), func(t *testing.T) {
				t.Parallel()
				var saved noumiso.Snapshot
				if err := saved.ReadFile(v1Saves, s.Stem(frame)+".save"); err != nil {
					t.Fatal(err)
				}
				g := s.New(nil)
				defer g.AI.Close()
				if changes, err := g.AI.Load(&saved); err != nil || changes.Restarted+len(changes.Trees)+len(changes.Keys) != 0 {
					t.Fatalf("%+v, %v", changes, err)
				}
				expectLinesOf(t, s.Stem(frame)+".txt", g.Describe())
				g.RunTo(s.Final)
				expectLinesOf(t, s.Name+".txt", g.Outcome())
			})
		}
	}
}

// If this fails too, the cause is a change in how agents behave, and not in loading.
func TestVersion1GamesEndAlikeWithoutASave(t *testing.T) {
	for _, s := range savetest.Scenarios() {
		t.Run(s.Name, func(t *testing.T) {
			t.Parallel()
			g := s.New(nil)
			defer g.AI.Close()
			g.Populate()
			g.RunTo(s.Final)
			expectLinesOf(t, s.Name+".txt", g.Outcome())
		})
	}
}

func TestVersion1RecordingsOpenAndCompare(t *testing.T) {
	open := func(file string) *noumiso.Recording {
		var run noumiso.Recording
		if err := run.ReadFile(v1Saves, file); err != nil {
			t.Fatal(err)
		}
		return &run
	}
	for _, a := range savetest.Recordings() {
		for _, b := range savetest.Recordings() {
			var divergence *systems.Divergence
			if err := open(a.File).Compare(open(b.File)); a.File == b.File && err != nil || a.File != b.File && !errors.As(err, &divergence) {
				t.Errorf("%s against %s: %v", a.File, b.File, err)
			}
		}
	}
}

func TestEveryVersion1SaveIsTested(t *testing.T) {
	var listed []string
	for _, s := range savetest.Scenarios() {
		listed = append(listed, s.Name+".txt")
		for _, frame := range s.Saves {
			listed = append(listed, s.Stem(frame)+".save", s.Stem(frame)+".txt")
		}
	}
	for _, r := range savetest.Recordings() {
		listed = append(listed, r.File)
	}
	slices.Sort(listed)
	present, err := fs.Glob(v1Saves, "*.*")
	if diff := cmp.Diff(listed, present); err != nil || diff != "" {
		t.Errorf("%v (-listed +present):\n%s", err, diff)
	}
}
