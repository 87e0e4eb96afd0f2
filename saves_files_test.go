package noumiso_test

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/internal/sealed"
	"github.com/noumiso/noumiso/internal/testkit/savetest"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems"
)

var writeSaves = flag.Bool("write-saves", false, "write the snapshots and recordings of the present version under testdata")

// saveVersion is that of the snapshots and recordings that the library writes.
const saveVersion = 2

// The files of a released version never change. Package savetest says how they were made.
func savesFolder(version int) string { return fmt.Sprintf("testdata/v%d/saves", version) }

func savesOf(version int) fs.FS { return os.DirFS(savesFolder(version)) }

func forEachVersion(t *testing.T, test func(t *testing.T, version int)) {
	for version := 1; version <= saveVersion; version++ {
		t.Run(fmt.Sprint("v", version), func(t *testing.T) { test(t, version) })
	}
}

func expectLinesOf(t *testing.T, version int, file string, got []string) {
	t.Helper()
	want, err := fs.ReadFile(savesOf(version), file)
	check(t, err)
	if diff := cmp.Diff(strings.Split(strings.TrimSuffix(string(want), "\n"), "\n"), got); diff != "" {
		t.Errorf("%s (-recorded +now):\n%s", file, diff)
	}
}

func TestWriteSaves(t *testing.T) {
	if !*writeSaves {
		t.Skip("it needs -write-saves")
	}
	folder := savesFolder(saveVersion)
	check(t, os.MkdirAll(folder, 0o750))
	write := func(name string, lines []string) {
		check(t, os.WriteFile(filepath.Join(folder, name), []byte(strings.Join(lines, "\n")+"\n"), 0o600))
	}
	for _, s := range savetest.ScenariosOf(saveVersion) {
		// No reader has these extra definitions, so even this release loads the files by their lasting state.
		g := s.New(otherLevelFirst(1))
		t.Cleanup(g.AI.Close)
		g.Populate()
		for _, frame := range s.Saves {
			var saved noumiso.Snapshot
			g.RunTo(frame)
			g.AI.Save(&saved)
			check(t, saved.WriteFile(filepath.Join(folder, s.Stem(frame)+".save")))
			write(s.Stem(frame)+".txt", g.Describe())
		}
		g.RunTo(s.Final)
		write(s.Name+".txt", g.Outcome())
	}
	for _, r := range savetest.Recordings() {
		var run noumiso.Recording
		g := populated(t, r.Scenario, r.From)
		g.AI.Record(&run)
		g.RunTo(r.To)
		g.AI.Record(nil)
		check(t, run.WriteFile(filepath.Join(folder, r.File)))
	}
}

func TestSavesOfEveryVersionLoadAndCarryOn(t *testing.T) {
	forEachVersion(t, func(t *testing.T, version int) {
		for _, s := range savetest.ScenariosOf(version) {
			for _, frame := range s.Saves {
				t.Run(s.Stem(frame), func(t *testing.T) {
					t.Parallel()
					var saved noumiso.Snapshot
					check(t, saved.ReadFile(savesOf(version), s.Stem(frame)+".save"))
					g := s.New(nil)
					defer g.AI.Close()
					if changes, err := g.AI.Load(&saved); err != nil || changes.Restarted+len(changes.Trees)+len(changes.Keys) != 0 {
						t.Fatalf("%+v, %v", changes, err)
					}
					expectLinesOf(t, version, s.Stem(frame)+".txt", g.Describe())
					g.RunTo(s.Final)
					expectLinesOf(t, version, s.Name+".txt", g.Outcome())
				})
			}
		}
	})
}

// If this fails too, the cause is a change in how agents behave, and not in loading.
func TestSavedGamesEndAlikeWithoutASave(t *testing.T) {
	for _, s := range savetest.ScenariosOf(saveVersion) {
		t.Run(s.Name, func(t *testing.T) {
			t.Parallel()
			expectLinesOf(t, saveVersion, s.Name+".txt", populated(t, s, s.Final).Outcome())
		})
	}
}

// Version 1 has no level, and so cannot tell a patch from an edit.
func TestAVersion2SaveRepeatsItsEditsOnAPatchedLevel(t *testing.T) {
	scenarios := savetest.ScenariosOf(2)
	s := scenarios[slices.IndexFunc(scenarios, func(s savetest.Scenario) bool { return s.Name == "links" })]
	var saved noumiso.Snapshot
	check(t, saved.ReadFile(savesOf(2), s.Stem(s.Saves[0])+".save"))
	config, err := saved.Config()
	check(t, err)
	pillar, fenced := nav.Tile{X: 1, Y: 20}, nav.Tile{X: 20, Y: 5}
	config.Grid.SetWall(pillar, true)
	g := s.NewOn(config.Grid, nil)
	defer g.AI.Close()
	changes, err := g.AI.Load(&saved)
	if grid := g.AI.Grid(); err != nil || !changes.Map || grid.Walkable(pillar) || !grid.Fence(fenced, nav.Tile{X: 21, Y: 5}).Opaque {
		t.Errorf("the patch's pillar or the game's fence is lost: %v, %v", changes, err)
	}
}

func openRecording(t *testing.T, version int, file string) *noumiso.Recording {
	var run noumiso.Recording
	check(t, run.ReadFile(savesOf(version), file))
	return &run
}

func TestRecordingsOfEveryVersionOpenAndCompare(t *testing.T) {
	forEachVersion(t, func(t *testing.T, version int) {
		for _, a := range savetest.Recordings() {
			for _, b := range savetest.Recordings() {
				var divergence *systems.Divergence
				err := openRecording(t, version, a.File).Compare(openRecording(t, version, b.File))
				if a.File == b.File && err != nil || a.File != b.File && !errors.As(err, &divergence) {
					t.Errorf("%s against %s: %v", a.File, b.File, err)
				}
			}
		}
	})
}

func TestRecordingsOfOtherReleasesReplayUpToTheirInput(t *testing.T) {
	forEachVersion(t, func(t *testing.T, version int) {
		for _, r := range savetest.Recordings() {
			run := openRecording(t, version, r.File)
			if run.Exact() {
				t.Skip("they have the present layout, whose hashes change until it is released")
			}
			g := r.Scenario.New(nil)
			t.Cleanup(g.AI.Close)
			var stop *systems.Divergence
			err := g.AI.Replay(run)
			stopped := errors.As(err, &stop) && stop.OtherRelease && g.AI.Frame() > r.From
			if r.Input && !stopped || !r.Input && (err != nil || g.AI.Frame() != r.To) {
				t.Errorf("%s ends in frame %d: %v", r.File, g.AI.Frame(), err)
			}
		}
	})
}

func TestEverySaveIsTestedAndHasItsFoldersVersion(t *testing.T) {
	versionOf := func(name string, file []byte) int {
		_, version, err := sealed.Format{Name: name, Version: 1000, MaxMiB: 1}.Open(file)
		check(t, err)
		return version
	}
	if got := versionOf("snapshot", bytesOf(t, populated(t, savetest.Scenarios()[0], 0).AI)); got != saveVersion {
		t.Errorf("version %d has no files: raise saveVersion, and run the tests with -write-saves", got)
	}
	forEachVersion(t, func(t *testing.T, version int) {
		var listed []string
		list := func(format, name string) {
			file, err := fs.ReadFile(savesOf(version), name)
			check(t, err)
			if got := versionOf(format, file); got != version {
				t.Errorf("%s has version %d", name, got)
			}
			listed = append(listed, name)
		}
		for _, s := range savetest.ScenariosOf(version) {
			listed = append(listed, s.Name+".txt")
			for _, frame := range s.Saves {
				list("snapshot", s.Stem(frame)+".save")
				listed = append(listed, s.Stem(frame)+".txt")
			}
		}
		for _, r := range savetest.Recordings() {
			list("recording", r.File)
		}
		slices.Sort(listed)
		present, err := fs.Glob(savesOf(version), "*.*")
		if diff := cmp.Diff(listed, present); err != nil || diff != "" {
			t.Errorf("%v (-listed +present):\n%s", err, diff)
		}
	})
}
