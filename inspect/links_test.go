package inspect

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
)

func TestAnAgentsFactsSayWhatItDoesAtALink(t *testing.T) {
	grid, _ := nav.NewGrid(20, 1, nav.Layout{})
	if _, err := grid.AddLink(nav.Link{To: nav.Tile{X: 19}, Action: "ride 100%"}); err != nil {
		t.Fatal(err)
	}
	ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: grid, Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	world := noumiso.NewWorld(ai)
	e := world.Spawn(noumiso.Kind{With: components.HasRoute}, noumiso.Vec{X: 1.5, Y: 0.5})
	world.Get(e).Route.Go(nav.Order{Goal: noumiso.Vec{X: 18.5, Y: 0.5}})
	ai.Steps(60)
	in, err := New(ai, Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = in.Close() })
	var state agentState
	in.describe(&state, e)
	if want := [2]string{"Link", "acting ride 100%, to (19.5, 0.5)"}; !slices.Contains(state.Facts, want) {
		t.Errorf("got %q; want %q among them", state.Facts, want)
	}
}
