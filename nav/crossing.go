package nav

import "github.com/noumiso/noumiso/geom"

// Crossing is an agent's use of a link, from when it joins the queue until it is across.
type Crossing struct {
	Link  LinkID
	Stage Stage
	// From and To are where it sets off and comes out, in the game's units.
	From, To geom.Vec
	// Action is the link's while the Stage is Acting, and otherwise empty.
	Action string
	// Seconds is how long it has been Acting, or Passing.
	Seconds float64
}

// Stage is how far a [Crossing] has come.
type Stage uint8

const (
	// Queueing is walking up to the link, or waiting for a turn.
	Queueing Stage = iota
	// Acting is waiting for the game or a tree to do the link's Action.
	Acting
	// Passing is going from one end to the other.
	Passing
)

func (s Stage) String() string {
	return [...]string{"queueing", "acting", "passing", "invalid"}[min(s, Passing+1)]
}
