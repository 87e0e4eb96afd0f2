package scouting_test

import (
	"fmt"
	"log"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/scouting"
)

// fog is a game in which one scout sees 8 tiles, and the enemy has one camp.
type fog struct{ scout, camp strategy.Unit }

func (f *fog) Sees(at geom.Vec) bool                       { return at.Dist(f.scout.At) < 8 }
func (f *fog) Enemies(dst []strategy.Unit) []strategy.Unit { return append(dst, f.camp) }

// A scout tries the likely places until it finds the enemy. What is in the fog plays no part.
func Example() {
	north, east := geom.Vec{X: 8, Y: 20}, geom.Vec{X: 56, Y: 56}
	intel, err := scouting.New(scouting.Options{Regions: []scouting.Region{
		{At: geom.Vec{X: 32, Y: 32}, Class: scouting.Incidental},
		{At: north, Class: scouting.SearchFirst},
		{At: east, Class: scouting.SearchFirst},
	}})
	if err != nil {
		log.Fatal(err)
	}
	game := &fog{
		scout: strategy.Unit{ID: 1, At: geom.Vec{X: 8, Y: 56}, Health: 10},
		camp:  strategy.Unit{ID: 2, At: geom.Vec{X: 58, Y: 54}, Health: 500},
	}

	for now := 0.0; now < 60 && len(intel.Sightings()) == 0; now += 10 {
		orders, _ := intel.Send(nil, []strategy.Unit{game.scout}, now)
		for _, order := range orders {
			fmt.Println("scouting", order.At)
			game.scout.At = order.At // in a game, it walks
		}
		intel.Observe(game, now)
	}
	for _, enemy := range intel.Sightings() {
		fmt.Println("enemy", enemy.ID, "is at", enemy.At)
	}
	// Output:
	// scouting {8 20}
	// scouting {56 56}
	// enemy 2 is at {58 54}
}
