// Package program is the compiled form of a planning domain, and the world in which its conditions and effects run.
package program

import (
	"slices"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// Program is one compilation of a domain. It never changes.
//
// A task's arguments are a frame of words: an object's index, or a key's value as a board stores it. A method's frame
// is its task's, followed by the variables that it chooses.
type Program struct {
	Domain      *Domain
	Fingerprint uint64
	Limits      Limits

	Objects     []Object
	Facts       []*Fact
	Given       []uint64          // a bit for each case of each fact
	FactKeys    []FactKey         // the cases that have keys
	Keys        []blackboard.Slot // the others that the domain reads or writes
	Watched     boards.Mask       // those that a condition or an argument depends on
	WatchedKeys []blackboard.Slot
	Samples     []Sample
	Operators   []*bt.Tree // of all tasks
	Resources   []int32    // how many there are of each; objects follow them, with one each
	Tasks       []Task
	Main        int32
	Goal        []Condition
	Recursive   bool
}

// Sample is a condition that reads agents. A search spans frames and is done again on restoring, so it must not read
// them itself: the Plan node writes the result to a key, and the planner reads that.
type Sample struct {
	Key   blackboard.Key[bool]
	Holds func(*blackboard.Board) bool
}

// Object is a named thing that facts are about. Name is the hash by which expressions know it.
type Object struct {
	Text string
	Name blackboard.Name
}

// ObjectType is a set of objects.
type ObjectType struct {
	Name    string
	Members []int32
	Rank    []int32 // by object: its place among the members, or -1
}

// Fact is a relation among objects. Its cases are the Size bits from Base. Written means that some effect changes it.
type Fact struct {
	Name    string
	Params  []*ObjectType
	Base    int32
	Size    int32
	Fixed   bool
	Written bool
	// Listed is not nil for a fixed fact with too many cases to give each a bit. It has the [Atom.Case] of those that
	// hold, in order, and only they have bits.
	Listed []int64
}

// FactKey is the blackboard key that holds one case of a fact.
type FactKey struct {
	Key blackboard.Key[bool]
	Bit int32
}

// Variable is a parameter, or one that a method chooses.
type Variable struct {
	Name    string
	Objects *ObjectType // nil for a value of a key's type
	Type    blackboard.Type
	Word    int32
}

// Words returns how much of a frame the variable takes.
func (v Variable) Words() int32 {
	if v.Type == blackboard.TypeVec {
		return 2
	}
	return 1
}

// Task is compound, and then has methods, or primitive. A lazy one has both methods and expected effects.
type Task struct {
	Name   string
	Params []Variable
	Words  int32

	Compound bool
	Methods  []Method
	Lazy     bool

	Conditions   []Condition // its last Lasting must hold throughout
	Lasting      int
	Effects      []Effect // its last Expected are not written to the blackboard
	Expected     int
	Seconds      func(*blackboard.Board) float64
	FixedSeconds clock.Time // serves if Seconds is nil
	Timing       Inputs
	Uses         []Use
	Unattended   bool
	Operators    *bt.Tree // nil if it has none
	Bound        Inputs   // the keys through which the operators see the arguments
}

// Use is a resource: one of the program's, or else an object.
type Use struct {
	Resource int32
	Object   Term
}

// Method is one way to do a compound task.
type Method struct {
	Name   string
	Chosen []Variable
	Words  int32
	// Checks[i] can be tested once i variables are chosen.
	Checks [][]Condition
	// Early, if not nil, means that other tasks' steps may come between the method's conditions and its first step, as HDDL
	// allows. It is then Checks without what that step needs.
	Early    [][]Condition
	Subtasks []Subtask
	Ordered  bool // each subtask follows the one before it
	Kept     bool // a schedule keeps the orderings
	Solo     bool
	First    []int32 // the subtasks that wait for none
	Sorted   []int32 // all of them, each after those that it waits for
}

// Subtask is a call in a method. It waits for Waits of its siblings, and those in Next wait for it.
type Subtask struct {
	Task  int32
	Args  []Argument
	Waits int32
	OnEnd OnEnd
	Next  []int32
}

// Argument is a term, or else an expression that leaves its value in a key.
type Argument struct {
	Term    Term
	Words   int32
	Compute *Script
	Objects *ObjectType // set if that value names an object
}

// Term is a word of the frame, or if negative the complement of an object.
type Term int32

// In returns the value of the term.
func (t Term) In(frame []uint64) uint64 {
	if t < 0 {
		return uint64(^t)
	}
	return frame[t]
}

// Atom is a fact with arguments.
type Atom struct {
	Fact *Fact
	Args []Term
}

// Case returns the index of the case among its fact's, or -1 if an argument is not of the fact's types.
func (a *Atom) Case(frame []uint64) int64 {
	index := int64(0)
	for i, t := range a.Fact.Params {
		rank := t.Rank[a.Args[i].In(frame)]
		if rank < 0 {
			return -1
		}
		index = index*int64(len(t.Members)) + int64(rank)
	}
	return index
}

// Bit returns the bit of the case, or -1 if it has none, and so never holds.
func (a *Atom) Bit(frame []uint64) int32 {
	index := a.Case(frame)
	if index < 0 {
		return -1
	}
	if a.Fact.Listed == nil {
		return a.Fact.Base + int32(index)
	}
	if i, found := slices.BinarySearch(a.Fact.Listed, index); found {
		return a.Fact.Base + int32(i)
	}
	return -1
}

// Inputs is what an expression reads.
type Inputs struct {
	Params []Binding
	Keys   []int32
}

// Binding puts a term in the key that stands for it in expressions.
type Binding struct {
	Key    blackboard.Slot
	Term   Term
	Object bool
}

// ConditionOp is the kind of a condition.
type ConditionOp uint8

// The kinds of condition.
const (
	IsTrue ConditionOp = iota // of an expression
	IsFact
	IsSame
	IsMember
	IsAll
	IsAny
)

// Condition is a test of the world. IsAll and IsAny combine its Parts.
type Condition struct {
	Op      ConditionOp
	Negated bool
	// Hoisted marks a copy of a subtask's condition, which rules out a choice early.
	Hoisted bool
	Holds   func(*blackboard.Board) bool
	Inputs
	Atom    // IsSame and IsMember use its Args
	Objects *ObjectType
	Parts   []Condition
	Source  string
}

// Script writes one key.
type Script struct {
	Run func(*blackboard.Board)
	Inputs
	Target blackboard.Slot
	Source string
}

// Effect runs a script, or else makes an atom true or false.
type Effect struct {
	Script   *Script
	Key      int32
	Constant boards.Raw // if set, what the script always writes
	Adds     bool       // the script only adds to an int, so it commutes with others that do
	Atom
	Value bool
}

// OnEnd is what the end of a subtask leads to.
type OnEnd uint8

// What can follow a subtask.
const (
	NextSibling OnEnd = iota
	EndParent
	CountSiblings // its method is unordered
)

// NextRank returns the place in its type of the object after the one that the variable has in a frame.
func (v *Variable) NextRank(frame []uint64) int32 { return v.Objects.Rank[frame[v.Word]] + 1 }

// LastingConditions returns the conditions that must hold for as long as a step runs.
func (t *Task) LastingConditions() []Condition { return t.Conditions[len(t.Conditions)-t.Lasting:] }

// ResourceOf returns the resource that a step uses, and how many there are of it.
func (p *Program) ResourceOf(u Use, frame []uint64) (resource, units int32) {
	if u.Resource >= 0 {
		return u.Resource, p.Resources[u.Resource]
	}
	return int32(len(p.Resources)) + int32(u.Object.In(frame)), 1
}

// Digest hashes the keys that a condition or an argument depends on.
func (p *Program) Digest(b *blackboard.Board) (hash uint64) {
	for _, key := range p.WatchedKeys {
		hash = boards.Slot(key).Digest(b, hash)
	}
	return rng.Mix(hash)
}
