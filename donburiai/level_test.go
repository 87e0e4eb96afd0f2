package donburiai_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/transform"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

type healthData struct{ points int32 }

var health = donburi.NewComponentType[healthData](healthData{100})

// level is an open field of 40×40 tiles of 16 pixels. Agents walk 64 pixels a second.
type level struct {
	ecs *ecs.ECS
	*donburiai.Plugin
}

func newAI(tb testing.TB, defs *noumiso.Definitions) *noumiso.AI {
	grid, err := nav.NewGrid(40, 40, nav.Layout{TileSize: 16})
	must(tb, err)
	ai, err := noumiso.New(defs, noumiso.Config{Grid: grid, Workers: 2})
	must(tb, err)
	tb.Cleanup(ai.Close)
	return ai
}

func newLevel(tb testing.TB, defs *noumiso.Definitions, options ...donburiai.Option) level {
	e := ecs.NewECS(donburi.NewWorld())
	return level{e, donburiai.Install(e, newAI(tb, defs), options...)}
}

func (l level) run(frames int) {
	for range frames {
		l.ecs.Update()
	}
}

// walker spawns an agent that walks towards +X.
func (l level) walker(at gmath.Vec) *donburi.Entry {
	entry := l.Spawn(noumiso.Kind{With: components.HasIntent}, at)
	donburiai.Intent.Get(entry).Move = noumiso.Vec{X: 1}
	return entry
}

func thinker(tb testing.TB, defs *noumiso.Definitions, root bt.Node) noumiso.Kind {
	tree, err := defs.Tree(fmt.Sprint("tree", len(defs.Library().Trees())), root)
	must(tb, err)
	return noumiso.Kind{Tree: tree}
}

func positionOf(entry *donburi.Entry) gmath.Vec { return gmath.Vec(transform.WorldPosition(entry)) }

func vec(x, y float64) gmath.Vec { return gmath.Vec{X: x, Y: y} }

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func near(t *testing.T, what string, got, want gmath.Vec) {
	t.Helper()
	if !(got.DistanceTo(want) < 0.1) {
		t.Errorf("%s is %v; want %v", what, got, want)
	}
}

func panics(t *testing.T, saying string, f func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if got := fmt.Sprint(recover()); !strings.Contains(got, saying) {
			t.Errorf("the panic is %q; want one that says %q", got, saying)
		}
	}()
	f()
}
