package systems_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

func (r *rig) objectKind(name string, o noumiso.ObjectType) kind {
	r.t.Helper()
	object, err := r.defs.Object(name, o)
	r.must(err)
	return kind{Object: object}
}

func (r *rig) user(at vec, object entity) entity {
	e := r.thinker(at, noumiso.UseObject(r.target))
	r.target.Set(r.board(e), object)
	return e
}

func (r *rig) users(object entity) (n int) {
	for _, user := range r.Get(object).SmartObject.Users() {
		if user != 0 {
			n++
		}
	}
	return n
}

func TestAnAgentWalksToAnObjectAndRunsItsTree(t *testing.T) {
	r := newRig(t)
	used := noumiso.Key[entity](r.defs, "used")
	var where vec
	var claimed entity
	bench := r.Spawn(r.objectKind("Bench", noumiso.ObjectType{
		Places: []vec{{X: 1}}, Key: used,
		Use: r.tree(r.do("Sit", func(a *actor) { where, claimed = a.Position(), a.Claimed(); noumiso.WorldOf(a) }), bt.Wait(1)),
	}), east)
	r.Agents().Face(bench, xy(0, 1))
	e := r.user(west, bench)
	r.run(2)
	equal(t, "users on the way", r.users(bench), 1)
	equal(t, "the result", r.finish(e), bt.Success)
	near(t, "where it sat", where, east.Add(xy(0, 1)), 0.25)
	equal(t, "what it had claimed", claimed, bench)
	equal(t, "the key", used.Get(r.board(e)), bench)
	equal(t, "users afterwards", r.users(bench), 0)
}

func TestPlacesGoInAgentOrderToTheNearest(t *testing.T) {
	r := newRigWith(t, noumiso.Config{Workers: 3}, nav.Layout{})
	well := r.Spawn(r.objectKind("Well", noumiso.ObjectType{Places: []vec{{X: -1}, {X: 1}}, Use: r.tree(bt.Wait(99))}), xy(10, 8))
	first, second := r.user(xy(16, 8), well), r.user(xy(18, 8), well)
	late := kind{Tree: r.Get(first).TreeCursor.Tree()}
	for range 600 {
		r.target.Set(r.board(r.Spawn(late, xy(-1, -1))), well)
	}
	r.run(2)
	equal(t, "the users", [2]entity(r.Get(well).SmartObject.Users()), [2]entity{second, first})
	refused := 0
	for e := range r.Agents().All() {
		if c := r.Get(e).TreeCursor; c != nil && c.Status() == bt.Failure {
			refused++
		}
	}
	equal(t, "those refused", refused, 600)
}

func TestAClaimEndsWithEitherSide(t *testing.T) {
	for name, end := range map[string]func(r *rig, user, object entity){
		"user removed":       func(r *rig, user, _ entity) { r.Remove(user) },
		"tree taken":         func(r *rig, user, _ entity) { r.Drop(user, components.HasTreeCursor) },
		"tree replaced":      func(r *rig, user, _ entity) { r.Get(user).TreeCursor.Run(nil) },
		"observer":           func(r *rig, user, _ entity) { r.count.Set(r.board(user), 1) },
		"object removed":     func(r *rig, _, object entity) { r.Remove(object) },
		"component taken":    func(r *rig, _, object entity) { r.Drop(object, components.HasSmartObject) },
		"component replaced": func(r *rig, _, object entity) { *r.Get(object).SmartObject = components.SmartObject{} },
		"type changed":       func(r *rig, _, object entity) { r.Get(object).SmartObject.Type = 0 },
	} {
		for _, frames := range []int{3, 120} { // on the way, and in use
			r := newRig(t)
			var log []string
			object := r.Spawn(r.objectKind("Bed", noumiso.ObjectType{Use: r.tree(r.noted("Nap", &log))}), xy(7, 2.5))
			user := r.thinker(west, bt.Selector(bt.If("n == 0").Aborts(bt.Self).Then(noumiso.UseObject(r.target)), bt.Wait(99)))
			r.target.Set(r.board(user), object)
			r.run(frames)
			end(r, user, object)
			r.run(3)
			equal(t, name+": the log", strings.Join(log, " "), map[int]string{120: "+Nap -Nap"}[frames])
			if r.Get(object).SmartObject != nil {
				equal(t, name+": users", r.users(object), 0)
			}
			equal(t, name+": the user's velocity", r.Agents().Velocity(user), vec{})
		}
	}
}

func TestAnObjectRefuses(t *testing.T) {
	r := newRig(t)
	fussy := r.objectKind("Fussy", noumiso.ObjectType{
		Allows: func(a *actor, _ entity) bool { return r.count.Get(a.Blackboard()) == 0 }, Cooldown: 2, Within: 99,
	})
	object := r.Spawn(fussy, xy(5, 5))
	e := r.user(west, object)
	try := func(when string, want bt.Status) { equal(t, when, r.finish(e), want) }
	r.count.Set(r.board(e), 1)
	try("against its condition", bt.Failure)
	r.count.Set(r.board(e), 0)
	r.Get(object).SmartObject.Disabled = true
	try("while disabled", bt.Failure)
	r.Get(object).SmartObject.Disabled = false
	try("at last", bt.Success)
	began := r.Now()
	for r.finish(e) != bt.Success && r.Now() < 9 {
		equal(t, "users while it cools down", r.users(object), 0)
	}
	if waited := r.Now() - began; waited < 2 || waited > 2.2 {
		t.Errorf("it was used again after %v s", waited)
	}
	for what, target := range map[string]entity{"no object": r.Spawn(kind{}, xy(8, 8)), "nobody": 0, "cut off": r.Spawn(r.objectKind("Far", noumiso.ObjectType{}), inCell)} {
		r.target.Set(r.board(e), target)
		try(what, bt.Failure)
	}
}

func TestAUserFollowsAnObjectThatHasMoved(t *testing.T) {
	r := newRig(t)
	cart := r.Spawn(r.objectKind("Cart", noumiso.ObjectType{}), xy(8, 2.5))
	e := r.user(west, cart)
	r.run(20)
	r.Place(cart, xy(3, 8))
	equal(t, "the result", r.finish(e), bt.Success)
	near(t, "its position", r.Position(e), xy(3, 8), 1.1)
}

func TestClaimsStayExclusiveThroughChurnAndRestores(t *testing.T) {
	r := newRigWith(t, noumiso.Config{Workers: 2}, nav.Layout{})
	inUse := map[entity][]entity{}
	sit := r.defs.Task("Sit", func(a *actor) bt.Status {
		inUse[a.Claimed()] = append(inUse[a.Claimed()], a.Entity())
		return []bt.Status{bt.Running, bt.Running, bt.Running, bt.Success, bt.Failure}[a.Rand().IntN(5)]
	})
	seat := r.objectKind("Seat", noumiso.ObjectType{Places: []vec{{X: 1}, {X: -1}}, Within: 99, Use: r.tree(sit), Cooldown: 0.02})
	use := noumiso.UseObject(r.target)
	sitter := kind{Tree: r.tree(bt.ReactiveSelector(bt.Sequence(bt.If("n > 0"), use), use))}
	uses := 0
	play := func() uint64 {
		for range 10 {
			random := bt.Rand(r.Frame())
			all := slices.Collect(r.Agents().All())
			pick := func() entity { return all[random.IntN(len(all))] }
			if r.Spawn([]kind{seat, sitter, sitter}[random.IntN(3)], xy(5, 8)); len(all) > 12 {
				r.Remove(pick())
			}
			for range min(len(all), 4) {
				if b := r.board(pick()); b != nil {
					r.target.Set(b, pick())
					r.count.Set(b, random.IntN(2))
				}
			}
			clear(inUse)
			r.run(1)
			for object, users := range inUse {
				if uses++; len(slices.Compact(users)) > 2 || r.Get(object).SmartObject == nil {
					t.Fatalf("frame %d: %v is used by %v", r.Frame(), object, users)
				}
			}
		}
		return r.Hash()
	}
	var saved noumiso.Snapshot
	for range 100 {
		r.Save(&saved)
		want := play()
		r.must(r.Restore(&saved))
		equal(t, "the hash after a restore", play(), want)
	}
	for e := range r.Agents().All() {
		if c := r.Get(e).TreeCursor; c != nil {
			c.Run(nil)
		}
	}
	r.run(1)
	for e := range r.Agents().All() {
		if r.Get(e).SmartObject != nil {
			equal(t, "users left", r.users(e), 0)
		}
	}
	equal(t, "there were uses", uses > 200, true)
}

func TestUsingAnObjectFromAFileDoesNotAllocate(t *testing.T) {
	r := newRig(t)
	tree, err := r.defs.LoadTree(fstest.MapFS{"t.yaml": {Data: []byte(`
version: 1
trees:
  T:
    - SubTree: UseObject
      object: target
      pace: 0.5`)}}, "t.yaml")
	r.must(err)
	e := r.Spawn(kind{Tree: tree}, west)
	r.target.Set(r.board(e), r.Spawn(r.objectKind("Lever", noumiso.ObjectType{Within: 9, Use: r.tree(bt.Script("n += 1"))}), xy(5, 5)))
	equal(t, "allocations", allocs.Count(func() { r.Steps(30) }), 0)
	equal(t, "it was used often", r.count.Get(r.board(e)) > 15, true)
}

func TestBadObjectsAreNamed(t *testing.T) {
	r, other := newRig(t), newRig(t)
	r.objectKind("Bench", noumiso.ObjectType{})
	for want, o := range map[string]noumiso.ObjectType{
		"Places is not finite":     {Places: []vec{{X: math.NaN()}}},
		"1025 Places":              {Places: make([]vec, 1025)},
		"Cooldown -1":              {Cooldown: -1},
		`tree "tree0" is from oth`: {Use: other.tree(bt.Wait(1))},
		`key "target" is from oth`: {Key: other.target},
	} {
		_, err := r.defs.Object("New", o)
		mentions(t, err, want)
	}
	_, err := r.defs.Object("Bench", noumiso.ObjectType{})
	mentions(t, err, "defined already")
	_, err = r.defs.FindObject("bench")
	mentions(t, err, `did you mean "Bench"`)
	r.Spawn(other.objectKind("Stool", noumiso.ObjectType{}), west)
	mentions(t, panicOf(r.Step), "not in this AI's Definitions")
}
