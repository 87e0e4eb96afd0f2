package hosttest

import (
	"maps"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/planner/bt"
)

// checkpoint is a snapshot with the game's own state.
type checkpoint struct {
	snapshot       noumiso.Snapshot
	frame          int
	random         bt.Rand
	living, dead   []*model
	starts, aborts map[noumiso.Entity]int
}

func cloned(models []*model) (clones []*model) {
	for _, m := range models {
		clone := *m
		clones = append(clones, &clone)
	}
	return clones
}

// RollBack plays the game of [Conform] as netcode would: it often plays wrong frames, and then goes back by up to
// eight. It returns the hashes of the frames that stand, which are those of Conform. A hook that runs in a rollback
// spoils the game's counts, which are restored first.
func RollBack(tb testing.TB, seed uint64, newHost func(*noumiso.AI) Host) (hashes []uint64) {
	t, network := newTrial(tb, seed, newHost), bt.Rand(^seed)
	defer t.ai.Close()
	var ring [8]checkpoint
	for furthest := 0; len(hashes) < frames; {
		frame := len(hashes)
		c := &ring[frame%len(ring)]
		t.ai.Save(&c.snapshot)
		c.frame, c.random, c.living, c.dead = frame, t.random, cloned(t.living), cloned(t.dead)
		c.starts, c.aborts = maps.Clone(t.starts), maps.Clone(t.aborts)
		if frame <= furthest || network.IntN(3) > 0 {
			hashes, furthest = append(hashes, t.play()), max(furthest, frame)
			continue
		}
		t.random, furthest = bt.Rand(network.Uint64()), frame
		for range network.IntN(5) {
			t.play()
		}
		t.meddle() // which no frame sees
		c = &ring[max(0, frame-network.IntN(len(ring)))%len(ring)]
		t.random, t.living, t.dead, t.starts, t.aborts = c.random, c.living, c.dead, c.starts, c.aborts
		if err := t.ai.Restore(&c.snapshot); err != nil {
			t.Fatal(err)
		}
		t.check()
		if t.Failed() {
			t.Fatalf("seed %d, after going back from frame %d to %d", seed, frame, c.frame)
		}
		hashes = hashes[:c.frame]
	}
	return hashes
}
