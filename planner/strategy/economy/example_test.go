package economy_test

import (
	"fmt"
	"log"

	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/economy"
)

// village is a game with one resource, in which all is made at once.
type village struct {
	items []economy.Item
	gold  float64
	room  int
	have  map[strategy.Kind]int
}

func (v *village) Funds(int) (stock, income float64)      { return v.gold, 10 }
func (v *village) Room() int                              { return v.room }
func (v *village) Count(k strategy.Kind) (have, free int) { return v.have[k], v.have[k] }

func (v *village) Make(k strategy.Kind) economy.Answer {
	v.gold -= v.items[k].Cost[0]
	v.room += v.items[k].Room
	v.have[k]++
	fmt.Printf("%s, leaving %v gold\n", v.items[k].Name, v.gold)
	return economy.Started
}

// Only knights are asked for. The house and the barracks follow from that.
func Example() {
	const (
		worker strategy.Kind = iota
		hall
		house
		barracks
		knight
	)
	items := []economy.Item{
		worker:   {Name: "worker", Cost: []float64{50}, Seconds: 5, Maker: hall, Room: -1},
		hall:     {Name: "hall", Cost: []float64{400}, Seconds: 60, Maker: worker},
		house:    {Name: "house", Cost: []float64{30}, Seconds: 10, Maker: worker, Room: 8},
		barracks: {Name: "barracks", Cost: []float64{150}, Seconds: 20, Maker: worker, Purpose: economy.Army},
		knight:   {Name: "knight", Cost: []float64{80}, Seconds: 8, Maker: barracks, Room: -1, Purpose: economy.Army},
	}
	catalogue, err := economy.NewCatalogue(items)
	if err != nil {
		log.Fatal(err)
	}
	game := &village{items: items, gold: 100, have: map[strategy.Kind]int{hall: 1, worker: 2}}
	manager, err := economy.NewManager(catalogue, game, economy.Policy{})
	if err != nil {
		log.Fatal(err)
	}
	manager.Want(knight, 2)
	for now := 0.0; now < 60; now++ {
		manager.Work(now, 50_000)
		game.gold += 10
	}
	// Output:
	// house, leaving 70 gold
	// barracks, leaving 0 gold
	// knight, leaving 0 gold
	// knight, leaving 0 gold
}
