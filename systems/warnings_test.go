package systems_test

import (
	"log"
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

func TestAMissingComponentIsLoggedOnce(t *testing.T) {
	var logged strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)
	defs := noumiso.NewDefinitions()
	outer, _ := defs.Tree("outer", bt.Use("Slot").With("slot", "job"))
	inner, _ := defs.Tree("inner", bt.Use("remembers"))
	grid, _ := nav.NewGrid(8, 8, nav.Layout{})
	ai, err := noumiso.New(defs, noumiso.Config{Grid: grid})
	if err != nil {
		t.Fatal(err)
	}
	world := noumiso.NewWorld(ai)
	for range 2 {
		world.Spawn(noumiso.Kind{Tree: outer}, noumiso.Vec{X: 2, Y: 2})
	}
	if ai.Step(); logged.Len() > 0 {
		t.Fatal(logged.String())
	}
	if err := ai.Fill("job", inner, ai.Agents().All()); err != nil {
		t.Fatal(err)
	}
	ai.Steps(3)
	if n := strings.Count(logged.String(), `node Remembers of tree "inner" runs in an agent that has no Sensors`); n != 1 {
		t.Errorf("the log is %q", logged.String())
	}
}
