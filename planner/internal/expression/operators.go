package expression

import (
	"cmp"
	"math"

	"github.com/noumiso/noumiso/geom"
)

type number interface{ int | float64 }

func operateAt(offset int, operator string, left, right term) (term, error) {
	if t, ok := operate(operator, left, right); ok {
		return t, cmp.Or(checkChoices(left, right), checkChoices(right, left))
	}
	return nil, errorAt(offset, "%q does not apply to %v and %v", operator, left.kind(), right.kind())
}

// operate compiles a binary operator that evaluates both sides. It reports false if their types do not fit.
func operate(operator string, left, right term) (term, bool) {
	if operator == "==" || operator == "!=" {
		left, right = unify(left, right)
		return left.equals(right, operator == "==")
	}
	if x, y, ok := both[int](left, right); ok && operator != "/" {
		return arithmetic(operator, x, y, remainder), true
	}
	if x, y, ok := both[float64](left, right); ok {
		return arithmetic(operator, x, y, math.Mod), true
	}
	return vectorArithmetic(operator, left, right)
}

func remainder(a, b int) int {
	if b == 0 {
		return 0
	}
	return a % b
}

func arithmetic[T number](operator string, x, y typed[T], mod func(T, T) T) term {
	switch operator {
	case "+":
		return combine(x, y, func(a, b T) T { return a + b })
	case "-":
		return combine(x, y, func(a, b T) T { return a - b })
	case "*":
		return combine(x, y, func(a, b T) T { return a * b })
	case "/":
		return combine(x, y, func(a, b T) float64 { return float64(a) / float64(b) })
	case "%":
		return combine(x, y, mod)
	}
	return computed(compare(operator, x, y))
}

// compare compiles <, <=, > or >=. A key against a constant, the commonest test by far, takes one call.
func compare[T number](operator string, x, y typed[T]) func(*board) bool {
	if key := x.key; !key.IsZero() && y.constant {
		limit := y.eval(nil)
		switch operator {
		case "<":
			return func(b *board) bool { return key.Get(b) < limit }
		case "<=":
			return func(b *board) bool { return key.Get(b) <= limit }
		case ">":
			return func(b *board) bool { return key.Get(b) > limit }
		}
		return func(b *board) bool { return key.Get(b) >= limit }
	}
	low, high := x.eval, y.eval
	if operator[0] == '>' {
		low, high = high, low
	}
	if operator == "<" || operator == ">" {
		return func(b *board) bool { return low(b) < high(b) }
	}
	return func(b *board) bool { return low(b) <= high(b) }
}

func vectorArithmetic(operator string, left, right term) (term, bool) {
	if _, ok := right.(typed[geom.Vec]); ok && operator == "*" {
		left, right = right, left
	}
	v, ok := as[geom.Vec](left)
	w, isVec := as[geom.Vec](right)
	k, isNumber := as[float64](right)
	switch {
	case ok && isVec && operator == "+":
		return combine(v, w, geom.Vec.Add), true
	case ok && isVec && operator == "-":
		return combine(v, w, geom.Vec.Sub), true
	case ok && isNumber && operator == "*":
		return combine(v, k, geom.Vec.Scale), true
	case ok && isNumber && operator == "/":
		return combine(v, k, func(v geom.Vec, k float64) geom.Vec { return geom.Vec{X: v.X / k, Y: v.Y / k} }), true
	}
	return nil, false
}

func not(x typed[bool]) term {
	eval := x.eval
	return computed(func(b *board) bool { return !eval(b) })
}
