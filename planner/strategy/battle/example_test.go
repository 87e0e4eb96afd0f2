package battle_test

import (
	"fmt"
	"log"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/battle"
)

// skirmish is a game that stands still, and prints its orders.
type skirmish struct{ friends, enemies []battle.Piece }

func (*skirmish) Now() float64                           { return 0 }
func (*skirmish) Damage(_, _ *strategy.Unit) float64     { return 10 }
func (*skirmish) Priority(target *strategy.Unit) float64 { return 1 / target.Health }

func (s *skirmish) Survey(f *battle.Field) {
	f.Friends = append(f.Friends, s.friends...)
	f.Enemies = append(f.Enemies, s.enemies...)
}

func (*skirmish) Obey(o strategy.Order) bool {
	if o.Verb == strategy.Attack {
		fmt.Println("unit", o.Unit, "attacks", o.Target)
	} else {
		fmt.Printf("unit %d goes to %.0f\n", o.Unit, o.At)
	}
	return true
}

// With the odds on its side, a commander sets about the enemy, and pulls its wounded out.
func Example() {
	piece := func(id strategy.ID, x, y float64, traits battle.Traits, reach float64) battle.Piece {
		unit := strategy.Unit{ID: id, At: geom.Vec{X: x, Y: y}, Health: 50}
		return battle.Piece{Unit: unit, Traits: traits, Strength: 1, Range: reach, Speed: 2}
	}
	game := &skirmish{
		friends: []battle.Piece{piece(1, 19, 10, battle.Melee, 1.5), piece(2, 14, 10, battle.Missile, 8), piece(3, 19, 11, battle.Melee, 1.5)},
		enemies: []battle.Piece{piece(9, 20, 10, battle.Melee, 1.5)},
	}
	game.friends[2].Wounded = true
	commander, err := battle.New(game, battle.Options{})
	if err != nil {
		log.Fatal(err)
	}

	for commander.Rounds() == 0 {
		commander.Work(1000) // once a frame, in a game; or give it to AI.Employ
	}
	for _, objective := range commander.Analyst.Objectives() {
		fmt.Println("objective:", objective.Aim, "at", objective.At)
	}
	// Output:
	// unit 3 goes to {16 14}
	// unit 2 attacks 9
	// unit 1 attacks 9
	// objective: destroy at {20 10}
}
