package savetest

import (
	"strings"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// treesScenario has an agent for each kind of node that has state, named as its tree. At 0.5, 2.5 and 4.5 seconds the
// game adds 1 to everyone's phase, and rings their bell.
func treesScenario() Scenario {
	return Scenario{
		Name: "trees", Saves: []int{75, 150}, Final: 600, Config: noumiso.Config{Seed: 2}, timed: true,
		level:  func() *nav.Grid { return openGrid(32, 24) },
		define: defineTrees, populate: populateTrees, play: playTrees, outcome: treesOutcome,
	}
}

var performers = strings.Fields(`
	Timers Events Cooling Once Limited Repeating Retrying Remembering Together AllOf Background Lingering
	Polling Branching Switching Shuffling Drawing Useful Reactive Fallback Watching Polled Valued Served Guarded
	Inverted Calling Slotted Machine Nested Ending Sleepers Walker Packed Gamepad Steering Long Flicker Catalogue Swapped Player`)

func defineTrees(g *Game) {
	declare[int](g, "phase", "n", "calls", "paid")
	declare[bool](g, "flag", "never")
	declare[float64](g, "hp")
	declare[noumiso.Vec](g, "spot")
	declare[noumiso.Entity](g, "other")
	declare[blackboard.Name](g, "mood")
	g.declarePoints("list")
	g.declareEvents("bell", "horn")
	blackboard.Enum(key[blackboard.Name](g, "mood"), "calm", "angry")
	defineTreeTasks(g)
	must(g.Defs.Input("Player", func(*noumiso.Actor) noumiso.Intent { return noumiso.Intent{Aim: vec(0, 1), Buttons: 6} }))

	// Its running nodes lie on both sides of the 64th and the 128th.
	var steps []bt.Node
	for range 70 {
		steps = append(steps, bt.Script("n += 1"))
	}
	long := func(text string, seconds float64) bt.Node {
		return bt.Sequence(bt.Sequence(steps...), bt.Use("Work").With("text", text).WithNumber("seconds", seconds))
	}
	must(g.Defs.Tree("Long", bt.Sequence(bt.ParallelAll(
		bt.Wait(6.5), long("a", 5.5), bt.If("phase < 3").Aborts(bt.Self).Then(long("b", 60)),
	).With("max_failures", "2"), bt.Use("End"))))
	g.load("trees.yaml")
	g.load("machines.yaml")
	g.load("catalogue.yaml")
}

func populateTrees(g *Game) {
	for i, name := range performers {
		g.spawn(name, g.runs(name), g.center(1+i%10*3, 1+i/10*3))
	}
	g.World.Place(g.Entity("Walker"), vec(2, 20))
	g.World.Place(g.Entity("Steering"), vec(2, 16))
	set(g, "Packed", "other", g.Entity("Walker"))
	g.fill("Slotted", "orders", "Errand")
	g.fill("Slotted", "inner", "Chore")
}

func (g *Game) fill(who, slot, tree string) { check(g.get(who).TreeCursor.Fill(slot, g.tree(tree))) }

func playTrees(g *Game, frame int) {
	if frame == 30 || frame == 150 || frame == 270 {
		for _, name := range performers {
			set(g, name, "phase", 1+frame/120)
			noumiso.Event(g.Defs, "bell").Raise(g.get(name).Blackboard)
		}
	}
	if frame == 150 { // no frame has seen these when it is saved
		noumiso.Event(g.Defs, "horn").Raise(g.get("Machine").Blackboard)
		g.fill("Slotted", "spare", "Break")
		g.get("Swapped").TreeCursor.Run(g.tree("Relief"))
	}
}

func treesOutcome(g *Game) []string {
	calls := key[int](g, "calls").Get(g.get("Served").Blackboard)
	lines := []string{
		"Served was served about twice a second: " + g.text(calls >= 9 && calls <= 11),
		"Gamepad holds " + g.text(*g.get("Gamepad").Intent), "Player holds " + g.text(*g.get("Player").Intent),
		g.near("Walker", vec(20, 20), 0.5), g.near("Steering", vec(20, 16), 1),
	}
	for _, name := range strings.Fields("Once Repeating Retrying Guarded Calling Machine Long Catalogue") {
		lines = append(lines, g.values(name, "n", "paid"))
	}
	return lines
}
