// Package kitchen is a scene: two cooks make miso soup by one plan, cutting tofu and leek while the water heats. Of
// every three guests, the second has the tofu stolen and the third is in a hurry; both get instant soup. The recipes
// are in kitchen.yaml.
//
// It serves the example and the tests, and is no part of the library's API.
package kitchen

import (
	"embed"
	"io/fs"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// domainFile is the name of the scene's domain file.
const domainFile = "kitchen.yaml"

//go:embed kitchen.yaml
var embedded embed.FS

// The floor below the kitchen is where the chart is drawn.
const picture = `
	################################
	#......###.....##.....###......#
	#..............................#
	#..............................#
	#..............................#
	#..............................#
	#..............................#
	#..............................#
	################################
	................................
	................................
	................................
	................................
	................................
	................................
	................................
	................................
	................................`

// theft is how many seconds after an order the tofu can go.
const theft = 2

// Scene is the kitchen. All of its state but the chart is on the chef's blackboard, so a snapshot of the AI is one of the game.
type Scene struct {
	AI           *noumiso.AI
	World        *noumiso.World
	Chef, Helper noumiso.Entity

	patience, orderedAt   blackboard.Key[float64]
	ordered, hot, ready   blackboard.Key[bool]
	stocked, cut, added   [2]blackboard.Key[bool] // tofu, then leek
	miso, instant, stolen blackboard.Key[int]

	timeline timeline
}

// New returns the kitchen. It has its own map, so config.Grid is ignored. files holds kitchen.yaml; nil means the
// built-in one.
func New(config noumiso.Config, files fs.FS) (*Scene, error) {
	defs := noumiso.NewDefinitions()
	flag := func(name string) blackboard.Key[bool] { return noumiso.Key[bool](defs, name) }
	s := &Scene{
		patience: noumiso.Key[float64](defs, "patience"), orderedAt: noumiso.Key[float64](defs, "orderedAt"),
		ordered: flag("ordered"), hot: flag("hot"), ready: flag("ready"),
		miso: noumiso.Key[int](defs, "miso"), instant: noumiso.Key[int](defs, "instant"), stolen: noumiso.Key[int](defs, "stolen"),
	}
	for i, what := range []string{"tofu", "leek"} {
		s.stocked[i], s.cut[i], s.added[i] = flag("stocked_"+what), flag("cut_"+what), flag("added_"+what)
	}
	if files == nil {
		files = embedded
	}
	recipes, err := defs.LoadDomain(files, domainFile)
	if err == nil {
		config.Grid, err = mapfile.Picture(picture, nav.Layout{})
	}
	if err == nil {
		s.AI, err = noumiso.New(defs, config)
	}
	if err != nil {
		return nil, err
	}
	s.World = noumiso.NewWorld(s.AI)
	s.timeline = timeline{bars: make([]bar, 0, 16), former: make([]bar, 0, 16)}
	cook := noumiso.Kind{Agent: noumiso.Agent{Speed: 6}, Domain: recipes}
	s.Chef = s.World.Spawn(cook, geom.Vec{X: 15, Y: 6})
	cook.Tree = defs.Library().Tree("Helper")
	s.Helper = s.World.Spawn(cook, geom.Vec{X: 17, Y: 6})
	s.Plan().Lead(s.Helper)
	return s, nil
}

// Plan returns the chef's.
func (s *Scene) Plan() *components.Plan { return s.World.Get(s.Chef).Plan }

func (s *Scene) board() *blackboard.Board { return s.World.Get(s.Chef).Blackboard }

// Step runs one frame of the game.
func (s *Scene) Step() {
	b := s.board()
	if !s.ordered.Get(b) {
		s.takeOrder(b)
	}
	if tofu := s.stocked[0]; s.guest() == 1 && tofu.Get(b) && s.AI.Now() >= s.orderedAt.Get(b)+theft {
		tofu.Set(b, false)
		s.stolen.Set(b, s.stolen.Get(b)+1)
	}
	s.AI.Step()
	s.timeline.follow(s.Plan(), s.AI.Now())
}

// guest returns which of every three is being served.
func (s *Scene) guest() int { return (s.Score().Miso + s.Score().Instant) % 3 }

func (s *Scene) takeOrder(b *blackboard.Board) {
	if served := s.instant; s.ready.Get(b) {
		if s.added[0].Get(b) {
			served = s.miso
		}
		served.Set(b, served.Get(b)+1)
	}
	for i := range s.stocked {
		s.stocked[i].Set(b, true)
		s.cut[i].Clear(b)
		s.added[i].Clear(b)
	}
	s.hot.Clear(b)
	s.ready.Clear(b)
	s.ordered.Set(b, true)
	s.orderedAt.Set(b, s.AI.Now())
	s.patience.Set(b, [...]float64{30, 30, 10}[s.guest()])
}

// Score counts the bowls that have been served, and the thefts of tofu.
type Score struct{ Miso, Instant, Stolen int }

// Score returns the score so far.
func (s *Scene) Score() Score {
	b := s.board()
	return Score{s.miso.Get(b), s.instant.Get(b), s.stolen.Get(b)}
}
