package watcher_test

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/town"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/inspect/internal/watcher"
	"github.com/noumiso/noumiso/inspect/watch"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// rig is one watched agent, beside a wall.
type rig struct {
	*watcher.Watcher
	ai   *noumiso.AI
	defs *noumiso.Definitions
}

func newRig(budget int, root func(spot blackboard.Key[geom.Vec]) bt.Node) rig {
	defs, grid := noumiso.NewDefinitions(), must(nav.NewGrid(24, 24, nav.Layout{}))
	noumiso.Key[float64](defs, "hp").Default(80)
	noumiso.Key[bool](defs, "armed")
	noumiso.Key[int](defs, "ammo")
	noumiso.Key[noumiso.Entity](defs, "enemy")
	noumiso.Points(defs, "beat")
	noumiso.Key[blackboard.Name](defs, "job")
	noumiso.Event(defs, "alarm")
	blackboard.Enum(noumiso.Key[blackboard.Name](defs, "mood"), "calm", "angry")
	for y := 8; y < 14; y++ {
		grid.SetWall(nav.Tile{X: 13, Y: y}, true)
	}
	tree := must(defs.Tree("guard", root(noumiso.Key[geom.Vec](defs, "spot"))))
	ai := must(noumiso.New(defs, noumiso.Config{Grid: grid, Workers: 1, Budget: budget}))
	w := must(watcher.New(ai, nil))
	w.Watch(noumiso.NewWorld(ai).Spawn(noumiso.Kind{Tree: tree}, geom.Vec{X: 10.5, Y: 10.5}))
	return rig{w, ai, defs}
}

func sentry(blackboard.Key[geom.Vec]) bt.Node {
	return bt.Selector(
		bt.If("hp < 50").Aborts(bt.Both).Then(bt.Wait(9).Label("hide")),
		bt.ReactiveSequence(bt.Inverter(bt.If("armed")), bt.Wait(9).Label("patrol")),
		bt.TimeLimit(0.1, bt.Wait(9).Label("aim")),
		bt.Wait(9).Label("rest"),
	)
}

func TestEachWayOfEndingIsExplained(t *testing.T) {
	r := newRig(0, sentry)
	for _, step := range []struct {
		key, value string
		frames     int
		node, want string
	}{
		{"hp", "20", 1, "rest", "Not reached: `Selector` is running the earlier `If hp < 50"},
		{"hp", "70", 1, "hide", "observer `If hp < 50, abort: Both`: hp changed from 20 to 70."},
		{"ammo", "1", 1, "Inverter", "`Inverter` succeeded. `If armed` did not hold: armed = false."},
		{"armed", "TRUE", 1, "patrol", "Aborted by `ReactiveSequence`. `Inverter` failed. `If armed` held: armed = true."},
		{"ammo", "2", 9, "aim", "Aborted by `TimeLimit 0.1`."},
		{"ammo", "3", 1, "rest", "Running since"},
	} {
		if err := r.SetKey(step.key, step.value); err != nil {
			t.Fatal(err)
		}
		if r.ai.Steps(step.frames); !strings.Contains(r.Why(step.node), step.want) {
			t.Errorf("%s: %s", step.node, r.Why(step.node))
		}
	}
	var running []string
	for _, m := range r.History() {
		if i := slices.IndexFunc(m.Nodes, func(n watcher.Node) bool { return n.Status == watcher.Running && n.Label != "" }); i >= 0 {
			running = append(running, m.Nodes[i].Label)
		}
	}
	if got := strings.Join(slices.Compact(running), " "); got != "hide patrol aim rest" {
		t.Errorf("its history is %s", got)
	}
}

func TestWhatIsReadOfAgentsIsExplained(t *testing.T) {
	r := newRig(0, func(blackboard.Key[geom.Vec]) bt.Node {
		return bt.Selector(
			bt.If("dist(self, vec(7.5, 6.5)) < 2 || enemy.team == 1").Label("near"),
			bt.Wait(0).With("seconds", "dist(self, enemy)").Label("pause"),
			bt.Wait(9))
	})
	r.ai.Step()
	for node, want := range map[string]string{
		"near":  "enemy = nobody, dist(self, vec(7.5, 6.5)) = 5, enemy.team = unknown",
		"pause": "dist(self, enemy) = unknown, since an agent is unset or gone",
	} {
		if !strings.Contains(r.Why(node), want) {
			t.Errorf("%s: %s", node, r.Why(node))
		}
	}
}

func TestAFailedRouteIsExplained(t *testing.T) {
	r := newRig(0, func(blackboard.Key[geom.Vec]) bt.Node {
		return bt.Selector(bt.Use("MoveTo").With("goal", "-5, 3").Label("leave"), bt.Wait(9))
	})
	if r.ai.Steps(5); !strings.Contains(r.Why("leave"), "the goal's tile (-5, 3) is shut") {
		t.Error(r.Why("leave"))
	}
}

func TestKeysAreWrittenAsTheyAreRead(t *testing.T) {
	r := newRig(0, sentry)
	for name, text := range map[string]string{"hp": "2.5", "armed": "true", "ammo": "-3", "enemy": "agent 1", "spot": "1, 2.5", "mood": "angry", "beat": "1, 2; 3, 4"} {
		key := func() watcher.Key { return r.key(name) }
		if err := r.SetKey(name, " "+text); err != nil || key().Value != text {
			t.Errorf("%+v, %v", key(), err)
		}
		if err := r.SetKey(name, "agent 7"); err == nil || !strings.Contains(err.Error(), name) || key().Value != text {
			t.Errorf("%+v, %v", key(), err)
		}
		if err := r.SetKey(name, ""); err != nil || key().Set {
			t.Errorf("%+v, %v", key(), err)
		}
	}
}

func TestPausesStepsSpeedsAndBreakpoints(t *testing.T) {
	for _, paced := range []bool{false, true} {
		r := newRig(0, sentry)
		run := func(calls, want int) {
			t.Helper()
			before := r.ai.Frame()
			for range calls {
				if paced {
					r.Pace(r.ai.Step)
				} else {
					r.ai.Step()
				}
			}
			if got := r.ai.Frame() - before; got != want {
				t.Errorf("paced %v: %d frames ran, not %d", paced, got, want)
			}
		}
		r.Pause(true)
		run(3, 0)
		r.Step()
		run(3, 1)
		r.Pause(false)
		r.SetSpeed(0.25)
		run(8, 2)
		r.SetSpeed(4)
		if run(2, map[bool]int{false: 2, true: 8}[paced]); math.Abs(r.ai.Now()-11./60) > 1e-9 {
			t.Errorf("it is %v s", r.ai.Now())
		}
		hide := r.Now().Nodes[2].ID
		r.Break(hide, true)
		_ = r.SetKey("hp", "1")
		if run(5, 1); fmt.Sprint(r.Paused()) != fmt.Sprint(true, hide) {
			t.Error(r.Paused())
		}
		r.Close()
		run(2, 2)
	}
}

func TestAReportAgreesWithGeometry(t *testing.T) {
	threat := geom.Vec{X: 18.5, Y: 10.5}
	for _, budget := range []int{0, 20} {
		r := newRig(budget, func(spot blackboard.Key[geom.Vec]) bt.Node {
			return bt.Sequence(bt.Script("spot = vec(18.5, 10.5)"), queries.Best(spot,
				queries.Grid(5, 1), queries.HiddenFrom(spot, queries.Margin(0)), queries.Far(queries.Self, 10), queries.Distance(queries.Self, queries.AtMost(4.5)),
			), bt.Wait(99))
		})
		r.ai.Steps(100)
		hash, report := r.ai.Hash(), r.Query()
		if budget > 0 != (report.Frames > 5) || report.Units == 0 {
			t.Errorf("a budget of %d: %d units in %d frames", budget, report.Units, report.Frames)
		}
		elsewhere := geom.Vec{X: 15.5, Y: 3.5}
		for from, q := range map[geom.Vec]*queries.Report{threat: report, elsewhere: r.Requery(report, elsewhere, 1)} {
			order, verdicts := "", map[string]int{}
			for _, s := range q.Steps {
				order += fmt.Sprint(s.Name, s.Written)
			}
			for _, p := range q.Points {
				away, verdict := p.At.Dist(q.Contexts[0].At), fmt.Sprint(p.Passed, p.Rejected, p.Chosen)
				ok := map[string]bool{
					"1 true false": away > 4.5, "3 true false": r.ai.Grid().Visible(from, p.At), "3 false false": true, "4 false true": !r.ai.Grid().Visible(from, p.At),
				}[verdict]
				if verdicts[verdict]++; !ok || p.Passed > 1 && (away > 4.5 || math.Abs(p.Parts[2]-away/10) > 1e-6 || p.Score != p.Parts[2]) {
					t.Errorf("%+v", p)
				}
			}
			if order != "Grid0Distance3Far2Hidden1" || verdicts["4 false true"] != 1 || verdicts["3 true false"]+1 != q.Rays || len(q.Points) != 121-6 {
				t.Errorf("%s, %d rays: %v", order, q.Rays, verdicts)
			}
		}
		if r.ai.Hash() != hash || r.Requery(report, threat, 99) != nil {
			t.Error("a trial changed the game, or moved a context that is not there")
		}
	}
}

func TestATreeBuiltInGoIsEditedAsYAML(t *testing.T) {
	scene, _, err := town.NewEmbedded(town.Options{Agents: 20})
	if err != nil {
		t.Fatal(err)
	}
	w, tree := must(watcher.New(scene.AI, nil)), scene.Guard.Tree
	source, before := w.Sources()[0], (*interp.Tree)(tree).Fingerprint()
	if w.CheckEdit(source.Name, source.Text+"\n]") == nil || w.Edit(source.Name, "version: 1\ntrees: {other: {Wait: 1}}") == nil {
		t.Error("a broken text was accepted")
	}
	if err := w.Edit(source.Name, source.Text); err != nil || (*interp.Tree)(tree).Fingerprint() != before {
		t.Fatalf("its own text gives another tree, or %v:\n%s", err, source.Text)
	}
	for _, seconds := range []string{"0.4", "0.5"} {
		text := strings.Replace(source.Text, "Wait: 0.3", "Wait: "+seconds, 1)
		if err := w.Edit(source.Name, text); err != nil || (*interp.Tree)(tree).Fingerprint() == before || len(w.Sources()) != 2 || w.Sources()[0].Text != text {
			t.Errorf("%v, and the sources are %q", err, w.Sources())
		}
	}
}

func TestWatchingNeverChangesTheHash(t *testing.T) {
	var scenes [2]*town.Scene
	for i := range scenes {
		var err error
		if scenes[i], _, err = town.NewEmbedded(town.Options{Agents: 300, Config: noumiso.Config{Workers: 2}}); err != nil {
			t.Fatal(err)
		}
		defer scenes[i].AI.Close()
	}
	plain, ai := scenes[0].AI, scenes[1].AI
	w, picture, trials := must(watcher.New(ai, nil)), draw.NewPicture(ai.Grid().Bounds(), 64, color.NRGBA{}), 0
	if _, err := watcher.New(ai, nil); err == nil {
		t.Error("an AI took two watchers")
	}
	w.SetSpeed(0.5)
	for call := range 1200 {
		if call%40 == 0 {
			w.Watch(w.Find(uint64(19 + call/2%280)))
		}
		if w.Requery(w.Query(), geom.Vec{X: 9, Y: 9}, 0) != nil {
			trials++
		}
		if ai.Step(); call%50 == 0 {
			(*watch.Watcher)(w).Draw(picture, watch.AllLayers, geom.Rect{})
		}
	}
	for range 600 {
		plain.Step()
	}
	if plain.Hash() != ai.Hash() || trials == 0 {
		t.Errorf("%x, but watched %x, with %d trials", plain.Hash(), ai.Hash(), trials)
	}
	if c := w.Costs(); c.Systems[9].Name != "steering" || c.Systems[9].Mean <= 0 || c.Queues[0].Units == 0 || c.Queues[0].P99 != 1 || c.LookUnits == 0 {
		t.Errorf("%+v", c)
	}
}
