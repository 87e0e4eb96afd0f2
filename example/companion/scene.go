// Package companion is a scene: a companion leads a player along the golden path, and detours to show healing plants
// and to spring traps, while enemies appear ahead and out of sight. Its trees and queries are in companion.yaml.
//
// It serves the example and the tests, and is no part of the library's API.
package companion

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

// TreeFile is the name of the scene's tree file.
const TreeFile = "companion.yaml"

//go:embed companion.yaml
var embedded embed.FS

const (
	partyTeam = iota
	enemyTeam
	plantTeam
	trapTeam
)

const (
	spawnFrames = 240
	gateReach   = 4 // the player has arrived when it is this near the exit
	trapReach   = 5
)

// Scene is the level. All of its state is in the AI, so a snapshot of that is one of the game.
type Scene struct {
	AI                *noumiso.AI
	World             *noumiso.World
	Player, Companion noumiso.Entity

	level
	enemy noumiso.Kind
	lair  noumiso.Question
	keys
}

type keys struct {
	player, companion, errand, prey blackboard.Key[noumiso.Entity]
	exit, spot                      blackboard.Key[geom.Vec]
	hp                              blackboard.Key[float64]
	// The score, which the whole world shares.
	crossings, spawned, bitten, healed, sprung, trapped blackboard.Key[int]
}

func declare(d *noumiso.Definitions) keys {
	entity := func(name string) blackboard.Key[noumiso.Entity] { return noumiso.Key[noumiso.Entity](d, name) }
	score := func(name string) blackboard.Key[int] { return noumiso.Key[int](d, name).SharedBy(blackboard.World) }
	return keys{
		player: entity("player"), companion: entity("companion"), errand: entity("errand"), prey: entity("prey"),
		exit: noumiso.Key[geom.Vec](d, "exit"), spot: noumiso.Key[geom.Vec](d, "spot"), hp: noumiso.Key[float64](d, "hp"),
		crossings: score("crossings"), spawned: score("spawned"), bitten: score("bitten"),
		healed: score("healed"), sprung: score("sprung"), trapped: score("trapped"),
	}
}

// New returns a level made from config.Seed, so config.Grid is ignored. trees holds the TreeFile; nil means the built-in one.
func New(config noumiso.Config, trees fs.FS) (*Scene, error) {
	defs := noumiso.NewDefinitions()
	s := &Scene{keys: declare(defs)}
	defs.Task("Spring", s.spring)
	defs.Task("Vanish", func(a *noumiso.Actor) bt.Status {
		s.World.Remove(a.Entity())
		return bt.Success
	})
	if trees == nil {
		trees = embedded
	}
	_, err := defs.LoadTree(trees, TreeFile)
	if err == nil {
		s.level, err = newLevel(config.Seed)
	}
	config.Grid = s.grid
	if err == nil {
		s.AI, err = noumiso.New(defs, config)
	}
	if err == nil {
		err = s.populate(defs)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Scene) populate(defs *noumiso.Definitions) error {
	var missing error
	tree := func(name string) *bt.Tree {
		t := defs.Library().Tree(name)
		if t == nil {
			missing = errors.Join(missing, fmt.Errorf("%s has no tree %q that can run on its own", TreeFile, name))
		}
		return t
	}
	plant, plantErr := defs.Object("plant", noumiso.ObjectType{Use: tree("ShowPlant"), Within: 1, Cooldown: 30})
	trap, trapErr := defs.Object("trap", noumiso.ObjectType{Use: tree("SpringTrap"), Within: 1, Cooldown: 30})
	s.lair = noumiso.Question{Tree: tree("FindLair"), Agent: noumiso.Agent{Team: enemyTeam}}
	s.enemy = noumiso.Kind{
		Agent:   noumiso.Agent{Team: enemyTeam, Speed: 2},
		Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 5}, Seen: s.prey},
		Tree:    tree("Enemy"),
	}
	s.World = noumiso.NewWorld(s.AI)
	s.Player = s.World.Spawn(noumiso.Kind{Agent: noumiso.Agent{Speed: 3}, Tree: tree("Player")}, s.gates[0])
	s.Companion = s.World.Spawn(noumiso.Kind{Agent: noumiso.Agent{Speed: 6, Radius: 0.3}, Tree: tree("Companion")}, s.gates[0].Add(geom.Vec{Y: -3}))
	for _, at := range s.plants {
		s.World.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: plantTeam, Radius: -1}, Object: plant}, at)
	}
	for _, at := range s.traps {
		s.World.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: trapTeam, Radius: -1}, Object: trap}, at)
	}
	for _, side := range [...]uint8{partyTeam, enemyTeam} {
		s.AI.Relations().Set(side, plantTeam, sensors.Neutral)
		s.AI.Relations().Set(side, trapTeam, sensors.Neutral)
	}
	b := s.AI.WorldBoard()
	s.player.Set(b, s.Player)
	s.companion.Set(b, s.Companion)
	s.exit.Set(b, s.gates[1])
	return errors.Join(missing, plantErr, trapErr)
}

// Step runs one frame of the game. When the player reaches the exit, the way back becomes the golden path.
func (s *Scene) Step() {
	s.AI.Step()
	if b := s.AI.WorldBoard(); s.World.Position(s.Player).Dist(s.exit.Get(b)) < gateReach {
		s.exit.Set(b, s.gates[s.crossings.Get(b)%2])
		s.count(s.crossings)
	}
	if s.AI.Frame()%spawnFrames == 1 {
		if lairs, err := s.AI.Ask(&s.lair); err == nil && len(lairs) > 0 {
			s.World.Spawn(s.enemy, lairs[0].At)
			s.count(s.spawned)
		}
	}
}

// spring removes the enemies round the trap that the agent has claimed.
func (s *Scene) spring(a *noumiso.Actor) bt.Status {
	trap := s.World.Position(a.Claimed())
	for e := range s.AI.Agents().Team(enemyTeam) {
		if s.World.Position(e).Dist(trap) <= trapReach {
			s.World.Remove(e)
			s.count(s.trapped)
		}
	}
	s.count(s.sprung)
	return bt.Success
}

// Score is how the party is doing.
type Score struct {
	// Crossings is how often the player has reached the exit.
	Crossings int
	// Spawned counts enemies. Bitten is those that reached the player, and Trapped those that a trap caught.
	Spawned, Bitten, Trapped int
	// Healed counts the plants that were eaten, and Sprung the traps that were set off.
	Healed, Sprung int
}

// Score returns the score so far.
func (s *Scene) Score() Score {
	b := s.AI.WorldBoard()
	return Score{s.crossings.Get(b), s.spawned.Get(b), s.bitten.Get(b), s.trapped.Get(b), s.healed.Get(b), s.sprung.Get(b)}
}

// Health returns the player's, out of 100.
func (s *Scene) Health() float64 { return s.hp.Get(s.AI.WorldBoard()) }

func (s *Scene) count(key blackboard.Key[int]) {
	key.Set(s.AI.WorldBoard(), key.Get(s.AI.WorldBoard())+1)
}

// detour returns the object that the companion is bound for, if any.
func (s *Scene) detour() noumiso.Entity { return s.errand.Get(s.World.Get(s.Companion).Blackboard) }
