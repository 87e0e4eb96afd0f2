// Package guards is a scene: a squad of guards spreads over cover, shoots it out with an intruder, and hunts him down when
// he slips away. What they do is in guards.yaml, and the weapons are in weapons.go.
//
// It serves the example and the tests, and is no part of the library's API.
package guards

import (
	"embed"
	"fmt"
	"io/fs"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/town"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

// TreeFile is the name of the scene's tree file.
const TreeFile = "guards.yaml"

//go:embed guards.yaml
var embedded embed.FS

// Options set up the scene. The zero value has nobody in it: see [Yard].
type Options struct {
	// Config has a generated town if its Grid is nil.
	Config noumiso.Config
	// Posts are the first agents, and so many more are Scattered.
	Posts     []Post
	Scattered int
	// FullShare, unless it is zero, keeps only about that share of the agents at full detail: those in the middle.
	FullShare float64
	// Trees holds the TreeFile. Nil means the built-in one.
	Trees fs.FS
}

// Scene is the level. All of its state is in the AI, so a snapshot of that is one of the game.
type Scene struct {
	AI              *noumiso.AI
	World           *noumiso.World
	Guard, Intruder noumiso.Kind

	hp, firedAt          blackboard.Key[float64]
	enemy                blackboard.Key[noumiso.Entity]
	threat, noise, aimed blackboard.Key[noumiso.Vec]
	doing                blackboard.Key[blackboard.Name]
	beat                 blackboard.Points
	shots, hits, falls   blackboard.Key[int]
	wound                func(*noumiso.Actor)
}

// New returns the scene, with its agents in the embedded world.
func New(o Options) (s *Scene, err error) {
	defs := noumiso.NewDefinitions()
	if s, err = define(defs, o.Trees); err != nil {
		return nil, err
	}
	if o.Config.Grid == nil {
		if o.Config.Grid, err = town.Generate(o.Scattered, o.Config.Seed); err != nil {
			return nil, err
		}
	}
	if s.AI, err = town.NewAI(defs, o.Config, o.FullShare); err != nil {
		return nil, err
	}
	s.World = noumiso.NewWorld(s.AI)
	for pair := range uint8(4) {
		s.AI.Relations().Set(pair%2, pair/2|fallen, sensors.Neutral)
	}
	for _, p := range o.Posts {
		s.spawn(p)
	}
	return s, town.Scatter(o.Config.Grid, o.Scattered, o.Config.Seed, func(at noumiso.Vec, intruder bool) { s.spawn(Post{At: at, Intruder: intruder}) })
}

func define(defs *noumiso.Definitions, trees fs.FS) (*Scene, error) {
	vec := func(name string) blackboard.Key[noumiso.Vec] { return noumiso.Key[noumiso.Vec](defs, name) }
	score := func(name string) blackboard.Key[int] { return noumiso.Key[int](defs, name).SharedBy(blackboard.World) }
	s := &Scene{
		hp: noumiso.Key[float64](defs, "hp"), firedAt: noumiso.Key[float64](defs, "firedAt"), aimed: vec("aimed"),
		doing: noumiso.Key[blackboard.Name](defs, "doing"), beat: noumiso.Points(defs, "beat"),
		shots: score("shots"), hits: score("hits"), falls: score("falls"),
		// The former names are those in the first release's saves.
		enemy: noumiso.Key[noumiso.Entity](defs, "enemy").Formerly("seen"), threat: vec("threat").Formerly("seenAt"), noise: vec("noise").Formerly("heardAt"),
	}
	s.wound = s.woundEnemy
	defs.Task("Shoot", s.shoot, bt.ParallelSafe())
	defs.Task("Return", s.startAgain, bt.ParallelSafe())
	defs.OnSensed(sensors.Hurt, noumiso.SenseKeys{At: s.threat})
	if trees == nil {
		trees = embedded
	}
	if _, err := defs.LoadTree(trees, TreeFile); err != nil {
		return nil, err
	}

	senses := noumiso.Sensors{
		Sight:    sensors.Sight{Range: 12, Cone: geom.Degrees(140), CloseRange: 2},
		Hearing:  sensors.Hearing{Range: earshot, Of: sensors.Hostile},
		Reports:  sensors.Reports{Range: earshot, Delay: 0.3, Interval: 1},
		Receives: sensors.Hurt | sensors.Told,
		Seen:     s.enemy, SeenAt: s.threat, HeardAt: s.noise,
	}
	s.Guard = noumiso.Kind{Sensors: senses, Tree: defs.Library().Tree("guard")}
	s.Intruder = noumiso.Kind{Agent: noumiso.Agent{Team: 1, Speed: 6}, Sensors: senses, Tree: defs.Library().Tree("intruder")}
	if s.Guard.Tree == nil || s.Intruder.Tree == nil {
		return nil, fmt.Errorf(`%s needs the trees "guard" and "intruder"`, TreeFile)
	}
	_, err := defs.Tree("sentry", bt.SubTree(s.Guard.Tree.Name())) // which guards with a beat run in the first release's saves
	return s, err
}

func (s *Scene) spawn(p Post) {
	kind := s.Guard
	if p.Intruder {
		kind = s.Intruder
	}
	if e := s.World.Spawn(kind, p.At); p.Beat != nil {
		s.beat.Set(s.World.Get(e).Blackboard, p.Beat)
	}
}

// Score returns how many shots have been fired and have hit, and how many agents have fallen.
func (s *Scene) Score() (shots, hits, falls int) {
	b := s.AI.WorldBoard()
	return s.shots.Get(b), s.hits.Get(b), s.falls.Get(b)
}
