package querying

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/engine/state"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Relink drops the query of a QueryBuffer that the game has added, overwritten or taken away.
func (s *System) Relink(e table.Entity) {
	slot := e.Slot()
	bound, wanted := s.Bound(slot), s.Has(slot, components.HasQueryBuffer)
	if c := bound.QueryBuffer; wanted == (s.Buffer(slot) != nil) && (c == nil || state.Holds(hidden.Of(c), &bound.Generation)) {
		return
	}
	if s.Buffer(slot) == nil {
		*s.OpenBuffer(slot) = query.Buffer{}
	}
	s.OpenBuffer(slot).Reset(&s.store)
	s.ClaimedAnswers.Drop(slot)
	s.Signal(slot)
	s.Flags[slot].Set(table.HasBuffer, wanted)
	s.LinkBuffer(slot)
}

// Release frees what an agent's query has borrowed.
func (s *System) Release(slot int) {
	s.ClaimedAnswers.Drop(slot)
	if b := s.Buffer(slot); b != nil {
		b.Reset(&s.store)
	}
}

// CodeAgents saves or restores the agents' queries.
func (s *System) CodeAgents(c *wire.Coder, b *table.Batch) {
	for _, slot := range b.Slots {
		if buffer := s.Buffer(int(slot)); buffer != nil {
			buffer.Code(c, &s.store)
		}
	}
}

// Code saves or restores the claims, and the game's questions.
func (s *System) Code(c *wire.Coder) {
	s.ClaimedAnswers.Code(c, s.Alive)
	s.codeLater(c)
}

// CodeJobs saves or restores the queries that are under way.
func (s *System) CodeJobs(c *wire.Coder) {
	if c.Reading() {
		clear(s.reports[:])
	}
	for seat := range s.jobs {
		if s.Lane.Taken(seat) {
			c.Bool(&s.serial[seat])
			s.jobs[seat].Code(c, s.Grid)
		}
	}
}

// Export adds the answers.
func (s *System) Export(out *table.Export) {
	for i, e := range s.Order {
		if b := s.Buffer(e.Slot()); b != nil {
			out.Agents[i].Query = b.Export()
			out.Agents[i].Query.Claim = s.ClaimedAnswers.Export(e.Slot())
		}
	}
	s.exportLater(out)
}

// Import keeps the answers, and queues those who were waiting for one.
func (s *System) Import(in *table.Import) error {
	s.importLater(in)
	return in.EachAgent(func(a *saved.Agent, slot int, _ *interp.Outcome) error {
		if b := s.Buffer(slot); b != nil {
			b.Import(a.Query, &s.store)
			s.ClaimedAnswers.Import(a.ID, a.Query.Claim)
			if b.Busy() {
				s.Lane.Ask(a.ID, int(s.Agent(slot).Priority))
			}
		}
		return nil
	})
}

// Renumber has the queries that are under way search for their paths again, after a move of the grid.
func (s *System) Renumber(nav.Tile) {
	for seat := range s.jobs {
		s.jobs[seat].DropSearch()
	}
	for _, p := range s.later {
		p.job.DropSearch()
	}
}
