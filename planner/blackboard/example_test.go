package blackboard_test

import (
	"fmt"
	"log"

	"github.com/noumiso/noumiso/planner/blackboard"
)

// Keys are declared once, and then read and write any agent's board.
func Example() {
	var schema blackboard.Schema
	hp, err := blackboard.Declare[float64](&schema, "hp")
	if err != nil {
		log.Fatal(err)
	}
	hp = hp.Default(100)

	var ada, bob blackboard.Board
	hp.Set(&ada, hp.Get(&ada)-30)
	fmt.Println("Ada:", hp.Get(&ada), hp.IsSet(&ada))
	fmt.Println("Bob:", hp.Get(&bob), hp.IsSet(&bob))

	// The type is checked once, when a key is looked up, and never in a frame.
	_, err = blackboard.Find[bool](&schema, "hp")
	fmt.Println(err)
	// Output:
	// Ada: 70 true
	// Bob: 100 false
	// key "hp" has type float, not bool
}
