package noumiso_test

import (
	"errors"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn"
	"github.com/noumiso/noumiso/planner/neural"
	"github.com/noumiso/noumiso/planner/strategy/techtree"
	"github.com/noumiso/noumiso/sensors/influence"
	"github.com/noumiso/noumiso/systems"
)

// The files of version 1 never change: every later release must pass these tests on them.
var v1 = os.DirFS("testdata/v1")

// oldGame is the game that wrote the snapshot and the recording.
type oldGame struct {
	*noumiso.AI
	*noumiso.World
	defs  *noumiso.Definitions
	guard *bt.Tree
	tea   *htn.Domain
}

func newOldGame(t *testing.T, treeFile string) oldGame {
	t.Helper()
	g := oldGame{defs: noumiso.NewDefinitions()}
	sit, err := g.defs.Tree("sit", bt.Wait(3))
	check(t, err)
	_, err = g.defs.Object("Bench", noumiso.ObjectType{Use: sit, Within: 1})
	check(t, err)
	g.guard, err = g.defs.LoadTree(v1, treeFile)
	check(t, err)
	g.tea, err = g.defs.LoadDomain(v1, "domain.yaml")
	check(t, err)
	grid, err := nav.NewGrid(24, 16, nav.Layout{})
	check(t, err)
	g.AI, err = noumiso.New(g.defs, noumiso.Config{Grid: grid, Seed: 7, Budget: 300})
	check(t, err)
	threat, err := influence.New(grid, influence.Options{Cell: 4})
	check(t, err)
	g.KeepInfluence("threat", threat)
	g.World = noumiso.NewWorld(g.AI)
	return g
}

func TestVersion1TreesAreOneTree(t *testing.T) {
	var ticks []int
	for _, name := range []string{"tree.yaml", "tree.json", "tree.xml"} {
		g := newOldGame(t, name)
		e := g.Spawn(noumiso.Kind{Tree: g.guard}, noumiso.Vec{X: 2, Y: 2})
		noumiso.Points(g.defs, "beat").Set(g.Get(e).Blackboard, []noumiso.Vec{{X: 9, Y: 2}})
		if g.Steps(180); noumiso.Key[int](g.defs, "rounds").Get(g.TeamBoard(0)) != 1 || g.Position(e).X < 8.5 {
			t.Errorf("%s: the guard has not walked its beat, and is at %v", name, g.Position(e))
		}
		ticks = append(ticks, g.Counters().Ticks)
	}
	if len(slices.Compact(ticks)) != 1 {
		t.Errorf("they take %v ticks", ticks)
	}
}

func TestAVersion1DomainPlans(t *testing.T) {
	var planner htn.Planner
	planner.Solve(htn.Request{Domain: newOldGame(t, "tree.yaml").tea, Agents: 2})
	if plan := planner.Plan(); plan == nil || plan.Len() != 3 || plan.Seconds() != 4 {
		t.Errorf("got %v: %s", plan, planner.Why())
	}
}

func TestAVersion1TechTreeHasEveryField(t *testing.T) {
	got, err := techtree.Load(v1, "techtree.yaml")
	check(t, err)
	type cost = map[string]float64
	want := &techtree.Tree{Resources: []string{"wood", "iron"}, Start: []string{"lodge", "serf"}, Population: 60, Types: []techtree.Type{
		{Name: "serf", Cost: cost{"wood": 30}, Seconds: 5, From: "lodge", Takes: 1, Gathers: true},
		{
			Name: "slinger", Cost: cost{"wood": 20, "iron": 35}, Seconds: 9, From: "lodge", Needs: []string{"forge"}, Takes: 2,
			Health: 45, Damage: 8, Reload: 1.5, Range: 5, Speed: 3, Sight: 11, Share: 0.5,
		},
		{Name: "lodge", Cost: cost{"wood": 200}, Seconds: 25, From: "serf", Size: 3, Houses: 10, Depot: 12},
		{Name: "forge", Cost: cost{"iron": 70}, Seconds: 14, From: "serf", Needs: []string{"lodge"}, Size: 1},
	}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAVersion1ModelKnowsExclusiveOr(t *testing.T) {
	net, err := neural.Load(v1, "xor.model")
	if err != nil {
		t.Fatal(err)
	}
	for i := range 4 {
		if got := net.Choose([]float32{float32(i & 1), float32(i >> 1)}); got != i&1^i>>1 {
			t.Errorf("%02b gives %d", i, got)
		}
	}
}

// It was saved with a query, a plan, a march, a claim and a noise all under way.
func TestAVersion1SnapshotCarriesOn(t *testing.T) {
	g := newOldGame(t, "tree.yaml")
	var saved noumiso.Snapshot
	if err := saved.ReadFile(v1, "game.save"); err != nil {
		t.Fatal(err)
	}
	if changes, err := g.Load(&saved); err != nil || changes.Restarted != 0 || len(changes.Keys) != 0 {
		t.Fatal(changes, err)
	}
	all := slices.Collect(g.Agents().All())
	if len(all) != 9 {
		t.Fatalf("it has %d agents", len(all))
	}
	hurt, foe, bench, sitter, cook, head := all[0], all[1], all[2], all[3], all[4], all[5]
	expect := func(facts map[string]bool) {
		for fact, holds := range facts {
			if !holds {
				t.Errorf("in frame %d it is false that %s", g.Frame(), fact)
			}
		}
	}
	expect(map[string]bool{
		"the clock is kept":       g.Frame() == 40,
		"the wall stands":         !g.Grid().Walkable(nav.Tile{X: 6, Y: 3}),
		"the influence is kept":   g.Influence("threat").At(noumiso.Vec{X: 10, Y: 2}) > 0.5,
		"the guard is hurt":       noumiso.Key[float64](g.defs, "hp").Get(g.Get(hurt).Blackboard) == 20,
		"it remembers the foe":    len(g.Get(hurt).Sensors.Records()) == 1 && g.Get(hurt).Sensors.Records()[0].Who == foe,
		"it is looking for cover": g.Get(hurt).QueryBuffer.Busy(),
		"the bench is claimed":    slices.Equal(g.Get(bench).SmartObject.Users(), []noumiso.Entity{sitter}),
		"the cook has a plan":     g.Get(cook).Plan.Current() != nil,
		"the squad marches":       g.Get(head).Squad.Progress().Active() && g.Leader(all[8]) == head,
		"no noise is heard yet":   g.Counters().NoisesHeard == 0,
	})
	hid := false // its tree sends it back to its beat whenever it has lost sight of the foe
	for range 600 {
		g.Step()
		cover := noumiso.Key[noumiso.Vec](g.defs, "cover").Get(g.Get(hurt).Blackboard)
		hid = hid || g.Position(hurt).Dist(cover) < 1 && !g.Grid().Visible(g.Position(hurt), g.Position(foe))
	}
	expect(map[string]bool{
		"the guard has hidden":  hid,
		"the bench is free":     g.Get(bench).SmartObject.Users()[0] == 0,
		"the tea is served":     noumiso.Key[bool](g.defs, "served").Get(g.Get(cook).Blackboard),
		"the squad has arrived": g.Get(head).Squad.Progress() == nav.Arrived,
		"the noise is heard":    g.Counters().NoisesHeard == 1,
	})
}

// Its second input comes in frame 38, and is a difference between states that only the first release can make.
func TestAVersion1RecordingReplays(t *testing.T) {
	g := newOldGame(t, "tree.yaml")
	var run noumiso.Recording
	if err := run.ReadFile(v1, "game.run"); err != nil {
		t.Fatal(err)
	}
	var stop *systems.Divergence
	if err := g.Replay(&run); !errors.As(err, &stop) || !stop.OtherRelease || g.Frame() != 37 || g.Agents().Len() != 9 {
		t.Errorf("it ends in frame %d with %d agents: %v", g.Frame(), g.Agents().Len(), err)
	}
}
