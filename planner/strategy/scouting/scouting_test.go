package scouting_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/scouting"
)

const building = 1

// world is seen from one point.
type world struct {
	eye     geom.Vec
	enemies []strategy.Unit
}

func (w *world) Sees(at geom.Vec) bool                       { return at.Dist(w.eye) <= 10 }
func (w *world) Enemies(dst []strategy.Unit) []strategy.Unit { return append(dst, w.enemies...) }

func xy(x, y float64) geom.Vec { return geom.Vec{X: x, Y: y} }

func newIntel(t *testing.T, mode scouting.Mode) (*scouting.Intel, []scouting.Region) {
	t.Helper()
	grid, err := nav.NewGrid(60, 60, nav.Layout{})
	if err != nil {
		t.Fatal(err)
	}
	regions, err := scouting.Survey(grid, xy(5, 5), []geom.Vec{xy(55, 5)}, 20)
	if err != nil {
		t.Fatal(err)
	}
	in, err := scouting.New(scouting.Options{Mode: mode, Regions: regions, Memory: 30, Fixed: func(k strategy.Kind) bool { return k == building }})
	if err != nil {
		t.Fatal(err)
	}
	return in, regions
}

func TestOnlyTheInformedAreAffectedByTheFog(t *testing.T) {
	for mode, affected := range map[scouting.Mode]bool{scouting.Honest: false, scouting.Informed: true} {
		var told [2][]byte
		for twin := range told {
			in, _ := newIntel(t, mode)
			shared, own := rng.New(1, 0), rng.New(2, uint64(twin))
			for now := range 300 {
				w := &world{eye: xy(shared.Between(0, 60), shared.Between(0, 60))}
				for id := range strategy.ID(40) {
					u := strategy.Unit{ID: id + 1, Kind: strategy.Kind(id % 2), At: xy(shared.Between(0, 60), shared.Between(0, 60)), Health: 5}
					if u.Target = strategy.ID(own.IntN(9)); !w.Sees(u.At) {
						u.At, u.Health = w.eye.Add(geom.Direction(own.Between(0, 7)).Scale(own.Between(11, 40))), float64(own.IntN(3))
					}
					if w.Sees(u.At) || own.IntN(2) == 0 {
						w.enemies = append(w.enemies, u)
					}
				}
				cost := in.Observe(w, float64(now))
				orders, more := in.Send(nil, []strategy.Unit{{ID: 99, At: w.eye}}, float64(now))
				told[twin] = slices.Concat(told[twin], wire.Encode(in), wire.Encode(&orders[0]), []byte{byte(cost), byte(more)})
			}
		}
		if bytes.Equal(told[0], told[1]) == affected {
			t.Errorf("mode %d: affected is not %v", mode, affected)
		}
	}
}

func TestWhatIsRememberedAndForHowLong(t *testing.T) {
	in, _ := newIntel(t, scouting.Honest)
	soldier, hall := strategy.Unit{ID: 1, At: xy(3, 0), Health: 1}, strategy.Unit{ID: 2, Kind: building, At: xy(4, 0), Health: 9}
	for _, step := range []struct {
		now   float64
		world world
		want  []scouting.Sighting
	}{
		{1, world{enemies: []strategy.Unit{hall, soldier}}, []scouting.Sighting{{Unit: soldier, When: 1, Seen: true}, {Unit: hall, When: 1, Seen: true}}},
		{2, world{enemies: []strategy.Unit{hall}}, []scouting.Sighting{{Unit: soldier, When: 1, Seen: true, Lost: true}, {Unit: hall, When: 2, Seen: true}}},
		{99, world{eye: xy(50, 50)}, []scouting.Sighting{{Unit: hall, When: 2, Seen: true}}},
		{100, world{}, nil},
	} {
		in.Observe(&step.world, step.now)
		twin, _ := newIntel(t, scouting.Honest)
		if err := wire.Decode(twin, wire.Encode(in)); err != nil || !slices.Equal(twin.Sightings(), step.want) {
			t.Errorf("at %v: %+v, %v", step.now, twin.Sightings(), err)
		}
	}
}

func TestScoutsGoByClassAndStaleness(t *testing.T) {
	in, regions := newIntel(t, scouting.Honest)
	w, visits := &world{eye: xy(10, 10)}, map[scouting.Class][]int{}
	in.Observe(w, 0)
	for step := range 400 {
		orders, _ := in.Send(nil, []strategy.Unit{{ID: 1, At: w.eye}}, float64(step))
		w.eye = orders[0].At
		in.Observe(w, float64(step))
		class := regions[slices.IndexFunc(regions, func(r scouting.Region) bool { return r.At == w.eye })].Class
		visits[class] = append(visits[class], step)
	}
	first, route, rest := visits[scouting.SearchFirst], visits[scouting.MainRoute], visits[scouting.Incidental]
	// One region is of the first class, two are on the route, and six are not.
	if len(regions) != 9 || first[0] != 0 || route[0] != 1 || len(first) <= len(route)/2 || len(route)/2 <= len(rest)/6 {
		t.Errorf("%d regions had the visits %v", len(regions), visits)
	}
	for i := range regions {
		if in.Staleness(i, 400) > 100 {
			t.Errorf("region %d is neglected", i)
		}
	}
	if two, _ := in.Send(nil, []strategy.Unit{{ID: 2}, {ID: 3}}, 500); two[0].At == two[1].At {
		t.Error("two scouts share a region")
	}
}
