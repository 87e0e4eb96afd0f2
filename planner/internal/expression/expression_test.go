package expression_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

type keys struct {
	*blackboard.Schema
	hp             blackboard.Key[float64]
	ammo           blackboard.Key[int]
	alive          blackboard.Key[bool]
	noise, home    blackboard.Key[geom.Vec]
	target, friend blackboard.Key[blackboard.Entity]
}

func declare[T blackboard.Value](t testing.TB, s *blackboard.Schema, name string) blackboard.Key[T] {
	t.Helper()
	k, err := blackboard.Declare[T](s, name)
	if err != nil {
		t.Fatal(err)
	}
	return k
}

func newKeys(t testing.TB) keys {
	s := new(blackboard.Schema)
	declare[int](t, s, "体力")
	return keys{
		s, declare[float64](t, s, "hp"), declare[int](t, s, "ammo"), declare[bool](t, s, "alive"),
		declare[geom.Vec](t, s, "noise"), declare[geom.Vec](t, s, "home"),
		declare[blackboard.Entity](t, s, "target"), declare[blackboard.Entity](t, s, "friend"),
	}
}

func script(t testing.TB, k keys, source string) func(*blackboard.Board) {
	t.Helper()
	step, err := expression.Native.CompileScript(source, k.Lookup)
	if err != nil {
		t.Fatalf("%q: %v", source, err)
	}
	return step.Run
}

func run(t testing.TB, k keys, b *blackboard.Board, source string) {
	t.Helper()
	script(t, k, source)(b)
}

func condition(t testing.TB, k keys, source string) expression.Condition {
	t.Helper()
	c, err := expression.Native.CompileCondition(source, k.Lookup)
	if err != nil {
		t.Fatalf("%q: %v", source, err)
	}
	return c
}

func show[T blackboard.Value](k blackboard.Key[T], b *blackboard.Board) string {
	if !k.IsSet(b) {
		return ""
	}
	return fmt.Sprintf("%s=%v;", k.Name(), k.Get(b))
}

func TestScripts(t *testing.T) {
	k := newKeys(t)
	for _, c := range [][2]string{
		{"hp = 1 + 2 * 3; ammo := -7 % 4", "hp=7;ammo=-3;"},
		{"hp=8;hp+=2;hp-=1;hp*=1+2;hp/=2;", "hp=13.5;"},
		{"\nammo = 3\r\n\n ammo *= ammo // a; comment\nhp = ammo / 2\n", "hp=4.5;ammo=9;"},
		{"hp = 1 +\n 2\nammo = max(1\n, 4\n)", "hp=3;ammo=4;"},
		{"noise = vec(1, 2); noise += noise; noise /= 4; home = noise", "noise={0.5 1};home={0.5 1};"},
		{"hp = 1; ammo = 2; clear(hp)", "ammo=2;"},
		{"home = vec(1, 1); home = noise", ""},
		{"hp = 5; hp = ammo", ""},
		{"ammo = 2; hp = ammo; ammo = ammo", "hp=2;ammo=2;"},
		{"hp = ammo + 0; ammo = floor(ammo)", "hp=0;ammo=0;"},
		{"alive = target", "alive=false;"},
		{"noise = vec(0, 0); alive = noise", "alive=true;noise={0 0};"},
	} {
		var b blackboard.Board
		run(t, k, &b, c[0])
		if got := show(k.hp, &b) + show(k.ammo, &b) + show(k.alive, &b) + show(k.noise, &b) + show(k.home, &b); got != c[1] {
			t.Errorf("%q gives %q, want %q", c[0], got, c[1])
		}
	}
}

func TestUnsetKeysReadAsTheirDefaults(t *testing.T) {
	k := newKeys(t)
	k.hp.Default(100)
	k.target.Default(7)
	k.noise.Default(geom.Vec{X: 1})
	if !condition(t, k, "hp == 100 && !isSet(hp) && !target && target != friend && !noise && noise.x == 1").Holds(new(blackboard.Board)) {
		t.Error("the condition does not hold on an empty board")
	}
}

func TestReadsListsEachKeyOnceInOrder(t *testing.T) {
	k := newKeys(t)
	got := condition(t, k, "isSet(target) ? (hp * home).x > hp : ammo > hp || target").Reads
	if want := []blackboard.Slot{k.target.Slot, k.hp.Slot, k.home.Slot, k.ammo.Slot}; !slices.Equal(got, want) {
		t.Errorf("the condition reads %v, want %v", got, want)
	}
	n, err := expression.Native.CompileNumber("ammo + hp * ammo", k.Lookup)
	if want := []blackboard.Slot{k.ammo.Slot, k.hp.Slot}; err != nil || !slices.Equal(n.Reads, want) {
		t.Errorf("the number reads %v, want %v; error %v", n.Reads, want, err)
	}
}

func TestKeysMayShareTheNamesOfFunctionsAndWords(t *testing.T) {
	k := newKeys(t)
	for _, name := range []string{
		"count", "max", "len", "all", "now", "type", "map", "clear", "vec", "isSet", "b", "_",
		"in", "matches", "contains", "let", "if", "else",
	} {
		key := declare[int](t, k.Schema, name)
		var b blackboard.Board
		run(t, k, &b, fmt.Sprintf("%[1]s = 2\nammo = %[1]s\n%[1]s += max(%[1]s, 1) * %[1]s", name))
		holds := condition(t, k, fmt.Sprintf("%[1]s > 5 and not isSet(hp) and 7 > %[1]s", name)).Holds(&b)
		if got := key.Get(&b); got != 6 || !holds {
			t.Errorf("key %q is %d, want 6; the condition gives %v", name, got, holds)
		}
	}
}

const everything = `hp = clamp(hp * 0.5 + ammo % 3, 0, 9); home = target ? noise / 2 : -vec(hp, 1)
	ammo += floor(dist(home, noise) + len(home) + abs(home.x)) * 0 + 1
	alive = !alive && target != friend || isSet(noise) && hp >= 3; noise = home; clear(home)`

func TestEvaluationDoesNotAllocate(t *testing.T) {
	k := newKeys(t)
	var b blackboard.Board
	k.Link(&b)
	step := script(t, k, everything)
	if n := testing.AllocsPerRun(100, func() { step(&b) }); n != 0 {
		t.Errorf("%v allocations a run", n)
	}
}

func TestBoardsRunConcurrently(t *testing.T) {
	k := newKeys(t)
	step := script(t, k, everything)
	var group sync.WaitGroup
	for i := range 4 {
		group.Go(func() {
			var b blackboard.Board
			k.ammo.Set(&b, i)
			for range 1000 {
				step(&b)
			}
			if got := k.ammo.Get(&b); got != 1000+i {
				t.Errorf("board %d counted to %d", i, got)
			}
		})
	}
	group.Wait()
}

func BenchmarkCondition(b *testing.B) {
	k := newKeys(b)
	var board blackboard.Board
	run(b, k, &board, "hp = 20; ammo = 3; noise = vec(3, 4)")
	for _, source := range []string{"hp < 30 && ammo > 0", "noise && dist(noise, home) < hp * 2"} {
		holds := condition(b, k, source).Holds
		b.Run(source, func(b *testing.B) {
			for b.Loop() {
				holds(&board)
			}
		})
	}
}

func BenchmarkScript(b *testing.B) {
	k := newKeys(b)
	var board blackboard.Board
	step := script(b, k, "ammo += 1")
	for b.Loop() {
		step(&board)
	}
}

func BenchmarkCompile(b *testing.B) {
	k := newKeys(b)
	for b.Loop() {
		condition(b, k, "hp < 30 && ammo > 0")
	}
}
