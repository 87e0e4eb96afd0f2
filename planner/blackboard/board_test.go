package blackboard_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// keys is a schema of several pages, with a list on its first and its last.
type keys struct {
	blackboard.Schema
	hp          blackboard.Key[float64]
	route, far  blackboard.Points
	ints        []blackboard.Key[int]
	vecs        []blackboard.Key[geom.Vec]
	list        boards.WakeList
	linkedSoFar int
}

func newKeys() *keys {
	k := &keys{list: boards.WakeList{At: make([]clock.Time, 8), Writes: make([]uint32, 8), Dirty: make([]bool, 8)}}
	k.hp = must(blackboard.Declare[float64](&k.Schema, "hp")).Default(100)
	k.route = must(blackboard.DeclarePoints(&k.Schema, "route"))
	for i := range 30 {
		k.ints = append(k.ints, must(blackboard.Declare[int](&k.Schema, fmt.Sprint("i", i))))
		k.vecs = append(k.vecs, must(blackboard.Declare[geom.Vec](&k.Schema, fmt.Sprint("v", i))))
	}
	k.far = must(blackboard.DeclarePoints(&k.Schema, "far"))
	return k
}

func (k *keys) linked() *blackboard.Board {
	b := new(blackboard.Board)
	boards.Link(b, (*boards.Schema)(&k.Schema), &k.list, k.linkedSoFar)
	k.linkedSoFar++
	return b
}

func points(xs ...float64) (all []geom.Vec) {
	for _, x := range xs {
		all = append(all, geom.Vec{X: x, Y: -x})
	}
	return all
}

func TestUnsetKeysReadAsTheirDefault(t *testing.T) {
	k := newKeys()
	for _, b := range []*blackboard.Board{{}, k.linked()} {
		if k.hp.Get(b) != 100 || k.hp.IsSet(b) || k.ints[29].Get(b) != 0 || k.far.Len(b) != 0 || k.far.At(b, 3) != (geom.Vec{}) {
			t.Error("an empty board has values")
		}
		if k.hp.Set(b, 0); k.hp.Get(b) != 0 || !k.hp.IsSet(b) {
			t.Error("a zero was not kept")
		}
		if k.hp.Clear(b); k.hp.Get(b) != 100 || k.hp.IsSet(b) {
			t.Error("Clear left the value")
		}
	}
}

func TestRandomWritesMatchAMapAndSurviveSaving(t *testing.T) {
	k, random := newKeys(), rand.New(rand.NewPCG(1, 2))
	b, ints, vecs, far := new(blackboard.Board), map[int]int{}, map[int]geom.Vec{}, []geom.Vec(nil)
	for step := range 3000 {
		i, v := random.IntN(30), geom.Vec{X: random.Float64(), Y: float64(step)}
		switch random.IntN(7) {
		case 0, 1:
			k.ints[i].Set(b, -step)
			ints[i] = -step
		case 2, 3:
			k.vecs[i].To(v).Apply(b)
			vecs[i] = v
		case 4:
			k.ints[i].Clear(b)
			k.vecs[i].Clear(b)
			delete(ints, i)
			delete(vecs, i)
		case 5:
			k.far.Add(b, v)
			far = append(far, v)
		case 6:
			far = far[:min(i, len(far))/2]
			k.far.Set(b, far)
		}
		if step == 500 {
			k.Link(b)
		} else if step > 500 && step%50 == 0 {
			out := wire.Writer(nil)
			boards.Code(b, &out)
			in := wire.Reader(out.Bytes())
			k.ints[step%30].Set(b, 1)
			k.far.Add(b, geom.Vec{})
			if boards.Code(b, &in); in.Err() != nil {
				t.Fatal(in.Err())
			}
		}
		for i := range 30 {
			_, set := vecs[i]
			if k.ints[i].Get(b) != ints[i] || k.vecs[i].Get(b) != vecs[i] || k.vecs[i].IsSet(b) != set {
				t.Fatalf("step %d: the keys numbered %d are wrong", step, i)
			}
		}
		if !slices.Equal(k.far.AppendTo(nil, b), far) {
			t.Fatalf("step %d: the list is wrong", step)
		}
	}
}

func TestCopiesNeverAlias(t *testing.T) {
	k := newKeys()
	write := func(b *blackboard.Board, v int) {
		k.ints[0].Set(b, v)
		k.ints[29].Set(b, v)
		k.route.Set(b, points(float64(v)))
	}
	check := func(name string, b *blackboard.Board, v int) {
		t.Helper()
		if k.ints[0].Get(b) != v || k.ints[29].Get(b) != v || k.route.At(b, 0).X != float64(v) {
			t.Errorf("%s has %d, %d and %v, want %d", name, k.ints[0].Get(b), k.ints[29].Get(b), k.route.At(b, 0), v)
		}
	}
	for _, original := range []*blackboard.Board{{}, k.linked()} {
		write(original, 1)
		written, touched, synced := *original, *original, *original
		if written.Linked() {
			t.Error("a copy counts as linked")
		}
		write(&written, 2)
		check("the original", original, 1)
		k.hp.Set(&touched, 5)
		k.Link(&synced)
		write(original, 3)
		check("a written copy", &written, 2)
		check("a copy with another key written", &touched, 1)
		check("a synced copy", &synced, 1)
	}
}

func TestAnOverwrittenBoardIsDetected(t *testing.T) {
	k := newKeys()
	b, other := k.linked(), k.linked()
	old := *b
	k.hp.Set(b, 1)
	for i, replacement := range []blackboard.Board{old, *other, {}} {
		if *b = replacement; b.Linked() {
			t.Errorf("replacement %d counts as linked", i)
		}
	}
	k.list.At[1] = clock.Never
	boards.Watch(other, ^boards.Mask(0))
	boards.Unlink(other)
	if k.hp.Set(other, 2); other.Linked() || k.list.At[1] != clock.Never {
		t.Error("an unlinked board still wakes its old agent")
	}
}

func TestOnlyAWatchedChangeWakes(t *testing.T) {
	k := newKeys()
	b := k.linked()
	for _, c := range []struct {
		name           string
		write          func()
		changes, wakes bool
	}{
		{"a new value", func() { k.hp.Set(b, math.NaN()) }, true, true},
		{"another NaN", func() { k.hp.Set(b, -math.NaN()) }, false, false},
		{"an unwatched key", func() { k.ints[0].Set(b, 1) }, true, false},
		{"Clear", func() { k.hp.Clear(b) }, true, true},
		{"Clear again", func() { k.hp.Clear(b) }, false, false},
		{"a new list", func() { k.route.Set(b, points(1, 2)) }, true, true},
		{"the same list", func() { k.route.Set(b, points(1, 2)) }, false, false},
		{"a longer list", func() { k.route.Add(b, geom.Vec{}) }, true, true},
	} {
		boards.TakeChanges(b)
		k.list.At[0] = clock.Never
		watched, digest := boards.Slot(k.hp.Slot).Mask()|boards.Slot(k.route.Slot).Mask(), boards.Slot(k.route.Slot).Digest(b, boards.Slot(k.hp.Slot).Digest(b, 0))
		boards.Watch(b, watched)
		c.write()
		woken := []bool{k.list.At[0] == 0, boards.Watch(b, watched), boards.Slot(k.route.Slot).Digest(b, boards.Slot(k.hp.Slot).Digest(b, 0)) != digest}
		if changed := boards.TakeChanges(b) != 0; changed != c.changes || slices.Contains(woken, !c.wakes) {
			t.Errorf("%s: changed %v, woken %v", c.name, changed, woken)
		}
	}
}

func TestEveryRaiseIsAChange(t *testing.T) {
	k := newKeys()
	alarm := must(blackboard.DeclareEvent(&k.Schema, "alarm"))
	b := k.linked()
	for i, raise := range []func(*blackboard.Board){alarm.Raise, alarm.Raising().Apply, alarm.Raising().Apply} {
		boards.TakeChanges(b)
		if raise(b); boards.TakeChanges(b) != boards.Slot(alarm.Slot).Mask() || alarm.Count(b) != uint64(i+1) {
			t.Errorf("after raise %d the count is %d", i+1, alarm.Count(b))
		}
	}
}

func TestAListWrapsRoundAndKeepsItsOwnPoints(t *testing.T) {
	k := newKeys()
	b, given := k.linked(), points(1, 2, 3)
	k.route.Set(b, given)
	k.far.Assign(b, k.route)
	given[0].X = 9
	k.route.Clear(b)
	if k.far.At(b, 3).X != 1 || k.far.At(b, -1).X != 3 || k.far.At(b, math.MinInt).X != 2 || k.route.Len(b) != 0 {
		t.Errorf("the list is %v", k.far.AppendTo(nil, b))
	}
	if k.far.Assign(b, k.route); k.far.IsSet(b) {
		t.Error("assigning an unset list left the target set")
	}
}

func TestALinkedBoardAllocatesNothing(t *testing.T) {
	k := newKeys()
	b, route := k.linked(), points(1, 2, 3)
	if n := testing.AllocsPerRun(20, func() {
		k.ints[29].Set(b, k.ints[29].Get(b)+1)
		k.far.Set(b, route)
		k.far.Add(b, geom.Vec{})
		k.far.Clear(b)
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestKeysDeclaredLaterReachALinkedBoard(t *testing.T) {
	var schema blackboard.Schema
	var b blackboard.Board
	schema.Link(&b)
	for i := range 40 {
		key := must(blackboard.DeclarePoints(&schema, fmt.Sprint("p", i)))
		key.Set(&b, points(float64(i)))
	}
	for i, slot := range schema.Slots() {
		if got := (blackboard.Points{Slot: slot}).At(&b, 0).X; got != float64(i) {
			t.Errorf("list %d starts with %v", i, got)
		}
	}
}

func TestMisusePanicsWithTheReason(t *testing.T) {
	k, other := newKeys(), newKeys()
	for want, misuse := range map[string]func(){
		"the zero Key":               func() { blackboard.Key[int]{}.Get(k.linked()) },
		`"hp" was declared in other`: func() { k.hp.Set(other.linked(), 1) },
		"keys of other definitions":  func() { k.Link(other.linked()) },
		"team or world, not own":     func() { boards.NewShared((*boards.Schema)(&k.Schema), blackboard.Own) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %q, want %q", got, want)
				}
			}()
			misuse()
		}()
	}
}

func BenchmarkGet(b *testing.B) {
	k := newKeys()
	board := k.linked()
	k.hp.Set(board, 1)
	for b.Loop() {
		k.hp.Get(board)
	}
}
