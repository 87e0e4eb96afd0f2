package turns_test

import (
	"fmt"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
)

func TestTryStepBumpsFoesAndSwapsWithFriends(t *testing.T) {
	g := newGame(t, `
		.#.
		o@d
		...`)
	player, orc, dog := g.Spawn(noumiso.Kind{}, g.at('@')), g.walker('o', noumiso.Agent{Team: 1}), g.walker('d', noumiso.Agent{})
	try := func(dx, dy int, other noumiso.Entity, moved bool) {
		t.Helper()
		if o, m := g.ai.TryStep(player, dx, dy); o != other || m != moved {
			t.Errorf("a step of (%d, %d) gives %v, %v; want %v, %v", dx, dy, o, m, other, moved)
		}
	}
	try(0, -1, 0, false)
	try(1, -1, 0, false)
	try(2, 0, 0, false)
	try(0, 0, 0, false)
	try(-1, 0, orc, false)
	try(1, 0, dog, true)
	try(1, 0, 0, false)
	try(-1, 1, 0, true)
	g.expect("the tiles", []nav.Tile{g.tile(player), g.tile(dog)}, []nav.Tile{{X: 1, Y: 2}, {X: 1, Y: 1}})
	g.ai.Step()
	g.expect("the steps that the next turn lists", len(g.ai.StepsTaken()), 3)
	g.Remove(orc)
	g.expect("the occupants", []noumiso.Entity{g.ai.Occupant(nav.Tile{Y: 1}), g.ai.Occupant(g.tile(dog)), g.ai.Occupant(nav.Tile{X: -5})}, []noumiso.Entity{0, dog, 0})
}

func TestWhoKeepsATileThatTheGamePutsTwoOn(t *testing.T) {
	for _, gameMoves := range []bool{false, true} {
		g := newGame(t, ".o@.")
		player, orc := g.Spawn(noumiso.Kind{Agent: noumiso.Agent{GameMoves: gameMoves}}, g.at('@')), g.walker('o', noumiso.Agent{Team: 1})
		g.ai.Step()
		g.Place(player, g.at('o'))
		g.ai.Step()
		loser := map[bool]noumiso.Entity{false: player, true: orc}[gameMoves]
		g.expect("the steps", g.ai.StepsTaken(), []nav.Step{{Who: loser, From: g.at('o'), To: g.at('@'), Kind: nav.Displaced}})
	}
}

func TestAFullGridIsReportedOnce(t *testing.T) {
	g, warnings := newGame(t, "a#"), 0
	g.defs.OnWarning(func(error) { warnings++ })
	g.walker('a', noumiso.Agent{})
	e := g.send('a', 'a', noumiso.Agent{})
	g.ai.Steps(3)
	g.expect("warnings", warnings, 1)
	g.expect("the cause", g.Get(e).Route.Failure().Cause, nav.Stranded)
}

func TestAnIntentStepsAnAgent(t *testing.T) {
	g := newGame(t, "@..# ....")
	e := g.Spawn(noumiso.Kind{With: components.HasIntent}, g.at('@'))
	g.Get(e).Intent.Move = noumiso.Vec{X: 1}
	g.ai.Steps(5)
	g.expect("its tile", g.tile(e), nav.Tile{X: 2})
}

func TestTheGameMayMoveAnAgentByItsIntent(t *testing.T) {
	g := newGame(t, "a... ###. z...")
	e := g.send('a', 'z', noumiso.Agent{GameMoves: true})
	g.Add(e, components.HasIntent)
	for range 8 {
		before := g.Position(e)
		g.ai.Step()
		g.expect("where the AI leaves it", g.Position(e), before)
		g.Place(e, before.Add(g.Get(e).Intent.Velocity))
	}
	g.expect("its place", g.Position(e), g.at('z'))
	g.expect("its progress", g.Get(e).Route.Progress(), nav.Arrived)
}

func TestMonstersSeeThePlayerJustWhenThePlayerSeesThem(t *testing.T) {
	const sight = 7
	r := rng.New(3, 0)
	g := newGame(t, ".")
	g.grid = grids.Scattered(t, &r, 24, 24, 1, 0.2)
	g.ai = must(noumiso.New(g.defs, noumiso.Config{Grid: g.grid, Turns: true, Workers: 1}))
	g.World = noumiso.NewWorld(g.ai)
	player, orcs := g.Spawn(noumiso.Kind{}, noumiso.Vec{}), []noumiso.Entity(nil)
	for range 100 {
		kind := noumiso.Kind{Agent: noumiso.Agent{Team: 1}, Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: sight}, Seen: g.foe}}
		orcs = append(orcs, g.Spawn(kind, g.grid.Center(grids.AnyTile(g.grid, &r))))
	}
	var view nav.FieldOfView
	for range 60 {
		g.Place(player, noumiso.Vec{X: float64(r.IntN(24)), Y: float64(r.IntN(24))})
		g.ai.Step()
		view.Look(g.grid, g.tile(player), sight)
		for _, e := range orcs {
			if sees := g.foe.Get(g.Get(e).Blackboard) == player; sees != view.Has(g.tile(e)) {
				t.Fatalf("a monster on %v sees the player on %v: %v", g.tile(e), g.tile(player), sees)
			}
		}
	}
}

func TestThePlayerTakesLinksAndOpensDoors(t *testing.T) {
	g := newGame(t, `
		@#a#b
		####c`)
	tile := func(mark rune) nav.Tile { return g.marks[mark][0] }
	door := must(g.grid.AddLink(nav.Link{From: tile('@'), To: tile('a'), Shut: true, Openers: nav.AllClasses}))
	must(g.grid.AddLink(nav.Link{From: tile('a'), To: tile('b'), Shut: true}))
	must(g.grid.AddLink(nav.Link{From: tile('a'), To: tile('c')}))
	player, orc := g.Spawn(noumiso.Kind{With: components.HasIntent}, g.at('@')), g.walker('c', noumiso.Agent{Team: 1})
	try := func(dx, dy int) string { return fmt.Sprint(g.ai.TryStep(player, dx, dy)) }
	g.expect("the door", try(1, 0), fmt.Sprint(noumiso.Entity(0), true))
	link, _ := g.grid.Link(door)
	g.expect("whether it is shut", link.Shut, false)
	g.expect("the locked door", try(1, 0), fmt.Sprint(noumiso.Entity(0), false))
	g.expect("the stairs", try(2, 1), fmt.Sprint(orc, false))
	g.Get(player).Intent.Move = noumiso.Vec{X: -1}
	g.ai.Step()
	g.expect("the steps", g.ai.StepsTaken(), []nav.Step{
		{Who: player, From: g.at('@'), To: g.at('a'), Link: door}, {Who: player, From: g.at('a'), To: g.at('@'), Link: door},
	})
}

func TestAPlayerOnALinksFarEndIsStruckOrWaitedFor(t *testing.T) {
	for level, blows := range map[string]int{"o.a#@. .##### ......": 8, "o.a#@. .####. ......": 8, "o.a@.. ###### ######": 8, "o.a##@.": 0, "o.a##@": 0} {
		g := newGame(t, level)
		from, to := g.marks['a'][0], g.marks['@'][0]
		g.grid.SetFence(from, nav.Tile{X: from.X + 1}, nav.Fence{Forward: nav.AllClasses, Back: nav.AllClasses})
		must(g.grid.AddLink(nav.Link{From: from, To: to}))
		_, orcs := g.pack(noumiso.Agent{})
		g.ai.Steps(10)
		g.expect(level, []any{g.tile(orcs[0]), len(g.hits[orcs[0]])}, []any{from, blows})
		g.ai.Steps(40)
		g.expect(level+" later", []any{g.tile(orcs[0]), g.Get(orcs[0]).Route.Failure().Cause}, []any{from, nav.NoCause})
	}
}

func TestSettingsInTilesOnLargeTilesAreReportedOnce(t *testing.T) {
	for scale, want := range map[float64]int{1: 2, 16: 0} {
		defs, warnings := noumiso.NewDefinitions(), 0
		defs.OnWarning(func(error) { warnings++ })
		grid := must(nav.NewGrid(4, 4, nav.Layout{TileSize: 16}))
		ai := must(noumiso.New(defs, noumiso.Config{Grid: grid, Turns: true, Workers: 1}))
		zombie := noumiso.Kind{Agent: noumiso.Agent{Speed: 0.5 * scale}, Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 8 * scale}}}
		noumiso.NewWorld(ai).Spawn(zombie, grid.Center(nav.Tile{}))
		if ai.Steps(3); warnings != want {
			t.Errorf("at a scale of %v there are %d warnings, not %d", scale, warnings, want)
		}
	}
}
