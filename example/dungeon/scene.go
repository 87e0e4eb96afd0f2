// Package dungeon is a scene: a turn-based roguelike, in which a hero explores rooms full of orcs, quick rats, slow zombies
// and ogres of 2×2 tiles. Their trees are in dungeon.yaml.
//
// It serves the example, the tests and the benchmarks, and is no part of the library's API.
package dungeon

import (
	"embed"
	"fmt"
	"io/fs"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// TreeFile is the name of the scene's tree file.
const TreeFile = "dungeon.yaml"

//go:embed dungeon.yaml
var embedded embed.FS

const sightRange, monstersInRoom = 8, 4

// breed is a kind of monster.
type breed struct {
	name  string
	agent noumiso.Agent
	hits  int // that it takes to slay
}

func breeds() []breed {
	return []breed{
		{"orc", noumiso.Agent{Team: 1}, 2},
		{"rat", noumiso.Agent{Team: 1, Speed: 2, Radius: 0.3}, 1},
		{"zombie", noumiso.Agent{Team: 1, Speed: 0.5}, 3},
		{"ogre", noumiso.Agent{Team: 1, Radius: 1}, 6},
	}
}

// Scene is the level. All of its state is in the AI, so a snapshot of that is one of the game.
type Scene struct {
	AI    *noumiso.AI
	World *noumiso.World
	Hero  noumiso.Entity

	rooms                []noumiso.Vec
	foe                  blackboard.Key[noumiso.Entity]
	spot, trail          blackboard.Key[noumiso.Vec]
	breed, wounds, slain blackboard.Key[int]
}

// New returns a level made from config.Seed, so config.Grid is ignored. trees holds the TreeFile; nil means the built-in one.
func New(config noumiso.Config, monsters int, trees fs.FS) (*Scene, error) {
	defs := noumiso.NewDefinitions()
	s := &Scene{
		foe: noumiso.Key[noumiso.Entity](defs, "foe"), spot: noumiso.Key[noumiso.Vec](defs, "spot"), trail: noumiso.Key[noumiso.Vec](defs, "trail"),
		breed: noumiso.Key[int](defs, "breed"), wounds: noumiso.Key[int](defs, "wounds"), slain: noumiso.Key[int](defs, "slain"),
	}
	senses := noumiso.Sensors{Sight: noumiso.Sight{Range: sightRange}, Seen: s.foe, SeenAt: s.trail}
	strike := s.strike
	defs.Task("Strike", func(a *noumiso.Actor) bt.Status { a.Later(strike); return bt.Success }, bt.ParallelSafe())
	defs.Task("PickRoom", func(a *noumiso.Actor) bt.Status { s.spot.Set(a.Blackboard(), s.anyRoom(a.Rand())); return bt.Success })
	if trees == nil {
		trees = embedded
	}
	if _, err := defs.LoadTree(trees, TreeFile); err != nil {
		return nil, err
	}
	hero, monster := defs.Library().Tree("Hero"), defs.Library().Tree("Monster")
	if hero == nil || monster == nil {
		return nil, fmt.Errorf("%s needs the trees Hero and Monster", TreeFile)
	}
	random := bt.Rand(config.Seed)
	grid, rooms, err := dig(max(monsters/monstersInRoom, 2), &random)
	if err != nil {
		return nil, err
	}
	for _, room := range rooms {
		s.rooms = append(s.rooms, grid.Center(room))
	}
	config.Grid, config.Turns = grid, true
	s.AI, err = noumiso.New(defs, config)
	if err != nil {
		return nil, err
	}
	s.World = noumiso.NewWorld(s.AI)
	s.Hero = s.World.Spawn(noumiso.Kind{Sensors: senses, Tree: hero}, s.rooms[0])
	for i := range monsters { // those who share a room are put on the nearest free tiles
		kind := max(i%8-4, 0)
		e := s.World.Spawn(noumiso.Kind{Agent: breeds()[kind].agent, Sensors: senses, Tree: monster}, s.anyRoom(&random))
		s.breed.Set(s.World.Get(e).Blackboard, kind)
	}
	return s, nil
}

func (s *Scene) anyRoom(random *bt.Rand) noumiso.Vec { return s.rooms[random.IntN(len(s.rooms))] }

// strike wounds an agent's foe. The hero cannot die, and a monster that does rises again in any room.
func (s *Scene) strike(a *noumiso.Actor) {
	foe := s.foe.Get(a.Blackboard())
	b := s.World.Get(foe).Blackboard
	if b == nil {
		return
	}
	s.wounds.Set(b, s.wounds.Get(b)+1)
	if foe != s.Hero && s.wounds.Get(b) >= breeds()[s.breedOf(b)].hits {
		s.wounds.Set(b, 0)
		s.trail.Clear(b)
		s.slain.Set(a.Blackboard(), s.slain.Get(a.Blackboard())+1)
		s.World.Place(foe, s.anyRoom(a.Rand()))
	}
}

// Score returns how many monsters the hero has slain, and how many blows it has taken.
func (s *Scene) Score() (slain, wounds int) {
	b := s.World.Get(s.Hero).Blackboard
	return s.slain.Get(b), s.wounds.Get(b)
}

// breedOf returns a monster's place among the breeds, whatever a tree file or the inspector has written to the key.
func (s *Scene) breedOf(b *blackboard.Board) int { return max(0, min(s.breed.Get(b), len(breeds())-1)) }
