package table

// Flags is what a loop needs to know to pass over an agent.
type Flags uint32

// The flags.
const (
	// Which of its states are in use.

	HasCursor Flags = 1 << iota
	HasRoute
	HasMemory
	HasBuffer

	// Who moves it.

	Steered   // it walks, and has an Intent or a Route
	Piloted   // it has some other Movement
	GameMoves // its Agent said so at the last sync
	Walking   // its route is active, or has yet to let go of the Intent
	Driven    // the Squads system has filled its Move
	Aboard    // a vehicle carries it
	OnLink    // it is crossing a link, and its route waits

	// Who turns it.

	Aiming    // its Intent does
	HostFaces // its host does

	// What its tree holds of its gamepad until the next tick.

	Holding
	HoldsMove
	HoldsAim
	Blends // the tree's Move is added to the route's

	// What the game has done since the last sync.

	Rebound       // moved its components
	Placed        // moved it
	Teleported    // from nowhere
	VelocityGiven // said how fast it moves in this frame

	SerialTree // its tree must run on the calling goroutine
	Attacking  // it surrounds someone, or waits to
	Stationed  // and stands in its place
	Resting    // at reduced detail, it keeps its velocity in this frame
	Hasty      // at reduced detail, it must steer more often than its level says
	Warped     // it is no longer where this frame's index has it
	WasWarped  // the same, in the last frame

	// OwnsIntent says that it has an Intent component. That changes no result, so it is not saved.
	OwnsIntent

	// Reduced is its level of detail, of which 0 is full.
	Reduced Flags = 7 << levelShift

	// Unsliced are those whose routes take one step in a frame, however many Slices that has.
	Unsliced = GameMoves | Blends

	levelShift = 29
)

// Level returns the level of detail, of which 0 is full.
func (f Flags) Level() int { return int(f >> levelShift) }

// Set raises or lowers some flags.
func (f *Flags) Set(flags Flags, raised bool) { *f = *f&^flags | When(raised, flags) }

// When returns the flags if something holds, and otherwise none.
func When(holds bool, f Flags) Flags {
	if holds {
		return f
	}
	return 0
}
