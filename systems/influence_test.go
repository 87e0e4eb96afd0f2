package systems_test

import (
	"errors"
	"math"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors/influence"
)

func TestAQueryScoresByInfluence(t *testing.T) {
	r := newRig(t)
	question := noumiso.Question{At: xy(4.5, 6.5), Tree: r.tree(
		queries.Best(r.goal, queries.Grid(3, 1), queries.Influence("loot", queries.AtLeast(0.1), queries.PreferHigh()))),
	}
	if _, err := r.Ask(&question); !errors.Is(err, queries.NothingPassed) {
		t.Errorf("with no map: %v", err)
	}
	loot, err := influence.New(r.Grid(), influence.Options{})
	r.must(err)
	r.KeepInfluence("loot", loot)
	empty := r.Hash()
	loot.Spread(xy(6.5, 7.5), 5, 1)
	if items, err := r.Ask(&question); err != nil || items[0].At != xy(6.5, 7.5) {
		t.Errorf("got %v, %v", items, err)
	}
	if r.Hash() == empty || r.Influence("loot") != loot || r.Influence("threat") != nil {
		t.Error("the map is not kept under its name")
	}
}

func TestTheWaryWalkRoundInfluence(t *testing.T) {
	const wary = nav.FirstCustomClass
	danger := xy(5.5, 7.5)
	for class, gap := range map[nav.Class][2]float64{nav.Walking: {0, 0.5}, wary: {2.5, 6}} {
		r := newRig(t)
		threat, err := influence.New(r.Grid(), influence.Options{})
		r.must(err)
		threat.Stamp(danger, 3.5, 1)
		r.Grid().SetCost(nav.Tile{}, nav.Walking, 3)
		toll, calls := influence.Toll{Class: wary, Weight: 40}, 0
		for done := false; !done; calls++ {
			_, done = toll.Apply(threat, 1)
		}
		if own, under := r.Grid().Cost(r.Grid().TileAt(danger), wary), r.Grid().Cost(nav.Tile{}, wary); calls != 10 || own != 41 || under != 3 {
			t.Errorf("%d calls made costs of %v and %v", calls, own, under)
		}
		k := walker
		k.Agent.Class = class
		e, nearest := r.Spawn(k, xy(0.5, 7.5)), math.Inf(1)
		r.Get(e).Route.Go(nav.Order{Goal: xy(12.5, 7.5)})
		for range 600 {
			r.Step()
			nearest = min(nearest, r.Position(e).Dist(danger))
		}
		if r.Get(e).Route.Progress() != nav.Arrived || nearest < gap[0] || nearest > gap[1] {
			t.Errorf("class %d came within %v, and is %v", class, nearest, r.Get(e).Route.Progress())
		}
	}
}
