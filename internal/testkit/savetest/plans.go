package savetest

import (
	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
)

// plansScenario has plans with a crew, lazy steps and a failed step, and searches half done under a small budget.
func plansScenario() Scenario {
	return Scenario{
		Name: "plans", Saves: []int{2, 33, 124, 167}, Final: 900, Config: noumiso.Config{Seed: 7, Budget: 200},
		level:  func() *nav.Grid { return openGrid(24, 16) },
		define: definePlans, populate: populatePlans, play: playPlans, outcome: plansOutcome,
	}
}

func definePlans(g *Game) {
	declare[bool](g, "hot", "served", "cut_tofu", "cut_leek", "cut_onion", "packed", "there", "home", "rich", "fed", "open")
	declare[bool](g, "tasted_ann", "tasted_bo")
	declare[int](g, "coins", "tries")
	declare[noumiso.Vec](g, "market")
	g.load("plans.yaml")
}

func populatePlans(g *Game) {
	for i, name := range []string{"Chef", "Helper", "Traveller", "Diner", "Clumsy", "Stumped"} {
		g.spawn(name, g.runs(name), g.center(2+3*i, 2))
	}
	g.spawn("idler", g.runs("Helper"), vec(20, 12))
	g.spawn("miser", noumiso.Kind{Domain: g.Defs.Domains().Domain("save")}, vec(2, 12))
	g.get("Chef").Plan.Lead(g.Entity("Helper"))
	set(g, "Traveller", "market", vec(8, 10))
}

func playPlans(g *Game, frame int) {
	switch frame {
	case 122: // it is looking for a better plan when it is saved
		set(g, "Diner", "rich", true)
	case 300:
		set(g, "Stumped", "open", true)
	}
}

func plansOutcome(g *Game) []string {
	return []string{
		g.values("Chef", "hot", "served", "cut_tofu", "cut_leek", "cut_onion"), g.values("Traveller", "coins", "home"),
		g.values("Diner", "fed"), g.values("Clumsy", "tries"), g.values("miser", "coins"), g.near("Traveller", vec(8, 10), 1),
	}
}
