package htn_test

import (
	"fmt"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn"
)

func Example() {
	schema := new(blackboard.Schema)
	_, _ = blackboard.Declare[bool](schema, "hot")

	d := htn.Define("soup").Type("ingredient", "tofu", "leek").Facts("cut(ingredient)")
	d.Compound("Serve").Method("miso").Do("Cut(tofu)", "Cut(leek)", "Heat", "Dissolve")
	d.Primitive("Cut", "what: ingredient").Effects("cut(what)").Seconds("4")
	d.Primitive("Heat").Effects("hot").Seconds("7").Unattended()
	d.Primitive("Dissolve").If("hot && all(x: ingredient, cut(x))").Seconds("3")
	soup, err := htn.NewLibrary(bt.NewLibrary[struct{}](schema)).Compile(d)
	if err != nil {
		fmt.Println(err)
		return
	}

	var planner htn.Planner
	planner.Solve(htn.Request{Domain: soup, Agents: 1})
	for i := range planner.Plan().Len() {
		step := planner.Plan().Step(i)
		fmt.Println(step, "at", step.Start())
	}
	// Output:
	// Cut(tofu) at 0
	// Cut(leek) at 4
	// Heat at 0
	// Dissolve at 8
}
