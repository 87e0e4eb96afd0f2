package treefile_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/bt/treefile"
)

const guardFile = `
version: 1
keys:
  hp: {type: float, default: 100}
trees:
  Guard:
    Selector:
      - If: hp < 30
        abort: Both
        do: [Flee]
      - Patrol
`

// A file declares keys and arranges the game's own tasks.
func Example() {
	assets := fstest.MapFS{"guard.yaml": {Data: []byte(guardFile)}} // or an embed.FS, or os.DirFS

	var schema blackboard.Schema
	library := bt.NewLibrary[string](&schema)
	library.Task("Patrol", func(name string) bt.Status { fmt.Println(name, "patrols"); return bt.Running })
	library.Task("Flee", func(name string) bt.Status { fmt.Println(name, "flees"); return bt.Running })
	tree, err := treefile.NewLoader(library).Load(assets, "guard.yaml")
	if err != nil {
		log.Fatal(err)
	}
	hp, err := blackboard.Find[float64](&schema, "hp")
	if err != nil {
		log.Fatal(err)
	}

	var cursor bt.Cursor
	cursor.Reset(tree)
	runner := bt.Runner[string]{Agent: "Ada", Board: new(blackboard.Board), Rand: new(bt.Rand)}
	runner.Tick(&cursor)
	hp.Set(runner.Board, 20)
	runner.Tick(&cursor)
	// Output:
	// Ada patrols
	// Ada flees
}
