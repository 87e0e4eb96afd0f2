package systems

import "github.com/noumiso/noumiso/sensors"

// EventKind is a kind of [Event], or several combined with |.
type EventKind uint32

// The kinds of events.
const (
	// Sensed is Other coming into view or into touch, or a stimulus arriving from Other or from nobody.
	Sensed EventKind = 1 << iota
	// Lost is Other going out of view, or being removed while in it.
	Lost
	// Forgotten is a record of Other growing too old, or making way for another.
	Forgotten
	// Arrived is a route reaching its goal.
	Arrived
	// Stuck is a route giving up for lack of headway.
	Stuck
	// NoPath is a route whose goal cannot be reached.
	NoPath
	// TreeSucceeded is a tree's root succeeding.
	TreeSucceeded
	// TreeFailed is a tree's root failing.
	TreeFailed
	// Leapt is a route teleporting its agent, by a link or out of a jam.
	Leapt
)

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
	ai.reported |= kinds
	for change, kind := range changeEvents {
		if kinds&kind != 0 {
			ai.senses.reported[change] |= senses
		}
	}
}

// Events returns the last frame's events, by system and then in agent order. The slice is valid until the next.
func (ai *AI) Events() []Event { return ai.events }

func (a *Actor) report(kind EventKind, who Entity) {
	if a.ai.reported&kind != 0 {
		a.put(who, effect{kind: effectEvent, event: kind})
	}
}
