package squads_test

import (
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/systems"
)

type (
	entity = noumiso.Entity
	vec    = noumiso.Vec
)

func xy(x, y float64) vec { return vec{X: x, Y: y} }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// field is a game in which an agent dies of so many blows.
type field struct {
	*noumiso.World
	t        *testing.T
	ai       *noumiso.AI
	foe      blackboard.Key[entity]
	lives    int
	wounds   map[entity]int
	warnings []string
}

func newField(t *testing.T, walls ...nav.Tile) *field {
	f, defs, grid := &field{t: t, lives: 4, wounds: map[entity]int{}}, noumiso.NewDefinitions(), must(nav.NewGrid(60, 40, nav.Layout{}))
	for _, wall := range walls {
		grid.SetWall(wall, true)
	}
	f.foe = noumiso.Key[entity](defs, "foe")
	defs.OnWarning(func(err error) { f.warnings = append(f.warnings, err.Error()) })
	f.ai = must(noumiso.New(defs, noumiso.Config{Grid: grid, Workers: 1}))
	f.World = noumiso.NewWorld(f.ai)
	f.ai.OnStrike(func(_, foe entity) {
		f.wounds[foe]++
		if f.wounds[foe] == f.lives {
			f.Remove(foe)
		}
	})
	return f
}

func wallAt(x, from, to int) (tiles []nav.Tile) {
	for y := from; y < to; y++ {
		tiles = append(tiles, nav.Tile{X: x, Y: y})
	}
	return tiles
}

func (f *field) soldier(team uint8, at vec, w noumiso.Weapon) entity {
	e := f.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: team}, Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 8}}, With: components.HasRoute}, at)
	f.ai.Arm(e, w)
	return e
}

func (f *field) dummy(at vec) entity { return f.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: 1}}, at) }

func (f *field) expect(what string, holds bool) {
	f.t.Helper()
	if !holds {
		f.t.Errorf("in frame %d, it is false that %s; the wounds are %v", f.ai.Frame(), what, f.wounds)
	}
}

func (f *field) isAt(e entity, at vec) bool { return f.Position(e).Dist(at) < 0.5 }

func TestAnAttackMoveFightsWhatItSensesAndKeepsItsQueue(t *testing.T) {
	for _, fight := range []nav.Fight{nav.Ignore, nav.Attack} {
		f := newField(t, wallAt(32, 0, 19)...)
		e, seen, far, hidden := f.soldier(0, xy(5, 20), noumiso.Weapon{}), f.dummy(xy(15, 25)), f.dummy(xy(15, 35)), f.dummy(xy(33.5, 10))
		f.ai.Report(systems.Arrived)
		f.Get(e).Route.Go(nav.Order{Goal: xy(30, 12), Fight: fight})
		f.Get(e).Route.Go(nav.Order{Goal: xy(20, 5), Queued: true})
		f.ai.Steps(1200)
		f.expect("only an attack kills the one in sight", f.ai.Agents().Alive(seen) == (fight == nav.Ignore))
		f.expect("the others are unhurt", f.wounds[far]+f.wounds[hidden] == 0)
		f.expect("each order has arrived once", len(f.ai.Events()) == 2 && f.isAt(e, xy(20, 5)))
	}
}

func TestAGuardComesBackAndChaseLimitsIt(t *testing.T) {
	f := newField(t)
	e := f.soldier(0, xy(5, 20), noumiso.Weapon{Chase: 3})
	f.Get(e).Route.Go(nav.Order{Goal: xy(10, 20), Fight: nav.Attack})
	f.ai.Steps(120)
	near, far := f.dummy(xy(14, 20)), f.dummy(xy(10, 27))
	f.ai.Steps(600)
	f.expect("it has killed the near one only", !f.ai.Agents().Alive(near) && f.wounds[far] == 0)
	f.expect("it is back", f.isAt(e, xy(10, 20)) && f.Get(e).Route.Progress() == nav.Arrived)
}

func TestHoldingNeverChasesOrMakesWay(t *testing.T) {
	f := newField(t)
	f.lives = 1000
	e, near, far := f.soldier(0, xy(20, 20), noumiso.Weapon{Reach: 2, Reload: 0.25, Target: f.foe}), f.dummy(xy(20, 22.7)), f.dummy(xy(20, 17))
	f.Get(e).Route.Go(nav.Order{Fight: nav.Hold})
	f.Get(f.Spawn(noumiso.Kind{With: components.HasRoute}, xy(15, 20))).Route.Go(nav.Order{Goal: xy(25, 20)})
	f.ai.Steps(610)
	f.expect("it strikes four times a second", f.wounds[near] >= 39 && f.wounds[near] <= 41 && f.wounds[far] == 0)
	f.expect("it has not moved", f.Position(e) == xy(20, 20) && f.Get(e).Route.Failure().Cause == nav.Holding)
	f.expect("its key holds the foe", f.foe.Get(f.Get(e).Blackboard) == near)
	f.Remove(near)
	f.ai.Step()
	f.expect("its key is unset", f.foe.Get(f.Get(e).Blackboard) == 0)
}

func TestATargetIsHuntedRoundWallsAndIntoABuilding(t *testing.T) {
	f := newField(t, append(wallAt(20, 0, 30), append(wallAt(39, 9, 11), wallAt(40, 9, 11)...)...)...)
	e, bystander := f.soldier(0, xy(18, 10), noumiso.Weapon{}), f.dummy(xy(17, 20))
	hall := f.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: 1, Radius: 1}}, xy(40, 10))
	f.Get(e).Route.Go(nav.Order{Target: hall, Fight: nav.Attack})
	f.ai.Steps(1200)
	f.expect("only the hall has fallen", !f.ai.Agents().Alive(hall) && f.wounds[bystander] == 0)
	f.expect("the order has ended", f.Get(e).Route.Failure().Cause == nav.TargetGone)
}

func TestAnAttackMoveOntoABuildingGoesAsNearAsItCan(t *testing.T) {
	for _, how := range []string{"alone", "sent", "queued"} {
		f := newField(t, wallAt(20, 0, 30)...)
		for i := range 9 {
			f.ai.Grid().SetWalkable(nav.Tile{X: 39 + i%3, Y: 9 + i/3}, false)
		}
		hall := f.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: 1, Radius: 2.1, Speed: -1, Layers: 1 << 15}}, xy(40.5, 10.5))
		army := []entity{f.soldier(0, xy(18, 25), noumiso.Weapon{}), f.soldier(0, xy(16, 25), noumiso.Weapon{})}
		order := nav.Order{Goal: f.Position(hall), Fight: nav.Attack, Queued: how == "queued"}
		if how == "alone" {
			f.Get(army[0]).Route.Go(order)
		} else {
			f.ai.Send(army, order)
		}
		f.ai.Steps(1200)
		f.expect(how+", they have razed the hall", !f.ai.Agents().Alive(hall))
	}
}

func TestTheChoiceOfFoe(t *testing.T) {
	f := newField(t)
	f.lives = 1000
	e, unarmed := f.soldier(0, xy(20, 20), noumiso.Weapon{Reach: 5}), f.dummy(xy(22, 20))
	armed, farther := f.soldier(1, xy(20, 24), noumiso.Weapon{}), f.soldier(1, xy(20, 15), noumiso.Weapon{})
	for _, c := range [][2]entity{{0, armed}, {farther, farther}, {unarmed, unarmed}} {
		f.ai.SetFoe(e, c[0])
		f.ai.Steps(30)
		if foe, inReach := f.ai.Foe(e); foe != c[1] || !inReach {
			t.Errorf("told to prefer %v, it fights %v; want %v", c[0], foe, c[1])
		}
	}
}

// melee sends two armies at each other through a gap, and returns them.
func (f *field) melee() (armies [2][]entity) {
	for team := range armies {
		for i := range 40 - 15*team {
			armies[team] = append(armies[team], f.soldier(uint8(team), xy(float64(10+35*team+i%5), float64(16+i/5)), noumiso.Weapon{Reload: 0.5, Target: f.foe}))
		}
		f.ai.Send(armies[team], nav.Order{Goal: xy(float64(50-40*team), 20), Fight: nav.Attack})
	}
	return armies
}

func TestAnArmyFightsThroughAGapAndArrives(t *testing.T) {
	f := newField(t, append(wallAt(30, 0, 19), wallAt(30, 22, 40)...)...)
	armies := f.melee()
	f.ai.Steps(3600)
	var living [2]int
	for team, army := range armies {
		for _, e := range army {
			if f.ai.Agents().Alive(e) {
				living[team]++
				f.expect("a survivor has arrived", f.Get(e).Route.Progress() == nav.Arrived && f.Position(e).Dist(xy(float64(50-40*team), 20)) < 7)
			}
		}
	}
	f.expect("one army is left", living[0] > 0 != (living[1] > 0))
}

func TestFightsAreSaved(t *testing.T) {
	f := newField(t)
	f.lives = 1000
	armies := f.melee()
	f.ai.Steps(260)
	var saved, file noumiso.Snapshot
	f.ai.Save(&saved)
	f.ai.Steps(100)
	must(0, file.UnmarshalBinary(must(saved.MarshalBinary())))

	same := newField(t)
	same.lives = 1000
	must(0, same.ai.Restore(&file))
	same.ai.Steps(100)
	f.expect("a restored fight goes on exactly", same.ai.Hash() == f.ai.Hash() && len(same.wounds) > 0)

	patched := newField(t, nav.Tile{X: 1, Y: 1})
	must(patched.ai.Load(&file))
	w, _ := patched.ai.Weapon(armies[0][0])
	patched.ai.Steps(1800)
	patched.expect("a patched game keeps its weapons", w.Reload == 0.5 && !w.Target.IsZero() && patched.ai.Agents().Len() <= 40)
	for e := range patched.ai.Agents().Team(0) {
		patched.expect("and its orders", patched.Position(e).X > 44)
	}
}

func TestAnAttackThatCannotWorkIsReported(t *testing.T) {
	f := newField(t)
	e := f.Spawn(noumiso.Kind{With: components.HasRoute}, xy(5, 5))
	for i, want := range []string{"call Arm", "give it a Sight"} {
		f.Get(e).Route.Go(nav.Order{Goal: xy(20, 5), Fight: nav.Attack})
		f.ai.Steps(30)
		if len(f.warnings) != i+1 || !strings.Contains(f.warnings[i], want) {
			t.Fatalf("the warnings are %q; want %q last", f.warnings, want)
		}
		f.ai.Arm(e, noumiso.Weapon{})
	}
}
