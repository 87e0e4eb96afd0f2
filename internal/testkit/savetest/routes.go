package savetest

import (
	"fmt"
	"slices"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
)

// routesScenario has every sort of order, on a map with every sort of tile, which the game edits.
func routesScenario() Scenario {
	return Scenario{
		Name: "routes", Saves: []int{1, 202}, Final: 1800, Config: noumiso.Config{Seed: 5, Budget: 1200, Occupancy: true},
		level: routesLevel, define: defineRoutes, equip: (*Game).keepScout, populate: populateRoutes, play: playRoutes, outcome: routesOutcome,
		tourists: []string{"looper", "pacer", "Beat"}, held: []nav.Tile{tile(60, 1), tile(61, 1)},
	}
}

func routesLevel() *nav.Grid {
	grid := must(nav.NewGrid(80, 36, nav.Layout{TileSize: 16, Origin: vec(-200, 96)}))
	wall(grid, 20, 0, 20, 24)
	wall(grid, 40, 8, 40, 35)
	wall(grid, 66, 0, 66, 20)
	wall(grid, 72, 28, 79, 28) // with the next, it shuts off a vault
	wall(grid, 72, 28, 72, 35)
	for t := range area(26, 14, 32, 20) {
		grid.SetCost(t, nav.Walking, 3)
	}
	for t := range area(46, 14, 52, 30) {
		grid.SetPassable(t, nav.Only(nav.Swimming, nav.Flying))
	}
	for t := range area(20, 10, 20, 12) {
		grid.SetPassable(t, nav.Only(nav.Flying))
		grid.SetOpaque(t, false)
	}
	grid.SetOpaque(tile(70, 5), true)
	grid.SetHeights(tile(65, 30), 8, 24)
	must(grid.AddLink(nav.Link{From: tile(70, 32), To: tile(74, 32), Cost: 2, Classes: nav.Only(nav.Walking)}))
	must(grid.AddLink(nav.Link{From: tile(1, 1), To: tile(1, 34), Cost: 500}))
	return grid
}

func defineRoutes(g *Game) {
	declare[noumiso.Vec](g, "goal")
	declare[noumiso.Entity](g, "quarry")
	g.declarePoints("stops")
	g.load("routes.yaml")
}

// trip is an order that the game gives in frame 0.
type trip struct {
	name     string
	from, to nav.Tile
	class    nav.Class
	order    nav.Order
}

var trips = []trip{
	{"captive", tile(77, 30), tile(2, 2), nav.Swimming, nav.Order{Partial: true}},
	{"exact", tile(2, 4), tile(76, 4), nav.Walking, nav.Order{By: nav.BySearch}},
	{"zoned", tile(2, 7), tile(76, 8), nav.Swimming, nav.Order{By: nav.ByZones}},
	{"flier", tile(2, 10), tile(50, 22), nav.Flying, nav.Order{By: nav.BySearch, Coast: 0.05}},
	{"flow1", tile(2, 13), tile(60, 26), nav.Walking, nav.Order{By: nav.ByField, Within: 32}},
	{"flow2", tile(30, 30), tile(60, 26), nav.Walking, nav.Order{By: nav.ByField, Within: 32, Pace: 0.5}},
	{"leaper", tile(66, 33), tile(78, 34), nav.Walking, nav.Order{Pace: 0.4}},
	{"partial", tile(56, 10), tile(77, 30), nav.Swimming, nav.Order{Partial: true}},
	{"barred", tile(58, 10), tile(77, 30), nav.Swimming, nav.Order{}},
	{"detour", tile(44, 1), tile(64, 1), nav.Walking, nav.Order{Detour: 20000, Pace: 0.3}},
	{"short", tile(24, 2), tile(28, 2), nav.Walking, nav.Order{}},
}

// tours are the stops of each tourist.
var tours = map[string][]nav.Tile{
	"looper": {tile(3, 20), tile(9, 20), tile(9, 26), tile(3, 26)},
	"pacer":  {tile(12, 30), tile(17, 30), tile(17, 34)},
	"Beat":   {tile(23, 5), tile(36, 5), tile(36, 1), tile(30, 1)},
}

func (g *Game) centers(tiles ...nav.Tile) (points []noumiso.Vec) {
	for _, t := range tiles {
		points = append(points, g.AI.Grid().Center(t))
	}
	return points
}

func populateRoutes(g *Game) {
	g.scout.explore()
	const speed = 160
	walker := func(name string, class nav.Class, at nav.Tile) *components.Route {
		kind := noumiso.Kind{Agent: noumiso.Agent{Class: class, Speed: speed}, With: components.HasRoute | components.HasIntent}
		return g.spawn(name, kind, g.center(at.X, at.Y)).Route
	}
	for _, t := range trips {
		t.order.Goal = g.center(t.to.X, t.to.Y)
		walker(t.name, t.class, t.from).Go(t.order)
	}
	walker("looper", nav.Walking, tile(3, 17)).Tour(nav.Tour{Stops: g.centers(tours["looper"]...), Repeat: nav.Loop}, nav.Order{Pace: 0.5})
	walker("pacer", nav.Walking, tile(18, 28)).Tour(
		nav.Tour{Stops: g.centers(tours["pacer"]...), Repeat: nav.BackAndForth, FromNearest: true}, nav.Order{Pace: 0.25})
	walker("nearest", nav.Walking, tile(18, 4)).GoNearest(g.centers(tile(22, 8), tile(2, 30)), nav.Order{By: nav.ByField, Pace: 0.5})

	for i, at := range [...]nav.Tile{tile(23, 8), tile(10, 8), tile(44, 33), tile(68, 24)} {
		tree := [...]string{"Beat", "Chaser", "Leaver", "Wide"}[i]
		g.spawn(tree, noumiso.Kind{Tree: g.tree(tree), Agent: noumiso.Agent{Speed: speed / 2, Acceleration: 400}}, g.center(at.X, at.Y))
	}
	noumiso.Points(g.Defs, "stops").Set(g.get("Beat").Blackboard, g.centers(tours["Beat"]...))
	set(g, "Chaser", "quarry", g.Entity("flow2"))
	noumiso.Points(g.Defs, "stops").Set(g.get("Leaver").Blackboard, g.centers(tile(38, 33), tile(63, 22)))
	g.get("Wide").Agent.Radius = 20
	set(g, "Wide", "goal", g.center(73, 14))
	walker("follower", nav.Walking, tile(63, 5)).Go(nav.Order{Target: g.Entity("Leaver"), Within: 24, Pace: 0.12})
	g.spawn("post", noumiso.Kind{}, g.center(50, 1))
	for _, t := range []nav.Tile{tile(60, 1), tile(61, 1), tile(61, 1)} {
		g.AI.Grid().Hold(t)
	}
}

func playRoutes(g *Game, frame int) {
	grid := g.AI.Grid()
	switch frame {
	case 10:
		grid.SetWall(tile(20, 25), true)
		grid.SetCost(tile(70, 10), nav.FirstCustomClass, 255)
		grid.SetCost(tile(26, 14), nav.Walking, 1)
		grid.SetHeights(tile(3, 3), -4.5, 0)
		grid.SetOpaque(tile(70, 5), false)
		grid.SetOpaque(tile(78, 20), true)
		grid.SetPassable(tile(79, 0), nav.Only(7))
		spare := must(grid.AddLink(nav.Link{From: tile(0, 0), To: tile(0, 2), Cost: 50}))
		must(grid.AddLink(nav.Link{From: tile(79, 2), To: tile(79, 26), Cost: 90.5, OneWay: true, Shut: true}))
		grid.RemoveLink(spare)
	case 200:
		wall(grid, 53, 12, 60, 12)
		wall(grid, 40, 5, 40, 7)
	case 202: // no frame has seen these when it is saved
		grid.SetWall(tile(66, 20), false)
		g.get("short").Route.Go(nav.Order{Goal: g.center(24, 12)})
	case 1700:
		grid.Release(tile(60, 1))
		grid.Release(tile(61, 1))
	}
	for _, name := range g.tourists {
		g.noteStop(name)
	}
}

// noteStop notes the first 9 stops that a tourist comes to.
func (g *Game) noteStop(name string) {
	who := g.Entity(name)
	at := slices.IndexFunc(g.centers(tours[name]...), func(stop noumiso.Vec) bool { return g.position(name).Dist(stop) < 16 })
	if at < 0 {
		return
	}
	text := fmt.Sprint("stop ", at)
	stops := slices.DeleteFunc(slices.Clone(g.journal), func(e entry) bool { return e.who != who || e.text == "end" })
	if len(stops) == 0 || len(stops) < 9 && stops[len(stops)-1].text != text {
		g.journal = append(g.journal, entry{who, text})
	}
}

func routesOutcome(g *Game) []string {
	lines := append(g.describeMap(),
		g.near("nearest", g.center(2, 30), 1), g.near("follower", g.center(63, 22), 3), g.near("short", g.center(24, 12), 1),
		g.near("partial", g.center(77, 27), 1), g.near("Chaser", g.center(60, 26), 8), g.near("Leaver", g.center(63, 22), 1),
		g.near("captive", g.center(73, 29), 1), g.near("Wide", g.center(73, 14), 1), fmt.Sprint("leaps: ", g.AI.Counters().Leaps))
	for _, t := range trips {
		r := g.get(t.name).Route
		lines = append(lines, g.near(t.name, g.center(t.to.X, t.to.Y), 2.9), t.name+" route: "+progressWords[r.Progress()])
	}
	return lines
}
