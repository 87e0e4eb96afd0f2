// Package fliers is a scene: sparrows feed in the streets and on the roofs of a town, and hawks dive on them. All fly over
// the houses and round the towers, while a wall across the town rises and falls. The trees are in fliers.yaml.
//
// It serves the example and the tests, and is no part of the library's API.
package fliers

import (
	"embed"
	"fmt"
	"io/fs"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// TreeFile is the name of the scene's tree file.
const TreeFile = "fliers.yaml"

//go:embed fliers.yaml
var embedded embed.FS

const (
	sparrowTeam = iota
	hawkTeam
)

const (
	width, height = 72, 48
	ceiling       = 9
	plot          = 8   // the side of the square that each building has
	wallFrames    = 240 // between changes to the wall
)

// Scene is the town. All of its state is in the AI, so a snapshot of that is one of the game.
type Scene struct {
	AI    *noumiso.AI
	World *noumiso.World

	foe           blackboard.Key[noumiso.Entity]
	meals, caught blackboard.Key[int]
}

// New returns a town made from config.Seed, so config.Grid is ignored. trees holds the TreeFile; nil means the built-in one.
func New(config noumiso.Config, sparrows int, trees fs.FS) (*Scene, error) {
	defs := noumiso.NewDefinitions()
	s := &Scene{
		foe:    noumiso.Key[noumiso.Entity](defs, "foe"),
		meals:  noumiso.Key[int](defs, "meals").SharedBy(blackboard.World),
		caught: noumiso.Key[int](defs, "caught").SharedBy(blackboard.World),
	}
	flutter := defs.Flying("flutter", noumiso.Flight{Altitude: 2, Ceiling: ceiling})
	soar := defs.Flying("soar", noumiso.Flight{Altitude: 7, Ceiling: ceiling})
	defs.Task("Catch", s.catch)
	if trees == nil {
		trees = embedded
	}
	if _, err := defs.LoadTree(trees, TreeFile); err != nil {
		return nil, err
	}
	sparrow := noumiso.Kind{
		Agent:   noumiso.Agent{Team: sparrowTeam, Movement: flutter, Radius: 0.3, Speed: 6, Height: 0.3},
		Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 5}, Seen: s.foe},
		Tree:    defs.Library().Tree("Sparrow"),
	}
	hawk := noumiso.Kind{
		Agent:   noumiso.Agent{Team: hawkTeam, Movement: soar, Radius: 0.7, Speed: 8, Height: 0.7, Acceleration: 20},
		Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 10, Cone: 2}, Seen: s.foe},
		Tree:    defs.Library().Tree("Hawk"),
	}
	if sparrow.Tree == nil || hawk.Tree == nil {
		return nil, fmt.Errorf("%s needs the trees Sparrow and Hawk", TreeFile)
	}
	random := bt.Rand(config.Seed)
	var err error
	if config.Grid, err = newTown(&random); err != nil {
		return nil, err
	}
	if s.AI, err = noumiso.New(defs, config); err != nil {
		return nil, err
	}
	s.World = noumiso.NewWorld(s.AI)
	for range sparrows {
		s.World.Spawn(sparrow, street(&random))
	}
	for range 1 + sparrows/40 {
		s.World.Spawn(hawk, street(&random))
	}
	return s, nil
}

// newTown puts a house or a tower on each plot. The towers reach through the ceiling.
func newTown(random *bt.Rand) (*nav.Grid, error) {
	grid, err := nav.NewGrid(width, height, nav.Layout{})
	for i := 0; err == nil && i < width/plot*height/plot; i++ {
		left, top, storeys := i%(width/plot)*plot+3, i/(width/plot)*plot+3, float64(1+random.IntN(5))
		if random.IntN(4) == 0 {
			storeys = 2 * ceiling
		}
		build(grid, nav.Area{Min: nav.Tile{X: left, Y: top}, Max: nav.Tile{X: left + 2 + random.IntN(3), Y: top + 2 + random.IntN(3)}}, storeys)
	}
	return grid, err
}

func build(grid *nav.Grid, a nav.Area, tall float64) {
	for y := a.Min.Y; y <= a.Max.Y; y++ {
		for x := a.Min.X; x <= a.Max.X; x++ {
			grid.SetWall(nav.Tile{X: x, Y: y}, tall > 0)
			grid.SetHeights(nav.Tile{X: x, Y: y}, 0, tall)
		}
	}
}

// street returns a random point in one that runs across the town.
func street(random *bt.Rand) noumiso.Vec {
	return noumiso.Vec{X: float64(1 + random.IntN(width-2)), Y: float64(random.IntN(height/plot)*plot) + 1.5}
}

// Step runs one frame of the game.
func (s *Scene) Step() {
	if frame := s.AI.Frame(); frame%wallFrames == 0 {
		const x = 4*plot + 1
		build(s.AI.Grid(), nav.Area{Min: nav.Tile{X: x, Y: plot}, Max: nav.Tile{X: x, Y: height - plot}}, float64(frame/wallFrames%3*3))
	}
	s.AI.Step()
}

// catch sends the sparrow that a hawk has reached back to a street.
func (s *Scene) catch(a *noumiso.Actor) bt.Status {
	prey := s.foe.Get(a.Blackboard())
	s.World.Place(prey, street(a.Rand()))
	if !s.AI.SetAltitude(prey, 0) {
		return bt.Failure
	}
	s.caught.Set(a.Blackboard(), s.caught.Get(a.Blackboard())+1)
	return bt.Success
}

// Score returns how many meals the sparrows have had, and how often the hawks have caught one.
func (s *Scene) Score() (meals, caught int) {
	return s.meals.Get(s.AI.WorldBoard()), s.caught.Get(s.AI.WorldBoard())
}
