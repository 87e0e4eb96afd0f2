package town_test

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/example/town"
	"github.com/noumiso/noumiso/nav"
)

// A tenth of the budget that the agents are due is ten times the usual load.
func TestUnderTenTimesTheLoadNobodyStarves(t *testing.T) {
	const agents, patience = 300, 600
	s, world := newScene(t, town.Options{Agents: agents, Config: noumiso.Config{Seed: 2, Workers: 1, Budget: 2 * agents, LookBudget: 4 * agents}})
	waits := map[string]func(components.Set) bool{
		"path":  func(c components.Set) bool { return c.Route.Progress() == nav.Planning },
		"query": func(c components.Set) bool { return c.QueryBuffer.Busy() },
	}
	waited, longest, backlog := map[string]map[noumiso.Entity]int{"path": {}, "query": {}}, 0, 0
	for range 2 * patience {
		s.AI.Step()
		backlog = max(backlog, s.AI.Queues().Queries.Backlog, s.AI.Queues().Searches.Backlog)
		for e := range s.AI.Agents().All() {
			for what, waiting := range waits {
				if waited[what][e]++; !waiting(world.Get(e)) {
					waited[what][e] = 0
				}
				longest = max(longest, waited[what][e])
			}
		}
	}
	if c := s.AI.Counters(); backlog < agents/10 || backlog > agents || longest > patience || c.Queries == 0 || c.Paths == 0 || c.Sightings == 0 {
		t.Errorf("the longest queue was %d and the longest wait %d frames, with %+v", backlog, longest, c)
	}
}
