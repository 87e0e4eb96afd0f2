package neural_test

import (
	"fmt"
	"log"

	"github.com/noumiso/noumiso/planner/neural"
)

// A network learns from a few cases to flee when it is hurt and the enemy is near, and is then asked about new ones.
func Example() {
	design := neural.Design{Inputs: []string{"hp", "distance"}, Outputs: []string{"fight", "flee"}, Hidden: []int{8}}
	net, err := neural.New(design, 1)
	if err != nil {
		log.Fatal(err)
	}
	const fight, flee = 0, 1
	shown := neural.Examples{
		Inputs:  []float32{100, 1, 60, 2, 90, 9, 20, 9, 10, 7, 30, 1, 10, 3},
		Choices: []int{fight, fight, fight, fight, fight, flee, flee},
	}
	if err := net.Train(shown, neural.Training{Epochs: 300}); err != nil {
		log.Fatal(err)
	}

	for _, row := range [][]float32{{80, 2}, {15, 2}, {15, 8}} {
		fmt.Printf("hp %v at distance %v: %s\n", row[0], row[1], design.Outputs[net.Choose(row)])
	}
	// Output:
	// hp 80 at distance 2: fight
	// hp 15 at distance 2: flee
	// hp 15 at distance 8: fight
}
