package systems_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems"
)

// eachWay runs a test in a new yard for each way of finding a path.
func eachWay(t *testing.T, test func(t *testing.T, r *rig, by nav.Way)) {
	for _, by := range []nav.Way{nav.BySearch, nav.ByZones, nav.ByField} {
		t.Run(by.String(), func(t *testing.T) { test(t, newRig(t), by) })
	}
}

func tile(x, y int) nav.Tile { return nav.Tile{X: x, Y: y} }

func (r *rig) send(agent components.Agent, from vec, o nav.Order) entity {
	e := r.Spawn(kind{Agent: agent, With: walker.With}, from)
	r.Get(e).Route.Go(o)
	return e
}

// journey runs until an agent's route ends as it should, and returns the tiles that it has been on.
func (r *rig) journey(e entity, want nav.Progress) (tiles []nav.Tile) {
	r.t.Helper()
	for n := 0; n < 1800 && r.Get(e).Route.Progress().Active(); n++ {
		r.run(1)
		tiles = append(tiles, r.Grid().TileAt(r.Position(e)))
	}
	equal(r.t, fmt.Sprint("progress at ", r.Position(e)), r.Get(e).Route.Progress(), want)
	return slices.Compact(tiles)
}

// crossing returns the row in which a journey has passed the wall, or -1.
func crossing(tiles []nav.Tile) int {
	if i := slices.IndexFunc(tiles, func(t nav.Tile) bool { return t.X == 10 }); i >= 0 {
		return tiles[i].Y
	}
	return -1
}

func TestEachClassTakesItsOwnWay(t *testing.T) {
	eachWay(t, func(t *testing.T, r *rig, by nav.Way) {
		r.Grid().SetPassable(tile(10, 0), nav.Only(nav.Flying))
		r.Grid().SetPassable(tile(10, 5), nav.Only(nav.Swimming, nav.Flying))
		for class, row := range []int{nav.Walking: 6, nav.Swimming: 5, nav.Flying: 0} {
			e := r.send(components.Agent{Class: nav.Class(class)}, west, nav.Order{Goal: east, By: by})
			equal(t, "row", crossing(r.journey(e, nav.Arrived)), row)
			r.Remove(e)
		}
		equal(t, "has used fields", r.Counters().Flows > 0, by == nav.ByField)

		e := r.send(components.Agent{Class: nav.Flying}, west, nav.Order{Goal: east, By: by})
		r.run(30)
		r.Get(e).Agent.Class = nav.Walking
		equal(t, "row after landing", crossing(r.journey(e, nav.Arrived)), 6)
	})
}

func TestAWideAgentAvoidsNarrowGaps(t *testing.T) {
	eachWay(t, func(t *testing.T, r *rig, by nav.Way) {
		r.Grid().SetWall(tile(10, 2), false)
		wide, corner := components.Agent{Radius: 0.9}, xy(11.1, 0.1)
		e := r.send(wide, west, nav.Order{Goal: corner, By: by})
		equal(t, "crosses below the wall", crossing(r.journey(e, nav.Arrived)) > 5, true)
		near(t, "end", r.Position(e), corner, 2.3)

		r.Get(e).Route.Go(nav.Order{Goal: west, By: by})
		r.run(10)
		r.Grid().SetWall(tile(10, 7), true)
		equal(t, "crosses by the gap of two", crossing(r.journey(e, nav.Arrived)) > 7, true)

		r.Get(e).Route.Go(nav.Order{Goal: east, By: by})
		r.run(10)
		r.Grid().SetWall(tile(10, 9), true)
		r.journey(e, nav.NoPath)
	})
}

func TestAWideAgentArrivesInSightOfItsGoal(t *testing.T) {
	for _, radius := range []float64{0.9, 1.4, 1.9} {
		for y := 2.5; y < 6; y++ {
			r, goal := newRig(t), xy(11.45, y)
			e := r.send(components.Agent{Radius: radius}, west, nav.Order{Goal: goal, Within: 7})
			r.journey(e, nav.Arrived)
			equal(t, fmt.Sprint(goal, " is in sight at a radius of ", radius), r.Grid().Visible(r.Position(e), goal), true)
		}
	}
}

func TestRoutesGoRoundDearTiles(t *testing.T) {
	eachWay(t, func(t *testing.T, r *rig, by nav.Way) {
		marsh := func(t nav.Tile) bool { return t.X >= 4 && t.X <= 6 && t.Y <= 5 }
		flood := func(cost float64) {
			for i := range 200 {
				if t := tile(i%20, i/20); marsh(t) {
					r.Grid().SetCost(t, nav.Walking, cost)
				}
			}
		}
		deep := func(t nav.Tile) bool { return marsh(t) && t.Y < 5 } // it may brush the rim
		for cost, wades := range map[float64]bool{1.25: true, 9: false} {
			flood(1)
			e := r.send(components.Agent{}, xy(0.5, 1.5), nav.Order{Goal: xy(9.5, 1.5), By: by})
			r.run(5)
			flood(cost)
			equal(t, fmt.Sprint("wades at a cost of ", cost), slices.ContainsFunc(r.journey(e, nav.Arrived), deep), wades)
			r.Remove(e)
		}
	})
}

func TestRoutesTakeLinks(t *testing.T) {
	eachWay(t, func(t *testing.T, r *rig, by nav.Way) {
		_, err := r.Grid().AddLink(nav.Link{From: tile(1, 8), To: tile(13, 0), Cost: 1})
		r.must(err)
		door, err := r.Grid().AddLink(nav.Link{From: tile(16, 1), To: tile(18, 1), OneWay: true})
		r.must(err)
		e := r.send(components.Agent{}, xy(2.5, 6.5), nav.Order{Goal: inCell, By: by})
		equal(t, "row", crossing(r.journey(e, nav.Arrived)), -1)
		equal(t, "leaps", r.happened(systems.Leapt, e, 0), 2)
		equal(t, "last link", r.Get(e).Route.LastLink(), door)
		r.Get(e).Route.Go(nav.Order{Goal: west, By: by})
		r.journey(e, nav.NoPath)

		e = r.send(components.Agent{}, xy(0.5, 8.5), nav.Order{Goal: xy(13.5, 6.5), By: by})
		equal(t, "row, though the straight line is free", crossing(r.journey(e, nav.Arrived)), -1)

		e = r.send(components.Agent{}, east, nav.Order{Goal: inCell, By: by})
		r.run(5)
		r.Grid().SetLinkShut(door, true)
		r.journey(e, nav.NoPath)
		equal(t, "leaps by a shut door", r.happened(systems.Leapt, e, 0), 0)
	})
}

func TestAPartialOrderFallsShort(t *testing.T) {
	eachWay(t, func(t *testing.T, r *rig, by nav.Way) {
		for goal, end := range map[vec]vec{inCell: xy(16.5, 1.5), xy(25, 8.5): xy(19.5, 8.5), inWall: xy(9.5, 2.5), east: east} {
			e := r.send(components.Agent{}, west, nav.Order{Goal: goal, Partial: true, By: by})
			r.journey(e, nav.Arrived)
			near(t, "end", r.Position(e), end, 0.26)
			equal(t, "fell short", r.Get(e).Route.FellShort(), goal != end)
			r.Remove(e)
		}
		for _, shut := range []bool{true, false} { // on the way
			r.Grid().SetWall(tile(17, 1), !shut)
			e := r.send(components.Agent{}, west, nav.Order{Goal: inCell, Partial: true, By: by})
			r.run(30)
			r.Grid().SetWall(tile(17, 1), shut)
			r.journey(e, nav.Arrived)
			equal(t, "fell short", r.Get(e).Route.FellShort(), shut)
			r.Remove(e)
		}
		r.journey(r.send(components.Agent{}, west, nav.Order{Goal: xy(math.NaN(), 1), Partial: true, By: by}), nav.NoPath)
	})
}

func TestAnEditReroutesOnlyThoseItTouches(t *testing.T) {
	eachWay(t, func(t *testing.T, r *rig, by nav.Way) {
		r.Grid().SetWall(tile(10, 1), false)
		through := r.send(components.Agent{}, xy(2.5, 1.5), nav.Order{Goal: xy(14.5, 1.5), By: by})
		below := r.send(components.Agent{}, xy(8.5, 5.5), nav.Order{Goal: xy(12.5, 5.5), Pace: 0.3, By: by})
		r.run(10)
		r.Grid().SetWall(tile(8, 3), true)
		r.run(1)
		equal(t, "reroutes for an edit beside both", r.Counters().Reroutes, 0)
		before := r.Counters()
		r.Grid().SetWall(tile(10, 1), true)
		r.run(1)
		after := r.Counters()
		equal(t, "reroutes", after.Reroutes, 1)
		equal(t, "new paths", after.Paths+after.Flows-before.Paths-before.Flows, 1)
		equal(t, "crosses below the wall", crossing(r.journey(through, nav.Arrived)) > 5, true)
		r.journey(below, nav.Arrived)
	})
}

func TestADetourGoesRoundThoseWhoStand(t *testing.T) {
	for _, late := range []bool{false, true} {
		r := newRig(t)
		r.Grid().SetWall(tile(10, 2), false)
		e := r.send(components.Agent{}, west, nav.Order{Goal: east, Detour: 20})
		if late {
			r.run(20)
		}
		guard := r.Spawn(enemy, inWall)
		equal(t, "row", crossing(r.journey(e, nav.Arrived)), 6)
		r.run(1)
		equal(t, "both hold their tiles", r.Grid().Held(tile(10, 2)) && r.Grid().Held(tile(14, 2)), true)

		r.Remove(guard)
		r.Get(e).Route.Go(nav.Order{Goal: west, Detour: 20})
		equal(t, "row once it is free", crossing(r.journey(e, nav.Arrived)), 2)
		equal(t, "tiles are still held", r.Grid().Held(tile(10, 2)) || r.Grid().Held(tile(14, 2)), false)

		r.Spawn(enemy, inWall)
		r.Spawn(kind{Agent: components.Agent{Radius: 2}}, xy(10.5, 8))
		r.Get(e).Route.Go(nav.Order{Goal: east, Detour: math.Inf(1)})
		r.journey(e, nav.NoPath)
	}
}

func TestOccupancyIsKeptOnlyWhenNeeded(t *testing.T) {
	for _, kept := range []bool{false, true} {
		r := newRigWith(t, noumiso.Config{Occupancy: kept}, nav.Layout{})
		r.Spawn(enemy, west)
		r.run(1)
		equal(t, "held", r.Grid().Held(tile(2, 2)), kept)
	}
}

func TestAFourWayRouteKeepsToRowsAndColumns(t *testing.T) {
	for _, by := range []nav.Way{nav.BySearch, nav.ByField} {
		r := newRigWith(t, noumiso.Config{}, nav.Layout{FourWay: true})
		r.journey(r.send(components.Agent{}, xy(0.5, 0.5), nav.Order{Goal: xy(8.5, 8.5), By: by}), nav.Arrived)
		if r.Now() < 3.2 { // the diagonal takes 2.8 s
			t.Errorf("by %v it took only %.1f s", by, r.Now())
		}
	}
}

func TestATreeFileHasEverySetting(t *testing.T) {
	r := newRig(t)
	exits := noumiso.Points(r.defs, "exits")
	tree, err := r.defs.LoadTree(fstest.MapFS{"t.yaml": {Data: []byte(`
version: 1
trees:
  Errand:
    Sequence:
      - {MoveTo: "18.5, 1.5", partial: true, by: zones}
      - {MoveTo: "2.5, 2.5", detour: 5}
      - MoveToNearest: exits
`)}}, "t.yaml")
	r.must(err)
	e := r.Spawn(kind{Tree: tree}, west)
	exits.Set(r.board(e), []vec{xy(11.5, 2.5), xy(8.5, 9.5)})
	equal(t, "status", r.finish(e), bt.Success)
	near(t, "end", r.Position(e), xy(8.5, 9.5), 0.26)
	equal(t, "arrivals", r.Counters().Arrivals, 3)
}
