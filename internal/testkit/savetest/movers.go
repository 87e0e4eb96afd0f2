package savetest

import (
	"fmt"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
)

// traveller spawns an agent with an order.
func (g *Game) traveller(name string, a noumiso.Agent, from noumiso.Vec, order nav.Order) {
	g.spawn(name, noumiso.Kind{Agent: a, With: components.HasRoute}, from).Route.Go(order)
}

// tell adds a line to the description for each of some agents.
func (g *Game) tell(topic string, about func(noumiso.Entity) any, names ...string) {
	for _, name := range names {
		g.kept = append(g.kept, func() string { return fmt.Sprintf("%s %s: %s", name, topic, g.text(about(g.Entity(name)))) })
	}
}

// sideScenario has platformers that are saved in the middle of a jump, on a ladder and during a knock-back.
func sideScenario() Scenario {
	return Scenario{
		Name: "side", Saves: []int{40, 75}, Final: 600, Config: noumiso.Config{Seed: 11},
		level: func() *nav.Grid {
			grid := openGrid(30, 12)
			wall(grid, 0, 11, 4, 11)
			wall(grid, 7, 11, 29, 11)
			for t := range area(20, 5, 20, 10) {
				grid.SetFooting(t, nav.Ladder)
			}
			for t := range area(21, 5, 26, 5) {
				grid.SetFooting(t, nav.Platform)
			}
			return grid
		},
		define: func(g *Game) { g.movement = g.Defs.SideView("runner", noumiso.SideView{Gravity: 40, JumpHeight: 2.5}) },
		equip: func(g *Game) {
			g.tell("pose", func(e noumiso.Entity) any { pose, _ := g.AI.Pose(e); return pose }, "jumper", "climber", "victim")
		},
		populate: func(g *Game) {
			runner := noumiso.Agent{Movement: g.movement}
			g.traveller("jumper", runner, vec(1.5, 10.5), nav.Order{Goal: vec(12.5, 10.5)})
			g.traveller("climber", runner, vec(18.5, 10.5), nav.Order{Goal: vec(25.5, 4.5)})
			g.traveller("victim", runner, vec(9.5, 10.5), nav.Order{Goal: vec(28.5, 10.5)})
		},
		play: func(g *Game, frame int) {
			if frame == 65 {
				g.AI.KnockBack(g.Entity("victim"), vec(-4, -10))
			}
		},
		outcome: func(g *Game) []string {
			return []string{g.near("jumper", vec(12.5, 10.5), 1), g.near("climber", vec(25.5, 4.5), 1), g.near("victim", vec(28.5, 10.5), 1)}
		},
	}
}

// airScenario has a flier that crosses a wall, and one that climbs to a new cruising altitude.
func airScenario() Scenario {
	return Scenario{
		Name: "air", Saves: []int{90}, Final: 600, Config: noumiso.Config{Seed: 12},
		level: func() *nav.Grid {
			grid := openGrid(24, 12)
			wall(grid, 10, 0, 11, 11)
			for t := range area(10, 0, 11, 11) {
				grid.SetHeights(t, 0, 5)
			}
			return grid
		},
		define: func(g *Game) { g.movement = g.Defs.Flying("bat", noumiso.Flight{Altitude: 2, Ceiling: 12}) },
		equip: func(g *Game) {
			g.tell("altitude", func(e noumiso.Entity) any { return g.AI.Altitude(e) }, "bat", "lark")
		},
		populate: func(g *Game) {
			flier := noumiso.Agent{Movement: g.movement}
			g.traveller("bat", flier, vec(2.5, 2.5), nav.Order{Goal: vec(20.5, 8.5)})
			g.spawn("lark", noumiso.Kind{Agent: flier, With: components.HasRoute}, vec(2.5, 9.5))
		},
		play: func(g *Game, frame int) {
			if frame == 60 {
				g.AI.FlyAt(g.Entity("lark"), 9)
			}
		},
		outcome: func(g *Game) []string {
			return []string{
				g.near("bat", vec(20.5, 8.5), 1),
				fmt.Sprintf("altitudes: %.0f, %.0f", g.AI.Altitude(g.Entity("bat")), g.AI.Altitude(g.Entity("lark"))),
			}
		},
	}
}

// turnsScenario has steppers with a fraction of a point and with a debt, and a large one.
func turnsScenario() Scenario {
	return Scenario{
		Name: "turns", Saves: []int{3}, Final: 60, Config: noumiso.Config{Seed: 13, Turns: true},
		level: func() *nav.Grid {
			grid := openGrid(16, 8)
			for t := range area(3, 0, 3, 7) {
				grid.SetCost(t, nav.Walking, 5)
			}
			return grid
		},
		define: func(g *Game) { g.movement = g.Defs.Stepping("rook", noumiso.Stepping{Diagonals: nav.NoDiagonals}) },
		equip: func(g *Game) {
			g.tell("points", func(e noumiso.Entity) any { points, _ := g.AI.Points(e); return points }, "snail", "wader", "ogre")
		},
		populate: func(g *Game) {
			g.traveller("snail", noumiso.Agent{Speed: 0.5, Movement: g.movement}, vec(5.5, 0.5), nav.Order{Goal: vec(12.5, 2.5)})
			g.traveller("wader", noumiso.Agent{}, vec(1.5, 3.5), nav.Order{Goal: vec(9.5, 3.5)})
			g.traveller("ogre", noumiso.Agent{Radius: 1}, vec(14, 6), nav.Order{Goal: vec(6, 6)})
		},
		play: func(*Game, int) {},
		outcome: func(g *Game) []string {
			return []string{g.near("snail", vec(12.5, 2.5), 0), g.near("wader", vec(9.5, 3.5), 0), g.near("ogre", vec(6, 6), 0)}
		},
	}
}
