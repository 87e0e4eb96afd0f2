package savetest

import (
	"fmt"
	"strings"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/sensors/influence"
)

// queriesScenario has queries of each sort, queued and half done under a small budget, beside an influence map and a job.
// Each asker is named as its tree, and nobody moves.
func queriesScenario() Scenario {
	return Scenario{
		Name: "queries", Saves: []int{4, 28}, Final: 600, Config: noumiso.Config{Seed: 4, Budget: 300},
		level: func() *nav.Grid {
			grid := openGrid(40, 24)
			wall(grid, 12, 0, 12, 17)
			wall(grid, 24, 6, 24, 23)
			grid.SetHeights(tile(5, 20), 2, 0)
			return grid
		},
		define: defineQueries, equip: equipQueries, populate: populateQueries, play: playQueries, outcome: queriesOutcome,
	}
}

var askers = strings.Fields("Hider Racer Strider Flooder Sifter Custom Picker Failer Chainer Tasteful Wary Recaller Quitter")

// hastyAskers outnumber the queries that can be under way at once.
const hastyAskers = 26

func defineQueries(g *Game) {
	declare[noumiso.Vec](g, "spot", "item")
	declare[noumiso.Entity](g, "rival", "found")
	declare[bool](g, "quit")
	g.declarePoints("list")
	g.Defs.Generator("Diagonal", 3, func(*bt.Ports) queries.Generator[*noumiso.Actor] {
		return func(_ *noumiso.Actor, around queries.Anchor, dst []queries.Item) []queries.Item {
			for i := range 20 {
				dst = append(dst, queries.Item{At: around.At.Add(vec(float64(i), float64(i))), Height: 0.5})
			}
			return dst
		}
	}, bt.ParallelSafe())
	g.Defs.Modifier("Nudge", 20, func(*bt.Ports) queries.Modifier[*noumiso.Actor] {
		return func(_ *noumiso.Actor, _ []queries.Anchor, items []queries.Item) {
			for i := range items {
				items[i].At.X += 0.25
			}
		}
	}, bt.ParallelSafe())
	g.Defs.Evaluator("East", 30, func(*bt.Ports) queries.Evaluator[*noumiso.Actor] {
		return func(_ *noumiso.Actor, from queries.Anchor, items []queries.Item, values []float64) {
			for i, item := range items {
				values[i] = item.At.X - from.At.X
			}
		}
	})
	g.Defs.Context("Corners", func(*bt.Ports) queries.Members[*noumiso.Actor] {
		return func(_ *noumiso.Actor, dst []queries.Anchor) []queries.Anchor {
			return append(dst, queries.Anchor{Item: queries.Item{At: vec(1, 1)}}, queries.Anchor{Item: queries.Item{At: vec(3, 1)}})
		}
	})
	g.Defs.Filter("North", func(_ *noumiso.Actor, item queries.Item) bool { return item.At.Y < 9 })
	g.Defs.Scorer("South", func(_ *noumiso.Actor, item queries.Item) float64 { return item.At.Y / 24 })
	g.load("queries.yaml")
}

// tolling is a job and its state: one pass of a toll over the map.
type tolling struct {
	toll   influence.Toll
	threat *influence.Map
	passes int
}

func (t *tolling) Code(c *noumiso.Coder) {
	t.toll.Code(c)
	c.Int(&t.passes)
}

func (t *tolling) Work(units int) int {
	if t.passes > 0 {
		return 0
	}
	spent, done := t.toll.Apply(t.threat, min(units, 100))
	if done {
		t.passes++
	}
	return min(spent, units-1) // which ends its turn
}

func equipQueries(g *Game) {
	threat := must(influence.New(g.AI.Grid(), influence.Options{Cell: 2}))
	job := &tolling{toll: influence.Toll{Class: nav.FirstCustomClass, Over: nav.Walking, Weight: 8}, threat: threat}
	g.AI.KeepInfluence("threat", threat)
	g.AI.Keep("tolling", job)
	g.AI.Employ(job)
	g.kept = append(g.kept, func() string { return fmt.Sprint("toll passes: ", job.passes) }, func() string {
		var cells []string
		for t := range area(0, 0, 39, 23) {
			if v := threat.At(g.AI.Grid().Center(t)); v != 0 {
				cells = append(cells, fmt.Sprint(t.X, t.Y, v))
			}
		}
		return "threat: " + digest(cells)
	})
}

func populateQueries(g *Game) {
	g.AI.Influence("threat").Stamp(vec(31, 13), 7, 1)
	g.spawn("rival", noumiso.Kind{Agent: noumiso.Agent{Team: 1, Height: 1}}, vec(9.5, 12.5))
	g.spawn("bush", noumiso.Kind{Agent: noumiso.Agent{Team: 2, Tags: components.TagsOf("bush", "tall")}}, vec(20.5, 3.5))
	for i, name := range askers {
		kind := g.runs(name)
		kind.Agent = noumiso.Agent{Height: 1, Priority: int8(i % 2)}
		if name == "Recaller" {
			kind.Sensors = noumiso.Sensors{Sight: sensors.Sight{Range: 9}}
		}
		g.spawn(name, kind, g.center(3+i%2*2, 2+i))
		set(g, name, "rival", g.Entity("rival"))
	}
	g.fill("Tasteful", "taste", "Taste")
	for i := range hastyAskers {
		g.World.Spawn(g.runs("Hasty"), g.center(26+i%13, 1+i/13*2))
	}
}

func playQueries(g *Game, frame int) {
	if frame == 28 { // no frame has seen this when it is saved
		set(g, "Quitter", "quit", true)
	}
}

func queriesOutcome(g *Game) (lines []string) {
	for _, name := range askers {
		lines = append(lines, g.values(name, "spot", "found", "list"))
	}
	for _, describe := range g.kept {
		lines = append(lines, describe())
	}
	return append(lines, g.describeMap()...)
}
