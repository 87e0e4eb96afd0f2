// Package doors is a scene: two crowds change sides through the doors of one wall, again and again. Each is given a
// single order, and has no tree.
//
// It serves the example and the tests, and is no part of the library's API.
package doors

import (
	"fmt"
	"slices"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors"
)

// Lengths are in tiles.
const (
	width, height = 80, 36
	doorWidth     = 6
	radius        = 0.3
	spacing       = 0.9 // between neighbours at the start
	file          = 32  // how many stand abreast
	camp          = 17  // from the side of the map to the middle of a crowd
)

// MostAgents is how many fit on the two sides together.
const MostAgents = 2 * file * 36

// Scene is the level. All of its state is in the AI.
type Scene struct {
	AI    *noumiso.AI
	World *noumiso.World
}

// New returns a level with half of the agents on each side. config.Grid is ignored.
func New(config noumiso.Config, agents int) (*Scene, error) {
	if agents < 0 || agents > MostAgents {
		return nil, fmt.Errorf("the hall has room for 0 to %d agents, not %d", MostAgents, agents)
	}
	grid, err := nav.NewGrid(width, height, nav.Layout{})
	if err != nil {
		return nil, err
	}
	for y := range height {
		door := (y+doorWidth/2)/doorWidth%2 == 1
		grid.SetWall(nav.Tile{X: width/2 - 1, Y: y}, !door)
		grid.SetWall(nav.Tile{X: width / 2, Y: y}, !door)
	}
	config.Grid = grid
	ai, err := noumiso.New(noumiso.NewDefinitions(), config)
	if err != nil {
		return nil, err
	}
	ai.Relations().Set(0, 1, sensors.Neutral)
	s, ranks := &Scene{ai, noumiso.NewWorld(ai)}, (agents+2*file-1)/(2*file)
	for i := range agents {
		team, rank, place := i%2, i/2/file, i/2%file
		offset := noumiso.Vec{X: float64(2*rank-ranks+1) / 2, Y: float64(2*place-file+1) / 2}.Scale(spacing)
		s.World.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: uint8(team), Radius: radius}, With: components.HasRoute}, side(team).Add(offset))
	}
	return s, nil
}

// side returns the middle of the western camp for an even number, and of the eastern for an odd one.
func side(n int) noumiso.Vec {
	return noumiso.Vec{X: float64(camp + n%2*(width-2*camp)), Y: height / 2}
}

// Walking returns how many have yet to end their order.
func (s *Scene) Walking() int {
	c := s.AI.Counters()
	return c.Orders - c.Arrivals - c.Stuck - c.NoPath
}

// Step runs a frame. Once everyone has stopped, it sends each crowd across.
func (s *Scene) Step() {
	if agents := s.AI.Agents(); s.Walking() == 0 && agents.Len() > 0 {
		crossings := s.AI.Counters().Orders / agents.Len()
		for team := range 2 {
			s.AI.Send(slices.Collect(agents.Team(uint8(team))), nav.Order{Goal: side(team + crossings + 1)})
		}
	}
	s.AI.Step()
}
