package saved

import "github.com/noumiso/noumiso/geom"

// Flight is the state of a flier, in the game's units.
type Flight struct {
	// Z is the height of its underside from zero, or NaN if it has not been placed. Climb is how fast that grows.
	Z, Climb float64
	// Cruise is the altitude that it has been told to fly at, or NaN, and Hover the one that it keeps without an order.
	Cruise, Hover float64
	// GoalHeight is the height that a query has given its Goal, or NaN.
	Goal       geom.Vec
	GoalHeight float64
	// Answers are the best items of its last queries, of which the first Known count. Overruled says that its buffer's do not.
	Answers   []Item
	Known     int
	Overruled bool
}
