package expression

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/blackboard"
)

type board = blackboard.Board

// term is a compiled expression. Its methods are what every type can do, so a new type of key needs only a case
// in [read], and one in [compiler.compile] for its literals. They report false if the types do not fit.
type term interface {
	kind() blackboard.Type
	// slot returns the key if the term is a bare key, and otherwise the zero Slot.
	slot() blackboard.Slot
	// equals compiles == if want is true, and otherwise !=.
	equals(other term, want bool) (term, bool)
	// when compiles "test ? this : otherwise".
	when(test typed[bool], otherwise term) (term, bool)
	// assign compiles a write to the bare key that this term is.
	assign(value term) (func(*board), bool)
}

// typed is the term that gives a T.
type typed[T blackboard.Value] struct {
	eval     func(*board) T
	key      blackboard.Key[T] // zero unless the term is a bare key
	constant bool              // eval ignores its board
	texts    []text            // the quoted names that it may give
}

func computed[T blackboard.Value](eval func(*board) T) typed[T] { return typed[T]{eval: eval} }

func literal[T blackboard.Value](v T) typed[T] {
	return typed[T]{eval: func(*board) T { return v }, constant: true}
}

// read returns the term for a bare key.
func read(s blackboard.Slot) term {
	switch s.Type() {
	case blackboard.TypeBool:
		return readAs[bool](s)
	case blackboard.TypeInt:
		return readAs[int](s)
	case blackboard.TypeFloat:
		return readAs[float64](s)
	case blackboard.TypeVec:
		return readAs[geom.Vec](s)
	case blackboard.TypeEntity:
		return readAs[blackboard.Entity](s)
	case blackboard.TypeName:
		return readAs[blackboard.Name](s)
	}
	return whole{s}
}

func readAs[T blackboard.Value](s blackboard.Slot) term {
	key := blackboard.Key[T]{Slot: s}
	return typed[T]{eval: key.Get, key: key}
}

// as returns t as a T, which it is already or widens to.
func as[T blackboard.Value](t term) (typed[T], bool) {
	if blackboard.TypeOf[T]() == blackboard.TypeFloat {
		t = widen(t)
	}
	result, ok := t.(typed[T])
	return result, ok
}

// both returns two terms as Ts.
func both[T blackboard.Value](left, right term) (x, y typed[T], ok bool) {
	x, okX := as[T](left)
	y, okY := as[T](right)
	return x, y, okX && okY
}

// widen makes a float of an int, and leaves other types alone.
func widen(t term) term {
	if x, ok := t.(typed[int]); ok {
		return apply(x, func(v int) float64 { return float64(v) })
	}
	return t
}

// unify widens an int that stands beside a float.
func unify(left, right term) (term, term) {
	if left.kind() == blackboard.TypeFloat || right.kind() == blackboard.TypeFloat {
		return widen(left), widen(right)
	}
	return left, right
}

// apply compiles f(x). It folds a constant, so that "hp > -1" takes the fast path.
func apply[A, R blackboard.Value](x typed[A], f func(A) R) typed[R] {
	eval := x.eval
	if x.constant {
		return literal(f(eval(nil)))
	}
	return computed(func(b *board) R { return f(eval(b)) })
}

// combine compiles f(x, y).
func combine[A, B, R blackboard.Value](x typed[A], y typed[B], f func(A, B) R) typed[R] {
	left, right := x.eval, y.eval
	switch {
	case x.constant && y.constant:
		return literal(f(left(nil), right(nil)))
	case y.constant:
		v := right(nil)
		return computed(func(b *board) R { return f(left(b), v) })
	}
	return computed(func(b *board) R { return f(left(b), right(b)) })
}

func (t typed[T]) kind() blackboard.Type { return blackboard.TypeOf[T]() }

func (t typed[T]) slot() blackboard.Slot { return t.key.Slot }

func (t typed[T]) equals(other term, want bool) (term, bool) {
	y, ok := other.(typed[T])
	if !ok {
		return nil, false
	}
	if key := t.key; !key.IsZero() && y.constant {
		v := y.eval(nil)
		return computed(func(b *board) bool { return (key.Get(b) == v) == want }), true
	}
	left, right := t.eval, y.eval
	return computed(func(b *board) bool { return (left(b) == right(b)) == want }), true
}

func (t typed[T]) when(test typed[bool], otherwise term) (term, bool) {
	y, ok := otherwise.(typed[T])
	holds, yes, no := test.eval, t.eval, y.eval
	return typed[T]{texts: slices.Concat(t.texts, y.texts), eval: func(b *board) T {
		if holds(b) {
			return yes(b)
		}
		return no(b)
	}}, ok
}

func (t typed[T]) assign(value term) (func(*board), bool) {
	v, ok := as[T](value)
	key, eval, from := t.key, v.eval, value.slot()
	if from.IsZero() {
		return func(b *board) { key.Set(b, eval(b)) }, ok
	}
	return func(b *board) {
		if from.IsSet(b) {
			key.Set(b, eval(b))
		} else {
			key.Clear(b)
		}
	}, ok
}
