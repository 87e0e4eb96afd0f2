package systems

import (
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// EventKind is a kind of [Event], or several combined with |.
type EventKind uint32

// The kinds of events.
const (
	// Sensed is Other coming into view or into touch, or a stimulus arriving from Other or from nobody.
	Sensed = EventKind(table.Sensed)
	// Lost is Other going out of view, or being removed while in it.
	Lost = EventKind(table.Lost)
	// Forgotten is a record of Other growing too old, or making way for another.
	Forgotten = EventKind(table.Forgotten)
	// Arrived is a route reaching its goal.
	Arrived = EventKind(table.Arrived)
	// Stuck is a route giving up for lack of headway. Other is the agent in its way, if any, and Route.Failure says more.
	Stuck = EventKind(table.Stuck)
	// NoPath is a route whose goal cannot be reached. Route.Failure says why.
	NoPath = EventKind(table.NoPath)
	// TreeSucceeded is a tree's root succeeding.
	TreeSucceeded = EventKind(table.TreeSucceeded)
	// TreeFailed is a tree's root failing.
	TreeFailed = EventKind(table.TreeFailed)
	// Leapt is a route teleporting its agent, out of a jam, or its coming to the far end of a link.
	Leapt = EventKind(table.Leapt)
	// Handed is the crossing of a link being left to the game or to the agent's tree: see [AI.Crossing].
	Handed = EventKind(table.Handed)
)

// String returns the names of the kinds, with | between.
func (k EventKind) String() string { return table.EventKind(k).String() }

// Event is something that happened to an agent.
type Event struct {
	Kind       EventKind
	Who, Other Entity
	// Sense is zero but for Sensed, Lost and Forgotten.
	Sense sensors.Sense
}

// Report adds to the kinds of events that [AI.Events] returns. At first there are none, which costs nothing.
func (ai *AI) Report(kinds EventKind) { ai.ReportSenses(kinds, sensors.AnySense) }

// ReportSenses is like [AI.Report], but adds Sensed, Lost and Forgotten for some senses only.
func (ai *AI) ReportSenses(kinds EventKind, senses sensors.Sense) {
	ai.t.Reported |= table.EventKind(kinds)
	for change := range ai.t.ReportedSenses {
		if kinds&(Sensed<<change) != 0 {
			ai.t.ReportedSenses[change] |= senses
		}
	}
}

// Events returns the last frame's events, by system and then in agent order. The slice is valid until the next.
func (ai *AI) Events() []Event { return ai.events }
