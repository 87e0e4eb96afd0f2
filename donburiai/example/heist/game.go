// Package heist is the rules of a small stealth game. It opens no window, so that tests can play it.
//
// Start at [New], which joins noumiso to a donburi world. The trees are in guards.go and autopilot.go.
package heist

import (
	"unicode"

	"github.com/kelindar/tile"
	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/sensors"
)

// Game is one attempt at the level. Call Update 60 times a second.
type Game struct {
	*ecs.ECS
	Plugin       *donburiai.Plugin
	Player, Door *donburi.Entry
	Loot, Exit   gmath.Vec

	tiles  *tile.Grid[string]
	mirror *donburiai.Mirror
	random gmath.Rand
}

// New makes a world and an AI for it. The keys and the trees are those of every other game.
func New(seed int64) (*Game, error) {
	tiles := newTiles()
	mirror, err := donburiai.NewMirror(tiles, cost, donburiai.MirrorOptions{TileSize: TileSize})
	if err != nil {
		return nil, err
	}
	ai, err := noumiso.New(defs, noumiso.Config{Grid: mirror.Grid(), Seed: uint64(seed)})
	if err != nil {
		return nil, err
	}

	g := &Game{ECS: ecs.NewECS(donburi.NewWorld()), tiles: tiles, mirror: mirror}
	g.random.SetSeed(seed)
	g.Plugin = donburiai.Install(g.ECS, ai,
		donburiai.Follow(mirror),
		donburiai.Bind(hasLoot, Thief, func(t *ThiefData) bool { return t.HasLoot }, nil),
		donburiai.Publish(donburiai.Events{Sensed: sensors.Seen}),
	)
	donburiai.Sensed.Subscribe(g.World, g.raiseAlarm)
	g.AddSystem(g.obeyButtons).AddSystem(g.swingDoor).AddSystem(g.steal).AddSystem(g.fadeRipples)
	if err := g.hangDoor(); err != nil {
		return nil, err
	}
	g.populate()
	return g, nil
}

// Close ends the AI's goroutines.
func (g *Game) Close() { g.Plugin.AI().Close() }

func (g *Game) populate() {
	g.Loot, g.Exit = g.find('$'), g.find('@')
	g.Player = g.Plugin.Spawn(thief, g.Exit, Thief)
	board := donburiai.Blackboard.Get(g.Player)
	lootAt.Set(board, noumiso.Vec(g.Loot))
	exitAt.Set(board, noumiso.Vec(g.Exit))
	doorAt.Set(board, noumiso.Vec(Door.Get(g.Door).At))

	for _, mark := range beats {
		g.post(guard, Guard, g.find(tile.Value(mark)), g.find(tile.Value(unicode.ToLower(mark))))
	}
}

// post spawns a guard who walks between two points, starting from either.
func (g *Game) post(kind noumiso.Kind, tag donburi.IComponentType, from, to gmath.Vec) {
	if g.random.Bool() {
		from, to = to, from
	}
	board := donburiai.Blackboard.Get(g.Plugin.Spawn(kind, from, tag))
	beatStart.Set(board, noumiso.Vec(from))
	beatEnd.Set(board, noumiso.Vec(to))
}

// Reinforce spawns recruits, each with a beat of its own that keeps away from where the player stands.
func (g *Game) Reinforce(count int) {
	for range count {
		from := g.somewhere(gmath.Vec{X: Width / 2, Y: Height / 2}, Width/2)
		g.post(recruit, Recruit, from, g.somewhere(from, 6*TileSize))
	}
}

func (g *Game) somewhere(around gmath.Vec, within float64) gmath.Vec {
	for {
		at := around.Add(g.random.Offset(-within, within))
		if g.passable(at) && at.DistanceTo(g.Plugin.Position(g.Player)) > 6*TileSize {
			return at
		}
	}
}
