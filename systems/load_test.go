package systems_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

// release is one version of a game, with definitions of its own.
type release struct {
	*rig
	hp    blackboard.Key[float64]
	trail blackboard.Points
	alarm blackboard.Key[bool]
}

// newRelease calls first before the game's usual keys are declared. Its trees walk east at a pace each.
func newRelease(t *testing.T, first func(*noumiso.Definitions), paces map[string]string) release {
	r := release{rig: &rig{t: t, defs: noumiso.NewDefinitions()}}
	first(r.defs)
	r.hp, r.trail = noumiso.Key[float64](r.defs, "hp"), noumiso.Points(r.defs, "trail")
	r.target, r.goal = noumiso.Key[entity](r.defs, "target"), noumiso.Key[vec](r.defs, "goal")
	r.alarm = noumiso.Key[bool](r.defs, "alarm").SharedBy(blackboard.Team)
	for _, name := range []string{"scout", "guard"} {
		if pace := paces[name]; pace != "" {
			_, err := r.defs.Tree(name, bt.Sequence(bt.Script("hp += 1"), noumiso.MoveTo(r.goal, 0).With("pace", pace), bt.Wait(100)))
			r.must(err)
		}
	}
	grid, err := mapfile.Picture(yard, nav.Layout{})
	r.must(err)
	r.AI, err = noumiso.New(r.defs, noumiso.Config{Grid: grid, Workers: 1})
	r.must(err)
	r.World = noumiso.NewWorld(r.AI)
	return r
}

func nothingFirst(*noumiso.Definitions) {}

// savedGame has a scout and a guard under way, and has been through a file's bytes.
func savedGame(t *testing.T) (saved *noumiso.Snapshot, old release, scout, guard entity) {
	old = newRelease(t, func(d *noumiso.Definitions) { noumiso.Key[int](d, "ammo") }, map[string]string{"scout": "1", "guard": "1"})
	eyes := noumiso.Sensors{Sight: sensors.Sight{Range: 30}, Seen: old.target}
	scout = old.Spawn(kind{Tree: old.defs.Library().Tree("scout"), Sensors: eyes}, xy(2.5, 8.5))
	guard = old.Spawn(kind{Tree: old.defs.Library().Tree("guard")}, west)
	old.goal.Set(old.board(scout), xy(15.5, 8.5))
	old.goal.Set(old.board(guard), east)
	old.trail.Set(old.board(guard), []vec{west, east})
	old.alarm.Set(old.TeamBoard(0), true)
	old.run(30)
	saved = new(noumiso.Snapshot)
	old.Save(saved)
	data, err := saved.MarshalBinary()
	old.must(err)
	old.must(saved.UnmarshalBinary(data))
	return saved, old, scout, guard
}

func TestATunedNumberRestartsNothing(t *testing.T) {
	saved, old, scout, guard := savedGame(t)
	r := newRelease(t, func(d *noumiso.Definitions) { noumiso.Key[int](d, "ammo") }, map[string]string{"scout": "1", "guard": "0.5"})
	for i := range 40 { // past the first page of a board
		noumiso.Key[vec](r.defs, fmt.Sprint("later", i))
	}
	r.Keep("new", &toil{})
	mentions(t, r.Restore(saved), "Load allows for that")
	changes, err := r.Load(saved)
	r.must(err)
	equal(t, "changes", fmt.Sprint(changes), "trees that have changed: guard")
	equal(t, "guard's route", r.Get(guard).Route.Progress().Active(), true)
	equal(t, "trail", r.trail.At(r.board(guard), 1), east)
	r.run(60)
	old.run(60)
	equal(t, "scout's starts", r.hp.Get(r.board(scout)), 1)
	equal(t, "scout's position", r.Position(scout), old.Position(scout))
	equal(t, "guard's starts", r.hp.Get(r.board(guard)), 1)
	equal(t, "guard's route", r.Get(guard).Route.Progress(), nav.Moving)
	if got, unpatched := r.Agents().Velocity(guard).Len(), old.Agents().Velocity(guard).Len(); math.Abs(got-unpatched/2) > 0.01 {
		t.Errorf("the guard walks at %v, want half of %v", got, unpatched)
	}
}

func TestKeysAreFoundByNameWhenTheyHaveMoved(t *testing.T) {
	saved, _, scout, guard := savedGame(t)
	r := newRelease(t, func(d *noumiso.Definitions) {
		noumiso.Points(d, "other")
		noumiso.Key[vec](d, "ammo")
	}, map[string]string{"scout": "1", "guard": "1"})
	changes, err := r.Load(saved)
	r.must(err)
	equal(t, "changes", fmt.Sprint(changes), "keys that are gone, or have another type or scope: ammo")
	equal(t, "goal", r.goal.Get(r.board(guard)), east)
	equal(t, "trail", slices.Equal(r.trail.AppendTo(nil, r.board(guard)), []vec{west, east}), true)
	equal(t, "the key that sight writes", r.Get(scout).Sensors.Seen, r.target)
	late := r.Spawn(kind{Tree: r.defs.Library().Tree("guard")}, east)
	r.run(1)
	equal(t, "the team's key", r.alarm.Get(r.board(late)), true)
	equal(t, "scout's starts", r.hp.Get(r.board(scout)), 1)
}

type fussy struct{ toil }

func (f *fussy) Code(c *noumiso.Coder) {
	if f.toil.Code(c); c.Reading() && f.left == 13 {
		c.Fail(fmt.Errorf("unlucky"))
	}
}

func TestALoadThatFailsChangesNothing(t *testing.T) {
	saved, old, _, _ := savedGame(t)
	refuses := func(r release, why string) {
		t.Helper()
		e := r.Spawn(walker, east)
		route, before := r.Get(e).Route, r.Hash()
		_, err := r.Load(saved)
		mentions(t, err, why)
		equal(t, "hash after "+why, r.Hash(), before)
		equal(t, "component after "+why, r.Get(e).Route, route)
	}
	both := map[string]string{"scout": "1", "guard": "1"}
	refuses(newRelease(t, nothingFirst, map[string]string{"scout": "1"}), `lack the tree "guard"`)

	old.Keep("score", &toil{left: 13})
	old.Save(saved)
	refuses(newRelease(t, nothingFirst, both), `"score": Keep it before loading`)
	r := newRelease(t, nothingFirst, both)
	r.Keep("score", &fussy{toil{left: 5}})
	refuses(r, "unlucky")
}
