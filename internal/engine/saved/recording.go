package saved

// SystemRun is one call of a system in a recording.
type SystemRun struct {
	System string
	Frame  int
	// Hash is that of the state afterwards.
	Hash uint64

	// Only sync_in has the rest. Input is a patch from the image after the run before, and empty if the game has changed
	// nothing. Before is the hash with that input.
	Input  []byte
	Before uint64
	Scale  float64
	// Extra marks the later ones of several frames that were run at once.
	Extra bool
	// MovedTo, if the input has moved the grid, is a blank map of its new size and layout.
	MovedTo *Map
}
