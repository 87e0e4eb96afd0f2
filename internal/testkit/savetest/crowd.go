package savetest

import (
	"fmt"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

// crowdScenario has over 512 agents on a four-way grid, at three levels of detail. Most sleep, and some share a goal.
func crowdScenario() Scenario {
	return Scenario{
		Name: "crowd", Saves: []int{97}, Final: 900,
		Config: noumiso.Config{
			Seed: 1 << 63, Step: 1. / 30, Fields: systems.FieldConfig{Sharers: 4},
			Detail: systems.DetailConfig{Levels: []systems.DetailLevel{{Beyond: 15}, {Beyond: 35, Avoid: 0.2, Look: 1, Think: 1}}, Hold: 60},
		},
		level: func() *nav.Grid {
			grid := must(nav.NewGrid(64, 48, nav.Layout{FourWay: true}))
			wall(grid, 14, 0, 14, 5)
			wall(grid, 14, 7, 14, 9)
			wall(grid, 43, 2, 46, 2) // with the next, a passage for one
			wall(grid, 43, 4, 46, 4)
			return grid
		},
		define: defineCrowd, populate: populateCrowd, play: playCrowd, outcome: crowdOutcome,
	}
}

const (
	sleepers = 500
	pilgrims = 12
)

func defineCrowd(g *Game) {
	declare[noumiso.Vec](g, "goal")
	g.load("crowd.yaml")
}

func populateCrowd(g *Game) {
	for i := range sleepers {
		kind := noumiso.Kind{Agent: noumiso.Agent{Team: 2}}
		if i%10 == 0 {
			kind.With = components.HasIntent
		}
		g.World.Spawn(kind, g.center(1+i%31*2, 14+i/31*2))
	}
	walk := func(name string, from, to noumiso.Vec) {
		g.spawn(name, g.runs("Go"), from)
		set(g, name, "goal", to)
	}
	for i := range pilgrims {
		walk(fmt.Sprint("pilgrim", i), g.center(2+i/2*2, 3+i%2*4), vec(18.5, 3.5))
	}
	walk("eastward", vec(33.5, 3.5), vec(54.5, 3.5))
	walk("westward", vec(56.5, 3.5), vec(35.5, 3.5))
	g.get("eastward").Agent.RightOfWay = 1
	g.spawn("thinker", g.runs("Think"), vec(60, 10))
	g.spawn("wounded", noumiso.Kind{Sensors: noumiso.Sensors{Receives: sensors.Hurt, Sight: sensors.Sight{Range: 3}}}, vec(60, 7))
	g.spawn("fixed", noumiso.Kind{Agent: noumiso.Agent{Detail: components.Reduced + 1}}, vec(2, 11))
	g.spawn("cart", noumiso.Kind{Agent: noumiso.Agent{Radius: 0.9}}, vec(22, 11))
	g.AI.SetFocus(vec(60, 40))
}

func playCrowd(g *Game, frame int) {
	switch frame {
	case 20:
		g.AI.SetFocus(vec(4, 4), vec(4, 40))
	case 60:
		g.AI.Emit(noumiso.Stimulus{Sense: sensors.Hurt, Target: g.Entity("wounded")})
	}
	if frame <= 120 {
		g.World.Place(g.Entity("cart"), g.position("cart").Add(vec(0.125, 0)))
	}
}

func crowdOutcome(g *Game) []string {
	lines := []string{g.near("eastward", vec(54.5, 3.5), 1), g.near("westward", vec(35.5, 3.5), 1), g.near("cart", vec(37, 11), 0)}
	for i := range pilgrims {
		lines = append(lines, g.near(fmt.Sprint("pilgrim", i), vec(18.5, 3.5), 5))
	}
	for _, name := range []string{"thinker", "wounded", "fixed", "westward"} {
		lines = append(lines, name+" detail: "+g.text(g.AI.Detail(g.Entity(name))))
	}
	var still []string
	for e := range g.AI.Agents().Team(2) {
		still = append(still, g.text(g.World.Position(e)))
	}
	return append(lines, "sleepers: "+digest(still))
}
