package queries_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/queries"
)

// The game asks for the nearest place out of a sniper's sight. The same node also runs in an agent's tree.
func Example() {
	grid, err := mapfile.Picture(`
		..........
		..........
		....#.....
		..........
		..........`, nav.Layout{})
	if err != nil {
		log.Fatal(err)
	}
	defs := noumiso.NewDefinitions()
	sniper, cover := noumiso.Key[noumiso.Vec](defs, "sniper"), noumiso.Key[noumiso.Vec](defs, "cover")
	tree, err := defs.Tree("FindCover", queries.Best(cover,
		queries.Grid(5, 1),             // makes points
		queries.HiddenFrom(sniper),     // rejects some
		queries.Near(queries.Self, 10), // scores the rest
	))
	if err != nil {
		log.Fatal(err)
	}
	ai, err := noumiso.New(defs, noumiso.Config{Grid: grid})
	if err != nil {
		log.Fatal(err)
	}

	question := noumiso.Question{Tree: tree, At: noumiso.Vec{X: 4.5, Y: 0.5}}
	for _, at := range []noumiso.Vec{{X: 0.5, Y: 2.5}, {X: 9.5, Y: 2.5}} {
		sniper.Set(&question.Blackboard, at)
		items, err := ai.Ask(&question)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("sniper at", at, "so hide at", items[0].At)
	}
	// Output:
	// sniper at {0.5 2.5} so hide at {5.5 2.5}
	// sniper at {9.5 2.5} so hide at {3.5 2.5}
}

// A large question is spread over frames, within the budget.
func Example_later() {
	grid, err := nav.NewGrid(100, 100, nav.Layout{})
	if err != nil {
		log.Fatal(err)
	}
	defs := noumiso.NewDefinitions()
	tree, err := defs.Tree("FindLair", queries.Best(noumiso.Key[noumiso.Vec](defs, "lair"),
		queries.WithinWalk(60), queries.Far(queries.Self, 100)))
	if err != nil {
		log.Fatal(err)
	}
	ai, err := noumiso.New(defs, noumiso.Config{Grid: grid})
	if err != nil {
		log.Fatal(err)
	}
	ticket, err := ai.AskLater(&noumiso.Question{Tree: tree, At: noumiso.Vec{X: 0.5, Y: 99.5}})
	if err != nil {
		log.Fatal(err)
	}
	for {
		ai.Step()
		if items, err := ai.Answer(ticket); !errors.Is(err, queries.Pending) {
			fmt.Println(len(items), "answer after several frames:", ai.Frame() > 1)
			return
		}
	}
	// Output: 1 answer after several frames: true
}
