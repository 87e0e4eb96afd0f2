// Package parking is a scene: cars keep arriving in a lot, and one character clears them. Everyone's behaviour is
// in parking.yaml. The character acts only through its Intent, which the rules read as they would a player's.
//
// It serves the example and the tests, and is no part of the library's API.
package parking

import (
	"embed"
	"io/fs"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/sensors"
)

// TreeFile is the name of the scene's tree file.
const TreeFile = "parking.yaml"

//go:embed parking.yaml
var embedded embed.FS

const picture = `
	................................................
	................................................
	................................................
	................................................
	....########......############......########....
	....#......................................#....
	....#......................................#....
	....#......................................#....
	....#......................................#....
	....#......................................#....
	....#.......######............######.......#....
	....#......................................#....
	....#......................................#....
	................................................
	................................................
	................................................
	................................................
	................................................
	................................................
	....#......................................#....
	....#......................................#....
	....#.......######............######.......#....
	....#......................................#....
	....#......................................#....
	....#......................................#....
	....#......................................#....
	....#......................................#....
	....########......############......########....
	................................................
	................................................
	................................................
	................................................`

// inLot reports whether a point is within the fence.
func inLot(p geom.Vec) bool {
	return geom.Rect{Min: geom.Vec{X: 5, Y: 5}, Max: geom.Vec{X: 43, Y: 27}}.Contains(p)
}

// The teams tell the kinds of things apart.
const (
	characterTeam = iota
	carTeam
	tankTeam
	itemTeam
)

// Scene is the lot. All of its state is in its agents, so a snapshot of the AI is one of the game.
type Scene struct {
	Definitions *noumiso.Definitions
	AI          *noumiso.AI
	World       *noumiso.World
	Character   noumiso.Entity

	seed      uint64
	car, tank noumiso.Kind
	keys
}

type keys struct {
	danger, item, target, shunned                          blackboard.Key[noumiso.Entity]
	distance, elbowRoom, reach, blast, hp, ready, forgiven blackboard.Key[float64]
	exposed                                                blackboard.Key[bool]
	bay, exit, hit                                         blackboard.Key[geom.Vec]
	weapon, ammo                                           blackboard.Key[int]
	doing                                                  blackboard.Key[blackboard.Name]
	// The score, which the whole world shares.
	cleared, escaped, fetched, hurt, singed blackboard.Key[int]
}

func declare(d *noumiso.Definitions) keys {
	entity := func(name string) blackboard.Key[noumiso.Entity] { return noumiso.Key[noumiso.Entity](d, name) }
	number := func(name string) blackboard.Key[float64] { return noumiso.Key[float64](d, name) }
	point := func(name string) blackboard.Key[geom.Vec] { return noumiso.Key[geom.Vec](d, name) }
	score := func(name string) blackboard.Key[int] { return noumiso.Key[int](d, name).SharedBy(blackboard.World) }
	return keys{
		danger: entity("danger"), item: entity("item"), target: entity("car"), shunned: entity("shunned"),
		distance: number("range"), elbowRoom: number("elbowRoom"), reach: number("reach"), blast: number("blast"),
		hp: number("hp"), ready: number("ready"), forgiven: number("forgiven"), exposed: noumiso.Key[bool](d, "exposed"),
		bay: point("bay"), exit: point("exit"), hit: point("hit"),
		weapon: noumiso.Key[int](d, "weapon"), ammo: noumiso.Key[int](d, "ammo"),
		doing:   noumiso.Key[blackboard.Name](d, "doing"),
		cleared: score("cleared"), escaped: score("escaped"), fetched: score("fetched"), hurt: score("hurt"), singed: score("singed"),
	}
}

// New returns the lot with the character in it. The scene has its own map, so config.Grid is ignored.
// trees holds the TreeFile; nil means the built-in one.
func New(config noumiso.Config, trees fs.FS) (*Scene, error) {
	defs := noumiso.NewDefinitions()
	s := &Scene{Definitions: defs, seed: config.Seed, keys: declare(defs)}
	s.defineNodes()
	if trees == nil {
		trees = embedded
	}
	character, err := defs.LoadTree(trees, TreeFile)
	if err == nil {
		config.Grid, err = mapfile.Picture(picture, nav.Layout{})
	}
	if err == nil {
		s.AI, err = noumiso.New(defs, config)
	}
	if err != nil {
		return nil, err
	}
	s.car = noumiso.Kind{
		Agent: noumiso.Agent{Team: carTeam, Radius: 0.8, Speed: carSpeed, Acceleration: 8, Turning: components.Vehicle(1.5, 0)},
		Tree:  defs.Library().Tree("Car"),
	}
	s.tank = noumiso.Kind{
		Agent: noumiso.Agent{Team: tankTeam, Radius: 1.2, Speed: 2.5, Turning: components.TurnRate(1.5)},
		Tree:  defs.Library().Tree("Tank"),
	}
	s.World = noumiso.NewWorld(s.AI)
	s.Character = s.World.Spawn(noumiso.Kind{
		Agent:   noumiso.Agent{Team: characterTeam, Speed: 5},
		Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 50}, Retention: sensors.Retention{Records: 24, Span: 4}},
		Tree:    character,
	}, geom.Vec{X: 24, Y: 16})
	s.arm(bat)
	return s, nil
}

// Step runs one frame of the game.
func (s *Scene) Step() {
	s.arrive()
	s.AI.Step()
	s.obey(s.World.Get(s.Character).Intent)
	s.trample()
}

// Score is how the character is doing.
type Score struct {
	// Cleared and Escaped count cars, and Fetched weapons.
	Cleared, Escaped, Fetched int
	// Hurt counts hits from exploding cars and from tanks, and Singed those from its own blast.
	Hurt, Singed int
}

// Score returns the score so far.
func (s *Scene) Score() Score {
	b := s.AI.WorldBoard()
	return Score{s.cleared.Get(b), s.escaped.Get(b), s.fetched.Get(b), s.hurt.Get(b), s.singed.Get(b)}
}

func (s *Scene) count(key blackboard.Key[int]) {
	key.Set(s.AI.WorldBoard(), key.Get(s.AI.WorldBoard())+1)
}

func (s *Scene) board(e noumiso.Entity) *blackboard.Board { return s.World.Get(e).Blackboard }

func (s *Scene) burns(car noumiso.Entity) bool { return s.hp.Get(s.board(car)) <= 0 }
