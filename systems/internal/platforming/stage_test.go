package platforming_test

import (
	"cmp"
	"math"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/testkit/platforms"
	"github.com/noumiso/noumiso/nav"
)

// hero jumps 3.5 tiles high and 5.3 far.
var hero = nav.SideView{Width: 12, Height: 14, Speed: 112, Gravity: 800, JumpSpeed: 300, JumpCut: 0.6, ClimbSpeed: 64, JumpButton: 4}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// stage is a game with physics of its own, for those agents that it moves.
type stage struct {
	t        *testing.T
	defs     *noumiso.Definitions
	movement components.Movement
	ai       *noumiso.AI
	world    *noumiso.World
	step     float64
	physics  platforms.Physics
	boxes    map[noumiso.Entity]*platforms.Box
	warnings []string
}

func newStage(t *testing.T, grid *nav.Grid, view nav.SideView, config noumiso.Config) *stage {
	s := &stage{t: t, defs: noumiso.NewDefinitions(), step: cmp.Or(config.Step, 1.0/60), boxes: map[noumiso.Entity]*platforms.Box{}}
	s.defs.OnWarning(func(err error) { s.warnings = append(s.warnings, err.Error()) })
	s.movement, s.physics = s.defs.SideView("hero", view), platforms.Physics{Grid: grid, View: view}
	config.Grid, config.Workers = grid, cmp.Or(config.Workers, 1)
	s.ai = must(noumiso.New(s.defs, config))
	s.world = noumiso.NewWorld(s.ai)
	t.Cleanup(s.ai.Close)
	return s
}

// standing returns the position of a body that stands in a tile.
func (s *stage) standing(t nav.Tile) noumiso.Vec {
	return s.physics.Grid.Center(t).Add(noumiso.Vec{Y: (platforms.Tile - s.physics.View.Height) / 2})
}

func (s *stage) at(x, y int) noumiso.Vec { return s.standing(nav.Tile{X: x, Y: y}) }

func (s *stage) spawn(kind noumiso.Kind, at noumiso.Vec) noumiso.Entity {
	kind.Agent.Movement = s.movement
	e := s.world.Spawn(kind, at)
	if kind.Agent.GameMoves {
		s.boxes[e] = &platforms.Box{At: at}
	}
	return e
}

func (s *stage) route(e noumiso.Entity) *components.Route { return s.world.Get(e).Route }

func (s *stage) frame() {
	s.ai.Step()
	for e, box := range s.boxes {
		intent := s.world.Get(e).Intent
		s.physics.Step(box, intent.Move, intent.Buttons&s.physics.View.JumpButton != 0, s.step)
		if s.world.Place(e, box.At); s.physics.Rounds {
			s.world.Place(e, noumiso.Vec{X: math.Round(box.At.X), Y: math.Round(box.At.Y)})
		}
	}
}

func (s *stage) run(seconds float64) { s.until(seconds, func() bool { return false }) }

// until plays until something has come true, for some seconds at most.
func (s *stage) until(seconds float64, done func() bool) {
	for range int(seconds/s.step + 0.5) {
		if s.frame(); done() {
			return
		}
	}
}
