package systems_test

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/internal/testkit/hosttest"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems"
)

var cellDoor = tile(18, 2)

func TestOrdersQueueAndWaitOnAHost(t *testing.T) { hosttest.Errands(t, hosttest.Embedded) }

func TestAnOrderWaitsAtNoCostUntilAWayOpens(t *testing.T) {
	for name, c := range map[string]struct {
		open func(r *rig, e, target entity)
		want nav.Progress
	}{
		"a door":          {func(r *rig, _, _ entity) { r.Grid().SetWall(cellDoor, false) }, nav.Arrived},
		"a teleport":      {func(r *rig, e, _ entity) { r.Place(e, inCell) }, nav.Arrived},
		"the target out":  {func(r *rig, _, target entity) { r.Place(target, east) }, nav.Arrived},
		"the target gone": {func(r *rig, _, target entity) { r.Remove(target) }, nav.NoPath},
		"another edit":    {func(r *rig, _, _ entity) { r.Grid().SetWall(tile(0, 9), true) }, nav.Waiting},
	} {
		for _, partial := range []bool{false, true} {
			t.Run(name, func(t *testing.T) {
				r := newRig(t)
				e, target := r.Spawn(walker, west), r.Spawn(enemy, inCell)
				r.Get(e).Route.Go(nav.Order{Target: target, Within: 1, Wait: true, Partial: partial})
				r.run(420)
				equal(t, "why it waits", r.Get(e).Route.Failure().Cause, nav.CutOff)
				equal(t, "it has come near", r.Position(e).Dist(inCell) < 3, partial)
				before := r.Counters()
				r.run(600)
				equal(t, "the counters after a wait", r.Counters(), before)
				equal(t, "events", len(r.events), 0)
				c.open(r, e, target)
				r.run(480)
				equal(t, "progress", r.Get(e).Route.Progress(), c.want)
			})
		}
	}
}

func TestACrowdWaitsAtAGateAndComesToRest(t *testing.T) {
	grid := grids.Blank(t, 40, 21)
	grids.FillWalls(grid, tile(20, 0), 1, 21)
	g := newGround(t, noumiso.Config{Grid: grid})
	crowd := g.send(g.muster(40, components.Agent{}, xy(5, 10)), nav.Order{Goal: xy(35, 10.5), Wait: true, Partial: true})
	g.Steps(1200)
	for _, e := range crowd {
		equal(t, "progress", g.Get(e).Route.Progress(), nav.Waiting)
		near(t, "where it waits", g.Position(e), xy(20, 10.5), 8)
	}
	grid.SetWall(tile(20, 10), false)
	grid.SetWall(tile(20, 11), false)
	g.arrive(crowd, 60, func(e entity) { equal(t, "it is through", g.Position(e).X > 21, true) })
}

func TestAnOrderWaitsForAFirmBodyToLeave(t *testing.T) {
	grid := grids.Blank(t, 20, 5)
	grids.FillWalls(grid, tile(10, 0), 1, 5)
	grid.SetWall(tile(10, 2), false)
	g := newGround(t, noumiso.Config{Grid: grid})
	guard := g.Spawn(kind{Agent: components.Agent{HoldPosition: true}, With: walker.With}, xy(10.5, 2.5))
	e := g.send([]entity{g.Spawn(walker, west)}, nav.Order{Goal: east, Wait: true})[0]
	for route := g.Get(e).Route; g.Now() < 30 || g.Now() < 60 && route.Progress() != nav.Waiting; {
		g.Step()
	}
	equal(t, "who is in its way", g.Get(e).Route.Failure().Blocker, guard)
	g.Get(guard).Route.Go(nav.Order{Goal: xy(18, 0.5)})
	g.arrive([]entity{e}, 3, nil)
	equal(t, "times stuck", g.Counters().Stuck, 0)
}

func TestANodeWaits(t *testing.T) {
	r := newRig(t)
	e := r.thinker(west, noumiso.MoveTo(r.goal, 0).With("wait", "true"))
	r.goal.Set(r.board(e), inCell)
	r.run(120)
	equal(t, "the tree", r.Get(e).TreeCursor.Status(), bt.Running)
	r.goal.Set(r.board(e), east)
	equal(t, "with another goal", r.finish(e), bt.Success)
}

func TestATreeThatFindsNoWayDoesNotSearchInEveryFrame(t *testing.T) {
	for _, partial := range []string{"false", "true"} {
		r := newRig(t)
		tries := 0
		e := r.thinker(xy(16.5, 1.5), r.do("Try", func(*actor) { tries++ }), noumiso.MoveTo(r.goal, 0).With("partial", partial))
		r.goal.Set(r.board(e), inCell)
		r.run(300)
		if orders := r.Counters().Orders; orders > 8 || tries < 250 {
			t.Errorf("partial %s: %d orders for %d tries in 5 s", partial, orders, tries)
		}
		r.Grid().SetWall(tile(17, 1), false)
		r.run(3)
		equal(t, "just after a way has opened", r.Get(e).Route.Progress(), nav.Moving)
	}
}

// giveErrands gives an order of each sort, of which the third fails and the fifth waits.
func giveErrands(route *components.Route) {
	route.Go(nav.Order{Goal: xy(6.5, 2.5)})
	route.Tour(nav.Tour{Stops: []vec{xy(6.5, 8.5), xy(12.5, 8.5)}}, nav.Order{Queued: true})
	route.Go(nav.Order{Goal: inWall, Queued: true})
	route.GoNearest([]vec{west, inWall}, nav.Order{Within: 1.5, Queued: true})
	route.Go(nav.Order{Goal: inCell, Wait: true, Queued: true})
	route.Go(nav.Order{Goal: east, Queued: true})
}

func TestQueuedOrdersRunInTurn(t *testing.T) {
	r := newRig(t)
	e := r.Spawn(walker, west)
	giveErrands(r.Get(e).Route)
	var ends []systems.EventKind
	for r.Get(e).Route.Progress().Active() && r.Now() < 30 {
		r.run(1)
		if r.Frame() == 600 {
			equal(t, "before the door opens", r.Get(e).Route.Progress(), nav.Waiting)
			near(t, "where it waits", r.Position(e), inWall, 1.5)
			r.Grid().SetWall(cellDoor, false)
		}
	}
	for _, event := range r.events {
		ends = append(ends, event.Kind)
	}
	if want := []systems.EventKind{systems.Arrived, systems.Arrived, systems.NoPath, systems.Arrived, systems.Arrived, systems.Arrived}; !slices.Equal(ends, want) {
		t.Errorf("the orders ended as %v, want %v", ends, want)
	}
	near(t, "the end", r.Position(e), east, 0.25)

	giveErrands(r.Get(e).Route)
	r.run(1)
	equal(t, "queued", len(r.Get(e).Route.AppendQueued(nil)), 5)
	r.Get(e).Route.Go(nav.Order{Goal: west})
	r.run(1)
	equal(t, "queued after a plain order", len(r.Get(e).Route.AppendQueued(nil)), 0)
}

func TestQueuedAndWaitingOrdersAreSaved(t *testing.T) {
	t.Parallel()
	for _, frames := range effort.Pick([]int{100}, []int{0, 100, 600}) {
		r := newRig(t)
		e := r.Spawn(walker, west)
		giveErrands(r.Get(e).Route)
		r.run(frames)
		var saved systems.Snapshot
		var recording systems.Recording
		r.Save(&saved)
		patched := r.patched()
		play := func(r *rig) uint64 {
			r.run(650 - frames)
			equal(t, "before the door opens", r.Get(e).Route.Progress(), nav.Waiting)
			r.Grid().SetWall(cellDoor, false)
			r.run(400)
			near(t, "the end", r.Position(e), east, 0.25)
			return r.Hash()
		}
		r.Record(&recording)
		hash := play(r)
		r.Record(nil)
		r.must(r.Restore(&saved))
		equal(t, "the hash after a restore", play(r), hash)
		r.must(r.Replay(&recording))
		play(patched)
	}
}

func TestASearchForARangeIsSavedInEveryStage(t *testing.T) {
	g := newGround(t, noumiso.Config{Grid: flood(grids.Blank(t, 50, 40), 30, 0, 5, 38), Budget: 60})
	e := g.send([]entity{g.Spawn(walker, xy(6, 12))}, nav.Order{Goal: xy(33.5, 12.5), Within: 9})[0]
	var saved systems.Snapshot
	for g.Get(e).Route.Progress() == nav.Planning {
		g.Save(&saved)
		g.Step()
		hash := g.Hash()
		g.Steps(40)
		if err := g.Restore(&saved); err != nil {
			t.Fatal(err)
		}
		g.Step()
		equal(t, "the hash", g.Hash(), hash)
	}
	equal(t, "the search was sliced", g.Frame() > 10, true)
	g.arrive([]entity{e}, 6, nil)
}

func TestAQueuedSendKeepsTheArrangement(t *testing.T) {
	g := newGround(t, noumiso.Config{Grid: grids.Blank(t, 60, 60)})
	var units []entity
	offset := func(i int) vec { return xy(float64(i%5-2), float64(i/5-2)).Scale(1.5) }
	for i := range 25 {
		units = append(units, g.Spawn(walker, xy(10, 10).Add(offset(i))))
	}
	g.Send(units, nav.Order{Goal: xy(45, 10)})
	g.Send(units, nav.Order{Goal: xy(45, 45), Queued: true})
	g.Steps(60)
	equal(t, "sent", g.Send(units, nav.Order{Goal: xy(10, 45), Queued: true}), 25)
	g.arrive(units, 28, nil)
	equal(t, "arrivals", g.Counters().Arrivals, 75)
	for i, e := range units {
		near(t, "a unit", g.Position(e), xy(10, 45).Add(offset(i)), 0.5)
	}
}
