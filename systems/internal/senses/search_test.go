package senses_test

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors"
)

// outcome is a tree that runs some nodes once, and leaves 1 in n if they succeed and 2 if they fail.
func outcome(nodes string) string {
	return "[{Selector: [{Sequence: [" + nodes + ", {Script: n = 1}]}, {Script: n = 2}]}, {Wait: 999}]"
}

// alert spawns guards who are told of a player at a place, wherever that really is.
func (s *stage) alert(guards int, nodes string, from, lead, player noumiso.Vec) (squad []noumiso.Entity, quarry noumiso.Entity) {
	kind := noumiso.Kind{Tree: s.tree(outcome(nodes)), Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 4}, Receives: sensors.Told}}
	quarry = s.foe(player)
	for i := range guards {
		squad = append(squad, s.Spawn(kind, from.Add(noumiso.Vec{Y: float64(i)})))
		s.tell(squad[i], quarry, lead)
	}
	return squad, quarry
}

func (s *stage) result(e noumiso.Entity, seconds float64) int {
	s.until(seconds, func() bool { return s.n.IsSet(s.Get(e).Blackboard) })
	return s.n.Get(s.Get(e).Blackboard)
}

// cells has two closed cells, in which a player cannot be found.
const cells = `
	..............#.#
	..............###
	....######.......
	.........#.......
	.........#.......
	..............###
	..............#.#`

func TestASearchNeverReadsTheTruePosition(t *testing.T) {
	var walks [2][]noumiso.Vec
	for i, player := range []noumiso.Vec{mid(15, 0), mid(15, 6)} {
		s := newStage(t, picture(cells), noumiso.Config{})
		squad, _ := s.alert(2, "Pursue, Search", mid(0, 3), mid(7, 3), player)
		s.until(20, func() bool {
			walks[i] = append(walks[i], s.Position(squad[0]), s.Position(squad[1]))
			return s.n.IsSet(s.Get(squad[0]).Blackboard)
		})
		equal(t, "exhausted before its time is up", s.result(squad[0], 0), 2)
		equal(t, "has forgotten", s.recalls(squad[0], sensors.Filter{}), false)
		equal(t, "has stopped", s.Get(squad[0]).Route.Progress(), nav.Idle)
	}
	equal(t, "the walks are the same", slices.Equal(walks[0], walks[1]), true)
}

// A blind guard that cannot move strikes nothing off, so the places are those that a search by A* can reach in the time.
func TestTheSearchedAreaIsWhatCouldHaveBeenWalked(t *testing.T) {
	s := newStage(t, picture(cells), noumiso.Config{})
	must(s.Grid().AddLink(nav.Link{From: nav.Tile{X: 5, Y: 4}, To: nav.Tile{X: 15, Y: 6}, Cost: 1}))
	squad, _ := s.alert(1, "{Search: 99, speed: 2}", mid(15, 0), mid(8, 3), mid(0, 0))
	s.Get(squad[0]).Sensors.Sight.Range = 0
	for range 4 {
		s.Steps(70)
		left := s.AppendUnsearched(nil, squad[0])
		for y := range 7 {
			for x := range 17 {
				var search nav.Search
				search.Begin(s.Grid(), nav.Request{From: nav.Tile{X: 8, Y: 3}, To: nav.Tile{X: x, Y: y}})
				search.Work(math.MaxInt32)
				walk := math.Inf(1)
				if search.Status() == nav.Found {
					walk = search.Cost()
				}
				if has := slices.Contains(left, mid(x, y)); has && walk > 2*s.Now() || !has && walk < 2*(s.Now()-0.25) {
					t.Fatalf("after %.1f s, (%d, %d) at a walk of %.1f is suspected: %v", s.Now(), x, y, walk, has)
				}
			}
		}
	}
}

func TestHowASearchEnds(t *testing.T) {
	for name, c := range map[string]struct {
		nodes        string
		meddle       func(s *stage, quarry noumiso.Entity)
		result       int
		after, until float64
	}{
		"found":              {"Search: 0", nil, 1, 3, 60},
		"out of time":        {"Search: 2", nil, 2, 2, 2.3},
		"out of places":      {"{Search: 99, radius: 6}", nil, 2, 2, 12},
		"no such record":     {"{Search: 99, sense: Hurt}", nil, 2, 0, 0.1},
		"it changes sides":   {"Search", func(s *stage, e noumiso.Entity) { s.Get(e).Agent.Team = 0 }, 2, 1, 1.3},
		"it dies":            {"Search: 9", func(s *stage, e noumiso.Entity) { s.Remove(e) }, 2, 1, 1.3},
		"a long walk before": {"{Pursue: , pace: 0.1}, Search", nil, 1, 12, 60},
	} {
		s := newStage(t, open(24, 14), noumiso.Config{Step: 0.05})
		squad, quarry := s.alert(1, c.nodes, mid(1, 7), mid(8, 7), mid(22, 1))
		if c.meddle != nil {
			s.Steps(20)
			c.meddle(s, quarry)
		}
		if got := s.result(squad[0], 60); got != c.result || s.Now() < c.after || s.Now() > c.until {
			t.Errorf("%s: result %d after %.2f s", name, got, s.Now())
		}
		s.Step()
		equal(t, name+": places left", len(s.AppendUnsearched(nil, squad[0])), 0)
	}
}

func TestPursuitFollowsNews(t *testing.T) {
	for _, node := range []string{"Pursue", "Search: 0"} {
		s := newStage(t, open(40, 40), noumiso.Config{})
		squad, quarry := s.alert(1, node, mid(1, 1), mid(38, 1), mid(1, 38))
		s.Steps(60)
		s.tell(squad[0], quarry, mid(1, 38))
		equal(t, node, s.result(squad[0], 12), 1)
		equal(t, node+": is near", s.Position(squad[0]).Dist(mid(1, 38)) < 4.1, true)
	}
}

func TestFreshWordOfTheSamePlaceBeginsASearchAgain(t *testing.T) {
	s := newStage(t, open(60, 60), noumiso.Config{Step: 0.05})
	squad, quarry := s.alert(2, "Search", mid(28, 28), mid(30, 30), mid(59, 59))
	s.Steps(100)
	equal(t, "it has spread", len(s.AppendUnsearched(nil, squad[1])) > 200, true)
	s.tell(squad[0], quarry, mid(30, 30))
	s.Steps(8)
	equal(t, "it has shrunk, for a friend too", len(s.AppendUnsearched(nil, squad[1])) < 20, true)
}

func TestASlowEyeDoesNotPassItsQuarryBy(t *testing.T) {
	s := newStage(t, open(24, 14), noumiso.Config{})
	squad, _ := s.alert(1, "Search", mid(1, 7), mid(8, 7), mid(16, 3))
	s.Get(squad[0]).Sensors.Sight = noumiso.Sight{Range: 7, Cone: 1.5, Notice: 0.6}
	equal(t, "result", s.result(squad[0], 30), 1)
}

func TestAStoneIsSearchedFor(t *testing.T) {
	s := newStage(t, open(24, 14), noumiso.Config{})
	squad, _ := s.alert(0, "Wait: 1", mid(0, 0), mid(0, 0), mid(18, 7))
	senses := noumiso.Sensors{Sight: noumiso.Sight{Range: 4}, Hearing: noumiso.Hearing{Range: 30}}
	squad = append(squad, s.Spawn(noumiso.Kind{Tree: s.tree(outcome("Search")), Sensors: senses}, mid(1, 7)))
	s.MakeNoise(sensors.Noise{Position: mid(12, 7), Radius: 30})
	equal(t, "result", s.result(squad[0], 30), 1)
}

func TestASearchIsSavedAndAlikeOnAnyWorkers(t *testing.T) {
	begin := func(workers int) (*stage, []noumiso.Entity) {
		s := newStage(t, open(60, 60), noumiso.Config{Workers: workers, Budget: 3000}) // so that surveys span frames
		squad, _ := s.alert(4, "Search", mid(28, 28), mid(30, 30), mid(59, 59))
		s.Steps(200)
		return s, squad
	}
	s, squad := begin(1)
	other, _ := begin(3)
	var snapshot noumiso.Snapshot
	for range 8 {
		equal(t, "hash", other.Hash(), s.Hash())
		s.Save(&snapshot)
		other.Steps(9)
		must(0, other.Restore(&snapshot))
		s.Steps(13)
		other.Steps(13)
	}
	places := func(s *stage) map[noumiso.Vec]bool {
		set := map[noumiso.Vec]bool{}
		for _, at := range s.AppendUnsearched(nil, squad[0]) {
			set[at] = true
		}
		return set
	}
	loaded := s.reload(open(60, 60), true, outcome("Search"))
	equal(t, "after a patch, the same is left", len(places(s)) > 100 && maps.Equal(places(loaded), places(s)), true)
	loaded.Steps(60)
	equal(t, "and it goes on", loaded.Position(squad[0]).Dist(s.Position(squad[0])) > 1 && len(places(loaded)) > 0, true)
	equal(t, "without the node, nothing is left", len(places(s.reload(open(60, 60), true, outcome("Wait: 9")))), 0)
}

func TestSearchingDoesNotAllocate(t *testing.T) {
	s := newStage(t, open(99, 99), noumiso.Config{Step: 0.05})
	squad, _ := s.alert(4, "Search: 99", mid(48, 48), mid(50, 50), mid(98, 98))
	s.Steps(200)
	equal(t, "allocations", allocs.Count(func() { s.Steps(60) }), 0)
	equal(t, "still searching", s.result(squad[0], 0), 0)
}

// The quarry keeps out of sight until the guard has passed a place, and then hides there.
func TestASearchFindsOneWhoHasDoubledBack(t *testing.T) {
	s := newStage(t, picture(`
		#...................#
		#.#################.#
		#.#################.#
		#...................#
		#####################
		.####################`), noumiso.Config{Step: 0.05})
	squad, quarry := s.alert(1, "Search", mid(1, 0), mid(1, 0), mid(0, 5))
	s.until(9, func() bool { return s.Position(squad[0]).X > 12 })
	s.Place(quarry, mid(7, int(s.Position(squad[0]).Y)))
	equal(t, "result", s.result(squad[0], 30), 1)
}
