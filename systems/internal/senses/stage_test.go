package senses_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

// stage is an embedded world with a few keys.
type stage struct {
	*noumiso.AI
	*noumiso.World
	t     *testing.T
	defs  *noumiso.Definitions
	enemy blackboard.Key[noumiso.Entity]
	spot  blackboard.Key[noumiso.Vec]
	n     blackboard.Key[int]
}

func newStage(t *testing.T, grid *nav.Grid, config noumiso.Config) *stage {
	defs := noumiso.NewDefinitions()
	s := &stage{
		t: t, defs: defs, enemy: noumiso.Key[noumiso.Entity](defs, "enemy"), spot: noumiso.Key[noumiso.Vec](defs, "spot"),
		n: noumiso.Key[int](defs, "n"),
	}
	config.Grid, config.Workers = grid, max(config.Workers, 1)
	s.AI = must(noumiso.New(defs, config))
	s.World = noumiso.NewWorld(s.AI)
	t.Cleanup(s.Close)
	return s
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func open(width, height int) *nav.Grid { return must(nav.NewGrid(width, height, nav.Layout{})) }

func picture(text string) *nav.Grid { return must(mapfile.Picture(text, nav.Layout{})) }

func mid(x, y int) noumiso.Vec { return noumiso.Vec{X: float64(x) + 0.5, Y: float64(y) + 0.5} }

// tree loads one that is written in YAML's flow style.
func (s *stage) tree(text string) *bt.Tree {
	name := fmt.Sprint("T", len(s.defs.Library().Trees()))
	return must(s.defs.LoadTree(fstest.MapFS{name + ".yaml": {Data: []byte("version: 1\ntrees:\n  " + name + ": " + text)}}, name+".yaml"))
}

// foe spawns a body of another team.
func (s *stage) foe(at noumiso.Vec) noumiso.Entity {
	return s.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: 1}}, at)
}

func (s *stage) tell(e, of noumiso.Entity, at noumiso.Vec) {
	s.Emit(noumiso.Stimulus{Sense: sensors.Told, Target: e, Source: of, Position: at})
}

// until runs for so many seconds at most, and reports whether something came true.
func (s *stage) until(seconds float64, done func() bool) bool {
	for end := s.Now() + seconds; s.Now() < end; {
		if s.Step(); done() {
			return true
		}
	}
	return false
}

func (s *stage) anySees(agents []noumiso.Entity) bool {
	return slices.ContainsFunc(agents, func(e noumiso.Entity) bool { return s.enemy.IsSet(s.Get(e).Blackboard) })
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// reload returns another game with the same trees, which has loaded a file of this one. In a patched one the exact image is of no use.
func (s *stage) reload(grid *nav.Grid, patched bool, trees ...string) *stage {
	var saved noumiso.Snapshot
	s.Save(&saved)
	must(0, saved.UnmarshalBinary(must(saved.MarshalBinary())))
	other := newStage(s.t, grid, noumiso.Config{})
	for _, text := range trees {
		if patched {
			text = strings.Replace(text, "Wait: 999", "Wait: 998", 1)
		}
		other.tree(text)
	}
	must(other.Load(&saved))
	return other
}
