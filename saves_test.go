package noumiso_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/internal/testkit/savetest"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems"
)

func check(tb testing.TB, err error) {
	if tb.Helper(); err != nil {
		tb.Fatal(err)
	}
}

func bytesOf(tb testing.TB, ai *noumiso.AI) []byte {
	var saved noumiso.Snapshot
	ai.Save(&saved)
	data, err := saved.MarshalBinary()
	check(tb, err)
	return data
}

// carry saves one AI and loads another, by way of a file's bytes.
func carry(t *testing.T, from, to *noumiso.AI) systems.Changes {
	t.Helper()
	var saved noumiso.Snapshot
	check(t, saved.UnmarshalBinary(bytesOf(t, from)))
	changes, err := to.Load(&saved)
	check(t, err)
	return changes
}

func populated(tb testing.TB, s savetest.Scenario, frame int) *savetest.Game {
	g := s.New(nil)
	tb.Cleanup(g.AI.Close)
	g.Populate()
	g.RunTo(frame)
	return g
}

// otherLevelFirst moves every key and tree of a game to another number.
func otherLevelFirst(count int) func(*noumiso.Definitions) {
	return func(defs *noumiso.Definitions) {
		for i := range count {
			noumiso.Key[noumiso.Vec](defs, fmt.Sprint("elsewhere", i))
		}
		if _, err := defs.Tree("Elsewhere", bt.Wait(1)); err != nil {
			panic(err)
		}
	}
}

func TestAFileFromAnyFrameGoesOnBitForBit(t *testing.T) {
	for _, s := range savetest.ScenariosOf(saveVersion) {
		t.Run(s.Name, func(t *testing.T) {
			t.Parallel()
			whole, relay := populated(t, s, 0), populated(t, s, 0)
			for frame := 0; frame < 260; frame += 1 + effort.Pick(frame, frame/8) {
				whole.RunTo(frame)
				if relay.RunTo(frame); relay.AI.Hash() != whole.AI.Hash() {
					t.Fatalf("the hashes differ in frame %d", frame)
				}
				next := s.New(nil)
				if changes := carry(t, relay.AI, next.AI); changes.String() != "" {
					t.Fatalf("in frame %d: %v", frame, changes)
				}
				relay.AI.Close()
				relay = next
			}
			relay.AI.Close()
		})
	}
}

func TestLastingStateAloneCarriesAGameOn(t *testing.T) {
	for _, s := range savetest.ScenariosOf(saveVersion) {
		t.Run(s.Name, func(t *testing.T) {
			t.Parallel()
			g := populated(t, s, 0)
			for i, frame := 0, 0; frame < min(400, s.Final); i, frame = i+1, frame+7+effort.Pick(2*frame, frame/3) {
				g.RunTo(frame)
				next := s.New(otherLevelFirst(1 + i%2*40))
				t.Cleanup(next.AI.Close)
				if changes := carry(t, g.AI, next.AI); changes.String() != "" {
					t.Errorf("in frame %d: %v", frame, changes)
				}
				if diff := cmp.Diff(g.Describe(), next.Describe()); diff != "" {
					t.Fatalf("in frame %d (-saved +loaded):\n%s", frame, diff)
				}
				g = next
			}
			g.RunTo(s.Final)
			expectLinesOf(t, saveVersion, s.Name+".txt", g.Outcome())
		})
	}
}

// Run it with -race.
func TestASnapshotIsWrittenWhileTheGameGoesOn(t *testing.T) {
	for _, s := range savetest.Scenarios() {
		g := populated(t, s, s.Saves[len(s.Saves)-1])
		want := bytesOf(t, g.AI)
		var saved noumiso.Snapshot
		g.AI.Save(&saved)
		written := make(chan []byte)
		go func() {
			data, _ := saved.MarshalBinary()
			written <- data
		}()
		otherLevelFirst(3)(g.Defs)
		if g.RunTo(g.AI.Frame() + 20); !bytes.Equal(<-written, want) {
			t.Errorf("%s: the file is not that of the frame that was saved", s.Name)
		}
	}
}
