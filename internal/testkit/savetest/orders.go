package savetest

import (
	"fmt"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

// linksScenario has a lift with a queue, a link that the game answers for, a fence that is built in play, queued
// orders and a vehicle.
func linksScenario() Scenario {
	return Scenario{
		Name: "links", Saves: []int{70}, Final: 1200, Config: noumiso.Config{Seed: 14},
		level: func() *nav.Grid {
			grid := openGrid(30, 24)
			wall(grid, 8, 0, 8, 23)
			wall(grid, 0, 8, 7, 8)
			must(grid.AddLink(nav.Link{From: tile(7, 3), To: tile(9, 3), Duration: 2, Capacity: 1}))
			must(grid.AddLink(nav.Link{From: tile(7, 12), To: tile(9, 12), Action: "climb"}))
			return grid
		},
		define: func(*Game) {},
		equip: func(g *Game) {
			g.tell("crossing", func(e noumiso.Entity) any {
				if c, _ := g.AI.Crossing(e); c.Seconds > 0 { // a place in the queue is work in progress
					return c
				}
				return nav.Crossing{}
			}, "rider", "climber")
			g.kept = append(g.kept, func() string { return "fence: " + g.text(g.AI.Grid().Fence(tile(20, 5), tile(21, 5))) })
		},
		populate: func(g *Game) {
			g.traveller("rider", noumiso.Agent{}, vec(6.5, 3.5), nav.Order{Goal: vec(14.5, 2.5)})
			g.traveller("next", noumiso.Agent{}, vec(4.5, 3.5), nav.Order{Goal: vec(14.5, 5.5)})
			g.traveller("climber", noumiso.Agent{}, vec(5.5, 12.5), nav.Order{Goal: vec(14.5, 12.5)})
			g.traveller("cart", noumiso.Agent{Turning: components.Vehicle(2, 0)}, vec(24.5, 19.5), nav.Order{Goal: vec(12.5, 19.5)})
			g.traveller("courier", noumiso.Agent{}, vec(18.5, 1.5), nav.Order{Goal: vec(27.5, 1.5)})
			g.get("courier").Route.Go(nav.Order{Goal: vec(27.5, 12.5), Queued: true})
			g.spawn("sentry", noumiso.Kind{Agent: noumiso.Agent{HoldPosition: true}, With: components.HasRoute}, vec(18.5, 9.5))
		},
		play: func(g *Game, frame int) {
			switch frame {
			case 30:
				g.AI.Grid().SetFence(tile(20, 5), tile(21, 5), nav.Fence{Forward: nav.AllClasses, Opaque: true})
			case 200:
				g.AI.FinishCrossing(g.Entity("climber"))
			}
		},
		outcome: func(g *Game) []string {
			return []string{
				g.near("rider", vec(14.5, 2.5), 1), g.near("next", vec(14.5, 5.5), 1), g.near("climber", vec(14.5, 12.5), 1),
				g.near("cart", vec(12.5, 19.5), 2), g.near("courier", vec(27.5, 12.5), 1),
			}
		},
	}
}

// battleScenario has a selection on its way, a fight between two blows, and a search for an enemy that has vanished.
func battleScenario() Scenario {
	selection := []string{"first", "second", "third"}
	return Scenario{
		Name: "battle", Saves: []int{100}, Final: 1500, Config: noumiso.Config{Seed: 15}, driven: selection,
		level: func() *nav.Grid {
			grid := openGrid(40, 36)
			wall(grid, 0, 11, 39, 11)
			wall(grid, 0, 22, 39, 22)
			wall(grid, 12, 23, 12, 32)
			return grid
		},
		define: func(g *Game) {
			declare[noumiso.Entity](g, "enemy")
			must(g.Defs.Tree("Seek", bt.Sequence(bt.Wait(1), noumiso.Search(20), bt.Wait(3600))))
		},
		equip: func(g *Game) {
			g.tell("weapon", func(e noumiso.Entity) any { w, _ := g.AI.Weapon(e); return w }, "knight")
			g.tell("foe", func(e noumiso.Entity) any { foe, _ := g.AI.Foe(e); return foe }, "knight")
			g.AI.OnStrike(func(who, foe noumiso.Entity) {
				if g.noted(who) {
					g.World.Remove(foe)
				}
				g.journal = append(g.journal, entry{who, "strike"})
			})
		},
		populate: func(g *Game) {
			var units []noumiso.Entity
			for i, name := range selection {
				g.spawn(name, noumiso.Kind{With: components.HasRoute}, vec(2.5, 3.5+float64(2*i)))
				units = append(units, g.Entity(name))
			}
			g.AI.Send(units, nav.Order{Goal: vec(34.5, 5.5)})

			eyes, foe := noumiso.Sensors{Sight: sensors.Sight{Range: 7}}, noumiso.Kind{Agent: noumiso.Agent{Team: 1}}
			g.spawn("knight", noumiso.Kind{Sensors: eyes, With: components.HasRoute}, vec(2.5, 16.5)).Route.Go(nav.Order{Goal: vec(30.5, 16.5), Fight: nav.Attack})
			g.AI.Arm(g.Entity("knight"), noumiso.Weapon{Reach: 1, Reload: 2})
			g.spawn("dummy", foe, vec(7.5, 17.5))

			eyes.Retention.Span, eyes.Seen = 60, key[noumiso.Entity](g, "enemy")
			g.spawn("seeker", noumiso.Kind{Sensors: eyes, Tree: g.tree("Seek")}, vec(5.5, 30.5))
			g.spawn("hider", foe, vec(11.5, 33.5))
		},
		play: func(g *Game, frame int) {
			if frame == 30 {
				g.World.Place(g.Entity("hider"), vec(13.5, 29.5))
			}
		},
		outcome: func(g *Game) []string {
			lines := []string{g.near("knight", vec(30.5, 16.5), 1), g.values("seeker", "enemy")}
			for i, name := range selection {
				lines = append(lines, g.near(name, vec(34.5, 3.5+float64(2*i)), 1))
			}
			return append(lines, fmt.Sprint("the dummy lives: ", g.AI.Agents().Alive(g.Entity("dummy"))))
		},
	}
}
