package savetest

import (
	"fmt"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
)

// squadsScenario has squads that rest, seek, march, form up, trail and surround, and a ring with a queue.
func squadsScenario() Scenario {
	return Scenario{
		Name: "squads", Saves: []int{1, 160}, Final: 1500, Config: noumiso.Config{Seed: 8, Budget: 300},
		level: func() *nav.Grid {
			grid := openGrid(72, 48)
			wall(grid, 20, 0, 20, 11)
			wall(grid, 20, 14, 20, 30)
			wall(grid, 34, 6, 34, 20)
			return grid
		},
		define: defineSquads, populate: populateSquads, play: playSquads, outcome: squadsOutcome,
		driven: []string{"wolf0", "wolf1", "wolf2", "wolf3", "wolf4", "wolf5", "wolf6", "wolf7"},
	}
}

func defineSquads(g *Game) {
	declare[noumiso.Vec](g, "goal")
	declare[noumiso.Entity](g, "other")
	declare[bool](g, "placed")
	g.load("squads.yaml")
}

// hook is the custom formation.
func hook() group.Formation {
	return must(group.Custom(
		group.Post{Name: "point"}, group.Post{Name: "flank", At: vec(-1, 1)}, group.Post{At: vec(-2, 1), Follows: "flank"}))
}

var soldier = noumiso.Kind{With: components.HasRoute | components.HasIntent}

// squad spawns a head, and members that are named after it.
func (g *Game) squad(name string, head noumiso.Kind, members int, at noumiso.Vec) *components.Squad {
	head.With |= components.HasSquad
	squad := g.spawn(name, head, at).Squad
	var all []noumiso.Entity
	for i := range members {
		g.spawn(fmt.Sprint(name, i), soldier, at.Add(vec(-1.5, float64(i-1))))
		all = append(all, g.Entity(fmt.Sprint(name, i)))
	}
	check(squad.Enlist(all...))
	return squad
}

// squadLine tells how a squad's order has ended, and how many of its members are on foot within 6 tiles of a point.
func (g *Game) squadLine(name string, at noumiso.Vec) string {
	squad, there := g.get(name).Squad, 0
	members := squad.AppendMembers(nil)
	for _, e := range members {
		if g.World.Position(e).Dist(at) < 6 && g.AI.Carrier(e) == 0 {
			there++
		}
	}
	return fmt.Sprintf("%s squad: %s, with %d of %d near %s", name, progressWords[squad.Progress()], there, len(members), g.text(at))
}

func populateSquads(g *Game) {
	virtual := components.VirtualLeader()
	wedge := g.squad("wedge", virtual, 4, vec(8, 5))
	wedge.Formation, wedge.Facing, wedge.Pace = group.Formation{Shape: group.Wedge, Spacing: 1.5}, vec(0, 1), 0.9
	wedge.Go(vec(42, 8))

	g.squad("led", g.runs("March"), 2, vec(8, 24)).Formation = hook()
	set(g, "led", "goal", vec(28, 26))

	apart := g.squad("apart", virtual, 2, vec(26, 36))
	apart.Apart, apart.Formation.Shape = true, group.Box
	apart.Go(vec(46, 30))

	g.squad("trail", soldier, 2, vec(5, 44)).Formation = group.Formation{Shape: group.Column, Chain: true}
	g.get("trail").Route.Go(nav.Order{Goal: vec(30, 44), Pace: 0.7})

	g.squad("rest", virtual, 2, vec(66, 4)).Formation.Shape = group.Circle

	prey := noumiso.Kind{Agent: noumiso.Agent{Team: 1}}
	g.spawn("boar", prey, vec(64.5, 20.5))
	g.squad("hunt", virtual, 3, vec(54, 18)).Surround(g.Entity("boar"), 2)

	g.spawn("elk", prey, vec(60.5, 40.5))
	for i, name := range g.driven {
		g.spawn(name, g.runs("Wolf"), g.center(52+i%2*2, 37+i))
		set(g, name, "other", g.Entity("elk"))
	}
}

func playSquads(g *Game, frame int) {
	switch frame {
	case 90:
		g.get("rest0").Route.Go(nav.Order{Goal: vec(52, 4)}) // it comes back afterwards
	case 160: // no frame has seen these when it is saved
		g.World.Remove(g.Entity("wedge3"))
		g.get("rest").Squad.Go(vec(60, 10))
	case 1400:
		for _, name := range g.driven {
			if g.position(name).Dist(g.position("elk")) < 6 {
				g.journal = append(g.journal, entry{0, "wolves at the elk"})
			}
		}
		g.World.Remove(g.Entity("elk"))
	}
	if e := g.Entity("rest0"); g.World.Position(e).Dist(vec(52, 4)) < 0.5 && !g.noted(e) {
		g.journal = append(g.journal, entry{e, "ran its errand"})
	}
}

func squadsOutcome(g *Game) []string {
	return []string{
		g.squadLine("wedge", vec(42, 8)), g.squadLine("led", vec(28, 26)), g.squadLine("apart", vec(46, 30)),
		g.squadLine("trail", vec(30, 44)), g.squadLine("rest", vec(60, 10)), g.squadLine("hunt", vec(64.5, 20.5)),
	}
}
