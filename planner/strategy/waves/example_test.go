package waves_test

import (
	"fmt"
	"log"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/waves"
)

const (
	soldier strategy.Kind = iota
	farm
)

// side is one player's view of a game.
type side struct {
	friends, enemies []strategy.Unit
	goals            map[strategy.ID]geom.Vec
}

func (s *side) Friends(dst []strategy.Unit) []strategy.Unit { return append(dst, s.friends...) }
func (s *side) Enemies(dst []strategy.Unit) []strategy.Unit { return append(dst, s.enemies...) }
func (s *side) Order(o strategy.Order)                      { s.goals[o.Unit] = o.At }
func (*side) Hidden() float64                               { return 0 }
func (*side) Rally() geom.Vec                               { return geom.Vec{X: 8, Y: 8} }

func (*side) Rate(u *strategy.Unit) waves.Rating {
	if u.Kind == farm {
		return waves.Rating{Worth: 10}
	}
	return waves.Rating{Strength: 1, Worth: 1, Role: waves.Troop}
}

// A director waits until it has enough troops for a wave, and then sends it at the enemy's farm.
func Example() {
	grid, err := nav.NewGrid(64, 64, nav.Layout{})
	if err != nil {
		log.Fatal(err)
	}
	game := &side{
		enemies: []strategy.Unit{{ID: 100, Kind: farm, At: geom.Vec{X: 50, Y: 50}, Health: 200}},
		goals:   map[strategy.ID]geom.Vec{},
	}
	director, err := waves.New(grid, game, waves.Options{Smallest: 3})
	if err != nil {
		log.Fatal(err)
	}

	for second := 1; second <= 3; second++ {
		game.friends = append(game.friends, strategy.Unit{ID: strategy.ID(second), Kind: soldier, At: game.Rally(), Health: 10})
		director.Work(float64(second), 50_000)
		fmt.Printf("%d s: troops %d, waves %d\n", second, len(game.friends), len(director.Waves()))
	}
	for _, wave := range director.Waves() {
		fmt.Println(wave.State, "at", wave.Goal, "with", wave.Units)
	}
	fmt.Println("heading for:", game.goals)
	// Output:
	// 1 s: troops 1, waves 0
	// 2 s: troops 2, waves 0
	// 3 s: troops 3, waves 1
	// attack at {50 50} with [1 2 3]
	// heading for: map[1:{50 50} 2:{50 50} 3:{50 50}]
}
