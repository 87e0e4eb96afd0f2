package systems

// EventKind is a kind of [Event], or several combined with |.
type EventKind uint32

// The kinds of events.
const (
	// Saw is Other coming into view.
	Saw EventKind = 1 << iota
	// Lost is Other going out of view, or being removed while in it.
	Lost
	// Heard is a noise, made by Other or by nobody.
	Heard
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
}

// Report adds to the kinds of events that [AI.Events] returns. At first there are none, which costs nothing.
func (ai *AI) Report(kinds EventKind) { ai.reported |= kinds }

// Events returns the last frame's events, by system and then in agent order. The slice is valid until the next.
func (ai *AI) Events() []Event { return ai.events }

func (a *Actor) report(kind EventKind, who, other Entity) {
	if a.ai.reported&kind != 0 {
		a.put(who, effect{kind: effectEvent, event: kind, other: other})
	}
}
