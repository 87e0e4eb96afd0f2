package routes_test

import (
	"testing"

	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
)

func TestNeighboursShareTheirWaysOnToATrunk(t *testing.T) {
	for name, c := range map[string]struct {
		grid   *nav.Grid
		frames int
	}{"plain": {grids.Town(t, 512), 8}, "muddy": {muddy(t, 512, 600, 5), 22}} {
		l := newLand(t, c.grid, 1)
		var all []entity
		for i := range 800 {
			all = append(all, l.send(l.near(10+i%30, 10+i/30), nav.Order{Goal: l.near(500, 480)}))
		}
		if frames := l.wait(all...); frames > c.frames {
			t.Errorf("%s: the last waits %d frames", name, frames)
		}
		for i := 0; i < len(all); i += 200 {
			if cost, least := l.ahead(t, all[i]), l.cheapest(l.Position(all[i]), l.goals[all[i]]); cost > 1.1*least {
				t.Errorf("%s: walker %d has a draft of %v, and the cheapest is %v", name, i, cost, least)
			}
		}
		for _, e := range all {
			l.ahead(t, e)
		}
	}
}

func TestAWayOnToATrunkHeedsEdits(t *testing.T) {
	g := grids.Blank(t, 400, 400)
	grids.FillWalls(g, tile{X: 200}, 1, 300)
	l := newLand(t, g, 1)
	order := nav.Order{Goal: l.near(395, 5)}
	l.wait(l.send(l.near(5, 5), order))
	grids.FillWalls(g, tile{X: 0, Y: 70}, 1, 1) // so that the trunk is a draft
	l.wait(l.send(l.near(5, 60), order))
	grids.FillWalls(g, tile{X: 0, Y: 100}, 40, 1)
	e := l.send(l.near(6, 61), order)
	l.wait(e)
	l.ahead(t, e)
	if next := l.Get(e).Route.AppendAhead(nil, g)[0]; !g.ClearFor(nav.Mover{}, l.Position(e), next) {
		t.Errorf("it heads through a wall for %v", next)
	}
}

// A leg whose toll was too low would seem to have grown dearer, and one whose toll was too high would hide that it has.
func TestASharedPathKnowsWhatItsLegsCost(t *testing.T) {
	l := newLand(t, muddy(t, 320, 2000, 4), 1)
	all := l.army(8, tile{X: 5, Y: 5}, tile{X: 300, Y: 280}, 0)
	l.wait(all...)
	l.settle(t, all[0])
	for _, c := range []struct {
		dearer   float64
		reroutes int
	}{{0, 0}, {0.25, len(all)}} {
		before := l.Counters().Reroutes
		for i := range 320 * 20 {
			at := tile{X: 150 + i%20, Y: i / 20}
			cost := l.grid.Cost(at, nav.Walking)
			l.grid.SetCost(at, nav.Walking, 9)
			l.grid.SetCost(at, nav.Walking, cost+c.dearer)
		}
		l.Step()
		if got := l.Counters().Reroutes - before; got != c.reroutes {
			t.Errorf("once a strip is dearer by %v, %d seek another way", c.dearer, got)
		}
	}
}
