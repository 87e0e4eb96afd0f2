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
//	agents     self  dist(a, b)  a.position  a.velocity  a.facing  a.team  a.alive  a.visible
//	lists      count(list)  point(list, i)
//	events     count(event)
//	any value  == !=  c ? a : b  isSet(key)
//	scripts    key = x  key := x  += -= *= /=  clear(key)  raise(event)
//
// An int widens to a float, and only floor narrows: it saturates, and makes NaN 0. Ints wrap on overflow. A
// quotient is always a float. A remainder has the sign of its left side; by zero it is 0 for ints and NaN for
// floats. An unset key reads as its default. Where a bool is wanted, a bare vec key means that it is set, a
// bare entity key that it is set to somebody, and a list that it has a point. Comments are as in Go.
//
// The body of an agent that is unset or gone is unknown. A comparison with it does not hold, and nor does its negation;
// a number is 0; and a script stops at the statement.
package expression

import (
	"fmt"
	"slices"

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
	Reads  []blackboard.Slot
	Agents Agents
}

// Number is a compiled int or float expression.
type Number struct {
	Value func(*blackboard.Board) float64
	// Reads has each key that the result depends on once, in order of appearance.
	Reads  []blackboard.Slot
	Agents Agents
	// Known reports whether the agents that it reads are there. It is nil if it reads none.
	Known func(*blackboard.Board) bool
}

// Script is compiled statements.
type Script struct {
	Run func(*blackboard.Board)
	// Try is Run, but reports whether it got to the end. It is nil if no missing agent could stop it.
	Try    func(*blackboard.Board) bool
	Agents Agents
}

// CompileCondition compiles an expression that is true or false.
func (d Dialect) CompileCondition(source string, scope Scope) (Condition, error) {
	c, root, err := parseWhole(d, source, scope)
	if err != nil {
		return Condition{}, err
	}
	holds, err := c.truth(root)
	if err != nil {
		return Condition{}, err
	}
	return Condition{holds.eval, c.reads, c.agents}, nil
}

// CompileNumber compiles an expression that gives an int or a float.
func (d Dialect) CompileNumber(source string, scope Scope) (Number, error) {
	c, root, err := parseWhole(d, source, scope)
	if err != nil {
		return Number{}, err
	}
	t, err := c.compile(root)
	if err != nil {
		return Number{}, err
	}
	value, ok := as[float64](count(d, t))
	if !ok {
		return Number{}, errorAt(start(root), "this has type %v, but a number is wanted", t.kind())
	}
	n := Number{value.eval, c.reads, c.agents, c.needs.met()}
	if known := n.Known; known != nil {
		n.Value = func(b *board) float64 {
			if known(b) {
				return value.eval(b)
			}
			return 0
		}
	}
	return n, nil
}

// IsValue reports whether source is an expression of any type. The word "self" alone is not, unless it is a key.
func (d Dialect) IsValue(source string, scope Scope) bool {
	c, root, err := parseWhole(d, source, scope)
	if err == nil {
		_, err = c.compile(root)
	}
	return err == nil && (!c.agents.Used || source != Self)
}

// CompileScript compiles one or more statements, which run in order. A semicolon ends a statement, and so does
// a line break that is outside parentheses and follows no operator. Assigning a bare key that is unset clears the
// target.
func (d Dialect) CompileScript(source string, scope Scope) (Script, error) {
	c, tokens, err := newCompiler(d, source, scope)
	if err != nil {
		return Script{}, err
	}
	var steps []func(*board)
	var known needs // by step; nil for one that has no needs
	for _, statement := range d.split(c.source, tokens) {
		step, err := c.statement(statement)
		if err != nil {
			return Script{}, err
		}
		steps, known, c.needs = append(steps, step), append(known, c.needs.met()), nil
	}
	try := func(b *board) bool {
		for i, step := range steps {
			if known[i] != nil && !known[i](b) {
				return false
			}
			step(b)
		}
		return true
	}
	s := Script{Run: func(b *board) { try(b) }, Agents: c.agents}
	switch {
	case len(steps) == 0:
		return Script{}, errorAt(0, "the script is empty")
	case slices.ContainsFunc(known, func(test func(*board) bool) bool { return test != nil }):
		s.Try = try
	case len(steps) == 1:
		s.Run = steps[0]
	}
	return s, nil
}
