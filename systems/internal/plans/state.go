package plans

import (
	"slices"

	"github.com/noumiso/noumiso/internal/engine/htn/execution"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/engine/state"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Relink stops the plan of an agent whose Plan the game has added, overwritten or taken away.
func (s *System) Relink(e table.Entity) {
	slot := e.Slot()
	if s.KeepsPlan(slot) {
		return
	}
	bound, x := s.Bound(slot), paged.Get(&s.Executions, slot)
	if x != nil {
		s.stop(e, x)
	}
	if bound.Plan == nil {
		paged.Clear(&s.Executions, slot)
		return
	}
	if x == nil {
		x = new(execution.Execution)
		*paged.Open(&s.Executions, slot) = x
	}
	hidden.Of(bound.Plan).Link = state.NewLink(x, &bound.Generation)
}

// stop ends an agent's part in any plan, behind the back of its node.
func (s *System) stop(e table.Entity, x *execution.Execution) {
	x.Stop()
	s.dispatcher.Settle(e, x)
	s.Wake.At[e.Slot()] = 0
}

// CodeAgents saves or restores the agents' crews and plans.
func (s *System) CodeAgents(c *wire.Coder, b *table.Batch) {
	for _, slot := range b.Slots {
		if x := paged.Get(&s.Executions, int(slot)); x != nil {
			s.codePlan(c, int(slot), x)
		}
	}
}

func (s *System) codePlan(c *wire.Coder, slot int, x *execution.Execution) {
	crew := s.crew(slot)
	if n := c.Len(len(*crew)); c.Reading() {
		*crew = make([]table.Entity, n) // copies of the component may share the old one
	}
	for i := range *crew {
		wire.Int(c, &(*crew)[i])
	}
	x.Code(c, s.Domains)
}

// CodeJobs saves or restores the searches that are under way.
func (s *System) CodeJobs(c *wire.Coder) {
	for seat := range s.planners {
		if s.Lane.Taken(seat) {
			s.planner(seat).Code(c, s.Domains)
		}
	}
}

// Export adds the plans, and their domains.
func (s *System) Export(out *table.Export) {
	var plans execution.Exporter
	for i, e := range s.Order {
		if x := paged.Get(&s.Executions, e.Slot()); x != nil {
			out.Agents[i].Plan = plans.Export(x)
			out.Agents[i].Plan.Offered = *s.crew(e.Slot())
		}
	}
	out.Domains = plans.Domains
}

// Import resumes the plans whose domains and nodes allow it.
func (s *System) Import(in *table.Import) error {
	domains := execution.NewImporter(s.Vocabulary.Domains, in.Domains)
	err := in.EachAgent(func(a *saved.Agent, slot int, o *interp.Outcome) error {
		x := paged.Get(&s.Executions, slot)
		if x == nil {
			return nil
		}
		*s.crew(slot) = slices.Clone(a.Plan.Offered)
		dropped, err := domains.Import(x, a.Plan, s.Board[slot])
		o.Restarted = o.Restarted || dropped
		return err
	})
	if err != nil {
		return err
	}
	in.ChangedDomains = domains.Changed
	// Stopping one reaches its crew, so all must have been filled first.
	return in.EachAgent(func(a *saved.Agent, slot int, o *interp.Outcome) error {
		if x := paged.Get(&s.Executions, slot); x != nil && table.Dropped(o, uint32(x.Turn()), "Plan", "Assist") {
			s.stop(a.ID, x)
		}
		return nil
	})
}
