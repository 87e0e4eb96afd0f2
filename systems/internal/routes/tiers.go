package routes

import (
	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// tier is a lane of searches. Each has first call on the units of those after it.
type tier int

const (
	short     tier = iota // for near goals
	long                  // for far ones, and what outgrows the first. These may share a trunk, or settle for a draft.
	unbounded             // for what outgrows that, and must be the cheapest
	bettering             // for the cheapest path of a walker that has set off on a draft
	tiers
)

// For each tier: the units that a search for the cheapest path may take, and how many run at once.
var (
	allowances = [tiers]int{12_000, 40_000, route.Endless, route.Endless}
	focus      = [tiers]int{budget.Seats, 4, 2, 1}
)

// tilesPerPriority is how much nearer a far goal must be to count as a level of priority.
const tilesPerPriority = 32

// queueSearch asks for a search in the tier that suits the distance.
func (s *System) queueSearch(who table.Entity, w *route.Walker) {
	if distance := s.Route(who.Slot()).Distance(s.Grid, w); distance >= route.Far {
		s.searches[long].ask(who, distance)
	} else {
		s.searches[short].ask(who, 0)
	}
}

// improve asks for the cheapest path of an agent that is walking a draft.
func (s *System) improve(who table.Entity) {
	walker := s.Describe(who.Slot())
	s.searches[bettering].ask(who, s.Route(who.Slot()).Distance(s.Grid, &walker))
}

func (se *searches) ask(who table.Entity, distance int) {
	se.lane.Ask(who, int(se.system.Agent(who.Slot()).Priority)-distance/tilesPerPriority)
}

// serveSearches spends the budget on each tier in turn. The first also overtakes the fields.
func (s *System) serveSearches() {
	for t := range s.searches {
		s.searches[t].lane.Prune() // before a new order's search makes the last order's seem wanted
	}
	for t := range tiers {
		lane := s.searches[t].lane
		if t != short && lane.Backlog() == 0 {
			continue
		}
		var owed [tiers]int
		for later := t + 1; later < tiers; later++ {
			owed[later] = lane.Overtake(s.searches[later].lane)
		}
		if t == short {
			owed[short] = lane.Overtake(s.fields.lane)
		}
		lane.Serve(s.Pool)
		s.fields.lane.Repay(owed[short])
		for later := t + 1; later < tiers; later++ {
			s.searches[later].lane.Repay(owed[later])
		}
	}
}

// SearchLanes returns the queue of each tier.
func (s *System) SearchLanes() (lanes [tiers]*budget.Lane) {
	for t := range lanes {
		lanes[t] = s.searches[t].lane
	}
	return lanes
}
