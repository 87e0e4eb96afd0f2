package interp

import "github.com/noumiso/noumiso/planner/blackboard"

// Number is a port's value: a constant, a key or an expression.
type Number struct {
	fixed float64
	value func(*blackboard.Board) float64
}

// Get returns the value for one agent.
func (n Number) Get(b *blackboard.Board) float64 {
	if n.value == nil {
		return n.fixed
	}
	return n.value(b)
}

// Fixed returns the value and true if it is the same for every agent, so that it can be checked at load.
func (n Number) Fixed() (float64, bool) { return n.fixed, n.value == nil }

// Constant returns a number that is the same for every agent.
func Constant(v float64) Number { return Number{fixed: v} }

// Computed returns a number that is read from the blackboard.
func Computed(value func(*blackboard.Board) float64) Number { return Number{value: value} }
