package table

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/hunt"
)

// Searcher is an agent's part in a hunt. Its node writes only here. The hunt, which friends share, is touched between
// systems and in agent order.
type Searcher struct {
	// Lead is the newest that the agent has itself. Its Speed is 0 for the quarry's own.
	Lead   hunt.Lead
	Goal   geom.Vec
	Ticket uint32 // of its route's order, which tells a node's own search from a later one
	Hunt   int32  // one more than its index, or 0
	Stage  SearchStage
	// Fresh says that its hunt has yet to hear of the Lead.
	Fresh bool
}

// SearchStage is what a searcher is doing.
type SearchStage uint8

// The stages.
const (
	NotSearching SearchStage = iota
	// SearchWaiting has no Goal, SearchHeading is on its way there, and SearchVisited has arrived or found no way.
	SearchWaiting
	SearchHeading
	SearchVisited
	SearchExhausted
)
