package domainfile_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/bt/treefile"
	"github.com/noumiso/noumiso/planner/htn"
	"github.com/noumiso/noumiso/planner/htn/domainfile"
)

const campFile = `
version: 1
keys: {wood: int, lit: bool}
domains:
  camp:
    tasks:
      GetWarm:
        methods:
          burn: {if: wood >= 2, do: Light}
          fetch: [Chop, GetWarm]
      Chop: {effects: wood += 1, seconds: 5}
      Light: {effects: wood -= 2; lit, seconds: 1}
`

func Example() {
	assets := fstest.MapFS{"camp.yaml": {Data: []byte(campFile)}} // or an embed.FS, or os.DirFS

	nodes := bt.NewLibrary[struct{}](new(blackboard.Schema))
	loader := domainfile.NewLoader(treefile.NewLoader(nodes), htn.NewLibrary(nodes))
	camp, err := loader.Load(assets, "camp.yaml")
	if err != nil {
		log.Fatal(err)
	}

	var planner htn.Planner
	if planner.Solve(htn.Request{Domain: camp, Agents: 1}) != htn.Found {
		log.Fatal(planner.Why())
	}
	for i := range planner.Plan().Len() {
		step := planner.Plan().Step(i)
		fmt.Println(step, "at", step.Start())
	}
	// Output:
	// Chop at 0
	// Chop at 5
	// Light at 10
}
