package town_test

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/town"
	"github.com/noumiso/noumiso/systems"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func emptyScene(t testing.TB, o town.Options) *town.Scene {
	s, err := town.New(o)
	check(t, err)
	noumiso.NewWorld(s.AI)
	return s
}

// record plays some frames, with a pause, slow motion and several steps at once. meddle is called before each.
func record(t *testing.T, frames int, meddle func(*town.Scene, *noumiso.World)) (*noumiso.Recording, uint64) {
	s, world := newScene(t, starved)
	r := new(noumiso.Recording)
	s.AI.Record(r)
	for i := range frames {
		meddle(s, world)
		s.AI.SetTimeScale([]float64{1, 1, 0.5, 0, 1}[i%5])
		if play(s, world); i%7 == 0 {
			s.AI.Steps(2)
		}
	}
	s.AI.Step()
	return r, s.AI.Hash()
}

func leaveAlone(*town.Scene, *noumiso.World) {}

func TestARecordingReplaysFromItsFileWithoutTheGame(t *testing.T) {
	r, want := record(t, 40, leaveAlone)
	dir, read := t.TempDir(), new(noumiso.Recording)
	check(t, r.WriteFile(filepath.Join(dir, "run")))
	check(t, read.ReadFile(os.DirFS(dir), "run"))
	other := starved
	other.Config.Workers = 3
	s := emptyScene(t, other)
	if check(t, s.AI.Replay(read)); s.AI.Hash() != want {
		t.Error("the replay ended elsewhere")
	}
	if _, unrecorded := record(t, 40, func(s *town.Scene, _ *noumiso.World) { s.AI.Record(nil) }); unrecorded != want {
		t.Error("recording changed the run")
	}

	other.Config.Step = 1. / 50
	s = emptyScene(t, other)
	var d *systems.Divergence
	if err := s.AI.Replay(read); !errors.As(err, &d) || *d != (systems.Divergence{Frame: 1, System: systems.SyncIn}) {
		t.Errorf("with another step: %v", err)
	}
}

func TestTwoRunsAreToldApartWhereTheyFirstDiffer(t *testing.T) {
	r, _ := record(t, 20, leaveAlone)
	same, _ := record(t, 15, leaveAlone)
	check(t, r.Compare(same))
	var d *systems.Divergence
	nudged, _ := record(t, 20, func(s *town.Scene, w *noumiso.World) {
		if e := slices.Collect(s.AI.Agents().All())[50]; s.AI.Frame() == 6 {
			w.Place(e, w.Position(e).Add(noumiso.Vec{X: 1e-9}))
		}
	})
	if err := r.Compare(nudged); !errors.As(err, &d) || *d != (systems.Divergence{Frame: 7, System: systems.SyncIn, Input: true}) {
		t.Errorf("a nudge before frame 7: %v", err)
	}
}

// FuzzLoad mends the checksum, which would otherwise refuse nearly every input.
func FuzzLoad(f *testing.F) {
	small := town.Options{Agents: 6, Config: starved.Config}
	s, world, err := town.NewEmbedded(small)
	check(f, err)
	var saved noumiso.Snapshot
	for range 3 {
		for range 15 {
			play(s, world)
		}
		s.AI.Save(&saved)
		data, err := saved.MarshalBinary()
		check(f, err)
		f.Add(data[:len(data)-4])
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		var damaged noumiso.Snapshot
		if damaged.UnmarshalBinary(binary.LittleEndian.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body))) != nil {
			return
		}
		s := emptyScene(t, small)
		check(t, s.AI.Restore(&saved))
		before := s.AI.Hash()
		if _, err := s.AI.Load(&damaged); err != nil && s.AI.Hash() != before {
			t.Errorf("the AI changed, although: %v", err)
		}
	})
}
