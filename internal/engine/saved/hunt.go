package saved

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/entity"
)

// Hunt is a search that friends share.
type Hunt struct {
	Lead Lead
	// Class and Radius are those of the quarry's body.
	Class  uint8
	Radius float64
	// Reach is how far from the lead the search has spread. Empty are the places in that which have been seen to be so.
	Reach     float64
	Empty     []geom.Vec
	Searchers []Searcher
	// Again says that the first sweep is over, and Empty is of the second.
	Again bool
}

// Lead is the last news of a quarry, with how fast and how far it is taken to go from there.
type Lead struct {
	Quarry             entity.ID
	At, Velocity       geom.Vec
	Time, Speed, Range float64
}

// Searcher is one member of a hunt. Ticket is that of its route's order.
type Searcher struct {
	Who    entity.ID
	Ticket uint32
	Lead   Lead // its own
	Goal   geom.Vec
	// Heading says that it is on its way to the Goal, and Exhausted that it has nowhere left to look.
	Heading, Exhausted bool
}
