package turns_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// game is a level drawn in letters. # is a wall, ~ is mud that costs 3, and any other letter marks a tile.
type game struct {
	*testing.T
	*noumiso.World
	defs  *noumiso.Definitions
	ai    *noumiso.AI
	grid  *nav.Grid
	marks map[rune][]nav.Tile

	foe  blackboard.Key[noumiso.Entity]
	hit  bt.Node
	hits map[noumiso.Entity][]int // the turns of each agent's blows
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func newGame(t *testing.T, picture string) *game {
	t.Helper()
	return newGameWith(t, picture, noumiso.Config{Turns: true})
}

func newGameWith(t *testing.T, picture string, config noumiso.Config) *game {
	t.Helper()
	rows := strings.Fields(picture)
	g := &game{T: t, defs: noumiso.NewDefinitions(), marks: map[rune][]nav.Tile{}, hits: map[noumiso.Entity][]int{}}
	g.grid = must(nav.NewGrid(len(rows[0]), len(rows), nav.Layout{}))
	for y, row := range rows {
		for x, letter := range row {
			at := nav.Tile{X: x, Y: y}
			g.marks[letter] = append(g.marks[letter], at)
			if g.grid.SetWall(at, letter == '#'); letter == '~' {
				g.grid.SetCost(at, nav.Walking, 3)
			}
		}
	}
	g.foe = noumiso.Key[noumiso.Entity](g.defs, "foe")
	g.hit = g.defs.Task("Hit", func(a *noumiso.Actor) bt.Status {
		g.hits[a.Entity()] = append(g.hits[a.Entity()], g.ai.Frame())
		return bt.Success
	})
	g.defs.OnWarning(func(err error) { t.Error(err) })
	config.Grid, config.Workers = g.grid, 1
	g.ai = must(noumiso.New(g.defs, config))
	g.World = noumiso.NewWorld(g.ai)
	return g
}

func (g *game) at(mark rune) noumiso.Vec { return g.grid.Center(g.marks[mark][0]) }

func (g *game) tile(e noumiso.Entity) nav.Tile { return g.grid.TileAt(g.Position(e)) }

func (g *game) tree(nodes ...bt.Node) *bt.Tree {
	return must(g.defs.Tree(string(rune('A'+len(g.defs.Library().Trees()))), bt.Sequence(nodes...)))
}

// walker spawns an agent that takes orders.
func (g *game) walker(mark rune, a noumiso.Agent) noumiso.Entity {
	return g.Spawn(noumiso.Kind{Agent: a, With: components.HasRoute}, g.at(mark))
}

func (g *game) send(mark, to rune, a noumiso.Agent) noumiso.Entity {
	e := g.walker(mark, a)
	g.Get(e).Route.Go(nav.Order{Goal: g.at(to)})
	return e
}

// pack spawns a player on @, and on each o an agent that chases and hits it.
func (g *game) pack(a noumiso.Agent) (player noumiso.Entity, orcs []noumiso.Entity) {
	player = g.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: 1}}, g.at('@'))
	tree := g.tree(noumiso.MoveTo(g.foe, 0), noumiso.Spend(1), g.hit)
	for _, at := range g.marks['o'] {
		orcs = append(orcs, g.Spawn(noumiso.Kind{Agent: a, Tree: tree}, g.grid.Center(at)))
		g.foe.Set(g.Get(orcs[len(orcs)-1]).Blackboard, player)
	}
	return player, orcs
}

// finish returns how many turns it takes until the orders of some agents have ended, which must all be in one way.
func (g *game) finish(want nav.Progress, agents ...noumiso.Entity) (turns int) {
	g.Helper()
	for _, e := range agents {
		for ; g.Get(e).Route.Progress().Active() && turns < 2000; turns++ {
			g.ai.Step()
		}
		if r := g.Get(e).Route; r.Progress() != want {
			g.Fatalf("after %d turns %v is %v on %v (%v); want %v", turns, e, r.Progress(), g.tile(e), r.Failure(), want)
		}
	}
	return turns
}

func (g *game) expect(what string, got, want any) {
	g.Helper()
	if got, want := fmt.Sprint(got), fmt.Sprint(want); got != want {
		g.Errorf("%s: %s; want %s", what, got, want)
	}
}
