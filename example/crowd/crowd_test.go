package crowd

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/internal/testkit/effort"
)

func newScene(t *testing.T, workers int) *Scene {
	t.Helper()
	s, err := New(noumiso.Config{Seed: 1, Workers: workers}, 200, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.AI.Close)
	return s
}

func TestEveryPartOfTheSceneDoesItsJob(t *testing.T) {
	s, placed := newScene(t, 1), 0
	for range 2000 {
		s.AI.Step()
		placed = max(placed, s.Placed())
		for e := range s.AI.Agents().All() {
			if at := s.World.Position(e); s.AI.Carrier(e) == 0 && s.AI.Radius(e) > 0 && !s.AI.Grid().Passable(s.AI.Grid().TileAt(at)).Has(s.World.Get(e).Agent.Class) {
				t.Fatalf("someone is in a wall at %v", at)
			}
		}
	}
	if c := s.AI.Counters(); c.Flows < 300 || c.Marches < 7 || c.Boardings < 12 || c.Stuck+c.NoPath > 0 || placed != 17 {
		t.Errorf("%d in the ring, and %+v", placed, c)
	}
	s.AI.Steps(1800) // until each squad has searched both ways, since the first search for a width builds its map
	if n := allocs.Count(func() { s.AI.Steps(600) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestASaveResumesInAnotherWorldWithMoreWorkers(t *testing.T) {
	plain := newScene(t, 1)
	var saved noumiso.Snapshot
	for range effort.Pick(10, 40) {
		plain.AI.Save(&saved)
		other := newScene(t, 3)
		if err := other.AI.Restore(&saved); err != nil {
			t.Fatal(err)
		}
		plain.AI.Steps(41)
		if other.AI.Steps(41); other.AI.Hash() != plain.AI.Hash() {
			t.Fatalf("the runs have parted by frame %d", plain.AI.Frame())
		}
	}
}
