package donburiai_test

import (
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/inspect"
	"github.com/noumiso/noumiso/inspect/watch"
	"github.com/noumiso/noumiso/internal/testkit/inspecting"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems"
)

type inspected struct {
	Frame        int
	Paused, Idle bool
	Agent        struct {
		Gone   bool
		Moment struct{ Nodes []watch.Node }
	}
}

func TestTheInspectorWorksWhileTheECSIsPaused(t *testing.T) {
	for _, whole := range []bool{true, false} {
		defs, e := noumiso.NewDefinitions(), ecs.NewECS(donburi.NewWorld())
		hp := noumiso.Key[float64](defs, "hp").Default(80)
		kind := thinker(t, defs, bt.Selector(bt.If("hp < 50").Aborts(bt.Both).Then(bt.Wait(999)), bt.Wait(999)))
		l := level{ecs: e}
		if whole {
			l.Plugin = donburiai.Install(e, newAI(t, defs))
		} else {
			l.Plugin = donburiai.New(e.World, newAI(t, defs))
			for s := range systems.Schedule() {
				e.AddSystem(l.System(s))
			}
		}
		in, err := inspect.New(l.AI(), inspect.Options{})
		must(t, err)
		page, entry := inspecting.Page{TB: t, Inspector: in, Update: e.Update}, l.Spawn(kind, vec(50, 50))
		look := func() (s inspected) {
			page.Post("shapes", inspecting.Body{"Layers": watch.AllLayers.String()})
			page.Post("state", nil, &s)
			return s
		}
		page.Post("select", inspecting.Body{"At": noumiso.Vec{X: 50, Y: 50}, "Within": 1})
		l.run(2)

		e.Pause()
		frame := l.AI().Frame()
		entry.AddComponent(donburi.NewTag()) // which moves it to another archetype
		page.Post("key", inspecting.Body{"Name": "hp", "Value": "20"})
		if s := look(); !s.Idle || s.Frame != frame || hp.Get(donburiai.Blackboard.Get(entry)) != 20 || s.Agent.Moment.Nodes[3].Status != watch.Running {
			t.Errorf("while the ECS is paused: %+v", s)
		}

		page.Post("control", inspecting.Body{"Pause": true})
		e.Resume()
		page.Post("control", inspecting.Body{"Step": true})
		if s := look(); s.Idle || !s.Paused || s.Frame != frame+1 || !strings.HasSuffix(s.Agent.Moment.Nodes[3].Why, "hp changed from 80 to 20.") {
			t.Errorf("after one step: %+v", s)
		}

		e.Pause()
		entry.Remove()
		if s := look(); !s.Agent.Gone || s.Agent.Moment.Nodes[2].Status != watch.Aborted {
			t.Errorf("after its removal: %+v", s)
		}
	}
}
