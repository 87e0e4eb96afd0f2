package town_test

import (
	"runtime"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/town"
	"github.com/noumiso/noumiso/internal/testkit/effort"
)

func TestFetchingComponentsChangesNoHash(t *testing.T) {
	const agents, frames = 300, 150
	play := func(fetches func(frame, agent int) bool) (hashes [frames]uint64) {
		s, world := newScene(t, town.Options{Agents: agents, FullShare: 0.5, Config: noumiso.Config{Workers: 2}})
		for frame := range hashes {
			agent := 0
			for e := range s.AI.Agents().All() {
				if fetches(frame, agent) {
					world.Get(e)
				}
				agent++
			}
			s.AI.Step()
			hashes[frame] = s.AI.Hash()
		}
		return hashes
	}
	want := play(func(int, int) bool { return false })
	for name, fetches := range map[string]func(frame, agent int) bool{
		"all before the first frame": func(frame, _ int) bool { return frame == 0 },
		"all in mid-run":             func(frame, _ int) bool { return frame == frames/2 },
		"a third in every frame":     func(_, agent int) bool { return agent%3 == 0 },
		"two more in each frame":     func(frame, agent int) bool { return agent%frames == frame },
	} {
		for frame, got := range play(fetches) {
			if got != want[frame] {
				t.Errorf("fetching %s changes the hash of frame %d", name, frame)
				break
			}
		}
	}
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only queues the cleanup of earlier scenes
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// The difference between two sizes leaves out the scratch memory that any AI has. It includes the agent's share of the town.
func TestAFurtherAgentTakesLittleHeap(t *testing.T) {
	if !effort.Full() {
		t.Skip("it runs 20,000 agents")
	}
	const few, many, mostBytes = 4096, 16384, 1300
	heapOf := func(agents int) int {
		before := liveHeap()
		s, _ := newScene(t, town.Options{Agents: agents, Config: noumiso.Config{Seed: 1, Workers: 1}})
		s.AI.Steps(200)
		return liveHeap() - before
	}
	if got := (heapOf(many) - heapOf(few)) / (many - few); got > mostBytes {
		t.Errorf("an agent takes %d bytes, want at most %d", got, mostBytes)
	}
}
