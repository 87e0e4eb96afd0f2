package turns_test

import (
	"errors"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

func TestOrdersOfEverySort(t *testing.T) {
	const level = `
		a....b.#..
		.......#.z
		c....w.#..`
	for name, c := range map[string]struct {
		give  func(*game, noumiso.Entity)
		turns int
		want  nav.Tile
	}{
		"a tour": {func(g *game, e noumiso.Entity) {
			g.Get(e).Route.Tour(nav.Tour{Stops: []noumiso.Vec{g.at('b'), g.at('w'), g.at('c')}}, nav.Order{})
		}, 12, nav.Tile{Y: 2}},
		"a queue": {func(g *game, e noumiso.Entity) {
			g.Get(e).Route.Go(nav.Order{Goal: g.at('c')})
			g.Get(e).Route.Go(nav.Order{Goal: g.at('b'), Queued: true})
		}, 7, nav.Tile{X: 5}},
		"the nearest": {func(g *game, e noumiso.Entity) {
			g.Get(e).Route.GoNearest([]noumiso.Vec{g.at('z'), g.at('b'), g.at('c')}, nav.Order{})
		}, 2, nav.Tile{Y: 2}},
		"a range":   {func(g *game, e noumiso.Entity) { g.Get(e).Route.Go(nav.Order{Goal: g.at('b'), Within: 3}) }, 2, nav.Tile{X: 2}},
		"half pace": {func(g *game, e noumiso.Entity) { g.Get(e).Route.Go(nav.Order{Goal: g.at('b'), Pace: 0.5}) }, 9, nav.Tile{X: 5}},
		"partial":   {func(g *game, e noumiso.Entity) { g.Get(e).Route.Go(nav.Order{Goal: g.at('z'), Partial: true}) }, 7, nav.Tile{X: 6, Y: 1}},
		"a wall's side": {func(g *game, e noumiso.Entity) {
			g.Get(e).Route.Go(nav.Order{Goal: g.at('#'), Within: 1})
		}, 6, nav.Tile{X: 6}},
	} {
		g := newGame(t, level)
		e := g.walker('a', noumiso.Agent{})
		c.give(g, e)
		g.expect(name+", in turns", g.finish(nav.Arrived, e), c.turns)
		g.expect(name+", ends on", g.tile(e), c.want)
	}
}

func TestEditsAreHeededInTheNextTurn(t *testing.T) {
	g := newGame(t, "a...d.z .#####. .......")
	e := g.send('a', 'z', noumiso.Agent{})
	g.ai.Step()
	g.expect("what is ahead", g.Get(e).Route.AppendAhead(nil, g.grid), []noumiso.Vec{g.at('z')})
	g.grid.SetWall(g.marks['d'][0], true)
	g.expect("turns by the long way", g.finish(nav.Arrived, e), 11)

	g.grid.SetWall(nav.Tile{X: 3, Y: 2}, true)
	g.Get(e).Route.Go(nav.Order{Goal: g.at('a')})
	g.expect("turns to find that there is no way", g.finish(nav.NoPath, e), 1)
	g.Get(e).Route.Go(nav.Order{Goal: g.at('a'), Wait: true})
	g.ai.Steps(20)
	g.grid.SetWall(g.marks['d'][0], false)
	g.expect("turns once the door is open", g.finish(nav.Arrived, e), 6)
}

func TestItOpensADoorThatIsALink(t *testing.T) {
	g := newGame(t, "ab#cz")
	door := must(g.grid.AddLink(nav.Link{From: g.marks['b'][0], To: g.marks['c'][0], Shut: true, Openers: nav.AllClasses, OpenCost: 2}))
	g.expect("turns", g.finish(nav.Arrived, g.send('a', 'z', noumiso.Agent{})), 4)
	link, _ := g.grid.Link(door)
	g.expect("shut", link.Shut, false)
}

func TestTheGridMayMoveUnderThem(t *testing.T) {
	g := newGame(t, "a.... ####. z....")
	goal, e := g.at('z'), g.send('a', 'z', noumiso.Agent{})
	g.ai.Steps(2)
	if err := g.ai.MoveGrid(noumiso.Vec{X: -2, Y: -1}, 9, 5, func(t nav.Tile) { g.grid.SetWall(t, true) }); err != nil {
		t.Fatal(err)
	}
	g.expect("the turns that are left", g.finish(nav.Arrived, e), 8)
	g.expect("its place", g.Position(e), goal)
}

func TestAPatchedGameKeepsPointsAndOrders(t *testing.T) {
	const level = "a~~..z"
	before, after := newGame(t, level), newGame(t, level)
	e := before.send('a', 'z', noumiso.Agent{})
	before.ai.Steps(2)
	var saved, read noumiso.Snapshot
	before.ai.Save(&saved)
	noumiso.Key[int](after.defs, "added")
	if err := errors.Join(read.UnmarshalBinary(must(saved.MarshalBinary())), after.ai.Restore(&read)); err != nil {
		t.Fatal(err)
	}
	after.expect("the turns that are left", after.finish(nav.Arrived, e), before.finish(nav.Arrived, e))
}

func TestNodesThatMoveByOrdersOrByIntent(t *testing.T) {
	for name, c := range map[string]struct {
		node        func(foe bt.Named) bt.Node
		least, most float64 // tiles from the player
	}{
		"Flee": {func(foe bt.Named) bt.Node { return bt.Builtin("Flee").WithKey("from", foe).WithNumber("distance", 9) }, 9, 11},
		"KeepDistance": {func(foe bt.Named) bt.Node {
			return bt.Builtin("KeepDistance").WithKey("target", foe).WithNumber("min", 5).WithNumber("max", 7)
		}, 5, 7},
		"Steer":  {func(foe bt.Named) bt.Node { return bt.Builtin("Steer").With("by", "seek").WithKey("target", foe) }, 1, 1.5},
		"Strafe": {func(foe bt.Named) bt.Node { return bt.Builtin("Strafe").WithKey("around", foe) }, 2, 4},
		"Pursue": {func(bt.Named) bt.Node { return noumiso.Pursue() }, 1, 1.5},
	} {
		g := newGame(t, "@..o............ ................ ................")
		player := g.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: 1}}, g.at('@'))
		orc := g.Spawn(noumiso.Kind{Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 20}, Seen: g.foe}, Tree: g.tree(c.node(g.foe))}, g.at('o'))
		g.ai.Steps(7)
		if gap := g.Position(orc).Dist(g.Position(player)); gap < c.least || gap > c.most {
			t.Errorf("%s leaves it %.1f tiles from the player", name, gap)
		}
	}
}

func TestAMonsterSearchesForAPlayerWhoHasHidden(t *testing.T) {
	g := newGame(t, `
		o.....@.......
		#########.####
		..............
		h.............`)
	player := g.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: 1}}, g.at('@'))
	orc := g.Spawn(noumiso.Kind{Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 6}, Seen: g.foe}, Tree: g.tree(noumiso.Search(60), g.hit)}, g.at('o'))
	g.ai.Step()
	g.Place(player, g.at('h'))
	clear(g.hits)
	g.ai.Steps(40)
	if len(g.hits[orc]) == 0 || g.foe.Get(g.Get(orc).Blackboard) != player {
		t.Errorf("it is on %v, and has not found the player", g.tile(orc))
	}
}

func TestWhatCannotApplyIsReportedOnce(t *testing.T) {
	for name, spawn := range map[string]func(*game){
		"Surround": func(g *game) {
			orc := g.Spawn(noumiso.Kind{Tree: g.tree(bt.Builtin("Surround").WithKey("target", g.foe))}, g.at('a'))
			g.foe.Set(g.Get(orc).Blackboard, g.walker('z', noumiso.Agent{Team: 1}))
		},
		"a squad": func(g *game) {
			squad := g.Get(g.Spawn(components.VirtualLeader(), g.at('a'))).Squad
			_ = squad.Enlist(g.walker('a', noumiso.Agent{}))
			squad.Go(g.at('z'))
		},
	} {
		g, warnings := newGame(t, "a.........z ........... ..........."), 0
		g.defs.OnWarning(func(error) { warnings++ })
		spawn(g)
		g.ai.Steps(20)
		g.expect("warnings for "+name, warnings, 1)
	}
}
