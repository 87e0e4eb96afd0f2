package inspect

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/example/kitchen"
	"github.com/noumiso/noumiso/planner/htn"
	"github.com/noumiso/noumiso/sensors"
)

const errandTree = `trees:
  main:
    Sequence: [{Wait: 0.5}, {MoveTo: "30.5, 5.5"}, {Wait: 99}]
`

const fidgetTree = `trees:
  main: {Wait: 0.01}
`

func TestThePastIsShownAsItWas(t *testing.T) {
	g := playTree(t, noumiso.NewDefinitions(), errandTree, Options{})
	walker := g.in.watcher.Agent()
	g.world.Add(walker, components.HasSensors).Sensors.Hearing.Range = 50
	g.ai.Step()
	then := g.state(nil)
	g.ai.Steps(60)
	g.ai.MakeNoise(sensors.Noise{Position: noumiso.Vec{X: 9, Y: 9}, Radius: 50})
	g.ai.Steps(60)
	now, past := g.state(nil).Agent, g.state(fields{"Frame": then.Frame, "Left": g.ai.Frame()}).Agent
	if now.fact("Body") == then.Agent.fact("Body") || now.fact("Route") == then.Agent.fact("Route") || len(now.Memory) == 0 {
		t.Fatalf("nothing has changed: %v", now.details)
	}
	if fmt.Sprint(past.details, past.running()) != fmt.Sprint(then.Agent.details, then.Agent.running()) {
		t.Errorf("it shows %v, but it was %v", past.details, then.Agent.details)
	}
	g.Post("control", fields{"Break": past.Moment.Nodes[1].ID, "On": true})
	if !g.state(fields{"Frame": then.Frame}).Agent.Moment.Nodes[1].Breakpoint {
		t.Error("a breakpoint that is set from the past is not shown there")
	}
}

func TestTheChosenMomentStays(t *testing.T) {
	g := playTree(t, noumiso.NewDefinitions(), fidgetTree, Options{})
	g.ai.Steps(100)
	request := fields{"Frame": 20, "Left": g.ai.Frame()}
	chosen := g.state(request).Agent
	if g.ai.Steps(1000); g.state(nil).Agent.Marks[0][0] < 100 {
		t.Fatal("the history has lost nothing")
	}
	if later := g.state(request).Agent; later.Moment.Frame != 20 || !slices.Equal(later.Marks, chosen.Marks) {
		t.Errorf("it has slid to frame %d", later.Moment.Frame)
	}
}

func TestAStrayClickErasesNothing(t *testing.T) {
	g := playTree(t, noumiso.NewDefinitions(), fidgetTree, Options{})
	g.ai.Steps(50)
	marks := g.state(nil).Agent.Marks
	if g.Post("select", fields{"At": noumiso.Vec{X: 30, Y: 15}, "Within": 1}); !slices.Equal(g.state(nil).Agent.Marks, marks) {
		t.Error("a click on the ground has changed the history")
	}
	g.Post("select", fields{"At": noumiso.Vec{X: 2.5, Y: 7.5}, "Within": 1})
	g.ai.Steps(10)
	if s := g.state(nil); s.Agent.Name != "agent 2" || s.Previous != 1 {
		t.Fatalf("it shows %s, after agent %d", s.Agent.Name, s.Previous)
	}
	g.Post("select", fields{"Serial": 1})
	if back := g.state(nil).Agent; !slices.Equal(back.Marks[:len(back.Marks)-1], marks) || !strings.Contains(back.Events[0].Text, "not watched from 0.83 s") {
		t.Errorf("its history is %v, and ends with %v", back.Marks, back.Events[0])
	}
}

func TestNothingRunsInARemovedAgent(t *testing.T) {
	for _, frames := range []int{0, 5} { // with none, the game is paused
		g := playTree(t, noumiso.NewDefinitions(), errandTree, Options{})
		g.ai.Steps(60)
		g.world.Remove(g.in.watcher.Agent())
		g.ai.Steps(frames)
		a := g.state(nil).Agent
		if !a.Gone || a.running() != "" || a.Facts != nil || !strings.HasSuffix(a.Moment.Nodes[2].Why, "the agent was removed.") {
			t.Errorf("after %d frames: %+v", frames, a)
		}
		if past := g.state(fields{"Frame": 59}).Agent; past.running() != "Sequence MoveTo" {
			t.Errorf("before that, it ran %q", past.running())
		}
	}
}

// The kitchen's tofu is stolen, and the chef plans again while the water heats.
func TestThePlanChartShowsWhenStepsBeganAndWillEnd(t *testing.T) {
	scene, err := kitchen.New(noumiso.Config{Workers: 1}, nil)
	if err != nil {
		t.Fatal(err)
	}
	g := inspectAI(t, scene.AI, Options{})
	g.in.watcher.Watch(scene.Chef)
	began, carried := map[string]float64{}, 0
	for range 3600 {
		scene.Step()
		now, plan, running := g.ai.Now(), g.in.recall(stateRequest{}).Plan, map[string]float64{}
		for i := 0; plan != nil && i < len(plan.Steps); i++ {
			s, planned := plan.Steps[i], scene.Plan().Current().Step(i)
			switch start, goesOn := began[planned.String()]; scene.Plan().Progress(i) {
			case htn.Running:
				if running[s.Name] = now; goesOn {
					running[s.Name] = start
				}
				if running[s.Name] < float64(plan.Began)-1 {
					carried++
				}
				if float64(s.Start) != running[s.Name] || s.Name == "Heat" && math.Abs(float64(s.End)-running[s.Name]-6) > 0.1 {
					t.Fatalf("at %v: %+v began at %v", now, s, running[s.Name])
				}
			case htn.Waiting:
				for k, other := range plan.Steps {
					if float64(s.Start) < now || planned.Follows(scene.Plan().Current().Step(k)) && s.Start < other.End {
						t.Fatalf("at %v: %+v is due too soon for %+v", now, s, other)
					}
				}
			}
		}
		began = running
	}
	if carried == 0 {
		t.Error("no step was carried over to a new plan")
	}
}
