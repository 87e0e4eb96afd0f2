// Package spec describes a domain as plain data. The Go builder, domain files and HDDL all arrive here, and package
// compile checks and compiles it.
package spec

import "github.com/noumiso/noumiso/planner/bt"

// Text is a name or a source, and where its first character is.
type Text struct {
	Value string
	At    bt.Position `json:"-"`
}

// Domain is all that a planner knows. Its JSON is its fingerprint, so what cannot change a plan is left out of that.
type Domain struct {
	Name Text
	// Main is the task to plan for. Without it, that is the first.
	Main      Text
	Types     []Type
	Facts     []Fact
	Given     []Call
	Resources []Resource
	Tasks     []*Task
	// Goal must hold after a plan.
	Goal   []Formula
	Pinned bool
	// Closed means that there is no blackboard: the given facts are the whole world.
	Closed bool
	// Work, Depth and Size limit a search. Zero means the default.
	Work, Depth, Size int
	// Faults are the mistakes that were met on the way here.
	Faults bt.Errors `json:"-"`
}

// Type is a set of objects. Several entries may add to one type.
type Type struct {
	Name             Text
	Parents, Objects []Text
}

// Fact is a relation among objects. The arguments of its Call are types.
type Fact struct {
	Call
	Fixed bool
}

// Resource is something of which Count steps can use one at a time.
type Resource struct {
	Name  Text
	Count int
}

// Param is a variable.
type Param struct{ Name, Type Text }

// Call is a task or a fact with its arguments. A subtask may have a Label, for orderings.
type Call struct {
	Name  Text
	Args  []Text
	Label string
}

// Task is compound, and then has Methods, or primitive.
type Task struct {
	Name     Text
	Params   []Param
	Compound bool
	Methods  []*Method
	Lazy     bool

	If, While        []Formula
	Effects, Expects []Formula
	Seconds          Text
	Uses             []Text
	Unattended       bool
	Operators        []bt.Node `json:"-"`
}

// Method is one way to do a task.
type Method struct {
	Name Text
	// Vars are chosen by the planner, unless Head gives them a value.
	Vars []Param
	// Head, if not nil, has a variable or an object for each parameter of the task, whose own names it hides.
	Head     *Call
	If       []Formula
	Subtasks []Call
	// Unordered subtasks have only the orderings in Order: chains of labels, calls or names of tasks.
	Unordered    bool
	Order        [][]Text
	Pinned, Solo bool
}

// Op is the kind of a Formula.
type Op uint8

// The kinds. An effect is a Source, an Atom, Not of an Atom, And or ForAll.
const (
	Source Op = iota // Name is text in the language of expressions
	Atom             // Call is a fact
	Equal            // of two Args
	Is               // the first of two Args is of the type that the second names
	Not
	And
	Or
	ForAll
	Exists
)

// Formula is a condition or an effect.
type Formula struct {
	Op Op
	Call
	Vars  []Param
	Parts []Formula
}
