package htn

import (
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// program is one compilation of a domain. It never changes.
//
// A task's arguments are a frame of words: an object's index, or a key's value as a board stores it. A method's frame
// is its task's, followed by the variables that it chooses.
type program struct {
	domain      *Domain
	fingerprint uint64
	limits      Limits

	objects     []object
	facts       []*fact
	given       []uint64          // a bit for each case of each fact
	mirrors     []mirror          // the cases that have keys
	keys        []blackboard.Slot // the others that the domain reads or writes
	watched     blackboard.Mask   // those that a condition or an argument depends on
	watchedKeys []blackboard.Slot
	operators   []*bt.Tree // of all tasks
	resources   []int32    // how many there are of each; objects follow them, with one each
	tasks       []task
	main        int32
	goal        []condition
	recursive   bool
}

type object struct {
	text string
	name blackboard.Name
}

type objectType struct {
	name    string
	members []int32
	rank    []int32 // by object: its place among the members, or -1
}

type fact struct {
	name    string
	params  []*objectType
	base    int32
	size    int32
	fixed   bool
	written bool
}

type mirror struct {
	key blackboard.Key[bool]
	bit int32
}

// variable is a parameter, or one that a method chooses.
type variable struct {
	name    string
	objects *objectType // nil for a value of a key's type
	typ     blackboard.Type
	word    int32
}

func (v variable) words() int32 {
	if v.typ == blackboard.TypeVec {
		return 2
	}
	return 1
}

type task struct {
	name   string
	params []variable
	words  int32

	compound bool
	methods  []method
	lazy     bool

	needs        []condition // its last `lasting` must hold throughout
	lasting      int
	effects      []effect // its last `expected` are not written to the blackboard
	expected     int
	seconds      func(*blackboard.Board) float64
	fixedSeconds clock.Time // serves if seconds is nil
	timing       inputs
	uses         []use
	unattended   bool
	operators    *bt.Tree // nil if it has none
	bound        inputs   // the keys through which the operators see the arguments
}

// use is a resource: one of the program's, or else an object.
type use struct {
	resource int32
	object   term
}

type method struct {
	name   string
	chosen []variable
	words  int32
	// checks[i] can be tested once i variables are chosen.
	checks   [][]condition
	subtasks []subtask
	ordered  bool // each subtask follows the one before it
	kept     bool // a schedule keeps the orderings
	solo     bool
	first    []int32 // the subtasks that wait for none
	sorted   []int32 // all of them, each after those that it waits for
}

type subtask struct {
	task   int32
	args   []argument
	waits  int32
	sequel sequel
	next   []int32
}

// argument is a term, or else an expression that leaves its value in a key.
type argument struct {
	term    term
	words   int32
	compute *script
	objects *objectType // set if that value names an object
}

// term is a word of the frame, or if negative the complement of an object.
type term int32

func (t term) in(frame []uint64) uint64 {
	if t < 0 {
		return uint64(^t)
	}
	return frame[t]
}

// atom is a fact with arguments.
type atom struct {
	fact *fact
	args []term
}

// bit returns the index of the case, or -1 if an argument is not of the fact's types.
func (a *atom) bit(frame []uint64) int32 {
	index := int32(0)
	for i, t := range a.fact.params {
		rank := t.rank[a.args[i].in(frame)]
		if rank < 0 {
			return -1
		}
		index = index*int32(len(t.members)) + rank
	}
	return a.fact.base + index
}

// inputs is what an expression reads.
type inputs struct {
	params []binding
	keys   []int32
}

// binding puts a term in the key that stands for it in expressions.
type binding struct {
	key    blackboard.Slot
	term   term
	object bool
}

type conditionOp uint8

const (
	isTrue conditionOp = iota // of an expression
	isFact
	isSame
	isMember
	isAll
	isAny
)

type condition struct {
	op      conditionOp
	negated bool
	// hoisted marks a copy of a subtask's condition, which rules out a choice early.
	hoisted bool
	holds   func(*blackboard.Board) bool
	inputs
	atom    // isSame and isMember use its args
	objects *objectType
	parts   []condition
	source  string
}

// script writes one key.
type script struct {
	run func(*blackboard.Board)
	inputs
	target blackboard.Slot
	source string
}

// effect runs a script, or else makes an atom true or false.
type effect struct {
	script   *script
	key      int32
	constant value // if set, what the script always writes
	adds     bool  // the script only adds to an int, so it commutes with others that do
	atom
	value bool
}
