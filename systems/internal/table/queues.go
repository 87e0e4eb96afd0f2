package table

import (
	"github.com/noumiso/noumiso/internal/bitset"
	"github.com/noumiso/noumiso/internal/engine/htn/execution"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/sensors"
)

// Queues is the work that agents leave for when their system ends, since it touches others. Each is applied in agent
// order, by the system that it is for.
type Queues struct {
	Actions   Queue[Action]
	Stimuli   Queue[sensors.Stimulus]
	Questions Queue[*query.Plan]
	// Reports has the agents whose plans have got on, with the executions that they then had.
	Reports Queue[*execution.Execution]
	// Uses has those who have used the smart object that they hold, and Wishes those who want another, or none.
	Uses, Wishes Queue[struct{}]
	// Attacks has those who begin to surround someone, with the tickets of their routes.
	Attacks Queue[uint32]
	// Surveys has the searchers who want to know where to go, or have stopped.
	Surveys Queue[struct{}]
	Events  Queue[Event]
}

func (q *Queues) init(workers int) {
	InitQueue(&q.Actions, workers)
	InitQueue(&q.Stimuli, workers)
	InitQueue(&q.Questions, workers)
	InitQueue(&q.Reports, workers)
	InitQueue(&q.Uses, workers)
	InitQueue(&q.Wishes, workers)
	InitQueue(&q.Attacks, workers)
	InitQueue(&q.Surveys, workers)
	InitQueue(&q.Events, workers)
}

// Event is something that has happened to an agent.
type Event struct {
	Kind  EventKind
	Sense sensors.Sense
	Other Entity
}

// EventKind is a kind of event, or several. Package systems documents them.
type EventKind uint32

// The kinds of events. The first three are in the order of the sensors.ChangeKinds.
const (
	Sensed EventKind = 1 << iota
	Lost
	Forgotten
	Arrived
	Stuck
	NoPath
	TreeSucceeded
	TreeFailed
	Leapt
	Handed
)

var eventNames = [...]string{
	"Sensed", "Lost", "Forgotten", "Arrived", "Stuck", "NoPath", "TreeSucceeded", "TreeFailed", "Leapt", "Handed",
}

func (k EventKind) String() string {
	known := uint64(k) & (1<<len(eventNames) - 1)
	if known == 0 {
		return ""
	}
	return bitset.Names(known, eventNames[:]...)
}

// Report notes an event, if the game wants its kind.
func (w *Worker) Report(kind EventKind, who Entity) {
	if w.Reported&kind != 0 {
		Put(&w.Events, w, who, Event{Kind: kind})
	}
}
