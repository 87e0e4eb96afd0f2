package senses

import (
	"errors"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/hunt"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

var errHunt = errors.New("a saved search has a member or a class that does not exist")

// Code saves or restores the parties, without the spare ones at the end.
func (h *Hunts) Code(c *wire.Coder) {
	n := 0
	for i, p := range h.parties {
		for c.Reading() && len(p.members) > 0 {
			if slot := p.members[0].Slot(); slot < len(h.IDs) {
				paged.Clear(&h.Searchers, slot)
			}
			p.members = slices.Delete(p.members, 0, 1)
		}
		if len(p.members) > 0 {
			n = i + 1
		}
	}
	for i := range c.Len(n) {
		if i == len(h.parties) {
			h.parties = append(h.parties, new(party))
		}
		h.codeParty(c, i)
	}
}

func (h *Hunts) codeParty(c *wire.Coder, i int) {
	p := h.parties[i]
	wire.Ints(c, &p.members)
	if c.Reading() && slices.ContainsFunc(p.members, func(e table.Entity) bool { return e.Slot() >= len(h.IDs) }) {
		c.Fail(errHunt)
		p.members = p.members[:0]
	}
	for _, e := range p.members {
		s := paged.Open(&h.Searchers, e.Slot())
		s.Hunt = int32(i + 1)
		s.Lead.Code(c)
		c.Vec(&s.Goal)
		wire.Int(c, &s.Ticket)
		wire.Int(c, &s.Stage)
	}
	if len(p.members) > 0 {
		p.Code(c)
	}
}

// CodeJobs saves or restores the surveys that are under way.
func (h *Hunts) CodeJobs(c *wire.Coder) {
	for seat := range h.surveys {
		if h.lane.Taken(seat) {
			h.surveys[seat].Code(c)
		}
	}
}

// Renumber follows a move of the grid. The surveys begin again.
func (h *Hunts) Renumber(by nav.Tile) {
	for _, p := range h.parties {
		p.Renumber(by)
	}
	for seat := range h.surveys {
		h.surveys[seat].Begin()
	}
}

// Export adds the hunts.
func (h *Hunts) Export(out *table.Export) {
	for _, p := range h.parties {
		if len(p.members) == 0 {
			continue
		}
		to := p.Export(h.Grid)
		for _, e := range p.members {
			s := paged.At(&h.Searchers, e.Slot())
			to.Searchers = append(to.Searchers, saved.Searcher{
				Who: e, Ticket: s.Ticket, Lead: saved.Lead(s.Lead), Goal: s.Goal,
				Heading: s.Stage == table.SearchHeading, Exhausted: s.Stage == table.SearchExhausted,
			})
		}
		out.Hunts = append(out.Hunts, to)
	}
}

// Import resumes the hunts, without those whose Search node does not go on.
func (h *Hunts) Import(in *table.Import) error {
	for i := range in.Hunts {
		from, p := &in.Hunts[i], new(party)
		if from.Class >= nav.MaxClasses {
			return errHunt
		}
		p.Import(h.Grid, from)
		h.parties = append(h.parties, p)
		for _, s := range from.Searchers {
			if !h.Alive(s.Who) || paged.Get(&h.Searchers, s.Who.Slot()).Hunt != 0 {
				return errHunt
			}
			stage := table.SearchWaiting
			if s.Exhausted {
				stage = table.SearchExhausted
			} else if s.Heading {
				stage = table.SearchHeading
			}
			*paged.Open(&h.Searchers, s.Who.Slot()) = table.Searcher{
				Lead: hunt.Lead(s.Lead), Goal: s.Goal, Ticket: s.Ticket, Hunt: int32(len(h.parties)), Stage: stage,
			}
			p.members = append(p.members, s.Who)
		}
	}
	return in.EachAgent(func(_ *saved.Agent, slot int, o *interp.Outcome) error {
		if s := paged.Peek(&h.Searchers, slot); s != nil && table.Dropped(o, s.Ticket, "Search") {
			h.Release(slot)
		}
		return nil
	})
}
