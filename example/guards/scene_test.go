package guards_test

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/guards"
	"github.com/noumiso/noumiso/nav"
)

func start(t *testing.T, o guards.Options) *guards.Scene {
	t.Helper()
	s, err := guards.New(o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.AI.Close)
	return s
}

func TestTheSquadTakesCoverAndHuntsTheIntruderDown(t *testing.T) {
	for seed := range uint64(6) {
		o, err := guards.Yard(noumiso.Config{Seed: seed, Workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		s, legend := start(t, o), guards.Legend()
		all := slices.Collect(s.AI.Agents().All())
		intruder, squad := all[0], all[1:]
		covered, unseen, longestUnseen, widest := map[noumiso.Entity]bool{}, 0, 0, 0.0
		for s.Doing(intruder, legend).Label != "down" && s.AI.Frame() < 2400 {
			s.AI.Step()
			unseen++
			for _, e := range squad {
				at, doing := s.World.Position(e), s.Doing(e, legend).Label
				hidden := !s.AI.Grid().Visible(s.World.Position(intruder), at)
				covered[e] = covered[e] || doing == "hiding" && hidden && s.World.Get(e).Route.Progress() == nav.Arrived
				if !hidden && doing == "shooting" || s.Doing(intruder, legend).Label != "fleeing" {
					unseen = 0
				}
				if doing == "searching" {
					widest = max(widest, at.Dist(s.World.Position(squad[0])))
				}
			}
			longestUnseen = max(longestUnseen, unseen)
		}
		if slices.ContainsFunc(squad, func(e noumiso.Entity) bool { return !covered[e] }) || longestUnseen < 120 || widest < 10 || s.AI.Frame() == 2400 {
			t.Errorf("seed %d: covered %v; he was away for %d frames; the search spread %.0f tiles; it ended in frame %d", seed, covered, longestUnseen, widest, s.AI.Frame())
		}
	}
}

func TestATownOfGuardsIsTheSameOnAnyWorkers(t *testing.T) {
	var hashes []uint64
	for _, workers := range []int{1, 3} {
		s := start(t, guards.Options{Scattered: 600, Config: noumiso.Config{Workers: workers}})
		s.AI.Steps(150)
		if shots, hits, _ := s.Score(); hits == 0 || hits >= shots {
			t.Errorf("%d of %d shots have hit", hits, shots)
		}
		hashes = append(hashes, s.AI.Hash())
	}
	if hashes[0] != hashes[1] {
		t.Error("the hashes differ")
	}
}
