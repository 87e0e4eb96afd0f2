//go:build noumiso_checks

package systems

import (
	"fmt"

	"github.com/noumiso/noumiso/internal/budget"
)

// check panics if the table has lost track of anything. It runs after every system, and visits every agent.
func (ai *AI) check(after System) {
	t := ai.t
	must := func(holds bool, rule string, slot int) {
		if !holds {
			panic(fmt.Sprintf("noumiso: after %v in frame %d, slot %d breaks the rule that %s", after, t.Number, slot, rule))
		}
	}
	t.Check(must)
	ai.squads.Check(must)
	searches := ai.routes.SearchLanes()
	for _, lanes := range [...][]*budget.Lane{searches[:], {ai.queries.Lane, ai.plans.Lane, ai.squads.Lane()}} {
		for _, lane := range lanes {
			must(lane.Backlog() <= 2*len(t.IDs)+2*budget.Seats, "queues are bounded by the agents", -1)
		}
	}
}
