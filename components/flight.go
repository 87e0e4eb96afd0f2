package components

// Flight is a way of flying with altitude, in the game's units. An agent's size and speed are in its [Agent].
type Flight struct {
	// Altitude is how far above the floor it cruises: it starts there, and comes to its goals there. Zero means two tiles.
	Altitude float64
	// Ceiling is the greatest height that it flies at, measured from zero as floors are. It goes round whatever is taller.
	// Zero means none.
	Ceiling float64
}
