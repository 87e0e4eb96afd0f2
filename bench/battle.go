package main

import (
	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/commander/army"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy/battle"
)

// fieldBattle is two commanded armies of foot, archers and riders, each bound for the other's camp.
type fieldBattle struct {
	ai     *noumiso.AI
	health []float64 // by slot
	blows  int
}

func newFieldBattle(perSide, workers int) (*fieldBattle, error) {
	const width, height, files, fullHealth = 160, 120, 50, 100
	grid, err := nav.NewGrid(width, height, nav.Layout{})
	if err != nil {
		return nil, err
	}
	for rock := range 12 {
		for i := range 9 {
			grid.SetWall(nav.Tile{X: 68 + rock%3*10 + i%3, Y: 12 + rock*8 + i/3}, true)
		}
	}
	ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: grid, Seed: 1, Workers: workers})
	if err != nil {
		return nil, err
	}
	b, world := &fieldBattle{ai: ai}, noumiso.NewWorld(ai)
	kinds := make([]army.Stats, 0, 2*perSide)
	for team, back := range []float64{-1, 1} {
		for i := range perSide {
			stats, speed, reach := army.Stats{Damage: 5, Traits: battle.Melee}, 3., 0.5
			switch share := 10 * i / perSide; {
			case share == 9:
				stats.Traits, speed = battle.Melee|battle.Fast, 6
			case share >= 6:
				stats, reach = army.Stats{Damage: 2, Traits: battle.Missile}, 8
			}
			at := noumiso.Vec{X: width/2 + back*(15+1.4*float64(i/files)), Y: height/2 + 1.4*float64(i%files-files/2)}
			eyes := noumiso.Sensors{Sight: noumiso.Sight{Range: 16}}
			e := world.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: uint8(team), Speed: speed}, Sensors: eyes, With: components.HasRoute}, at)
			ai.Arm(e, noumiso.Weapon{Reach: reach})
			kinds, b.health = append(kinds, stats), append(b.health, fullHealth)
		}
		_, err := army.New(ai, army.Options{
			Team: uint8(team), Places: []battle.Place{{At: noumiso.Vec{X: width/2 - 30*back, Y: height / 2}, Radius: 5}},
			Stats: func(e noumiso.Entity) army.Stats {
				s := kinds[e.Slot()]
				s.Health, s.MaxHealth = b.health[e.Slot()], fullHealth
				return s
			},
		})
		if err != nil {
			return nil, err
		}
	}
	ai.OnStrike(func(who, foe noumiso.Entity) {
		b.blows++
		b.health[foe.Slot()] -= kinds[who.Slot()].Damage
		if b.health[foe.Slot()] <= 0 {
			world.Remove(foe)
		}
	})
	return b, nil
}

// battleFigures times the thick of a battle, to set beside frame.10k.
func battleFigures(perSide int) ([]figure, error) {
	b, err := newFieldBattle(perSide, 2)
	if err != nil {
		return nil, err
	}
	defer b.ai.Close()
	b.ai.Steps(warmFrames)
	start, blows := b.ai.Counters(), b.blows
	r := timeFrames(b.ai, timedFrames)
	end, living := b.ai.Counters(), float64(b.ai.Agents().Len())
	return append([]figure{
		{"p50", quantile(r.frames, 0.5), "ms"},
		{"p99", quantile(r.frames, 0.99), "ms"},
		{"max", quantile(r.frames, 1), "ms"},
		{"allocs", r.allocs, "per frame"},
		{"work.living", living / float64(2*perSide), "share, at the end"},
		{"work.looks", float64(end.Looks-start.Looks) / living / (timedFrames / 60), "per survivor a second"},
		{"work.blows", float64(b.blows-blows) / (timedFrames / 60), "a second"},
	}, r.bySystem()...), nil
}
