package dungeon

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/nav"
)

func newScene(tb testing.TB, workers, monsters int) *Scene {
	tb.Helper()
	s, err := New(noumiso.Config{Seed: 1, Workers: workers}, monsters, nil)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(s.AI.Close)
	return s
}

func play(s *Scene, turns int) (hashes []uint64) {
	for range turns {
		s.AI.Step()
		hashes = append(hashes, s.AI.Hash())
	}
	return hashes
}

func TestTheHeroExploresAndFights(t *testing.T) {
	s, lots := newScene(t, 1, 48), map[nav.Tile]bool{}
	for range 400 {
		s.AI.Step()
		at := s.AI.Grid().TileAt(s.World.Position(s.Hero))
		lots[nav.Tile{X: at.X / lot, Y: at.Y / lot}] = true
	}
	if slain, wounds := s.Score(); slain < 20 || wounds < 20 || len(lots) < 6 {
		t.Errorf("the hero has slain %d, taken %d blows and been in %d rooms", slain, wounds, len(lots))
	}
	if n := allocs.Count(func() { s.AI.Steps(1); s.AI.Step() }); n > 0 {
		t.Errorf("two turns allocate %d times", n)
	}
}

func TestTheGameIsTheSameOnAnyWorkersAndAfterARestore(t *testing.T) {
	a, b := newScene(t, 1, 300), newScene(t, 3, 300)
	var saved noumiso.Snapshot
	for range 2 {
		play(a, 3)
		a.AI.Save(&saved)
		want := play(a, 8)
		for _, s := range []*Scene{a, b} {
			if err := s.AI.Restore(&saved); err != nil {
				t.Fatal(err)
			}
			if !slices.Equal(play(s, 8), want) {
				t.Fatalf("the turns up to %d differ", s.AI.Frame())
			}
		}
	}
}

func TestASavedGameGoesOnFromAFile(t *testing.T) {
	a, b := newScene(t, 1, 24), newScene(t, 1, 24)
	play(a, 21)
	var saved, read noumiso.Snapshot
	a.AI.Save(&saved)
	data, err := saved.MarshalBinary()
	if err == nil {
		err = read.UnmarshalBinary(data)
	}
	if err == nil {
		err = b.AI.Restore(&read)
	}
	if err != nil || !slices.Equal(play(a, 20), play(b, 20)) {
		t.Errorf("the games differ: %v", err)
	}
}

func TestARecordedGameReplays(t *testing.T) {
	s := newScene(t, 1, 24)
	var r noumiso.Recording
	s.AI.Record(&r)
	for turn := range 12 {
		s.AI.TryStep(s.Hero, turn%3-1, turn/3%3-1)
		s.AI.Step()
	}
	s.AI.Record(nil)
	if err := newScene(t, 2, 24).AI.Replay(&r); err != nil {
		t.Error(err)
	}
}

func BenchmarkTurn(b *testing.B) {
	s := newScene(b, 1, 1000)
	s.AI.Steps(20)
	for b.Loop() {
		s.AI.Step()
	}
}
