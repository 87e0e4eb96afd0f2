package expression

import (
	"math"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/suggest"
)

type function struct {
	name, takes string
	least, most int // arguments
	// build reports false if the arguments' types do not fit.
	build func(args []term) (term, bool)
}

func functions() []function {
	return []function{
		{"abs", "a number", 1, 1, buildAbs},
		{"clamp", "three numbers: a value, its least and its most", 3, 3, buildClamp},
		{"count", "a list of points or an event", 1, 1, buildCount},
		{"dist", "two vecs or agents", 2, 2, buildDist},
		{"floor", "a number", 1, 1, buildFloor},
		{"isSet", "the name of a key", 1, 1, buildIsSet},
		{"len", "a vec", 1, 1, buildLen},
		{"max", "two or more numbers", 2, math.MaxInt, buildMax},
		{"min", "two or more numbers", 2, math.MaxInt, buildMin},
		{"point", "a list of points and an int", 2, 2, buildPoint},
		{"vec", "two numbers", 2, 2, buildVec},
	}
}

func (c *compiler) call(n *ast.CallNode) (term, error) {
	name, at := c.text(n.Location()), start(n)
	if _, ok := n.Callee.(*ast.IdentifierNode); !ok {
		return nil, errorAt(at, "methods, such as .%s(), are not supported", name)
	}
	known := functions()
	i := slices.IndexFunc(known, func(f function) bool { return f.name == name })
	if i < 0 {
		return nil, unknownFunction(at, name)
	}
	f := known[i]
	if len(n.Arguments) < f.least || len(n.Arguments) > f.most {
		return nil, errorAt(at, "%s takes %s, but is given %d", name, f.takes, len(n.Arguments))
	}
	args, kinds := make([]term, len(n.Arguments)), make([]string, len(n.Arguments))
	first, written := len(c.needs), make([]term, len(n.Arguments))
	for i, node := range n.Arguments {
		arg, err := c.compile(node)
		if err != nil {
			return nil, err
		}
		args[i], written[i], kinds[i] = arg, arg, arg.kind().String()
		if f.name == "dist" {
			args[i] = c.place(arg)
		}
	}
	if t, ok := f.build(args); ok {
		if f.name == "dist" {
			t = withRise(t, written[0], written[1])
			c.showCall(n, t, first)
		}
		return t, nil
	}
	return nil, errorAt(at, "%s takes %s, but is given (%s)", name, f.takes, strings.Join(kinds, ", "))
}

func unknownFunction(at int, name string) error {
	if name == "clear" || name == "raise" {
		return errorAt(at, "%s(key) is a statement of a script, and has no value", name)
	}
	var names []string
	for _, f := range functions() {
		names = append(names, f.name)
	}
	hint := suggest.Hint(name, names)
	if hint == "" {
		hint = "; the functions are " + strings.Join(names, ", ")
	}
	return errorAt(at, "unknown function %q%s", name, hint)
}

// The builders below pass "ok" through: a term built from a missing operand is dropped, never evaluated.

func buildAbs(args []term) (term, bool) {
	if x, ok := as[int](args[0]); ok {
		return apply(x, func(v int) int { return max(v, -v) }), true
	}
	x, ok := as[float64](args[0])
	return apply(x, math.Abs), ok
}

func buildFloor(args []term) (term, bool) {
	if x, ok := as[int](args[0]); ok {
		return computed(x.eval), true // no longer a bare key
	}
	x, ok := as[float64](args[0])
	return apply(x, floor), ok
}

func floor(v float64) int {
	switch {
	case math.IsNaN(v):
		return 0
	case v >= math.MaxInt:
		return math.MaxInt
	case v <= math.MinInt:
		return math.MinInt
	}
	return int(math.Floor(v))
}

func buildMin(args []term) (term, bool) { return reduce(args, lesser[int], lesser[float64]) }

func buildMax(args []term) (term, bool) { return reduce(args, greater[int], greater[float64]) }

func lesser[T number](a, b T) T { return min(a, b) }

func greater[T number](a, b T) T { return max(a, b) }

// reduce joins numbers pairwise, by halves so that a long list does not nest deeply.
func reduce(args []term, ints func(a, b int) int, floats func(a, b float64) float64) (term, bool) {
	if len(args) == 1 {
		return args[0], true
	}
	left, okLeft := reduce(args[:len(args)/2], ints, floats)
	right, okRight := reduce(args[len(args)/2:], ints, floats)
	if x, y, ok := both[int](left, right); ok {
		return combine(x, y, ints), okLeft && okRight
	}
	x, y, ok := both[float64](left, right)
	return combine(x, y, floats), ok && okLeft && okRight
}

func buildClamp(args []term) (term, bool) {
	raised, okLow := buildMax(args[:2])
	t, okHigh := buildMin([]term{raised, args[2]})
	return t, okLow && okHigh
}

func buildVec(args []term) (term, bool) {
	x, y, ok := both[float64](args[0], args[1])
	return combine(x, y, func(x, y float64) geom.Vec { return geom.Vec{X: x, Y: y} }), ok
}

func buildDist(args []term) (term, bool) {
	v, w, ok := both[geom.Vec](args[0], args[1])
	return combine(v, w, geom.Vec.Dist), ok
}

func buildLen(args []term) (term, bool) {
	v, ok := as[geom.Vec](args[0])
	return apply(v, geom.Vec.Len), ok
}

func buildIsSet(args []term) (term, bool) {
	slot := args[0].slot()
	return computed(slot.IsSet), !slot.IsZero()
}
