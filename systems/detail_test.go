package systems_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/example/town"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

func newDistantRig(t *testing.T) *rig {
	return newRigWith(t, noumiso.Config{Workers: 1, Detail: systems.DetailConfig{Levels: []systems.DetailLevel{{Beyond: 5}, {Beyond: 12, Avoid: 0.25, Look: 1, Think: 1}}}}, nav.Layout{})
}

func TestDetailFollowsTheFocusOrTheAgent(t *testing.T) {
	r := newDistantRig(t)
	all := []entity{r.Spawn(walker, xy(1, 8)), r.Spawn(walker, xy(8, 8)), r.Spawn(walker, xy(18, 8))}
	const full, reduced = components.Full, components.Reduced
	expect := func(want ...components.Detail) {
		t.Helper()
		r.Steps(8)
		if !slices.EqualFunc(all, want, func(e entity, d components.Detail) bool { return r.Detail(e) == d }) {
			t.Errorf("got %v, %v and %v, not %v", r.Detail(all[0]), r.Detail(all[1]), r.Detail(all[2]), want)
		}
	}
	expect(full, full, full)
	r.Get(all[0]).Agent.Detail = 99
	expect(reduced+1, full, full)
	r.Get(all[0]).Agent.Detail = 0
	r.SetFocus(xy(0, 8))
	expect(full, reduced, reduced+1)
	r.SetFocus(xy(0, 8), xy(19, 8))
	r.Get(all[1]).Agent.Detail = full
	expect(full, full, full)
}

func TestDistantAgentsLookAndThinkLessOftenAndSpreadEvenly(t *testing.T) {
	const agents = 300
	r := newDistantRig(t)
	ticks, serves, elapsed := make([]int, 721), 0, 0.
	poll := r.defs.Task("Poll", func(a *actor) bt.Status {
		ticks[r.Frame()]++
		elapsed += a.Delta() / agents
		return bt.Running
	})
	tree := r.tree(r.defs.Service("Serve", func(*actor) { serves++ }).Every(0.1, 0).Then(poll))
	for range agents {
		r.Spawn(kind{Agent: components.Agent{Detail: components.Reduced, Radius: -1}, Tree: tree, Sensors: components.Sensors{Sight: sensors.Sight{Range: 1}}}, west)
	}
	r.Steps(120)
	before, served := r.Counters(), serves
	r.Steps(600)
	for name, count := range map[string]int{"looks": r.Counters().Looks - before.Looks, "ticks": r.Counters().Ticks - before.Ticks, "services": serves - served} {
		if rate := float64(count) / agents / 10; rate < 1.99 || rate > 2.4 {
			t.Errorf("%v %s a second", rate, name)
		}
	}
	if most := slices.Max(ticks[120:]); most > 2*agents/30 || math.Abs(elapsed-11.75) > 0.1 {
		t.Errorf("%d ticks in one frame, and the deltas add up to %v", most, elapsed)
	}
}

func TestDamageOrALoudNoisePromotesAtOnce(t *testing.T) {
	r := newDistantRig(t)
	e := r.Spawn(kind{Sensors: components.Sensors{Hearing: sensors.Hearing{Range: 20}, Receives: sensors.Hurt}}, east)
	r.SetFocus(xy(-50, 0))
	for _, c := range []struct {
		stimulus sensors.Stimulus
		promotes bool
	}{
		{sensors.Stimulus{Sense: sensors.Heard, Position: west, Radius: 20}, false},
		{sensors.Stimulus{Sense: sensors.Heard, Position: west, Radius: 20, Strength: 9}, true},
		{sensors.Stimulus{Sense: sensors.Hurt, Target: e, Strength: 0.1}, true},
	} {
		if r.Steps(20); r.Detail(e) == components.Full {
			t.Fatal("it has not gone back")
		}
		r.Emit(c.stimulus)
		for _, frames := range []int{1, 175} {
			if r.Steps(frames); r.Detail(e) == components.Full != c.promotes {
				t.Errorf("%+v: after %d frames it is at %v", c.stimulus, frames, r.Detail(e))
			}
		}
	}
}

func TestDistantWalkersMoveSmoothlyRoundWallsAndEachOther(t *testing.T) {
	for _, scale := range []float64{1, 0.3, 2.5} {
		for level := components.Reduced; level <= components.Reduced+1; level++ {
			r := newDistantRig(t)
			var all []entity
			for i := range 6 {
				k, ends := walker, [2]vec{xy(2.5, float64(i)+1.5), xy(14.5, float64(6-i)+0.5)}
				if k.Agent.Detail = level; i == 0 {
					k.Agent.Detail = components.Full
				}
				all = append(all, r.Spawn(k, ends[i%2]))
				r.Get(all[i]).Route.Go(nav.Order{Goal: ends[1-i%2]})
			}
			byTheCorner := func(e entity) bool { return r.Position(e).Dist(xy(10.5, 6.5)) < 1.15 }
			for r.Now() < 14 {
				if r.SetTimeScale([]float64{1, scale}[r.Frame()/7%2]); r.Frame() > 30 && !slices.ContainsFunc(all, byTheCorner) {
					r.Grid().SetWall(nav.Tile{X: 10, Y: 6}, true)
				}
				was, began := r.Position(all[1]), r.Now()
				if r.Step(); r.Position(all[1]).Dist(was) > 4.01*(r.Now()-began) {
					t.Fatalf("level %d jumped from %v to %v", level, was, r.Position(all[1]))
				}
				for i, e := range all {
					crowded := slices.ContainsFunc(all[:i], func(o entity) bool { return r.Position(o).Dist(r.Position(e)) < 0.55 })
					if !r.Grid().Clear(r.Position(e), r.Position(e), 0.38) || crowded && level == components.Reduced {
						t.Fatalf("level %d at scale %v: %v is at %v in frame %d; crowded is %v", level, scale, e, r.Position(e), r.Frame(), crowded)
					}
				}
			}
			if r.Counters().Arrivals != len(all) {
				t.Errorf("level %d at scale %v: %+v", level, scale, r.Counters())
			}
		}
	}
}

func newTown(t *testing.T, agents int, share float64, config noumiso.Config) *noumiso.AI {
	s, _, err := town.NewEmbedded(town.Options{Agents: agents, FullShare: share, Config: config})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.AI.Close)
	return s.AI
}

func TestReducedDetailHasOneHashOnAnyWorkersAndAcrossARollback(t *testing.T) {
	t.Parallel()
	const agents = 4500 // enough for every loop to be shared out
	alone, shared := newTown(t, agents, 0.1, noumiso.Config{Workers: 1}), newTown(t, agents, 0.1, noumiso.Config{Workers: 3})
	var saved noumiso.Snapshot
	alone.Steps(45)
	shared.Steps(45)
	shared.Save(&saved)
	shared.Steps(9)
	if err := shared.Restore(&saved); err != nil {
		t.Fatal(err)
	}
	alone.Steps(30)
	shared.Steps(30)
	full, moving := 0, 0
	for e := range alone.Agents().All() {
		if alone.Detail(e) == components.Full {
			full++
		}
		if alone.Agents().Velocity(e).Len() > 0.4 {
			moving++
		}
	}
	if alone.Hash() != shared.Hash() || full < agents/15 || full > agents/7 || moving < agents*9/10 {
		t.Errorf("%x and %x, with %d at full detail and %d moving", alone.Hash(), shared.Hash(), full, moving)
	}
}

func TestTheGovernorCutsBudgetsOnlyWhenFramesAreTooLong(t *testing.T) {
	var ais []*noumiso.AI
	for _, limit := range []time.Duration{0, time.Hour, time.Nanosecond} {
		ais = append(ais, newTown(t, 1000, 0, noumiso.Config{Workers: 1, FrameTime: limit}))
		ais[len(ais)-1].Steps(90)
	}
	if starved := ais[2].Counters(); ais[0].Hash() != ais[1].Hash() || starved.LooksPutOff == 0 || starved.Queries == 0 || starved.Looks < 1000 {
		t.Errorf("%x and %x; pressed for time, %+v", ais[0].Hash(), ais[1].Hash(), starved)
	}
}

func TestBadDetailIsRefused(t *testing.T) {
	r := newRig(t)
	for _, d := range []systems.DetailConfig{
		{Levels: make([]systems.DetailLevel, 5)}, {Levels: make([]systems.DetailLevel, 2)}, {Levels: []systems.DetailLevel{{Avoid: 0.3}}}, {Hold: math.NaN()},
	} {
		if _, err := noumiso.New(r.defs, noumiso.Config{Grid: r.Grid(), Detail: d}); err == nil || !strings.Contains(err.Error(), "Config.Detail") {
			t.Errorf("%+v: %v", d, err)
		}
	}
}

// An agent that the game has never asked for is looked at only if its own nodes may have changed it.
func TestANodesChangesToItsComponentsAreNoticed(t *testing.T) {
	r := newRig(t)
	once := func(name string, change func(*actor)) *bt.Tree {
		return r.tree(bt.Wait(0.1), r.defs.Task(name, func(a *actor) bt.Status { change(a); return bt.Success }), bt.WaitUntil("n == 7"), noumiso.MoveTo(r.goal, 0), bt.Wait(99))
	}
	ordered := r.Spawn(kind{Tree: once("Order", func(a *actor) { a.Route().Go(nav.Order{Goal: east}) })}, west)
	var other components.Blackboard
	r.count.Set(&other, 7)
	r.goal.Set(&other, xy(2.5, 8.5))
	wiped := r.Spawn(kind{Tree: once("Wipe", func(a *actor) { a.Later(func(a *actor) { *a.Blackboard() = other }) })}, xy(6.5, 8.5))
	if r.Steps(400); r.Position(ordered).Dist(east) > 0.3 || r.Position(wiped).Dist(xy(2.5, 8.5)) > 0.3 {
		t.Errorf("they are at %v and %v", r.Position(ordered), r.Position(wiped))
	}
}
