package main

import (
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect"
	"github.com/noumiso/noumiso/inspect/watch"
	"github.com/noumiso/noumiso/internal/testkit/inspecting"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// The inspector would survive a panic, but the scenes are to need no such help.
func TestNoKeyThatIsTypedUpsetsAScene(t *testing.T) {
	odd := map[blackboard.Type][]string{
		blackboard.TypeBool:   {"true"},
		blackboard.TypeInt:    {"20", "-1", "9223372036854775807"},
		blackboard.TypeFloat:  {"-1e308", "Inf", "1e300"},
		blackboard.TypeVec:    {"-5, 1e9", "1e308, -1e308"},
		blackboard.TypeEntity: {"agent 1", "agent 2"},
		blackboard.TypeName:   {"odd"},
		blackboard.TypePoints: {"1e308, 1; -1e308, 1"},
		blackboard.TypeEvent:  {"now"},
	}
	for _, e := range scenes() {
		t.Run(e.name, func(t *testing.T) {
			with := setup{}
			if few := 24; e.name == "town" || e.name == "fliers" {
				with.agents = &few
			}
			s, err := e.start(with)
			if err != nil {
				t.Fatal(err)
			}
			defer s.ai.Close()
			in, err := inspect.New(s.ai, inspect.Options{Draw: s.draw, Caption: s.caption})
			if err != nil {
				t.Fatal(err)
			}
			page, w := inspecting.Page{TB: t, Inspector: in, Update: s.ai.Idle}, in.Watcher()
			for round := range 6 {
				w.Watch(w.Find(uint64(1 + round/3)))
				for _, key := range w.Now().Keys {
					page.Try("key", inspecting.Body{"Name": key.Name, "Value": odd[key.Type][round%len(odd[key.Type])]})
				}
				for range 3 {
					var state struct{ Fault string }
					page.Post("shapes", inspecting.Body{"View": geom.Rect{Max: geom.Vec{X: 99, Y: 99}}, "Layers": (watch.AllLayers &^ watch.Zones).String()})
					if page.Post("state", nil, &state); state.Fault != "" {
						t.Fatalf("with the keys %v: %s", w.Now().Keys, state.Fault)
					}
					for range 5 {
						w.Pace(s.step)
					}
				}
			}
		})
	}
}
