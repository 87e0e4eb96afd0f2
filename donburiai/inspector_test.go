package donburiai_test

import (
	"net/http"
	"os"
	"path/filepath"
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

func TestTheEditorPreviewsAppliesAndSavesWhileTheECSIsPaused(t *testing.T) {
	const original = "version: 1\nkeys: {hp: float, spot: vec}\ntrees:\n  Main:\n    - Wait: 999 # idle\n  Look: [{Query: spot, do: [{Grid: {radius: 1, spacing: 1}}]}]\n"
	dir, defs, e := t.TempDir(), noumiso.NewDefinitions(), ecs.NewECS(donburi.NewWorld())
	file := filepath.Join(dir, "main.yaml")
	must(t, os.WriteFile(file, []byte(original), 0o644))
	hp := noumiso.Key[float64](defs, "hp")
	tree, err := defs.LoadTree(os.DirFS(dir), "main.yaml")
	must(t, err)
	l := level{ecs: e, Plugin: donburiai.Install(e, newAI(t, defs))}
	in, err := inspect.New(l.AI(), inspect.Options{Folder: dir})
	must(t, err)
	withSecret := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.URL.Path = "/" + in.URL() + r.URL.Path[1:]
		in.ServeHTTP(w, r)
	})
	page, entry := inspecting.Page{TB: t, Inspector: withSecret, Update: e.Update}, l.Spawn(noumiso.Kind{Tree: tree}, vec(50, 50))
	l.run(2)
	e.Pause()
	page.Post("select", inspecting.Body{"At": noumiso.Vec{X: 50, Y: 50}, "Within": 1})

	var preview struct {
		Points  []any
		Handles []struct{ At [2]float64 }
	}
	page.Post("preview", inspecting.Body{"Name": "main.yaml", "Text": original, "At": []int{1, 0}}, &preview)
	if len(preview.Points) == 0 || len(preview.Handles) != 1 || preview.Handles[0].At != [2]float64{50, 50} {
		t.Errorf("the preview is %+v", preview)
	}

	var edited struct{ Text string }
	paste := inspecting.Body{"Op": "paste", "At": []int{0, 0}, "Value": "Script: hp = 7"}
	page.Post("edit", inspecting.Body{"Name": "main.yaml", "Text": original, "Over": original, "Apply": true, "Changes": []any{paste}}, &edited)
	page.Post("save", inspecting.Body{"Name": "main.yaml", "Text": edited.Text, "Over": original})
	saved, err := os.ReadFile(file)
	must(t, err)
	if want := strings.Replace(original, "    - Wait", "    - Script: hp = 7\n    - Wait", 1); string(saved) != want {
		t.Errorf("the file holds:\n%s", saved)
	}

	e.Resume()
	l.run(2)
	if got := hp.Get(donburiai.Blackboard.Get(entry)); got != 7 {
		t.Errorf("hp is %v, so the agent does not run the edited tree", got)
	}
}
