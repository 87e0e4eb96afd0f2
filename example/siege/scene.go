// Package siege is a scene: an army batters a gate and storms a castle, against defenders who man the wall and keep a
// reserve. Each side has a battle commander, and the soldiers are agents who walk by routes.
//
// It serves the example and the tests, and is no part of the library's API.
package siege

import (
	"errors"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/battle"
)

// The sides.
const (
	Attackers = iota
	Defenders
)

// Scene is a siege. All of its state is kept by the AI, so a snapshot of that is one of the siege.
type Scene struct {
	AI    *noumiso.AI
	World *noumiso.World

	state state
	camps [2]camp
}

// New sets up a siege. It has its own map, so config.Grid is ignored. The seed scatters the armies.
func New(config noumiso.Config) (s *Scene, err error) {
	s = &Scene{state: state{gate: gateHealth}}
	config.Grid, err = newCastle()
	if err != nil {
		return nil, err
	}
	s.AI, err = noumiso.New(noumiso.NewDefinitions(), config)
	if err != nil {
		return nil, err
	}
	s.World = noumiso.NewWorld(s.AI)
	s.AI.Keep("siege", &s.state)
	if err := errors.Join(s.pitch(Attackers, "attackers"), s.pitch(Defenders, "defenders")); err != nil {
		s.AI.Close()
		return nil, err
	}
	random := bt.NewRand(config.Seed, 0)
	for _, c := range []struct {
		side  int
		kind  strategy.Kind
		count int
		at    geom.Vec
	}{
		{Attackers, foot, 42, geom.Vec{X: 9, Y: 24}}, {Attackers, archer, 20, geom.Vec{X: 10, Y: 12}},
		{Attackers, rider, 10, geom.Vec{X: 8, Y: 38}}, {Attackers, ram, 2, geom.Vec{X: 18, Y: 30}},
		{Defenders, foot, 30, geom.Vec{X: 62, Y: 28}}, {Defenders, archer, 12, geom.Vec{X: 50, Y: 16}},
	} {
		for i := range c.count {
			rank := geom.Vec{X: float64(i%6) - random.Between(2.3, 2.7), Y: float64(i/6-c.count/12) + random.Between(-0.2, 0.2)}
			s.enlist(c.side, c.kind, c.at.Add(rank.Scale(1.4)))
		}
	}
	return s, nil
}

func (s *Scene) pitch(side int, name string) (err error) {
	c := &s.camps[side]
	c.Scene, c.side = s, side
	c.limiter, err = strategy.NewLimiter(strategy.Pace{APM: 6000})
	if err != nil {
		return err
	}
	c.commander, err = battle.New(c, battle.Options{Grid: s.AI.Grid()})
	if err != nil {
		return err
	}
	if side == Attackers {
		c.commander.Analyst = battle.Analyst{GiveUp: 0.3, Refuge: geom.Vec{X: 5, Y: 24}}
	}
	s.AI.Employ(c.commander)
	s.AI.Keep(name, c.commander)
	s.AI.Keep(name+"' orders", c.limiter)
	return nil
}

func (s *Scene) enlist(side int, kind strategy.Kind, at geom.Vec) {
	t := traitsOf(kind)
	body := noumiso.Agent{Team: uint8(side), Radius: t.radius, Speed: t.speed}
	e := s.World.Spawn(noumiso.Kind{Agent: body, With: components.HasIntent | components.HasRoute}, at)
	s.state.soldiers = append(s.state.soldiers, soldier{Unit: strategy.Unit{ID: strategy.ID(e), Kind: kind, At: at, Health: t.health}, side: side})
}

// Step runs one frame of the game.
func (s *Scene) Step() {
	s.AI.Step()
	for side := range s.camps {
		s.camps[side].limiter.Issue(s.AI.Now(), s.obey)
	}
	s.play()
}

// Commander returns a side's.
func (s *Scene) Commander(side int) *battle.Commander { return s.camps[side].commander }

// Breached reports whether the gate has fallen.
func (s *Scene) Breached() bool { return s.state.gate <= 0 }

// Taken reports whether the attackers have the keep.
func (s *Scene) Taken() bool { return s.state.held >= holdFrames }

// Living returns how many of a side are left.
func (s *Scene) Living(side int) (n int) {
	for i := range s.state.soldiers {
		if s.state.soldiers[i].side == side {
			n++
		}
	}
	return n
}

// The castle, in tiles.
const (
	width, height    = 80, 48
	wallX            = 42
	gateTop, gateEnd = 22, 26
	keepRadius       = 3
)

func keepAt() geom.Vec { return geom.Vec{X: 66, Y: 24} }
func gateAt() geom.Vec { return geom.Vec{X: wallX + 0.5, Y: (gateTop + gateEnd) / 2} }

func newCastle() (*nav.Grid, error) {
	g, err := nav.NewGrid(width, height, nav.Layout{})
	if err != nil {
		return nil, err
	}
	for y := range height {
		g.SetWall(nav.Tile{X: wallX, Y: y}, true)
	}
	for _, house := range []nav.Tile{{X: 48, Y: 5}, {X: 48, Y: 40}, {X: 74, Y: 4}, {X: 74, Y: 41}} {
		for i := range 12 {
			g.SetWall(nav.Tile{X: house.X + i%4, Y: house.Y + i/4}, true)
		}
	}
	return g, nil
}
