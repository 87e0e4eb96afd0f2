// Package siege is a scene: an army batters a gate and storms a castle, against defenders who man the wall and keep a
// reserve. The soldiers are armed agents, and each side is an army that knows only what they see.
//
// It serves the example and the tests, and is no part of the library's API.
package siege

import (
	"errors"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/commander/army"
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

	state  state
	gate   noumiso.Entity
	armies [2]*army.Army
}

// New sets up a siege. It has its own map, so config.Grid is ignored. The seed scatters the armies.
func New(config noumiso.Config) (s *Scene, err error) {
	s = &Scene{}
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
	s.AI.OnStrike(s.strike)
	random := bt.NewRand(config.Seed, 0)
	for _, c := range []struct {
		side  int
		kind  int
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
	s.gate = s.enlist(Defenders, gate, gateAt())
	if err := errors.Join(s.pitch(Attackers, "attackers"), s.pitch(Defenders, "defenders")); err != nil {
		s.AI.Close()
		return nil, err
	}
	return s, nil
}

func (s *Scene) pitch(side int, name string) (err error) {
	across, ours := geom.Vec{X: 1.5}, side == Defenders
	s.armies[side], err = army.New(s.AI, army.Options{
		Team: uint8(side), Name: name, Stats: s.stats,
		Places: []battle.Place{{At: keepAt(), Radius: keepRadius, Ours: ours}},
		Gates:  []battle.Gate{{ID: strategy.ID(s.gate), Outside: gateAt().Sub(across), Inside: gateAt().Add(across), Ours: ours}},
	})
	if err == nil && side == Attackers {
		s.Commander(side).Analyst = battle.Analyst{GiveUp: 0.3, Refuge: geom.Vec{X: 5, Y: 24}}
	}
	return err
}

func (s *Scene) enlist(side, kind int, at geom.Vec) noumiso.Entity {
	t := traitsOf(kind)
	k := noumiso.Kind{Agent: noumiso.Agent{Team: uint8(side), Radius: t.radius, Speed: t.speed}}
	if kind != gate {
		k.Sensors.Sight.Range, k.With = sightRange, components.HasRoute
	}
	e := s.World.Spawn(k, at)
	if kind != gate {
		s.AI.Arm(e, noumiso.Weapon{Reach: t.reach})
	}
	s.state.soldiers = append(s.state.soldiers, soldier{who: e, kind: kind, side: side, health: t.health})
	return e
}

// Step runs one frame of the game.
func (s *Scene) Step() {
	s.AI.Step()
	s.play()
}

// Commander returns a side's.
func (s *Scene) Commander(side int) *battle.Commander { return s.armies[side].Commander }

// Breached reports whether the gate has fallen.
func (s *Scene) Breached() bool { return !s.AI.Agents().Alive(s.gate) }

// Taken reports whether the attackers have the keep.
func (s *Scene) Taken() bool { return s.state.held >= holdFrames }

// Living returns how many of a side are left.
func (s *Scene) Living(side int) (n int) {
	for i := range s.state.soldiers {
		if u := &s.state.soldiers[i]; u.side == side && u.kind != gate {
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
	sightRange       = 24
)

func keepAt() geom.Vec { return geom.Vec{X: 66, Y: 24} }
func gateAt() geom.Vec { return geom.Vec{X: wallX + 0.5, Y: (gateTop + gateEnd) / 2} }

func newCastle() (*nav.Grid, error) {
	g, err := nav.NewGrid(width, height, nav.Layout{})
	if err != nil {
		return nil, err
	}
	for y := range height { // archers see and shoot over it
		g.SetWalkable(nav.Tile{X: wallX, Y: y}, false)
	}
	for _, house := range []nav.Tile{{X: 48, Y: 5}, {X: 48, Y: 40}, {X: 74, Y: 4}, {X: 74, Y: 41}} {
		for i := range 12 {
			g.SetWall(nav.Tile{X: house.X + i%4, Y: house.Y + i/4}, true)
		}
	}
	return g, nil
}
