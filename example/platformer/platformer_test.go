package platformer_test

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/platformer"
)

func TestExplorersArriveAndGoblinsCatchSome(t *testing.T) {
	for seed := range uint64(3) {
		s, err := platformer.New(noumiso.Config{Seed: seed, Workers: 1}, 12, nil)
		if err != nil {
			t.Fatal(err)
		}
		s.AI.Steps(1800)
		if c := s.AI.Counters(); c.Arrivals < 50 || c.Stuck > 0 || s.Knocks() == 0 {
			t.Errorf("seed %d: %d arrivals, %d stuck and %d knocks", seed, c.Arrivals, c.Stuck, s.Knocks())
		}
		for e := range s.AI.Agents().All() {
			if at := s.World.Position(e); !s.AI.Grid().Walkable(s.AI.Grid().TileAt(at)) {
				t.Errorf("seed %d: %v is in a wall at %v", seed, e, at)
			}
		}
	}
}
