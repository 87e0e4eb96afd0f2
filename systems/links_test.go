package systems_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/engine/savedmap"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/internal/testkit/hosttest"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems"
)

var nearEnd, farEnd = xy(8.5, 2.5), xy(12.5, 2.5)

// bridge closes the yard's wall, and adds a link through it.
func (r *rig) bridge(link nav.Link) nav.LinkID { return r.bridgeOn(r.Grid(), link) }

func (r *rig) bridgeOn(g *nav.Grid, link nav.Link) nav.LinkID {
	for y := range 10 {
		g.SetWall(tile(10, y), true)
	}
	link.From, link.To = g.TileAt(nearEnd), g.TileAt(farEnd)
	id, err := g.AddLink(link)
	r.must(err)
	return id
}

// reach runs until an agent's crossing is in a stage.
func (r *rig) reach(e entity, stage nav.Stage) nav.Crossing {
	r.t.Helper()
	for range 1800 {
		if c, ok := r.Crossing(e); ok && c.Stage == stage {
			return c
		}
		r.run(1)
	}
	r.t.Fatalf("it is never %v, but %v at %v", stage, r.Get(e).Route.Progress(), r.Position(e))
	return nav.Crossing{}
}

// crossingTime runs until an agent is off its link, and returns the seconds and its longest step.
func (r *rig) crossingTime(e entity) (seconds, stride float64) {
	began := r.Now()
	for _, on := r.Crossing(e); on && r.Now() < began+60; _, on = r.Crossing(e) {
		from := r.Position(e)
		r.run(1)
		stride = max(stride, r.Position(e).Dist(from))
	}
	return r.Now() - began, stride
}

func (r *rig) fails(e entity, cause nav.Cause) {
	r.t.Helper()
	r.journey(e, nav.Stuck)
	equal(r.t, "failure", r.Get(e).Route.Failure(), nav.Failure{Cause: cause, Tile: r.Grid().TileAt(nearEnd)})
	equal(r.t, "events", r.happened(systems.Stuck, e, 0), 1)
	equal(r.t, "on the floor", r.Grid().Walkable(r.Grid().TileAt(r.Position(e))), true)
	_, on := r.Crossing(e)
	equal(r.t, "still has a place", on, false)
}

func TestALinkIsWalkedOrTakesItsDuration(t *testing.T) {
	for seconds, link := range map[float64]nav.Link{4.5 / 2: {Walked: true}, 3: {Duration: 3}} {
		eachWay(t, func(t *testing.T, r *rig, by nav.Way) {
			id := r.bridge(link)
			e := r.send(components.Agent{}, west, nav.Order{Goal: east, By: by, Pace: 0.5})
			equal(t, "crossing", r.reach(e, nav.Passing), nav.Crossing{Link: id, Stage: nav.Passing, From: nearEnd, To: farEnd})
			took, stride := r.crossingTime(e)
			if math.Abs(took-seconds) > 0.05 || stride > 2.01/60 {
				t.Errorf("it took %v s with a step of %v; want %v s", took, stride, seconds)
			}
			r.journey(e, nav.Arrived)
			equal(t, "leaps", r.happened(systems.Leapt, e, 0), 1)
			equal(t, "last link", r.Get(e).Route.LastLink(), id)
		})
	}
}

func TestALongStepDropsNoTimeOnALink(t *testing.T) {
	r := newRigWith(t, noumiso.Config{Workers: 1, Step: 1}, nav.Layout{})
	r.bridge(nav.Link{Duration: 6})
	e := r.send(components.Agent{}, nearEnd, nav.Order{Goal: farEnd})
	r.reach(e, nav.Passing)
	from := r.Position(e)
	r.run(3)
	near(t, "after half the duration", r.Position(e), from.Add(xy(2, 0)), 0.01)
	r.journey(e, nav.Arrived)
}

func TestTheGameAnswersAnAction(t *testing.T) {
	r := newRig(t)
	r.bridge(nav.Link{Action: "climb", Capacity: 1, Timeout: 5})
	start := func() entity {
		e := r.send(components.Agent{}, west, nav.Order{Goal: east})
		equal(t, "an answer too soon is taken", r.FinishCrossing(e), false)
		equal(t, "action", r.reach(e, nav.Acting).Action, "climb")
		equal(t, "events", r.happened(systems.Handed, e, 0), 1)
		return e
	}
	e := start()
	r.run(240)
	near(t, "while it waits", r.Position(e), nearEnd, 0.5)
	equal(t, "taken", r.FinishCrossing(e), true)
	equal(t, "a second answer is taken", r.FailCrossing(e), false)
	r.journey(e, nav.Arrived)
	r.Remove(e)
	equal(t, "an answer for one who is gone is taken", r.FinishCrossing(e), false)

	e = start()
	r.Place(e, xy(12.5, 3.5))
	r.run(10)
	r.FinishCrossing(e)
	r.run(1)
	near(t, "where the game has put it", r.Position(e), xy(12.5, 3.5), 0.1)
	r.journey(e, nav.Arrived)
	r.Remove(e)

	e = start()
	r.Place(e, inWall)
	r.FailCrossing(e)
	r.fails(e, nav.LinkFailed)
	r.Remove(e)

	e = start()
	took, _ := r.crossingTime(e)
	near(t, "the wait for an answer", xy(took, 0), xy(5, 0), 0.05)
	r.fails(e, nav.LinkTimedOut)
}

func TestATreeDoesAnAction(t *testing.T) {
	for cause, step := range map[nav.Cause]bt.Node{nav.NoCause: bt.Wait(1), nav.LinkFailed: bt.AlwaysFailure(), nav.LinkTimedOut: bt.Wait(4)} {
		r := newRig(t)
		r.bridge(nav.Link{Action: "climb", Timeout: 3})
		climbs := 0
		count := r.do("Count", func(*actor) { climbs++ })
		e := r.Spawn(kind{With: components.HasRoute, Tree: r.tree(bt.ParallelAll(
			noumiso.OnLink("swim", bt.AlwaysFailure()), noumiso.OnLink("climb", step, count),
		))}, west)
		r.Get(e).Route.Go(nav.Order{Goal: east})
		if cause != nav.NoCause {
			r.fails(e, cause)
			r.run(300)
			equal(t, "steps done after the failure", climbs, 0)
			continue
		}
		r.journey(e, nav.Arrived)
		r.Get(e).Route.Go(nav.Order{Goal: west})
		r.journey(e, nav.Arrived)
		equal(t, "climbs", climbs, 2)
	}
}

func TestAShutDoorStaysInThePathsOfItsOpeners(t *testing.T) {
	const keyed = nav.FirstCustomClass
	for cost, opens := range map[float64]bool{1: true, 30: false} {
		eachWay(t, func(t *testing.T, r *rig, by nav.Way) {
			door := r.bridge(nav.Link{Cost: 4, Walked: true, Shut: true, Openers: nav.Only(keyed), OpenCost: cost, Action: "open"})
			other := r.send(components.Agent{}, west, nav.Order{Goal: east, By: by})
			r.journey(other, nav.NoPath)
			r.Remove(other)
			r.Grid().SetWall(tile(10, 9), false)
			openings := 0
			tree := r.tree(noumiso.OnLink("open", bt.Wait(1), r.do("Count", func(*actor) { openings++ })))
			var all []entity
			for i := range 3 {
				e := r.Spawn(kind{Agent: components.Agent{Class: keyed}, With: components.HasRoute, Tree: tree}, xy(2.5, float64(i)+1.5))
				r.Get(e).Route.Go(nav.Order{Goal: xy(15.5, float64(i)+1.5), By: by})
				all = append(all, e)
			}
			for _, e := range all {
				r.journey(e, nav.Arrived)
			}
			link, _ := r.Grid().Link(door)
			equal(t, "door, openings and crossings", fmt.Sprint(link.Shut, openings, r.Counters().Leaps), map[bool]string{true: "false 1 3", false: "true 0 0"}[opens])
		})
	}
}

func TestAnInterruptedCrossingFreesItsPlace(t *testing.T) {
	for name, interrupt := range map[string]func(r *rig, e entity, id nav.LinkID){
		"removed": func(r *rig, e entity, _ nav.LinkID) { r.Remove(e) },
		"shut": func(r *rig, e entity, id nav.LinkID) {
			r.Grid().SetLinkShut(id, true)
			r.run(1)
			r.Grid().SetLinkShut(id, false)
			r.fails(e, nav.LinkShut)
		},
		"failed": func(r *rig, e entity, _ nav.LinkID) { r.FailCrossing(e); r.fails(e, nav.LinkFailed) },
		"teleported": func(r *rig, e entity, _ nav.LinkID) {
			r.Place(e, xy(15.5, 8.5))
			r.journey(e, nav.Arrived)
			equal(r.t, "leaps", r.happened(systems.Leapt, e, 0), 0)
		},
		"stopped": func(r *rig, e entity, _ nav.LinkID) {
			r.Get(e).Route.Stop()
			r.crossingTime(e)
			near(r.t, "where it stops", r.Position(e), farEnd, 0.1)
		},
		"stripped": func(r *rig, e entity, _ nav.LinkID) {
			r.Drop(e, walker.With)
			r.crossingTime(e)
			near(r.t, "where it stops", r.Position(e), farEnd, 0.1)
		},
		"sent back": func(r *rig, e entity, _ nav.LinkID) {
			r.Get(e).Route.Go(nav.Order{Goal: west})
			r.journey(e, nav.Arrived)
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			id := r.bridge(nav.Link{Duration: 2, Capacity: 1})
			e := r.send(components.Agent{}, west, nav.Order{Goal: east})
			r.reach(e, nav.Passing)
			r.run(66)
			equal(t, "tile", r.Grid().TileAt(r.Position(e)), r.Grid().TileAt(inWall))
			interrupt(r, e, id)
			r.journey(r.send(components.Agent{}, xy(2.5, 6.5), nav.Order{Goal: xy(15.5, 5.5)}), nav.Arrived)
		})
	}
}

func TestRemovingALinkEndsItsCrossingAndItsQueue(t *testing.T) {
	r := newRig(t)
	id := r.bridge(nav.Link{Duration: 4, Capacity: 1})
	first, second := r.send(components.Agent{}, west, nav.Order{Goal: east}), r.send(components.Agent{}, xy(0.5, 5.5), nav.Order{Goal: east})
	r.reach(first, nav.Passing)
	r.run(130)
	r.reach(second, nav.Queueing)
	r.Grid().RemoveLink(id)
	r.fails(first, nav.LinkShut)
	r.journey(second, nav.NoPath)
}

func TestALiftTakesOnAsManyAsItHolds(t *testing.T) {
	r := newRig(t)
	r.bridge(nav.Link{Action: "lift", Duration: 1, Capacity: 3, Timeout: math.Inf(1)})
	var all []entity
	for i := range 8 {
		all = append(all, r.send(components.Agent{}, xy(2.5, float64(i)+0.5), nav.Order{Goal: xy(15.5, float64(i)+0.5)}))
	}
	for _, want := range []int{3, 3, 2} {
		r.run(60 * 40)
		taken := 0
		for _, e := range all {
			if r.FinishCrossing(e) {
				taken++
			}
		}
		equal(t, "passengers", taken, want)
	}
	for _, e := range all {
		r.journey(e, nav.Arrived)
	}
}

func TestTheGameMakesTheCrossingsOfAnAgentThatItMoves(t *testing.T) {
	for _, link := range []nav.Link{{Walked: true}, {Duration: 1}, {Action: "climb"}} {
		r := newRig(t)
		link.Timeout = 2
		r.bridge(link)
		e := r.send(components.Agent{GameMoves: true}, nearEnd, nav.Order{Goal: farEnd})
		r.fails(e, nav.LinkTimedOut)
		equal(t, "where it is, unless the game moves it", r.Position(e), nearEnd)
		equal(t, "events", r.happened(systems.Handed, e, 0), 1)

		r.Get(e).Route.Go(nav.Order{Goal: farEnd})
		r.run(30)
		r.Place(e, farEnd)
		r.FinishCrossing(e)
		r.journey(e, nav.Arrived)
		equal(t, "leaps", r.happened(systems.Leapt, e, 0), 1)
	}
}

func TestALeapWaitsForRoomAndThenNamesWhoIsInTheWay(t *testing.T) {
	r := newRig(t)
	_, err := r.Grid().AddLink(nav.Link{From: tile(16, 1), To: tile(18, 1), Timeout: 20})
	r.must(err)
	prisoner := r.Spawn(kind{}, inCell)
	e := r.send(components.Agent{}, east, nav.Order{Goal: inCell})
	r.journey(e, nav.Stuck)
	equal(t, "failure", r.Get(e).Route.Failure(), nav.Failure{Cause: nav.Blocked, Blocker: prisoner, Tile: tile(18, 1)})
	equal(t, "has waited", r.Now() > 20, true)

	r.Get(e).Route.Go(nav.Order{Goal: inCell})
	r.run(600)
	r.Remove(prisoner)
	r.journey(e, nav.Arrived)
}

func TestACrossingOutlivesAPatch(t *testing.T) {
	for stage, left := range map[nav.Stage]float64{nav.Acting: 2.5, nav.Passing: 1.5} {
		level := func(patched bool) (*rig, *bt.Tree) {
			r := newRig(t)
			g := r.Grid()
			if patched { // so that the link has another ID
				_, err := g.AddLink(nav.Link{From: tile(0, 9), To: tile(1, 9), Cost: 9})
				r.must(err)
			}
			r.bridge(nav.Link{Action: "climb", Duration: 2})
			tree := r.tree(noumiso.OnLink("climb", bt.Wait(1)))
			own, err := savedmap.Import(savedmap.Export(g))
			r.must(err)
			r.AI, err = noumiso.New(r.defs, noumiso.Config{Grid: own, Workers: 1})
			r.must(err)
			r.World = noumiso.NewWorld(r.AI)
			return r, tree
		}
		r, tree := level(false)
		e := r.Spawn(kind{With: components.HasRoute, Tree: tree}, west)
		r.Get(e).Route.Go(nav.Order{Goal: east})
		r.reach(e, stage)
		r.run(30)
		var saved, read systems.Snapshot
		r.Save(&saved)
		data, err := saved.MarshalBinary()
		r.must(err)
		r.must(read.UnmarshalBinary(data))

		r, _ = level(true)
		_, err = r.Load(&read)
		r.must(err)
		c, _ := r.Crossing(e)
		equal(t, "link and stage", fmt.Sprint(c.Link, c.Stage), fmt.Sprint(2, stage))
		took, _ := r.crossingTime(e)
		near(t, "the time that was left", xy(took, 0), xy(left, 0), 0.08)
		r.journey(e, nav.Arrived)
	}
}

func TestTheGamesAnswersReplay(t *testing.T) {
	r := newRig(t)
	r.bridge(nav.Link{Action: "open", Walked: true, Shut: true, Openers: nav.AllClasses})
	e := r.send(components.Agent{}, west, nav.Order{Goal: east})
	var recording systems.Recording
	r.Record(&recording)
	r.reach(e, nav.Acting)
	r.FinishCrossing(e)
	r.journey(e, nav.Arrived)
	r.Record(nil)
	want := r.Hash()
	r.must(r.Replay(&recording))
	equal(t, "hash", r.Hash(), want)
}

func TestAQueueForALinkDoesNotAllocate(t *testing.T) {
	s := newRush(t, 3, 1)
	s.Steps(240)
	before := s.Counters().Leaps
	equal(t, "allocations", allocs.Count(func() { s.Steps(200) }), 0)
	equal(t, "some have crossed", s.Counters().Leaps > before, true)
}

func TestTheEmbeddedWorldConformsAtLinks(t *testing.T) { hosttest.Links(t, hosttest.Embedded) }

func TestACrossingAndItsQueueGoOnWhenTheGridMoves(t *testing.T) {
	r := newRig(t)
	r.bridge(nav.Link{Duration: 2, Capacity: 1})
	first, second := r.send(components.Agent{}, west, nav.Order{Goal: east}), r.send(components.Agent{}, xy(1.5, 5.5), nav.Order{Goal: xy(14.5, 5.5)})
	r.reach(first, nav.Passing)
	r.run(60)
	r.must(r.MoveGrid(xy(-3, 0), 23, 10, nil))
	took, _ := r.crossingTime(first)
	near(t, "the time that was left", xy(took, 0), xy(1, 0), 0.05)
	r.journey(first, nav.Arrived)
	r.journey(second, nav.Arrived)
	equal(t, "leaps", r.Counters().Leaps, 2)
}

func TestAFrozenAgentHoldsUpNoQueue(t *testing.T) {
	r := newRig(t)
	r.bridge(nav.Link{Walked: true, Capacity: 1})
	frozen, other := r.send(components.Agent{}, west, nav.Order{Goal: east}), r.send(components.Agent{}, xy(0.5, 8.5), nav.Order{Goal: xy(14.5, 5.5)})
	r.reach(frozen, nav.Queueing)
	r.Get(frozen).Agent.Speed = 0
	r.journey(other, nav.Arrived)
	r.Get(frozen).Agent.Speed = 4
	r.journey(frozen, nav.Arrived)
}

func TestAFrozenAgentPausesOnALinkAndThoseBehindNameIt(t *testing.T) {
	for _, link := range []nav.Link{{Walked: true, Capacity: 1}, {Walked: true}, {Duration: 2, Capacity: 1}, {Duration: 2}} {
		r := newRig(t)
		link.Timeout = 6
		r.bridge(link)
		frozen := r.send(components.Agent{}, west, nav.Order{Goal: east})
		r.reach(frozen, nav.Passing)
		r.run(40)
		r.Get(frozen).Agent.Speed = 0
		r.run(1)
		at := r.Position(frozen)
		others := []entity{
			r.send(components.Agent{}, west, nav.Order{Goal: xy(14.5, 5.5)}),
			r.send(components.Agent{}, xy(14.5, 8.5), nav.Order{Goal: xy(2.5, 8.5)}),
		}
		r.run(5 * 60)
		for _, e := range others {
			equal(t, "before the timeout", r.Get(e).Route.Progress(), nav.Moving)
		}
		r.run(6 * 60)
		for _, e := range others {
			equal(t, "failure", r.Get(e).Route.Failure(), nav.Failure{Cause: nav.Blocked, Blocker: frozen, Tile: r.Grid().TileAt(at)})
			equal(t, "events", r.happened(systems.Stuck, e, frozen), 1)
		}
		near(t, "while it is frozen", r.Position(frozen), at, 0.001)
		r.Get(frozen).Agent.Speed = 4
		r.journey(frozen, nav.Arrived)
	}
}
