// Package crowd is a scene: thousands cross a town by flow field, squads march through a gate, hunters surround their
// quarry under a flock of birds, and a ferry crosses a river round a pirate. Its trees are in crowd.yaml.
// On a map of the user's, an [Army] marches instead.
//
// It serves the example and the tests, and is no part of the library's API.
package crowd

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

// TreeFile is the name of the scene's tree file.
const TreeFile = "crowd.yaml"

//go:embed crowd.yaml
var embedded embed.FS

// Each role is a team, so that birds flock only with birds. Only the pirate is anyone's enemy.
const (
	eastbound = iota
	westbound
	soldier
	hunter
	quarry
	bird
	boat
	pirate
)

// mostCitizens is how many fit in the town.
const mostCitizens = 4000

// Scene is the level. All of its state is in the AI.
type Scene struct {
	AI    *noumiso.AI
	World *noumiso.World

	defs         *noumiso.Definitions
	faults       error
	there, back  blackboard.Points
	goal, home   blackboard.Key[geom.Vec]
	quarry, boat blackboard.Key[noumiso.Entity]
	placed       blackboard.Key[bool]
}

// New returns a level made from config.Seed, so config.Grid is ignored. trees holds the TreeFile; nil means the built-in one.
func New(config noumiso.Config, citizens int, trees fs.FS) (*Scene, error) {
	if citizens < 0 || citizens > mostCitizens {
		return nil, fmt.Errorf("the town has room for 0 to %d citizens, not %d", mostCitizens, citizens)
	}
	d := noumiso.NewDefinitions()
	s := &Scene{
		defs: d, there: noumiso.Points(d, "there"), back: noumiso.Points(d, "back"), placed: noumiso.Key[bool](d, "placed"),
		goal: noumiso.Key[geom.Vec](d, "goal"), home: noumiso.Key[geom.Vec](d, "home"),
		quarry: noumiso.Key[noumiso.Entity](d, "quarry"), boat: noumiso.Key[noumiso.Entity](d, "boat"),
	}
	if trees == nil {
		trees = embedded
	}
	_, err := d.LoadTree(trees, TreeFile)
	if err == nil {
		config.Grid, err = newLevel(config.Seed)
	}
	if err == nil {
		s.AI, err = noumiso.New(d, config)
	}
	if err != nil {
		return nil, err
	}
	s.World = noumiso.NewWorld(s.AI)
	s.fillYard()
	s.fillArena()
	s.fillRiver()
	s.fillTown(citizens, bt.Rand(config.Seed))
	return s, s.faults
}

func (s *Scene) tree(name string) *bt.Tree {
	t := s.defs.Library().Tree(name)
	if t == nil {
		s.faults = errors.Join(s.faults, fmt.Errorf("%s has no tree %q that can run on its own", TreeFile, name))
	}
	return t
}

// commuter spawns one who goes to and fro.
func (s *Scene) commuter(kind noumiso.Kind, home, goal geom.Vec) noumiso.Entity {
	kind.With |= components.HasBlackboard
	e := s.World.Spawn(kind, home)
	s.home.Set(s.World.Get(e).Blackboard, home)
	s.goal.Set(s.World.Get(e).Blackboard, goal)
	return e
}

// huddle spawns so many round a point, in rows of four.
func (s *Scene) huddle(kind noumiso.Kind, n int, at geom.Vec) (all []noumiso.Entity) {
	for i := range n {
		all = append(all, s.World.Spawn(kind, at.Add(geom.Vec{X: float64(i%4) - 1.5, Y: float64(i/4 - n/8)})))
	}
	return all
}

func (s *Scene) squad(head noumiso.Kind, shape group.Shape, size int, home, goal geom.Vec) components.Set {
	head.Agent.Team, head.With = soldier, components.HasSquad
	set := s.World.Get(s.commuter(head, home, goal))
	set.Squad.Formation.Shape = shape
	members := s.huddle(noumiso.Kind{Agent: noumiso.Agent{Team: soldier}, With: components.HasRoute}, size, home)
	s.faults = errors.Join(s.faults, set.Squad.Enlist(members...))
	return set
}

func (s *Scene) fillYard() {
	virtual := components.VirtualLeader()
	virtual.Tree = s.tree("Captain")
	s.squad(virtual, group.Line, 9, geom.Vec{X: 20, Y: 77}, geom.Vec{X: 50, Y: 77})
	s.squad(virtual, group.Box, 16, geom.Vec{X: 8, Y: 92}, geom.Vec{X: 50, Y: 62})
	s.squad(noumiso.Kind{Tree: virtual.Tree}, group.Wedge, 8, geom.Vec{X: 5, Y: 58}, geom.Vec{X: 50, Y: 93})
}

func (s *Scene) fillArena() {
	beast := noumiso.Kind{Agent: noumiso.Agent{Team: quarry, Radius: 1, Speed: 1.5, RightOfWay: 1}, Tree: s.tree("Quarry")}
	prey := s.commuter(beast, geom.Vec{X: 75, Y: 70}, geom.Vec{X: 70, Y: 85})
	for _, e := range s.huddle(noumiso.Kind{Agent: noumiso.Agent{Team: hunter}, Tree: s.tree("Hunter")}, 26, geom.Vec{X: 82, Y: 93}) {
		s.quarry.Set(s.World.Get(e).Blackboard, prey)
	}
	flier := noumiso.Agent{Team: bird, Radius: 0.25, Speed: 5, Class: nav.Flying, Layers: 2}
	s.huddle(noumiso.Kind{Agent: flier, Tree: s.tree("Bird")}, 24, geom.Vec{X: 98, Y: 90})
}

func (s *Scene) fillRiver() {
	hull := noumiso.Agent{Team: boat, Radius: 1.2, Speed: 6, Class: nav.Swimming}
	ferry := s.World.Spawn(noumiso.Kind{Agent: hull, With: components.HasRoute}, geom.Vec{X: riverX + 4, Y: 94})
	hull.Team = pirate
	s.World.Spawn(noumiso.Kind{Agent: hull}, geom.Vec{X: riverX + riverWidth/2, Y: 72})
	head := components.VirtualLeader()
	head.Tree = s.tree("Passengers")
	s.boat.Set(s.squad(head, group.Box, 12, geom.Vec{X: 97, Y: 70}, geom.Vec{X: 144, Y: 70}).Blackboard, ferry)
	for team := range uint8(pirate) {
		for other := range team {
			s.AI.Relations().Set(team, other, sensors.Neutral)
		}
	}
}

// fillTown gives each a tile of its own.
func (s *Scene) fillTown(citizens int, random bt.Rand) {
	grid, tree, ends := s.AI.Grid(), s.tree("Citizen"), [...][]geom.Vec{eastbound: edge(width - 0.5), westbound: edge(0.5)}
	taken := map[nav.Tile]bool{}
	for len(taken) < citizens {
		tile := nav.Tile{X: random.IntN(width), Y: random.IntN(townDepth)}
		if taken[tile] || !grid.Walkable(tile) {
			continue
		}
		team := uint8(len(taken) % 2)
		b := s.World.Get(s.World.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: team, Radius: 0.3}, Tree: tree}, grid.Center(tile))).Blackboard
		s.there.Set(b, ends[team])
		s.back.Set(b, ends[1-team])
		taken[tile] = true
	}
}

// Placed returns how many hunters stand in the ring.
func (s *Scene) Placed() (n int) {
	for e := range s.AI.Agents().Team(hunter) {
		if s.placed.Get(s.World.Get(e).Blackboard) {
			n++
		}
	}
	return n
}
