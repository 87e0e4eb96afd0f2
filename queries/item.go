package queries

import (
	"fmt"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Limits on one query.
const (
	// MaxItems bounds its items, and apart from them the members of its contexts.
	MaxItems = 16384
	// MaxSteps bounds its steps.
	MaxSteps = 64
)

// Entity is a handle to an agent.
type Entity = blackboard.Entity

// Item is a candidate answer: a point, or an agent and where it was found.
type Item struct {
	At geom.Vec
	// Height is above the floor under At.
	Height float64
	// Who is zero for a point.
	Who Entity
}

// Anchor is a member of a context: something that a step measures from, as it was when the query started.
type Anchor struct {
	Item
	// Facing is a unit vector. A point faces as the asker does.
	Facing geom.Vec
}

// Fault is why a query has no answer.
type Fault uint8

// The faults.
const (
	// NothingPassed is the usual one: no item was generated, or filters rejected them all.
	NothingPassed Fault = iota + 1
	// NoContext is a place or a tag that is unset, a place that is not finite, or a context with nobody in it.
	NoContext
	// TargetGone is a place whose agent has been removed, before the query or during it.
	TargetGone
	// BadNumber is a port whose key or expression gave a value that would be refused at load.
	BadNumber
	// TooManyItems is more than 16,384 items.
	TooManyItems
	// TooManySteps is more than 64 steps.
	TooManySteps
	// StepFailed is a child of the query that failed, or kept running, for a reason of its own.
	StepFailed
	// NotAnAgent is an answer that is a point, for a key that holds an entity.
	NotAnAgent
	// Pending is a question of the game's whose answer is not ready yet.
	Pending
)

// String is the same as [Fault.Error].
func (f Fault) String() string { return f.Error() }

// Error describes the fault.
func (f Fault) Error() string {
	switch f {
	case NothingPassed:
		return "no item passed"
	case NoContext:
		return "a place or a context is unset or empty"
	case TargetGone:
		return "an agent that the query measures from is gone"
	case BadNumber:
		return "a key or an expression gave a number that is out of its port's range, such as a spacing of zero"
	case TooManyItems:
		return fmt.Sprintf("the query has over %d items; widen the spacing", MaxItems)
	case TooManySteps:
		return fmt.Sprintf("the query has over %d steps", MaxSteps)
	case StepFailed:
		return "a child of the query did not succeed"
	case NotAnAgent:
		return "the answer is a point, but its key holds an entity"
	case Pending:
		return "the answer is not ready yet"
	}
	return "invalid"
}
