package noumiso_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

func wantError(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, w := range words {
		if !strings.Contains(fmt.Sprint(err), w) {
			t.Errorf("got the error %v, want one that mentions %q", err, w)
		}
	}
}

func TestNewNamesEachBadSetting(t *testing.T) {
	grid := must(nav.NewGrid(4, 4, nav.Layout{}))
	for want, config := range map[string]noumiso.Config{
		"Config.Grid is nil":       {},
		"Config.Grid has no tiles": {Grid: new(nav.Grid)},
		"Config.Workers is -1":     {Grid: grid, Workers: -1},
		"Config.Workers is 1025":   {Grid: grid, Workers: 1025},
		"Config.Step is -1":        {Grid: grid, Step: -1},
		"Config.Step is 16":        {Grid: grid, Step: 16},
		"Config.Step is 1e-05":     {Grid: grid, Step: 1e-5},
		"Config.Step is NaN":       {Grid: grid, Step: math.NaN()},
		"Config.Budget is -1":      {Grid: grid, Budget: -1},
	} {
		_, err := noumiso.New(noumiso.NewDefinitions(), config)
		wantError(t, err, want)
	}
	for _, defs := range []*noumiso.Definitions{nil, {}} {
		_, err := noumiso.New(defs, noumiso.Config{Grid: grid})
		wantError(t, err, "NewDefinitions")
	}
}

func TestNewNamesAllFaultsAtOnce(t *testing.T) {
	defs := noumiso.NewDefinitions()
	noumiso.Key[int](defs, "ammo")
	noumiso.Key[bool](defs, "ammo")
	noumiso.Key[int](defs, "hit points")
	defs.Task("MoveTo", func(*noumiso.Actor) bt.Status { return bt.Success }) // takes the built-in name
	defs.Task("MoveTo", func(*noumiso.Actor) bt.Status { return bt.Failure })
	_, err := noumiso.New(defs, noumiso.Config{Budget: -1})
	wantError(t, err, `"ammo"`, `"hit points"`, `"MoveTo"`, "Config.Grid", "Config.Budget")
	_, err = defs.Tree("tree", bt.Wait(1))
	wantError(t, err, `"ammo"`, `"hit points"`)
}

func TestTreeNamesItsMistakes(t *testing.T) {
	defs := noumiso.NewDefinitions()
	ammo, goal := noumiso.Key[int](defs, "ammo"), noumiso.Key[noumiso.Vec](defs, "goal")
	for want, node := range map[string]bt.Node{
		"ammo":      noumiso.MoveTo(ammo, 1),
		"gaol":      bt.Use("MoveTo").With("goal", "{gaol}"),
		"goal":      bt.Use("MoveTo"),
		"within":    noumiso.MoveTo(goal, -1),
		"NaN":       noumiso.MoveTo(goal, math.NaN()),
		"amo":       bt.If("amo > 0"),
		"NoTask":    defs.Task("NoTask", nil),
		"NoTest":    defs.Condition("NoTest", nil),
		"NoService": defs.Service("NoService", nil).Every(1, 0).Then(bt.Wait(1)),
	} {
		_, err := defs.Tree("tree", node)
		wantError(t, err, want)
	}
}
