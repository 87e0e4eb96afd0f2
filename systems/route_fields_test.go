package systems_test

import (
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems"
)

var ghost = components.Agent{Radius: -1}

// horde sends 40 agents without bodies from west of the wall.
func (r *rig) horde(o nav.Order) (all []entity) {
	for i := range 40 {
		all = append(all, r.send(ghost, xy(float64(i%8)+0.5, float64(i/8)+0.5), o))
	}
	return all
}

func TestManyWithOneGoalShareAField(t *testing.T) {
	for sharers, searches := range map[int]int{0: 15, 3: 2, -1: 40} {
		r := newRigWith(t, noumiso.Config{Fields: systems.FieldConfig{Sharers: sharers}}, nav.Layout{})
		all := r.horde(nav.Order{Goal: east})
		r.run(2)
		equal(t, "has a field", r.Field(all[39]) != nil, sharers >= 0)
		equal(t, "field", r.Field(all[39]), r.Field(all[20]))
		r.run(300)
		equal(t, "arrivals", r.Counters().Arrivals, 40)
		equal(t, "searches", r.Counters().Paths, searches)
	}
}

func TestRoutesSearchWhenTheirFieldIsEvicted(t *testing.T) {
	r := newRigWith(t, noumiso.Config{Fields: systems.FieldConfig{Memory: 1}}, nav.Layout{})
	r.horde(nav.Order{Goal: east, By: nav.ByField})
	r.run(300)
	equal(t, "arrivals", r.Counters().Arrivals, 40)
	equal(t, "searches", r.Counters().Paths, 40)
	_, err := noumiso.New(r.defs, noumiso.Config{Grid: r.Grid(), Fields: systems.FieldConfig{Memory: -1}})
	mentions(t, err, "Config.Fields.Memory")
}

func TestChasersShareFields(t *testing.T) {
	r := newRig(t)
	prey := r.send(components.Agent{Radius: -1, Speed: 1}, xy(11.5, 0.5), nav.Order{Goal: xy(16.5, 3.5)})
	for _, e := range r.horde(nav.Order{Target: prey, Within: 1}) {
		if r.Get(e).Route.Progress().Active() {
			r.journey(e, nav.Arrived)
			near(t, "end", r.Position(e), r.Position(prey), 1.1)
		}
	}
	if c := r.Counters(); c.Arrivals < 40 || c.Flows < 25 {
		t.Errorf("%d have arrived, after %d searches and %d turns on a field", c.Arrivals, c.Paths, c.Flows)
	}
}

func TestGoNearestTakesTheCheapestGoal(t *testing.T) {
	goals := []vec{inWall, xy(11.5, 0.5), xy(math.NaN(), 0), xy(1.2, 0.7), inCell}
	for _, c := range []struct {
		goals []vec
		order nav.Order
		want  nav.Progress
		stop  int
	}{
		{goals, nav.Order{}, nav.Arrived, 3},
		{goals, nav.Order{Within: 3}, nav.Arrived, 0},
		{append([]vec{inCell}, goals[1:]...), nav.Order{Within: 3}, nav.Arrived, 3},
		{goals, nav.Order{By: nav.BySearch}, nav.Arrived, 1},
		{goals[:3], nav.Order{}, nav.Arrived, 1},
		{goals[4:], nav.Order{}, nav.NoPath, 0},
		{goals[:1], nav.Order{Partial: true}, nav.Arrived, 0},
		{goals[2:3], nav.Order{Partial: true}, nav.NoPath, 0},
		{nil, nav.Order{}, nav.NoPath, 0},
	} {
		r := newRig(t)
		e := r.Spawn(walker, xy(9.5, 0.5))
		r.Get(e).Route.GoNearest(c.goals, c.order)
		r.journey(e, c.want)
		equal(t, "goal", r.Get(e).Route.NextStop(), c.stop)
		if c.stop == 3 {
			equal(t, "stops just within reach", math.Abs(r.Position(e).Dist(goals[3])-max(c.order.Within, 0.25)) < 0.1, true)
		}
	}

	r := newRig(t)
	exits := noumiso.Points(r.defs, "exits")
	e := r.thinker(xy(9.5, 0.5), noumiso.MoveToNearest(exits, 0))
	exits.Set(r.board(e), goals)
	r.run(30)
	r.Grid().SetWall(tile(1, 0), true)
	equal(t, "status after its goal is walled up", r.finish(e), bt.Success)
	near(t, "end", r.Position(e), goals[1], 0.26)
}

// newBustle returns a yard with two links, and agents of every class and size for bustle.
func newBustle(t *testing.T, workers int) (*rig, []entity) {
	config := noumiso.Config{Workers: workers, Budget: 1500, Fields: systems.FieldConfig{Memory: 80 << 10, Sharers: 3}}
	r := newRigWith(t, config, nav.Layout{})
	for _, link := range []nav.Link{{From: tile(1, 8), To: tile(13, 0)}, {From: tile(16, 1), To: tile(18, 1), Cost: 3}} {
		_, err := r.Grid().AddLink(link)
		r.must(err)
	}
	random := bt.Rand(1)
	for i := range 300 {
		agent := components.Agent{Class: nav.Class(i % 2), Radius: -1}
		if i%30 < 2 {
			agent.Radius = []float64{0.3, 0.7}[i/30%2]
		}
		r.Spawn(kind{Agent: agent, With: walker.With}, somewhere(&random))
	}
	return r, slices.Collect(r.Agents().All())
}

// bustle gives orders of all kinds and edits the map, in a way that depends only on the frame, and then steps.
func (r *rig) bustle(all []entity) {
	random := bt.Rand(r.Frame())
	switch at := r.Grid().TileAt(somewhere(&random)); random.IntN(12) {
	case 0, 1:
		r.Grid().SetPassable(tile(at.X|1, at.Y|1), nav.Classes(random.IntN(4)))
	case 2:
		r.Grid().SetCost(at, nav.Swimming, random.Between(0, 6))
	case 3:
		r.Grid().SetLinkShut(nav.LinkID(1+random.IntN(2)), random.IntN(2) == 0)
	}
	for range 3 {
		e := all[random.IntN(len(all))]
		route := r.Get(e).Route
		o := nav.Order{Goal: beat[random.IntN(3)], By: nav.Way(random.IntN(4)), Partial: random.IntN(3) == 0}
		o.Within, o.Queued = float64(random.IntN(2))*random.Between(0, 5), random.IntN(4) == 0
		o.Wait = random.IntN(4) == 0 && r.Radius(e) == 0 // behind bodies, it would try for ever
		switch random.IntN(8) {
		case 0:
			o.Target = all[random.IntN(2)]
		case 1:
			o.Detour = 4
		case 2:
			o.Goal = somewhere(&random)
		case 3:
			route.GoNearest(beat[1:], o)
			continue
		}
		route.Go(o)
	}
	r.Step()
}

func TestNavigationReplays(t *testing.T) {
	t.Parallel()
	r, all := newBustle(t, 1)
	other, _ := newBustle(t, 3)
	other.Hash() // takes in the agents, as Save does
	var saved noumiso.Snapshot
	for range 40 {
		r.Save(&saved)
		cold, _ := newBustle(t, 2)
		r.must(cold.Restore(&saved))
		var hashes []uint64
		for i, w := range []*rig{r, other, cold, r} {
			if i == 3 {
				r.must(r.Restore(&saved))
			}
			for range 11 {
				w.bustle(all)
			}
			hashes = append(hashes, w.Hash())
		}
		if len(slices.Compact(slices.Clone(hashes))) > 1 {
			t.Fatalf("by frame %d the hashes are %x", r.Frame(), hashes)
		}
	}
	if c := r.Counters(); min(c.Flows, c.Paths, c.Reroutes, c.Leaps, c.Arrivals, c.NoPath) == 0 {
		t.Errorf("something has never happened: %+v", c)
	}
}

func TestEveryOrderEndsOnceTheMapIsStill(t *testing.T) {
	t.Parallel()
	r, all := newBustle(t, 1)
	for range 600 {
		r.bustle(all)
	}
	r.Steps(3600) // those in a gridlock stand back in turn for a while before they give up
	for _, e := range all {
		// A chaser waits for room behind one who has caught its target.
		behind := r.Radius(e) > 0 && min(r.Position(e).Dist(r.Position(all[0])), r.Position(e).Dist(r.Position(all[1]))) < 3
		if progress := r.Get(e).Route.Progress(); progress == nav.Planning || progress == nav.Moving && !behind || progress == nav.Stuck && r.Radius(e) == 0 {
			t.Errorf("%v is %v at %v", e, progress, r.Position(e))
		}
	}
}

func TestSteadyNavigationAllocatesNothing(t *testing.T) {
	r := newRigWith(t, noumiso.Config{Workers: 2}, nav.Layout{})
	all := r.horde(nav.Order{})
	equal(t, "allocations", allocs.Count(func() {
		for frame := range 600 {
			r.Grid().SetWall(tile(10, 2), frame/20%2 == 0)
			for i := 0; i < len(all) && frame%300 == 0; i++ {
				o := nav.Order{Goal: []vec{east, west}[frame/300], By: nav.Way(i % 4), Detour: float64(i / 36)}
				r.Get(all[i]).Route.Go(o)
			}
			r.Step()
		}
	}), 0)
	equal(t, "has used fields", r.Counters().Flows > 0, true)
}
