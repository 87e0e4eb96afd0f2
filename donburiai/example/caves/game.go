// Package caves is the rules of a small platformer with physics of its own. It opens no window, so that tests can play it.
//
// Start at [New], which joins noumiso to a donburi world. noumiso only fills Intents: physics.go moves everyone by those,
// whether a person or a tree holds the gamepad.
package caves

import (
	"slices"
	"strings"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/nav"
)

// The size of a tile and of the level, in pixels.
const (
	TileSize = 24
	Width    = 40 * TileSize
	Height   = 21 * TileSize
)

// In the level, @ is the player, g a goblin and $ a coin. H is a ladder, and = a one-way platform.
const level = `
########################################
#......................................#
#..$..............$...................$#
#######H....===..####...===...........##
#......H......................###H######
#......H.........................H.....#
#......H..g......................H.....#
#....#########......$............H..$..#
#.................#####...g......H..####
#...............=.......###########....#
#$.....................................#
####...======...====...................#
#......................##.....====.....#
#......g.....$.........##$.............#
#...###H#######....########.......===..#
#......H...............................#
#......H.........===..........====.....#
#......H...............................#
#.@....H......##.........g........##..$#
#############################..#########
########################################`

// Game is one attempt at the level. Call Update 60 times a second.
type Game struct {
	*ecs.ECS
	Plugin *donburiai.Plugin
	Player *donburi.Entry
	// Keys is what the person at the keyboard is holding.
	Keys noumiso.Intent
	// Coins are those that are left, and Hits is how often a goblin has caught the player.
	Coins []noumiso.Vec
	Hits  int

	autopilot bool
}

// New makes a world and an AI for it.
func New() (*Game, error) {
	grid, err := newGrid()
	if err != nil {
		return nil, err
	}
	ai, err := noumiso.New(defs, noumiso.Config{Grid: grid})
	if err != nil {
		return nil, err
	}
	g := &Game{ECS: ecs.NewECS(donburi.NewWorld())}
	g.Plugin = donburiai.Install(g.ECS, ai,
		donburiai.Position(Body, func(b *BodyData) gmath.Vec { return b.At }, func(b *BodyData, at gmath.Vec) { b.At = at }),
		donburiai.Velocity(Body, func(b *BodyData) gmath.Vec { return b.Velocity }),
	)
	g.AddSystem(g.moveBodies).AddSystem(g.takeCoins).AddSystem(g.takeHits)
	for y, row := range strings.Fields(level) {
		for x, mark := range row {
			switch at := grid.Center(nav.Tile{X: x, Y: y}); mark {
			case '@':
				g.Player = g.spawn(player, heroMoves, at)
			case 'g':
				g.spawn(goblin, goblinMoves, at, Goblin)
			case '$':
				g.Coins = append(g.Coins, at)
			}
		}
	}
	coins.Set(ai.WorldBoard(), g.Coins)
	return g, nil
}

func newGrid() (*nav.Grid, error) {
	grid, err := nav.NewGrid(Width/TileSize, Height/TileSize, nav.Layout{TileSize: TileSize})
	if err != nil {
		return nil, err
	}
	footings := map[rune]nav.Footing{'H': nav.Ladder, '=': nav.Platform}
	for y, row := range strings.Fields(level) {
		for x, mark := range row {
			grid.SetWall(nav.Tile{X: x, Y: y}, mark == '#')
			grid.SetFooting(nav.Tile{X: x, Y: y}, footings[mark])
		}
	}
	return grid, nil
}

// Close ends the AI's goroutines.
func (g *Game) Close() { g.Plugin.AI().Close() }

func (g *Game) spawn(kind noumiso.Kind, moves noumiso.SideView, at noumiso.Vec, tags ...donburi.IComponentType) *donburi.Entry {
	e := g.Plugin.Spawn(kind, gmath.Vec(at), append(tags, Body)...)
	Body.Get(e).Moves = moves
	return e
}

// ToggleAutopilot hands the player's gamepad to a tree, or takes it back.
func (g *Game) ToggleAutopilot() {
	g.autopilot = !g.autopilot
	if cursor := donburiai.TreeCursor.Get(g.Player); g.autopilot {
		cursor.Run(autopilot)
	} else {
		cursor.Run(nil)
	}
}

func (g *Game) takeCoins(*ecs.ECS) {
	before, at := len(g.Coins), noumiso.Vec(Body.Get(g.Player).At)
	g.Coins = slices.DeleteFunc(g.Coins, func(coin noumiso.Vec) bool { return coin.Dist(at) < 0.7*TileSize })
	if len(g.Coins) < before {
		coins.Set(g.Plugin.AI().WorldBoard(), g.Coins)
	}
}

// takeHits throws the player away from a goblin that touches it. The AI is told nothing, and finds its way again.
func (g *Game) takeHits(*ecs.ECS) {
	hero := Body.Get(g.Player)
	for e := range Goblin.Iter(g.World) {
		if away := hero.At.Sub(Body.Get(e).At); hero.Shield <= 0 && away.Len() < 0.8*TileSize {
			hero.knock(away.X)
			g.Hits++
		}
	}
}
