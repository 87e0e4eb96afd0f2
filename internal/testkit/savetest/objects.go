package savetest

import (
	"fmt"
	"math"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
)

// objectsScenario has smart objects that are claimed, in use, cooling down, spent and disabled.
func objectsScenario() Scenario {
	return Scenario{
		Name: "objects", Saves: []int{1, 50, 170}, Final: 720, Config: noumiso.Config{Seed: 6},
		level:  func() *nav.Grid { return openGrid(24, 24) },
		define: defineObjects, populate: populateObjects, play: playObjects, outcome: objectsOutcome,
	}
}

func defineObjects(g *Game) {
	declare[noumiso.Entity](g, "target", "using")
	declare[int](g, "paid")
	declare[bool](g, "leave")
	g.load("objects.yaml")
	must(g.Defs.Object("Bench", noumiso.ObjectType{
		Tags: []string{"rest"}, Places: []noumiso.Vec{vec(1, -1), vec(1, 1), vec(-1, 0)}, Use: g.tree("Sit"), Key: key[noumiso.Entity](g, "using"),
	}))
	must(g.Defs.Object("Well", noumiso.ObjectType{Within: 1.5, Use: g.tree("Drink"), Cooldown: 5}))
	must(g.Defs.Object("Chest", noumiso.ObjectType{Within: 1.5, Use: g.tree("Drink"), Cooldown: math.Inf(1)}))
}

func populateObjects(g *Game) {
	object := func(name, kind string, at noumiso.Vec) {
		g.spawn(name, noumiso.Kind{Object: must(g.Defs.FindObject(kind))}, at)
	}
	user := func(name, tree, target string, at noumiso.Vec) {
		g.spawn(name, g.runs(tree), at)
		set(g, name, "target", g.Entity(target))
	}
	object("bench", "Bench", vec(4, 4))
	g.AI.Agents().Face(g.Entity("bench"), vec(0, 1))
	object("well", "Well", vec(4, 12))
	object("chest", "Chest", vec(4, 18))
	object("broken", "Bench", vec(20, 20))
	g.get("broken").SmartObject.Disabled = true
	object("stool", "Bench", vec(20, 12))
	user("sitter", "UseOnce", "bench", vec(6, 6))
	user("latecomer", "UseOnce", "bench", vec(18, 4))
	user("booker", "Book", "bench", vec(12, 8))
	user("refused", "UseOnce", "bench", vec(12, 10))
	user("drinker", "DrinkTwice", "well", vec(5, 12))
	user("looter", "UseOnce", "chest", vec(5, 18))
	user("hopeful", "Insist", "chest", vec(8, 18))
	user("unlucky", "Insist", "broken", vec(18, 20))
	user("toppled", "UseOnce", "stool", vec(18, 12))
}

func playObjects(g *Game, frame int) {
	switch frame {
	case 170: // no frame has seen this when it is saved
		g.World.Remove(g.Entity("stool"))
	case 300:
		set(g, "booker", "leave", true)
	}
}

func objectsOutcome(g *Game) (lines []string) {
	for _, e := range g.cast {
		if c := g.World.Get(e.who); c.SmartObject != nil {
			lines = append(lines, fmt.Sprintf("%s has users %s", e.text, g.text(c.SmartObject.Users())))
		} else if c.Blackboard != nil {
			lines = append(lines, g.values(e.text, "paid"))
		}
	}
	return lines
}
