package strategy_test

import (
	"fmt"
	"log"

	"github.com/noumiso/noumiso/planner/strategy"
)

// arrows is the game's combat model: each does 10, and the weakest target comes first.
type arrows struct{}

func (arrows) Damage(_, _ *strategy.Unit) float64     { return 10 }
func (arrows) Priority(target *strategy.Unit) float64 { return 1 / target.Health }

// Archers spread their fire with no overkill, and get their orders no faster than a player could give them.
func Example() {
	archers := []strategy.Unit{{ID: 1}, {ID: 2}, {ID: 3}, {ID: 4}}
	orcs := []strategy.Unit{{ID: 11, Health: 20}, {ID: 12, Health: 10}}
	limiter, err := strategy.NewLimiter(strategy.Pace{APM: 60, Burst: 1})
	if err != nil {
		log.Fatal(err)
	}

	var assigner strategy.Assigner
	chosen, _ := assigner.Assign(archers, orcs, arrows{})
	for i, target := range chosen {
		if target < 0 {
			fmt.Println("archer", archers[i].ID, "is not needed")
			continue
		}
		orc := &orcs[target]
		limiter.Offer(strategy.Order{Unit: archers[i].ID, Verb: strategy.Attack, Target: orc.ID, Value: arrows{}.Priority(orc)}, 0)
	}
	for now := 0.0; now < 4; now += 0.25 {
		limiter.Issue(now, func(o strategy.Order) bool {
			fmt.Printf("%v s: archer %d shoots orc %d\n", now, o.Unit, o.Target)
			return true
		})
	}
	// Output:
	// archer 4 is not needed
	// 0 s: archer 1 shoots orc 12
	// 1 s: archer 2 shoots orc 11
	// 2 s: archer 3 shoots orc 11
}
