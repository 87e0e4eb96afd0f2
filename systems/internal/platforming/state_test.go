package platforming_test

import (
	"math/rand/v2"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/internal/testkit/hosttest"
	"github.com/noumiso/noumiso/internal/testkit/platforms"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

// crowd returns a level on which some agents roam.
func crowd(t *testing.T, agents int, config noumiso.Config) *stage {
	grid := platforms.Random(5, 40, 20)
	s, places := newStage(t, grid, hero, config), platforms.Places(grid)
	goal := noumiso.Key[noumiso.Vec](s.defs, "goal")
	roam := must(s.defs.Tree("roam", bt.Sequence(queries.Random(goal, queries.StandingPlaces(150), queries.Reachable()), noumiso.MoveTo(goal, 0))))
	for i := range agents {
		s.spawn(noumiso.Kind{Tree: roam}, s.standing(places[i*7%len(places)]))
	}
	return s
}

// quake plays some frames, and edits a tile in a few of them.
func (s *stage) quake(frames int) (hashes []uint64) {
	for range frames {
		if r := rand.New(rand.NewPCG(uint64(s.ai.Frame()), 0)); r.IntN(25) == 0 {
			at := nav.Tile{X: r.IntN(40), Y: r.IntN(20)}
			s.physics.Grid.SetWall(at, s.physics.Grid.Walkable(at))
		}
		s.frame()
		hashes = append(hashes, s.ai.Hash())
	}
	return hashes
}

func TestARestoreInMidRepairAndMidSearchPlaysOnTheSame(t *testing.T) {
	config := noumiso.Config{Budget: 6000}
	first := crowd(t, 12, config)
	config.Workers = 3
	other := crowd(t, 12, config)
	var snapshot noumiso.Snapshot
	for round := range 3 {
		first.quake(7 + round)
		first.ai.Save(&snapshot)
		want := first.quake(20)
		var carried noumiso.Snapshot
		if err := carried.UnmarshalBinary(must(snapshot.MarshalBinary())); err != nil {
			t.Fatal(err)
		}
		for _, s := range []*stage{first, other} {
			if err := s.ai.Restore(&carried); err != nil {
				t.Fatal(err)
			}
			for i, hash := range s.quake(20) {
				if hash != want[i] {
					t.Fatalf("in round %d it differs after %d frames", round, i+1)
				}
			}
		}
	}
	if first.ai.Counters().Paths == 0 {
		t.Error("nobody has set off")
	}
}

func TestAPatchedGameLandsTheJumpThatItWasSavedIn(t *testing.T) {
	for frames := 50; frames < 100; frames += 7 {
		before := newStage(t, cliffs(), hero, noumiso.Config{})
		e := before.send(runner, before.at(1, 7), nav.Order{Goal: before.at(22, 2)})
		before.run(float64(frames) / 60)
		var snapshot noumiso.Snapshot
		before.ai.Save(&snapshot)

		faster := hero
		faster.Speed += 8
		after := newStage(t, cliffs(), faster, noumiso.Config{})
		must(after.ai.Load(&snapshot))
		after.expect(e, nav.Arrived, 22, 2)
	}
}

func TestAMovedGridKeepsThoseInMidAir(t *testing.T) {
	s := newStage(t, cliffs(), hero, noumiso.Config{})
	e := s.send(runner, s.at(1, 7), nav.Order{Goal: s.at(22, 2)})
	s.until(3, func() bool { return s.world.Position(e).X > 8.5*platforms.Tile })
	if err := s.ai.MoveGrid(noumiso.Vec{X: 3 * platforms.Tile, Y: -2 * platforms.Tile}, 30, 11, nil); err != nil {
		t.Fatal(err)
	}
	s.expect(e, nav.Arrived, 19, 4)
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	s := crowd(t, 20, noumiso.Config{})
	s.run(4)
	if n := allocs.Count(func() { s.run(1) }); n > 0 {
		t.Errorf("%d allocations", n)
	}
}

func TestTheEmbeddedWorldConforms(t *testing.T) { hosttest.Leaps(t, hosttest.Embedded) }
