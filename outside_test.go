package noumiso_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/nav"
)

// land is an AI and its world, with tiles of 1.
type land struct {
	*noumiso.AI
	*noumiso.World
}

func newLand(tb testing.TB, defs *noumiso.Definitions, grid *nav.Grid) land {
	ai := must(noumiso.New(defs, noumiso.Config{Grid: grid, Workers: 2}))
	tb.Cleanup(ai.Close)
	return land{ai, noumiso.NewWorld(ai)}
}

func (l land) walker(radius float64, at noumiso.Vec, o nav.Order) noumiso.Entity {
	e := l.Spawn(noumiso.Kind{Agent: noumiso.Agent{Radius: radius, Speed: 8}, With: components.HasRoute}, at)
	l.Get(e).Route.Go(o)
	return e
}

func (l land) progress(e noumiso.Entity) nav.Progress { return l.Get(e).Route.Progress() }

// fort is 30×30 tiles from the origin, walled along its very edge but for a gate of 5 in the east. It has a sealed cell.
func fort(layout nav.Layout, side int) *nav.Grid {
	g := must(nav.NewGrid(side, side, layout))
	for i := range 30 * 30 {
		x, y := i%30, i/30
		wall := x%29 == 0 || y%29 == 0 || max(x, y) == 3
		g.SetWall(g.TileAt(noumiso.Vec{X: float64(x), Y: float64(y)}), wall && (x < 29 || y < 12 || y > 16))
	}
	return g
}

func openFort(tb testing.TB) land {
	return newLand(tb, noumiso.NewDefinitions(), fort(nav.Layout{OpenOutside: true}, 30))
}

func TestAWalkOutsideIsAsShortAsOnALargeMap(t *testing.T) {
	large := fort(nav.Layout{Origin: noumiso.Vec{X: -200, Y: -200}}, 430)
	for seed := range effort.Pick[uint64](15, 60) {
		random := rand.New(rand.NewPCG(seed, 0))
		place := func() noumiso.Vec {
			distance := [...]float64{8, 26, 50, 150}[random.IntN(4)]
			sin, cos := math.Sincos(7 * random.Float64())
			return noumiso.Vec{X: 15 + distance*cos, Y: 15 + distance*sin}
		}
		radius, from, order := [...]float64{0.4, 0.9, 1.4}[seed%3], place(), nav.Order{Goal: place(), By: nav.Way(seed % 4)}
		var frames [2]int
		for i, l := range [...]land{openFort(t), newLand(t, noumiso.NewDefinitions(), large)} {
			e := l.walker(radius, from, order)
			for l.Step(); l.progress(e).Active() && l.Frame() < 4000; l.Step() {
				if at := l.Position(e); !large.ClearFor(nav.Mover{Radius: radius - 0.05}, at, at) {
					t.Fatalf("seed %d: it is in a wall at %v", seed, at)
				}
			}
			if l.progress(e) != nav.Arrived || l.Position(e).Dist(order.Goal) > 0.3 {
				t.Fatalf("seed %d, map %d: %v at %v, going from %v to %v", seed, i, l.progress(e), l.Position(e), from, order.Goal)
			}
			frames[i] = l.Frame()
		}
		if frames[0] > frames[1]*107/100+5 {
			t.Errorf("seed %d: from %v to %v took %d frames, and on a large map %d", seed, from, order.Goal, frames[0], frames[1])
		}
	}
}

func TestAHordeChasesAPlayerOutAndBackIn(t *testing.T) {
	l := openFort(t)
	player := l.Spawn(noumiso.Kind{}, noumiso.Vec{X: 25, Y: 25})
	var horde []noumiso.Entity
	for i := range 64 {
		horde = append(horde, l.walker(0.4, noumiso.Vec{X: float64(8 + i%8), Y: float64(8 + i/8)}, nav.Order{Target: player, Within: 1}))
	}
	for _, at := range []noumiso.Vec{{X: -3, Y: 15}, {X: -120, Y: -90}, {X: -120, Y: 10}, {X: 15, Y: 15}} {
		l.Place(player, at)
		l.Steps(2000)
		for i, e := range horde {
			if own := l.Position(e); own.Dist(at) > 9 || !l.progress(e).Active() && l.progress(e) != nav.Arrived {
				t.Fatalf("with the player at %v, one is %v at %v", at, l.progress(e), own)
			}
			for _, other := range horde[:i] {
				if gap := l.Position(e).Dist(l.Position(other)); gap < 0.6 {
					t.Fatalf("with the player at %v, two are %v apart", at, gap)
				}
			}
			l.Get(e).Route.Go(nav.Order{Target: player, Within: 1})
		}
	}
}

func TestAgentsOutsideAreSeenButNotThroughWalls(t *testing.T) {
	l := openFort(t)
	eyes := noumiso.Kind{Agent: noumiso.Agent{Team: 1}, Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 300}}}
	guard, scout := l.Spawn(eyes, noumiso.Vec{X: 20, Y: 14.5}), l.Spawn(eyes, noumiso.Vec{X: -100, Y: 14.5})
	east, west := l.Spawn(noumiso.Kind{}, noumiso.Vec{X: 150, Y: 14.5}), l.Spawn(noumiso.Kind{}, noumiso.Vec{X: -130, Y: -60})
	l.Steps(60)
	for watcher, want := range map[noumiso.Entity]noumiso.Entity{guard: east, scout: west} {
		if records := l.Get(watcher).Sensors.Records(); len(records) != 1 || records[0].Who != want {
			t.Errorf("%v knows of %+v, want only %v", watcher, records, want)
		}
	}
}

func TestAFailureOnAnOpenMapNamesTheGridsOwnTile(t *testing.T) {
	l := openFort(t)
	far := noumiso.Vec{X: -100.5, Y: 5.5}
	for e, want := range map[noumiso.Entity]nav.Failure{
		l.walker(0.4, far, nav.Order{Goal: noumiso.Vec{X: 1.5, Y: 2.5}}):                    {Cause: nav.CutOff, Tile: nav.Tile{X: 1, Y: 2}},
		l.walker(0.4, noumiso.Vec{X: 1.5, Y: 2.5}, nav.Order{Goal: far}):                    {Cause: nav.CutOff, Tile: nav.Tile{X: -101, Y: 5}},
		l.walker(0.4, noumiso.Vec{X: 9, Y: 9}, nav.Order{Goal: noumiso.Vec{X: 5000, Y: 1}}): {Cause: nav.GoalShut, Tile: nav.Tile{X: 5000, Y: 1}},
	} {
		if l.Steps(5); l.Get(e).Route.Failure() != want {
			t.Errorf("the failure is %+v, want %+v", l.Get(e).Route.Failure(), want)
		}
	}
}

func TestGroupsGoOutAndComeBack(t *testing.T) {
	for _, asSquad := range []bool{false, true} {
		l := openFort(t)
		var units []noumiso.Entity
		for i := range 9 {
			units = append(units, l.Spawn(noumiso.Kind{Agent: noumiso.Agent{Speed: 8}, With: components.HasRoute}, noumiso.Vec{X: float64(9 + i%3), Y: float64(9 + i/3)}))
		}
		squad := l.Add(l.Spawn(noumiso.Kind{Agent: noumiso.Agent{Radius: -1}}, noumiso.Vec{X: 10, Y: 10}), components.HasSquad).Squad
		if asSquad {
			_ = squad.Enlist(units...)
		}
		for _, goal := range []noumiso.Vec{{X: -12, Y: 15}, {X: -90, Y: -70}, {X: 120, Y: -70}, {X: 15, Y: 15}} {
			if asSquad {
				squad.Go(goal)
			} else {
				l.Send(units, nav.Order{Goal: goal})
			}
			l.Steps(3000)
			for _, e := range units {
				if at := l.Position(e); at.Dist(goal) > 8 || !asSquad && l.progress(e) != nav.Arrived || asSquad && squad.Progress() != nav.Arrived {
					t.Errorf("as a squad %v (%v), sent to %v: one is %v at %v", asSquad, squad.Progress(), goal, l.progress(e), at)
					break
				}
			}
		}
	}
}

func TestASquadFollowsAndSurroundsFarOutside(t *testing.T) {
	l := openFort(t)
	leader := l.walker(0.4, noumiso.Vec{X: -100, Y: -100}, nav.Order{Goal: noumiso.Vec{X: -200, Y: -60}, Pace: 0.3})
	var members []noumiso.Entity
	for i := range 4 {
		members = append(members, l.Spawn(noumiso.Kind{With: components.HasRoute}, noumiso.Vec{X: -98, Y: float64(i - 102)}))
	}
	squad := l.Add(leader, components.HasSquad).Squad
	if err := squad.Enlist(members...); err != nil {
		t.Fatal(err)
	}
	expect := func(center noumiso.Entity, within float64) {
		l.Steps(3000)
		for _, e := range members {
			if gap := l.Position(e).Dist(l.Position(center)); gap > within {
				t.Errorf("a member is %v from %v", gap, center)
			}
		}
	}
	expect(leader, 8)
	prey := l.Spawn(noumiso.Kind{}, noumiso.Vec{X: -230, Y: -60})
	squad.Surround(prey, 2)
	expect(prey, 3.5)
}
