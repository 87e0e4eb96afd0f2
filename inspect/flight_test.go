package inspect

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
)

func TestAFliersFactsGiveItsAltitude(t *testing.T) {
	grid, _ := nav.NewGrid(4, 4, nav.Layout{})
	defs := noumiso.NewDefinitions()
	bat := noumiso.Kind{Agent: noumiso.Agent{Movement: defs.Flying("bat", noumiso.Flight{Altitude: 3.5})}}
	ai, err := noumiso.New(defs, noumiso.Config{Grid: grid, Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	e := noumiso.NewWorld(ai).Spawn(bat, noumiso.Vec{X: 2, Y: 2})
	ai.Step()
	var state agentState
	in, err := New(ai, Options{})
	if err != nil {
		t.Fatal(err)
	}
	in.describe(&state, e)
	if want := [2]string{"Altitude", "3.5 above the floor"}; !slices.Contains(state.Facts, want) {
		t.Errorf("got %q; want %q among them", state.Facts, want)
	}
}
