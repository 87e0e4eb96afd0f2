package turns_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
)

func (g *game) hitters(turn int) (n int) {
	for _, turns := range g.hits {
		if turns[len(turns)-1] == turn {
			n++
		}
	}
	return n
}

func TestAQueueMovesAsOneAndWaitsItsTurn(t *testing.T) {
	for _, row := range []string{"oooooo......@", "@......oooooo"} {
		g := newGame(t, row)
		_, orcs := g.pack(noumiso.Agent{})
		for range 6 {
			g.ai.Step()
			g.expect("steps on the way", len(g.ai.StepsTaken()), 6)
		}
		g.ai.Steps(100)
		g.expect("steps in the queue", g.ai.StepsTaken(), []nav.Step{})
		g.expect("hitters", len(g.hits), 1)
		for _, e := range orcs {
			if len(g.hits[e]) == 100 {
				g.Remove(e)
			}
		}
		g.ai.Step()
		g.expect("steps once the first has fallen", len(g.ai.StepsTaken()), 5)
	}
}

func TestAPackFlanksInARoom(t *testing.T) {
	const level = `
		##########.........
		##########.........
		##########.........
		oooooooo.......@...
		##########.........
		##########.........
		##########.........`
	for rule, want := range map[nav.Diagonals]int{nav.ClearCorners: 8, nav.NoDiagonals: 4} {
		g := newGame(t, level)
		g.pack(noumiso.Agent{Movement: g.defs.Stepping("orc", noumiso.Stepping{Diagonals: rule})})
		g.ai.Steps(20)
		g.expect(fmt.Sprint("hitters by rule ", rule), g.hitters(20), want)
		g.ai.Steps(20)
		g.expect("steps once it is surrounded", len(g.ai.StepsTaken()), 0)
	}
}

func TestAPackSplitsToComeFromBehind(t *testing.T) {
	g := newGame(t, `
		oooo.....@..
		####.######.
		####........`)
	g.pack(noumiso.Agent{})
	g.ai.Steps(22)
	g.expect("hitters", g.hitters(22), 2)
}

func TestFriendsSwapInACorridorAndFoesDoNot(t *testing.T) {
	g := newGame(t, "abc....xyz")
	var all []noumiso.Entity
	for i, mark := range "abcxyz" {
		all = append(all, g.send(mark, rune("xyzabc"[i]), noumiso.Agent{}))
	}
	g.expect("turns for two files to pass", g.finish(nav.Arrived, all...), 9)

	g = newGame(t, "a..i..z")
	idler, e := g.walker('i', noumiso.Agent{}), g.send('a', 'z', noumiso.Agent{})
	g.expect("turns to pass an idler", g.finish(nav.Arrived, e), 6)
	g.expect("the idler's column", g.tile(idler).X, 2)

	for _, firm := range []noumiso.Agent{{Team: 1}, {HoldPosition: true}, {RightOfWay: 1}, {GameMoves: true}, {Speed: -1}} {
		g = newGame(t, "a..i..z")
		sentry, e := g.walker('i', firm), g.send('a', 'z', noumiso.Agent{})
		g.finish(nav.Stuck, e)
		g.expect("the failure", g.Get(e).Route.Failure(), nav.Failure{Cause: nav.Blocked, Blocker: sentry, Tile: g.marks['i'][0]})
	}
}

func TestSlowFriendsSwapThoughTheyActInDifferentTurns(t *testing.T) {
	g := newGame(t, "a....z")
	first := g.send('a', 'z', noumiso.Agent{Speed: 0.5})
	g.ai.Step()
	g.finish(nav.Arrived, first, g.send('z', 'a', noumiso.Agent{Speed: 0.5}))
}

func TestItGoesRoundASentryHoweverFarThatIs(t *testing.T) {
	g := newGame(t, "a"+strings.Repeat(".", 79)+" s"+strings.Repeat("#", 78)+". z"+strings.Repeat(".", 79))
	g.walker('s', noumiso.Agent{HoldPosition: true})
	if turns := g.finish(nav.Arrived, g.send('a', 'z', noumiso.Agent{})); turns > 165 {
		t.Errorf("it takes %d turns for 160 steps", turns)
	}
}

func TestItGoesRoundAFoeThroughADoorThatAFriendStandsIn(t *testing.T) {
	g := newGame(t, "a"+strings.Repeat(".", 79)+" s"+strings.Repeat("#", 78)+"i z"+strings.Repeat(".", 79))
	g.walker('s', noumiso.Agent{Team: 1})
	g.walker('i', noumiso.Agent{})
	g.finish(nav.Arrived, g.send('a', 'z', noumiso.Agent{}))
}

func TestItPassesFriendsWhoQueueForAFight(t *testing.T) {
	g := newGame(t, `
		dcbaooooo@
		#######z##
		####wxy.##`)
	g.pack(noumiso.Agent{})
	var all []noumiso.Entity
	for i, mark := range "abcd" {
		all = append(all, g.send(mark, rune("wxyz"[i]), noumiso.Agent{}))
	}
	g.finish(nav.Arrived, all...)
}

func TestItWaitsForAFoeThatIsOnlyHeldUp(t *testing.T) {
	g := newGame(t, "af@.z.y")
	gate := g.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: 1}}, g.at('@'))
	foe, e := g.walker('f', noumiso.Agent{Team: 1}), g.send('a', 'z', noumiso.Agent{})
	g.Get(foe).Route.Go(nav.Order{Target: g.walker('y', noumiso.Agent{Team: 2})})
	g.ai.Steps(20)
	g.Remove(gate)
	g.finish(nav.Arrived, e)
}

func TestASmallFriendSlipsPastAnOgreThatCannotMove(t *testing.T) {
	const level = `
		###..###
		a..o...z`
	g := newGame(t, level)
	ogre, e := g.walker('o', noumiso.Agent{Radius: 1}), g.send('a', 'z', noumiso.Agent{})
	g.ai.Step()
	was := g.Position(ogre)
	var slips []nav.Step
	for range 20 {
		g.ai.Step()
		slips = append(slips, slices.DeleteFunc(slices.Clone(g.ai.StepsTaken()), func(s nav.Step) bool { return s.Kind != nav.Slipped })...)
	}
	g.finish(nav.Arrived, e)
	g.expect("the slips", slips, []nav.Step{{Who: e, From: noumiso.Vec{X: 2.5, Y: 1.5}, To: noumiso.Vec{X: 5.5, Y: 1.5}, Kind: nav.Slipped}})
	g.expect("the ogre", g.Position(ogre), was)

	g = newGame(t, "###....## a.....z..")
	for _, x := range []float64{4, 6} {
		g.Spawn(noumiso.Kind{Agent: noumiso.Agent{Radius: 1}, With: components.HasRoute}, noumiso.Vec{X: x, Y: 1})
	}
	e = g.send('a', 'z', noumiso.Agent{})
	g.finish(nav.Arrived, e)
}

func TestNobodyGivesUpBehindOneWhoIsSlow(t *testing.T) {
	g := newGame(t, "abcs....wxyz")
	g.finish(nav.Arrived, g.send('a', 'w', noumiso.Agent{}), g.send('b', 'x', noumiso.Agent{Speed: 3}), g.send('c', 'y', noumiso.Agent{}),
		g.send('s', 'z', noumiso.Agent{Speed: 0.02}))
}

func TestManyWhoAreSentToOneTileGatherRoundIt(t *testing.T) {
	g := newGame(t, strings.Repeat("oo............ ", 4)+"oo.......z.... "+strings.Repeat("oo............ ", 4))
	var all []noumiso.Entity
	for _, at := range g.marks['o'] {
		g.marks['a'] = []nav.Tile{at}
		all = append(all, g.walker('a', noumiso.Agent{}))
	}
	g.ai.Send(all, nav.Order{Goal: g.at('z')})
	g.finish(nav.Arrived, all...)
	for _, e := range all {
		if gap := g.Position(e).Dist(g.at('z')); gap > 4.3 || (gap > 0) != g.Get(e).Route.FellShort() {
			t.Errorf("%v is %.1f tiles off, and has fallen short: %v", e, gap, g.Get(e).Route.FellShort())
		}
	}
}

func TestAnOgreNeedsTwoTilesAndFriendsMakeWay(t *testing.T) {
	const level = `
		....######....
		.a....ijk...z.
		......lmn.....
		....######....
		#.############
		.y............
		..............`
	ogre := noumiso.Agent{Radius: 1}
	g := newGame(t, level)
	e := g.send('a', 'y', ogre)
	g.finish(nav.NoPath, e)
	g.expect("the cause", g.Get(e).Route.Failure().Cause, nav.TooWide)
	for _, mark := range "ijk" {
		g.walker(mark, noumiso.Agent{})
	}
	all := []noumiso.Entity{e, g.send('l', 'y', noumiso.Agent{}), g.send('m', 'a', noumiso.Agent{}), g.walker('n', noumiso.Agent{})}
	g.Get(e).Route.Go(nav.Order{Goal: g.at('z')})
	g.finish(nav.Arrived, all[:3]...)
	g.expect("the ogre's middle", g.Position(e), noumiso.Vec{X: 13, Y: 2})

	for middle, most := range map[string]int{"#": 30, ".": 18} {
		side := strings.Repeat("......"+strings.Repeat(middle, 6)+"...... ", 2)
		g = newGame(t, side+"a...............z. .................. "+side)
		if turns := g.finish(nav.Arrived, g.send('a', 'z', ogre), g.send('z', 'a', ogre)); turns > most {
			t.Errorf("two ogres take %d turns to pass each other between %s", turns, middle)
		}
	}
}

func TestAPackTakesEverySideThatItCanGetTo(t *testing.T) {
	for seed := range uint64(*levels) {
		r, rule := rng.New(seed, 0), [...]nav.Diagonals{nav.ClearCorners, nav.NoDiagonals}[seed%2]
		g := newGame(t, strings.Repeat("................ ", 12))
		for i := range 12 { // pillars that close off nothing
			g.grid.SetWall(nav.Tile{X: 1 + i%4*4 + r.IntN(2), Y: 1 + i/4*4 + r.IntN(2)}, true)
		}
		at, den := nav.Tile{X: 4 * r.IntN(4), Y: r.IntN(12)}, grids.AnyTile(g.grid, &r)
		g.marks['@'], g.marks['o'] = []nav.Tile{at}, slices.Repeat([]nav.Tile{den}, 10)
		g.pack(noumiso.Agent{Movement: g.defs.Stepping("orc", noumiso.Stepping{Diagonals: rule})})
		g.ai.Steps(36)
		// No orc that is not hitting has a way over free tiles to a free side.
		floor := g.grid.Layer(nav.Mover{})
		steps := func(a, b nav.Tile) bool {
			return floor.CanStep(a, b) && (a.X == b.X || a.Y == b.Y || rule == nav.ClearCorners)
		}
		for flood, next := []nav.Tile{at}, 0; next < len(flood); next++ {
			for i := range 9 {
				to := nav.Tile{X: flood[next].X + i%3 - 1, Y: flood[next].Y + i/3 - 1}
				switch orc := g.ai.Occupant(to); {
				case !steps(flood[next], to) || slices.Contains(flood, to):
				case orc == 0:
					flood = append(flood, to)
				case !slices.Contains(g.hits[orc], 36):
					t.Errorf("seed %d: the orc on %v does not go on to the player on %v", seed, to, at)
				}
			}
		}
	}
}
