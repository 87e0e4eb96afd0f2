package donburiai_test

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/nav"
)

func TestAWalkerLeapsARiverThatASwimmerCrosses(t *testing.T) {
	for class, leaps := range []int{nav.Walking: 1, nav.Swimming: 0} {
		l := newLevel(t, noumiso.NewDefinitions())
		grid := l.AI().Grid()
		for y := range 40 {
			grid.SetPassable(nav.Tile{X: 10, Y: y}, nav.Only(nav.Swimming))
		}
		_, err := grid.AddLink(nav.Link{From: nav.Tile{X: 8, Y: 9}, To: nav.Tile{X: 12, Y: 9}, Cost: 4})
		must(t, err)
		entry := l.Spawn(noumiso.Kind{Agent: noumiso.Agent{Class: nav.Class(class)}, With: components.HasRoute}, vec(100, 40))
		donburiai.Route.Get(entry).GoNearest([]noumiso.Vec{{X: 600, Y: 600}, {X: 240, Y: 40}}, nav.Order{})
		l.run(400)
		at, route, c := l.Position(entry), donburiai.Route.Get(entry), l.AI().Counters()
		if at.DistanceTo(vec(240, 40)) > 5 || route.Progress() != nav.Arrived || c.Leaps != leaps || c.Flows != 1 {
			t.Errorf("class %d is %v at %v, after %d leaps and %d fields", class, route.Progress(), at, c.Leaps, c.Flows)
		}
	}
}
