// Package platformer is a scene in side view: explorers roam over ledges, platforms and ladders, and goblins patrol,
// give chase and knock them back. noumiso's own body moves them all. Its trees are in platformer.yaml.
//
// It serves the example, the tests and the benchmarks, and is no part of the library's API.
package platformer

import (
	"embed"
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"math"
	"math/rand/v2"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// TreeFile is the name of the scene's tree file.
const TreeFile = "platformer.yaml"

//go:embed platformer.yaml
var embedded embed.FS

const (
	explorerTeam = iota
	goblinTeam
)

// Scene is the level. All of its state is in the AI, so a snapshot of that is one of the game.
type Scene struct {
	AI    *noumiso.AI
	World *noumiso.World

	prey   blackboard.Key[noumiso.Entity]
	knocks blackboard.Key[int]
}

// New returns a level with so many agents, of whom every other is a goblin. Without a config.Grid, which is in tiles,
// it makes one from config.Seed. trees holds the TreeFile; nil means the built-in one.
func New(config noumiso.Config, agents int, trees fs.FS) (*Scene, error) {
	defs, random := noumiso.NewDefinitions(), rand.New(rand.NewPCG(config.Seed, 0))
	s := &Scene{prey: noumiso.Key[noumiso.Entity](defs, "prey"), knocks: noumiso.Key[int](defs, "knocks").SharedBy(blackboard.World)}
	explorer := defs.SideView("explorer", noumiso.SideView{Speed: 7, Gravity: 45, JumpHeight: 3.5, JumpCut: 0.6})
	goblin := defs.SideView("goblin", noumiso.SideView{Speed: 5.5, Gravity: 45, JumpHeight: 2.4, Width: 0.8, Height: 0.7})
	defs.Task("Knock", s.knock)
	if trees == nil {
		trees = embedded
	}
	_, err := defs.LoadTree(trees, TreeFile)
	if err == nil && config.Grid == nil {
		config.Grid, err = newLevel(random, agents)
	}
	if err == nil {
		s.AI, err = noumiso.New(defs, config)
	}
	if err != nil {
		return nil, err
	}

	kinds := [...]noumiso.Kind{
		{Agent: noumiso.Agent{Team: explorerTeam, Movement: explorer}, Tree: defs.Library().Tree("Explorer")},
		{
			Agent: noumiso.Agent{Team: goblinTeam, Movement: goblin}, Tree: defs.Library().Tree("Goblin"),
			Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 7, Cone: math.Pi}, Seen: s.prey},
		},
	}
	places := floors(config.Grid)
	if kinds[0].Tree == nil || kinds[1].Tree == nil {
		return nil, fmt.Errorf("%s needs the trees Explorer and Goblin", TreeFile)
	} else if len(places) == 0 {
		return nil, errors.New("the map has no floor to stand on")
	}
	s.World = noumiso.NewWorld(s.AI)
	for i := range agents {
		s.World.Spawn(kinds[i%2], places[random.IntN(len(places))])
	}
	return s, nil
}

// knock throws a goblin's prey up and away.
func (s *Scene) knock(a *noumiso.Actor) bt.Status {
	prey := s.prey.Get(a.Blackboard())
	s.AI.KnockBack(prey, noumiso.Vec{X: math.Copysign(8, s.World.Position(prey).X-a.Position().X), Y: -10})
	s.knocks.Set(a.Blackboard(), s.Knocks()+1)
	return bt.Success
}

// Knocks returns how often a goblin has caught an explorer.
func (s *Scene) Knocks() int { return s.knocks.Get(s.AI.WorldBoard()) }

// Legend gives the name and the colour of each team.
func Legend() []draw.LegendEntry {
	return []draw.LegendEntry{
		explorerTeam: {Label: "explorer", Color: color.NRGBA{R: 0x5b, G: 0xb4, B: 0xf0, A: 0xff}},
		goblinTeam:   {Label: "goblin", Color: color.NRGBA{R: 0xf0, G: 0x55, B: 0x45, A: 0xff}},
	}
}

// Draw draws everyone, with the arcs that lie ahead.
func (s *Scene) Draw(c draw.Canvas) {
	for team, entry := range Legend() {
		faint := entry.Color
		faint.A = 0x80
		for e := range s.AI.Agents().Team(uint8(team)) {
			draw.Route(c, s.AI, e, faint)
			draw.Agent(c, s.AI, e, entry.Color)
		}
	}
}

// floors returns the middles of the open tiles that are above walls.
func floors(g *nav.Grid) (places []noumiso.Vec) {
	width, height := g.Size()
	for i := range width * (height - 1) {
		if t := (nav.Tile{X: i % width, Y: i / width}); g.Walkable(t) && !g.Walkable(nav.Tile{X: t.X, Y: t.Y + 1}) {
			places = append(places, g.Center(t))
		}
	}
	return places
}
