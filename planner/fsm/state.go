package fsm

// ID names a state. The game numbers its states from 1, as constants; saved cursors hold those numbers.
type ID uint16

// Event is something that happens to an agent. The game numbers its events from 1 to [MaxEvents].
type Event uint8

// Limits of one machine.
const (
	MaxEvents = 64
	// MaxDepth is how many levels of states may lie below the root.
	MaxDepth = 7
)

// State describes a state. Hooks may be nil.
type State[A any] struct {
	// ID may be zero only in the root, which is the machine as a whole.
	ID ID
	// Name is for people: errors and debuggers show it.
	Name string
	// Enter and Exit are called once for each stay.
	Enter, Exit func(A)
	// Tick is called in every update of a stay, after the transition if there is one.
	Tick func(A)
	// Transitions apply while this state is active, and so in all of its States. The first that can be taken wins,
	// and those of an outer state come before those of an inner one.
	Transitions []Transition[A]
	// States lie inside this one, and one of them is active whenever it is. The first is where a stay begins.
	States []State[A]
}

// Transition describes a way out of a state. It is taken when all that it asks for holds.
type Transition[A any] struct {
	To ID
	// On, unless it is zero, is an event that must have been raised.
	On Event
	// After is how many seconds the stay in the state that lists the transition must have lasted.
	After float64
	// If, unless it is nil, is a guard. It must change nothing.
	If func(A) bool
	// Do, unless it is nil, is called between the exits and the entries.
	Do func(A)
}
