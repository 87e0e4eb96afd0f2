package table

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

// Worker is one goroutine's view of the table. It is pointed at one agent after another, and is what a built-in node is
// called with. It holds no pointer into a column, since a serial node may spawn an agent and so move the columns.
type Worker struct {
	*Table
	Lane int // its number among the workers
	// Muted drops all that is put in a queue. It is for a worker that only looks.
	Muted bool

	Self     Entity
	Slot     int
	Random   rng.Stream // the agent's, until Retire
	Parallel bool       // other workers are running, so the host is out of bounds
	Acting   bool       // between Become and Retire
	Thinking bool       // and in its tree
	Lent     bool       // a node has had a component that a sync looks at
	Elapsed  float64    // since the tree's last tick, if that is not the frame's Delta
	Runner   interp.Runner

	Counts Counters
	Panics []*Panic

	// Scratch memory for nodes.
	Scanner    *sensors.Scanner
	Near       []Entity
	Points     []geom.Vec
	Neighbours []group.Body
	Draft      query.Draft
	Arena      query.Plan   // holds the steps of Submitted
	Submitted  []query.Plan // until the system ends
	World      program.World

	_ [64]byte // keeps workers off each other's cache lines
}

// Init readies a worker, whose Runner the caller binds. A number of -1 makes one that is muted, and in no list.
func (w *Worker) Init(t *Table, number int) {
	const steps, near = 1024, 32
	w.Table, w.Lane, w.Muted = t, number, number < 0
	w.Runner.Rand, w.Runner.Words = &w.Random, &t.Words
	w.Scanner, w.Near, w.Neighbours = t.Scene.NewScanner(), make([]Entity, 0, near), make([]group.Body, 0, near)
	w.Draft.Reserve()
	w.Arena.Reserve(steps)
	w.Submitted = make([]query.Plan, 0, steps/4)
	if !w.Muted {
		t.Workers = append(t.Workers, w)
	}
}

// Become points the worker at an agent, until Retire.
func (w *Worker) Become(e Entity) {
	slot := e.Slot()
	w.Self, w.Slot, w.Acting = e, slot, true
	w.Random, w.Runner.Board = w.Rand[slot], w.Board[slot]
	if e == w.Watched {
		w.Runner.Tracer = w.Tracer
	} else if w.Runner.Tracer != nil {
		w.Runner.Tracer = nil
	}
}

// Retire writes back what a node has changed.
func (w *Worker) Retire() {
	if board := w.Board[w.Slot]; w.Lent || board != nil && !board.Linked() {
		w.touch(w.Slot)
	}
	if w.Lent {
		w.measure(w.Slot)
	}
	w.Rand[w.Slot] = w.Random
	w.Acting, w.Thinking, w.Lent, w.Elapsed = false, false, false, 0
}

// Flushed follows the emptying of all queues. It gives the worker's counts to the frame.
func (w *Worker) Flushed() {
	w.Draft.Clear()
	w.Arena.Clear()
	w.Submitted = w.Submitted[:0]
	w.Counts.Aborts, w.Runner.Aborts = w.Runner.Aborts, 0
	w.Counters.Take(&w.Counts)
}

// Borrow returns the agent's components, with one made for a node to read or change if the agent has it.
func (w *Worker) Borrow(part components.Parts) *Binding {
	w.Lent = true
	if part != components.HasAgent && !w.Has(w.Slot, part) {
		return &noBinding
	}
	return w.Lend(w.Slot, part)
}

// OwnIntent returns the agent's Intent, or nil if it has none.
func (w *Worker) OwnIntent() *components.Intent {
	if !w.hasIntent(w.Slot) && w.Flags[w.Slot]&(HasCursor|OwnsIntent) == 0 {
		return nil
	}
	return w.Lend(w.Slot, components.HasIntent).Intent
}

// Blackboard returns the agent's.
func (w *Worker) Blackboard() *components.Blackboard { return w.Runner.Board }

// Here returns where the agent is.
func (w *Worker) Here() geom.Vec { return w.Position[w.Slot] }

// Resolve returns where the place in a port is, or false if its key is unset or its agent gone.
func (w *Worker) Resolve(p bt.Place) (geom.Vec, bool) {
	who, at, ok := p.Get(w.Blackboard(), w.Self)
	if ok && who != 0 {
		return w.Locate(who)
	}
	return at, ok
}

// Relation returns how the agent regards another, or 0 if that one is gone.
func (w *Worker) Relation(other Entity) sensors.Relation {
	if !w.Alive(other) {
		return 0
	}
	return w.Scene.Relations.Of(w.Team[w.Slot], w.Team[other.Slot()])
}

// Await has the calling task sleep until its agent is signalled, or a key changes. The key may be zero.
func (w *Worker) Await(key blackboard.Slot) bt.Status {
	w.Runner.SleepUntilSignal()
	if !key.IsZero() {
		w.Runner.SleepUntilChange(key)
	}
	return bt.Running
}
