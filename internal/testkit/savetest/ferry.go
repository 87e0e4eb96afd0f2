package savetest

import (
	"fmt"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
)

// ferryScenario has squads that cross a river: one in two loads, one that waits for the same boat, one that is wary,
// and one that is called back with passengers aboard.
func ferryScenario() Scenario {
	return Scenario{
		Name: "ferry", Saves: []int{4, 70, 122, 200, 225}, Final: 2100, Config: noumiso.Config{Seed: 9, Budget: 600},
		level: func() *nav.Grid {
			grid := openGrid(36, 48)
			for t := range area(0, 0, 35, 47) {
				grid.SetPassable(t, nav.Only(nav.Walking))
				if t.X >= 12 && t.X < 24 {
					grid.SetPassable(t, nav.Only(nav.Swimming))
				}
			}
			return grid
		},
		define: defineFerry, populate: populateFerry, play: playFerry, outcome: ferryOutcome,
		driven: []string{"boat", "raft", "skiff"},
	}
}

func defineFerry(g *Game) {
	declare[noumiso.Vec](g, "goal")
	declare[noumiso.Entity](g, "vehicle")
	g.load("ferry.yaml")
}

func populateFerry(g *Game) {
	boat := soldier
	boat.Agent = noumiso.Agent{Class: nav.Swimming, Speed: 6}
	g.spawn("boat", boat, vec(16, 4))
	g.spawn("raft", boat, vec(20, 28))
	g.spawn("skiff", boat, vec(14, 43))
	g.spawn("pirate", noumiso.Kind{Agent: noumiso.Agent{Team: 1}}, vec(25, 26))

	virtual := components.VirtualLeader()
	g.squad("loads", virtual, 3, vec(9, 5)).Ferry(components.Ride{Vehicle: g.Entity("boat"), Goal: vec(31, 4), Capacity: 2})
	g.squad("queue", virtual, 1, vec(6, 12))
	g.squad("wary", g.runs("Cross"), 2, vec(8, 26))
	set(g, "wary", "goal", vec(32, 26))
	set(g, "wary", "vehicle", g.Entity("raft"))
	g.squad("back", virtual, 2, vec(10, 43)).Ferry(components.Ride{Vehicle: g.Entity("skiff"), Goal: vec(31, 43)})
}

func playFerry(g *Game, frame int) {
	if frame == 100 {
		g.get("queue").Squad.Ferry(components.Ride{Vehicle: g.Entity("boat"), Goal: vec(31, 14)})
	}
	if e := g.Entity("back"); g.position("skiff").X > 20 && !g.noted(e) {
		g.journal = append(g.journal, entry{e, "called back"})
		g.get("back").Squad.Go(vec(4, 40))
	}
}

func ferryOutcome(g *Game) []string {
	return []string{
		g.squadLine("loads", vec(31, 4)), g.squadLine("queue", vec(31, 14)), g.squadLine("wary", vec(32, 26)),
		g.squadLine("back", vec(4, 40)), fmt.Sprint("boardings: ", g.AI.Counters().Boardings),
	}
}
