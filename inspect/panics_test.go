package inspect

import (
	"net/http"
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

const fragileTree = `trees:
  main:
    Parallel:
      - {Fragile: {}, do: [{Repeat: -1, do: [{Query: spot, do: [{Grid: {radius: 1, spacing: 1}}, FragileStep]}]}]}
      - {FragileService: {interval: 0.05}, do: [FragileTask]}
`

// playFragile returns a game with code that indexes by the key "kind" in one place, and whose update calls its own.
func playFragile(t *testing.T, place string) (g game, update func(), ticks *int) {
	defs := noumiso.NewDefinitions()
	kind, ticks := noumiso.Key[int](defs, "kind"), new(int)
	noumiso.Key[noumiso.Vec](defs, "spot")
	use := func(here string, kind int) bool { return here != place || []bool{true}[kind] }
	first := func() int { return kind.Get(g.world.Get(g.in.watcher.Find(1)).Blackboard) }
	defs.Condition("Fragile", func(a *noumiso.Actor) bool { return use("condition", kind.Get(a.Blackboard())) })
	defs.Service("FragileService", func(a *noumiso.Actor) { use("service", kind.Get(a.Blackboard())) })
	defs.Filter("FragileStep", func(a *noumiso.Actor, _ queries.Item) bool { return use("step", kind.Get(a.Blackboard())) })
	noumiso.DefineTask(defs, "FragileTask", func(*bt.Ports) bt.Task[*noumiso.Actor, struct{}] {
		return bt.Task[*noumiso.Actor, struct{}]{
			Tick: func(a *noumiso.Actor, _ *struct{}) bt.Status {
				n := kind.Get(a.Blackboard())
				use("task", n)
				a.Later(func(*noumiso.Actor) { use("later", n) })
				*ticks += int(a.Entity().Serial() % 2)
				return bt.Running
			},
			Abort: func(a *noumiso.Actor, _ *struct{}) { use("task", kind.Get(a.Blackboard())) },
		}
	})
	g = playTree(t, defs, fragileTree, Options{
		Draw:    func(draw.Canvas) { use("draw", first()) },
		Caption: func() string { use("caption", first()); return "" },
	})
	update = g.ai.Step
	if place == "update" {
		update = func() { g.in.Watcher().Pace(func() { use("update", first()); g.ai.Step() }) }
	}
	return g, update, ticks
}

func TestNoKeyEndsTheGame(t *testing.T) {
	for place, pauses := range map[string]bool{
		"condition": false, "service": false, "task": false, "step": false, "draw": false, "caption": false, "later": true, "update": true,
	} {
		t.Run(place, func(t *testing.T) {
			g, update, ticks := playFragile(t, place)
			play := func(kind string) gameState {
				g.Post("key", fields{"Name": "kind", "Value": kind})
				g.Post("control", fields{"Pause": false})
				for range 40 {
					update()
				}
				g.Post("shapes", fields{"Layers": "agents,queries"})
				return g.state(nil)
			}
			if place != "condition" { // that is tested only as the tree begins
				play("0")
			}
			if s := play("20"); !strings.Contains(s.Fault, "index out of range [20]") || s.Paused != pauses {
				t.Fatalf("it is paused: %v, with the fault %q", s.Paused, s.Fault)
			}
			g.Try("query", fields{"To": noumiso.Vec{X: 9, Y: 9}, "Contexts": []int{0}})
			before := *ticks
			if s := play("0"); s.Paused || *ticks < before+20 || !strings.Contains(s.Agent.running(), "FragileTask") {
				t.Errorf("with the key put right, it has had %d ticks, and runs %q", *ticks-before, s.Agent.running())
			}
		})
	}
}

func TestAPanicThatThePageHadNoPartInIsTheGames(t *testing.T) {
	g, _, _ := playFragile(t, "task")
	noumiso.Key[int](g.defs, "kind").Set(g.world.Get(g.in.watcher.Agent()).Blackboard, 20)
	defer func() {
		if _, ok := recover().(*noumiso.Panic); !ok {
			t.Error("it was swallowed")
		}
	}()
	g.ai.Steps(2)
}

func TestNoRequestEndsTheGame(t *testing.T) {
	g := playTree(t, noumiso.NewDefinitions(), claimTree, Options{})
	g.ai.Steps(45)
	requests := map[string][]string{
		"state":   {`{"Frame": #, "Left": #}`},
		"shapes":  {`{"View": {"Min": {"X": #}, "Max": {"X": #, "Y": #}}, "Pixel": #, "Layers": "` + g.state(nil).Layers + `"}`, `{"Layers": #}`},
		"select":  {`{"Serial": #}`, `{"At": {"X": #}, "Within": #}`},
		"control": {`{"Speed": #}`, `{"Break": "#", "On": true}`},
		"key":     {`{"Name": "post", "Value": "#, #"}`, `{"Name": #}`},
		"query":   {`{"To": {"X": #, "Y": #}, "Contexts": [0, 1, 2, 3]}`, `{"To": {"X": #}, "Contexts": [2]}`, `{"To": {}, "Contexts": [#]}`},
	}
	for _, route := range []string{"query", "shapes", "state", "key", "control", "select"} {
		for _, request := range append(requests[route], "#", `{"": [#`) {
			for _, value := range strings.Fields(`0 -1 1e-320 1e18 -9223372036854775808 1.7e308 -1.7e308 1e999 NaN null "" [] {}`) {
				body := strings.ReplaceAll(request, "#", value)
				status, answer := g.Send(route, []byte(body))
				g.ai.Step()
				if fault := g.state(nil).Fault; fault != "" || status != http.StatusOK && status != http.StatusBadRequest ||
					status == http.StatusOK && route != "shapes" && len(answer) == 0 {
					t.Fatalf("%s %s: %d %.80q, with the fault %q", route, body, status, answer, fault)
				}
			}
		}
	}
}
