// Package expression compiles conditions, numbers and assignments over a blackboard.
//
// Names and types are checked once, at load. The functions that result never allocate or panic, provided that the
// board is linked to the keys' schema, and any number of goroutines may call them on different boards.
//
// # Language
//
//	literals   true  false  3  2.5  "angry"  'angry'
//	numbers    + - * / %  < <= > >=  abs(x)  min(x, y, ...)  max(x, y, ...)  clamp(x, low, high)  floor(x)
//	bools      && || !  and or not
//	vectors    + -  v*k  k*v  v/k  v.x  v.y  vec(x, y)  dist(a, b)  len(v)
//	lists      count(list)  point(list, i)
//	events     count(event)
//	any value  == !=  c ? a : b  isSet(key)
//	scripts    key = x  key := x  += -= *= /=  clear(key)  raise(event)
//
// An int widens to a float, and only floor narrows: it saturates, and makes NaN 0. Ints wrap on overflow. A
// quotient is always a float. A remainder has the sign of its left side; by zero it is 0 for ints and NaN for
// floats. An unset key reads as its default. Where a bool is wanted, a bare vec key means that it is set, a
// bare entity key that it is set to somebody, and a list that it has a point. Comments are as in Go.
package expression

import (
	"fmt"

	"github.com/noumiso/noumiso/planner/blackboard"
)

const (
	// MaxLength is the most runes in a source.
	MaxLength = 8192
	// MaxDepth is how deep parentheses may nest, and how deep operations may: a+b+c is two deep.
	MaxDepth = 256
)

// Scope resolves a key's name. Its error's text is shown as it is. [blackboard.Schema.Lookup] is one.
type Scope func(name string) (blackboard.Slot, error)

// Error is a fault in a source. Every error that this package returns is one.
type Error struct {
	// Offset is how many runes of the source come before the fault.
	Offset  int
	Message string
}

// Error returns the message alone, since only the caller knows where the source is in its file.
func (e *Error) Error() string { return e.Message }

func errorAt(offset int, format string, args ...any) error {
	return &Error{offset, fmt.Sprintf(format, args...)}
}

// Condition is a compiled test.
type Condition struct {
	Holds func(*blackboard.Board) bool
	// Reads has each key that the result depends on once, in order of appearance.
	Reads []blackboard.Slot
}

// Number is a compiled int or float expression.
type Number struct {
	Value func(*blackboard.Board) float64
	// Reads has each key that the result depends on once, in order of appearance.
	Reads []blackboard.Slot
}

// CompileCondition compiles an expression that is true or false.
func (d Dialect) CompileCondition(source string, scope Scope) (Condition, error) {
	c, root, err := d.parseWhole(source, scope)
	if err != nil {
		return Condition{}, err
	}
	holds, err := c.truth(root)
	if err != nil {
		return Condition{}, err
	}
	return Condition{holds.eval, c.reads}, nil
}

// CompileNumber compiles an expression that gives an int or a float.
func (d Dialect) CompileNumber(source string, scope Scope) (Number, error) {
	c, root, err := d.parseWhole(source, scope)
	if err != nil {
		return Number{}, err
	}
	t, err := c.compile(root)
	if err != nil {
		return Number{}, err
	}
	value, ok := as[float64](d.count(t))
	if !ok {
		return Number{}, errorAt(start(root), "this has type %v, but a number is wanted", t.kind())
	}
	return Number{value.eval, c.reads}, nil
}

// IsValue reports whether source is an expression of any type.
func (d Dialect) IsValue(source string, scope Scope) bool {
	c, root, err := d.parseWhole(source, scope)
	if err == nil {
		_, err = c.compile(root)
	}
	return err == nil
}

// CompileScript compiles one or more statements, which run in order. A semicolon ends a statement, and so does
// a line break that is outside parentheses and follows no operator. Assigning a bare key that is unset clears the
// target.
func (d Dialect) CompileScript(source string, scope Scope) (func(*blackboard.Board), error) {
	c, tokens, err := d.newCompiler(source, scope)
	if err != nil {
		return nil, err
	}
	var steps []func(*board)
	for _, statement := range d.split(c.source, tokens) {
		step, err := c.statement(statement)
		if err != nil {
			return nil, err
		}
		steps = append(steps, step)
	}
	switch len(steps) {
	case 0:
		return nil, errorAt(0, "the script is empty")
	case 1:
		return steps[0], nil
	}
	return func(b *board) {
		for _, step := range steps {
			step(b)
		}
	}, nil
}
