package expression_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

// author writes a random expression, and works out its value as it goes from plain variables.
type author struct {
	*rand.Rand
	hp      float64
	ammo    int
	alive   bool
	noise   geom.Vec
	hears   bool
	target  blackboard.Entity
	friend  blackboard.Entity
	targets bool // whether target is set, perhaps to nobody
}

func pick[T comparable](a *author, values ...T) T { return values[a.IntN(len(values))] }

func (a *author) fill(k keys, b *blackboard.Board) {
	a.hp = pick(a, 0, 2.5, -1, 3, 1e300, -1e19, math.NaN(), math.Inf(1), a.NormFloat64())
	a.ammo = pick(a, 0, 1, -1, 3, -7, math.MaxInt, math.MinInt)
	a.alive, a.hears, a.targets = pick(a, true, false), pick(a, true, false), pick(a, true, false)
	a.friend = pick[blackboard.Entity](a, 0, 1, 2)
	k.hp.Set(b, a.hp)
	k.ammo.Set(b, a.ammo)
	k.alive.Set(b, a.alive)
	k.friend.Set(b, a.friend)
	if a.hears {
		a.noise = geom.Vec{X: pick(a, 0, 3, a.NormFloat64()), Y: pick(a, 0, -4.0)}
		k.noise.Set(b, a.noise)
	}
	if a.targets {
		a.target = pick[blackboard.Entity](a, 0, 1, 2)
		k.target.Set(b, a.target)
	}
}

func (a *author) form(depth, leaves, all int) int {
	if depth <= 0 {
		return a.IntN(leaves)
	}
	return a.IntN(all)
}

func choice[T any](a *author, depth int, yes, no func(int) (string, T)) (string, T) {
	c, holds := a.truth(depth)
	s, x := yes(depth)
	t, y := no(depth)
	if !holds {
		x = y
	}
	return fmt.Sprintf("(%s ? %s : %s)", c, s, t), x
}

func (a *author) integer(depth int) (string, int) {
	switch a.form(depth, 2, 8) {
	case 0:
		return "ammo", a.ammo
	case 1:
		n := a.IntN(7) - 3
		return fmt.Sprint(n), n
	case 2:
		return choice(a, depth-1, a.integer, a.integer)
	case 3:
		s, x := a.float(depth - 1)
		if math.IsNaN(x) {
			return "floor(" + s + ")", 0
		}
		n, _ := big.NewFloat(math.Floor(x)).Int64() // saturates
		return "floor(" + s + ")", int(min(max(n, math.MinInt), math.MaxInt))
	}
	s, x := a.integer(depth - 1)
	t, y := a.integer(depth - 1)
	size, rest := x, 0
	if x < 0 {
		size = -x
	}
	if y != 0 {
		rest = x - x/y*y
	}
	return among(a, s, t,
		[]string{"(@ + $)", "(@ - $)", "(@ * $)", "(@ % $)", "(- @)", "abs(@)", "floor(@)", "min(@, $)", "max(1, @, $)", "clamp(@, $, 2)"},
		x+y, x-y, x*y, rest, -x, size, x, min(x, y), max(1, x, y), min(max(x, y), 2))
}

// among picks one of several forms, with its value. In a form, @ and $ stand for the operands.
func among[T any](a *author, s, t string, forms []string, values ...T) (string, T) {
	i := a.IntN(len(forms))
	var text []byte
	for _, c := range []byte(forms[i]) {
		switch c {
		case '@':
			text = append(text, s...)
		case '$':
			text = append(text, t...)
		default:
			text = append(text, c)
		}
	}
	return string(text), values[i]
}

func (a *author) number(depth int) (string, float64) {
	if a.IntN(2) == 0 {
		return a.float(depth)
	}
	s, n := a.integer(depth)
	return s, float64(n)
}

func (a *author) float(depth int) (string, float64) {
	switch a.form(depth, 2, 9) {
	case 0:
		return "hp", a.hp
	case 1:
		x := pick(a, 0, 2.5, 3, -1)
		return fmt.Sprintf("%.1f", x), x
	case 2:
		return choice(a, depth-1, a.number, a.float)
	case 3:
		s, x := a.number(depth - 1)
		t, y := a.number(depth - 1)
		return "(" + s + " / " + t + ")", x / y
	case 4:
		s, v := a.vec(depth - 1)
		t, w := a.vec(depth - 1)
		return among(a, s, t, []string{"@.x", "@.y", "len(@)", "dist(@, $)"}, v.X, v.Y, v.Len(), w.Sub(v).Len())
	}
	s, x := a.float(depth - 1)
	t, y := a.number(depth - 1)
	return among(a, s, t,
		[]string{"(@ + $)", "($ - @)", "(@ * $)", "(@ % $)", "(- @)", "(+ @)", "abs(@)", "min($, 1, @)", "max(@, $)", "clamp($, -1, @)"},
		x+y, y-x, x*y, math.Mod(x, y), -x, x, math.Abs(x), min(y, 1, x), max(x, y), min(max(y, -1), x))
}

func (a *author) vec(depth int) (string, geom.Vec) {
	form := a.form(depth, 1, 5)
	if form == 0 {
		return "noise", a.noise
	}
	t, k := a.number(depth - 1)
	s, v := a.vec(depth - 1)
	switch form {
	case 1:
		return choice(a, depth-1, a.vec, a.vec)
	case 2:
		t, w := a.vec(depth - 1)
		return among(a, s, t, []string{"(@ + $)", "(@ - $)", "(-@)"}, v.Add(w), v.Sub(w), geom.Vec{X: -v.X, Y: -v.Y})
	}
	return among(a, s, t, []string{"(@ * $)", "($ * @)", "(@ / $)", "vec($, 3)"},
		v.Scale(k), v.Scale(k), geom.Vec{X: v.X / k, Y: v.Y / k}, geom.Vec{X: k, Y: 3})
}

func comparison[T int | float64](a *author, depth int, left, right func(int) (string, T)) (string, bool) {
	s, x := left(depth)
	t, y := right(depth)
	return among(a, s, t, []string{"(@ < $)", "(@ <= $)", "(@ > $)", "(@ >= $)", "(@ == $)", "($ != @)"},
		x < y, x <= y, x > y, x >= y, x == y, x != y)
}

func (a *author) truth(depth int) (string, bool) {
	switch a.form(depth, 3, 8) {
	case 0:
		return among(a, "", "",
			[]string{"true", "false", "alive", "noise", "target", "isSet(target)", "(target == friend)", "(target != friend)"},
			true, false, a.alive, a.hears, a.target != 0, a.targets, a.target == a.friend, a.target != a.friend)
	case 1:
		return comparison(a, depth-1, a.integer, a.integer)
	case 2:
		return comparison(a, depth-1, a.float, a.number)
	case 3:
		return choice(a, depth-1, a.truth, a.truth)
	case 4:
		s, v := a.vec(depth - 1)
		t, w := a.vec(depth - 1)
		return among(a, s, t, []string{"(@ == $)", "(@ != $)"}, v == w, v != w)
	}
	s, x := a.truth(depth - 1)
	t, y := a.truth(depth - 1)
	return among(a, s, t, []string{"(@ && $)", "(@ and $)", "(@ || $)", "(@ or $)", "(!@)", "(not @)", "(!@ == !$)"},
		x && y, x && y, x || y, x || y, !x, !x, x == y)
}

func TestRandomExpressionsMatchDirectEvaluation(t *testing.T) {
	k := newKeys(t)
	for seed := range uint64(6000) {
		a := &author{Rand: rand.New(rand.NewPCG(seed, 1))}
		var b blackboard.Board
		a.fill(k, &b)
		where := func(source string) string { return fmt.Sprintf("seed %d, %+v\n%s", seed, *a, source) }

		source, holds := a.truth(int(seed % 5))
		if c, err := expression.Native.CompileCondition(source, k.Lookup); err != nil || c.Holds(&b) != holds {
			t.Fatalf("%s\nwant %v; error %v", where(source), holds, err)
		}
		source, want := a.number(int(seed % 5))
		n, err := expression.Native.CompileNumber(source, k.Lookup)
		if err != nil {
			t.Fatalf("%s\n%v", where(source), err)
		}
		if got := n.Value(&b); math.Float64bits(got) != math.Float64bits(want) && (!math.IsNaN(got) || !math.IsNaN(want)) {
			t.Fatalf("%s\ngot %v, want %v", where(source), got, want)
		}
		source, exact := a.integer(int(seed % 5))
		run(t, k, &b, "ammo = "+source)
		if got := k.ammo.Get(&b); got != exact {
			t.Fatalf("%s\ngot %v, want %v", where(source), got, exact)
		}
	}
}
