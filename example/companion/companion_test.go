package companion

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/nav"
)

func newScene(t *testing.T, config noumiso.Config) *Scene {
	t.Helper()
	s, err := New(config, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.AI.Close)
	return s
}

// eachCrossing calls watch after every frame until the player is at the exit, on so many levels.
func eachCrossing(t *testing.T, levels uint64, watch func(seed uint64, s *Scene) (frame, end func())) {
	t.Parallel()
	for seed := range levels {
		s := newScene(t, noumiso.Config{Seed: seed, Workers: 1})
		frame, end := watch(seed, s)
		for s.Step(); s.Score().Crossings == 0; s.Step() {
			if frame(); s.AI.Now() > 150 {
				t.Fatalf("seed %d: the player is still at %v", seed, s.World.Position(s.Player))
			}
		}
		end()
	}
}

// surveyor measures walks with A*, which the queries do not use here.
type surveyor struct {
	*Scene
	search nav.Search
}

func (s *surveyor) walk(from, to geom.Vec) float64 {
	s.search.Begin(s.grid, nav.Request{From: s.grid.TileAt(from), To: s.grid.TileAt(to), Method: nav.AStar})
	s.search.Work(1 << 30)
	return s.search.Length()
}

// along returns how much nearer the exit a place is than the player, and how far out of the player's way.
func (s *surveyor) along(p geom.Vec) (ahead, aside float64) {
	player := s.World.Position(s.Player)
	ahead = s.walk(player, s.gates[1]) - s.walk(p, s.gates[1])
	return ahead, s.walk(player, p) - ahead
}

func TestTheCompanionLeads(t *testing.T) {
	eachCrossing(t, effort.Pick[uint64](3, 16), func(seed uint64, s *Scene) (frame, end func()) {
		survey, calm, samples := surveyor{Scene: s}, 0, 0
		kept := map[string]int{}
		note := func(what string, holds bool) {
			if kept[what] += 0; holds {
				kept[what]++
			}
		}
		return func() {
				player, companion := s.World.Position(s.Player), s.World.Position(s.Companion)
				if player.Dist(companion) > 11 {
					t.Fatalf("seed %d: the companion has left the player behind", seed)
				}
				// After a detour it has two seconds to get back in front.
				if calm++; s.detour() != 0 {
					calm = 0
				}
				if calm < 120 || calm%60 != 0 {
					return
				}
				samples++
				ahead, aside := survey.along(companion)
				note("ahead", ahead > 0)
				note("on the golden path", aside < 2.5)
				note("not too near", player.Dist(companion) > 2)
				note("not too far", player.Dist(companion) < 7)
				note("in view", s.grid.Visible(player, companion))
			}, func() {
				for what, n := range kept {
					if samples < 20 || float64(n) < 0.9*float64(samples) {
						t.Errorf("seed %d: it was %s in %d of %d samples", seed, what, n, samples)
					}
				}
			}
	})
}

func TestEnemiesAppearAheadAndUnseen(t *testing.T) {
	eachCrossing(t, effort.Pick[uint64](3, 16), func(seed uint64, s *Scene) (frame, end func()) {
		survey, newest, seen := surveyor{Scene: s}, noumiso.Entity(0), 0
		return func() {
				for e := range s.AI.Agents().Team(enemyTeam) {
					if e <= newest {
						continue
					}
					newest, seen = e, seen+1
					at := s.World.Position(e)
					if ahead, aside := survey.along(at); ahead < 8 || aside > 2.5 || s.grid.Visible(s.World.Position(s.Player), at) {
						t.Errorf("seed %d: an enemy at %v is %.1f ahead and %.1f aside, or in view", seed, at, ahead, aside)
					}
				}
			}, func() {
				if seen < 5 {
					t.Errorf("seed %d: only %d enemies", seed, seen)
				}
			}
	})
}

func TestTheCompanionShowsPlantsAndSpringsTraps(t *testing.T) {
	// Nine traps in ten catch someone. It takes about a hundred traps for chance to keep that above eight.
	levels := effort.Pick(8, 48)
	var total Score
	eachCrossing(t, uint64(levels), func(seed uint64, s *Scene) (frame, end func()) {
		was, health := s.Score(), s.Health()
		var object noumiso.Entity
		return func() {
				if s.detour() != 0 {
					object = s.detour()
				}
				now, there := s.Score(), s.World.Position(object).Dist(s.World.Position(s.Companion)) < 2
				if now.Healed > was.Healed && (!there || health >= 60 || s.World.Get(object).Agent.Team != plantTeam) {
					t.Errorf("seed %d: the player was healed from %v, with the companion %s", seed, health, s.Doing())
				}
				if now.Sprung > was.Sprung && (!there || s.World.Get(object).Agent.Team != trapTeam) {
					t.Errorf("seed %d: a trap went off with the companion away from it", seed)
				}
				was, health = now, s.Health()
			}, func() {
				total.Healed, total.Sprung, total.Trapped = total.Healed+was.Healed, total.Sprung+was.Sprung, total.Trapped+was.Trapped
			}
	})
	if 2*total.Healed < levels || total.Sprung < levels || total.Trapped == 0 || effort.Full() && 10*total.Trapped < 8*total.Sprung {
		t.Errorf("in %d levels: %+v", levels, total)
	}
}

func (s *Scene) hashAfter(frames int) uint64 {
	for range frames {
		s.Step()
	}
	return s.AI.Hash()
}

func TestWorkersChangeNothing(t *testing.T) {
	run := func(seed uint64, workers int) uint64 {
		return newScene(t, noumiso.Config{Seed: seed, Workers: workers}).hashAfter(1500)
	}
	if one := run(1, 1); one != run(1, 4) || one == run(2, 1) {
		t.Error("the hash must depend on the seed, and not on the workers")
	}
}

func TestRestoringReplays(t *testing.T) {
	// So small a budget leaves queries half done in the snapshots.
	config := noumiso.Config{Seed: 3, Workers: 1, Budget: 300}
	s, other := newScene(t, config), newScene(t, config)
	var saved noumiso.Snapshot
	suspended := 0
	for range 40 {
		s.AI.Save(&saved)
		suspended += s.AI.Queues().Queries.Backlog
		if err := other.AI.Restore(&saved); err != nil {
			t.Fatal(err)
		}
		if s.hashAfter(101) != other.hashAfter(101) {
			t.Fatalf("frame %d differs after a restore", s.AI.Frame())
		}
	}
	if suspended < 5 {
		t.Errorf("only %d snapshots held a query", suspended)
	}
}

func TestAMissingTreeIsNamed(t *testing.T) {
	text, err := embedded.ReadFile(TreeFile)
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{TreeFile: {Data: []byte(strings.Replace(string(text), "FindLair:", "FindDen:", 1))}}
	if _, err := New(noumiso.Config{}, files); err == nil || !strings.Contains(err.Error(), `no tree "FindLair"`) {
		t.Errorf("got %v", err)
	}
}
