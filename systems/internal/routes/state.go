package routes

import (
	"errors"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/engine/state"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/systems/internal/table"
)

var errNoIntent = errors.New("an agent with GameMoves has an order, but no Intent component for the game to move it by: add one")

// Relink drops the order of a Route that the game has overwritten or taken away, and takes up those that it has given.
func (s *System) Relink(e table.Entity) {
	slot := e.Slot()
	bound, wanted, r := s.Bound(slot), s.Has(slot, components.HasRoute), s.Route(slot)
	c := bound.Route
	if wanted != (r != nil) || c != nil && !state.Holds(&hidden.Of(c).Link, &bound.Generation) {
		if r == nil {
			s.OpenRoute(slot)
			r = s.Route(slot)
		}
		r.Release(&s.Paths)
		s.LetGo(slot)
		s.Signal(slot)
		s.Flags[slot].Set(table.HasRoute, wanted)
	}
	if wanted { // a pilot may have handed it back with no way
		s.watched.fit(len(s.IDs))
		s.watch(slot)
	}
	if c == nil {
		return
	}
	request, ticket := hidden.Of(c), r.Ticket()
	if request.Ordered {
		r.Start(request.Order)
		if s.Flags[slot]&(table.GameMoves|table.Piloted) == table.GameMoves && !s.Has(slot, components.HasIntent) {
			s.Warn(errNoIntent)
		}
	}
	for _, errand := range request.Pending() {
		r.Enqueue(errand)
	}
	s.LinkRoute(slot)
	if r.Ticket() != ticket {
		s.Flags[slot] |= table.Walking
		s.Counters.Orders++
	}
}

// Release frees what an agent's route has borrowed.
func (s *System) Release(slot int) {
	if r := s.Route(slot); r != nil {
		r.Release(&s.Paths)
	}
}

// CodeAgents saves or restores the agents' routes.
func (s *System) CodeAgents(c *wire.Coder, b *table.Batch) {
	for i, slot := range b.Slots {
		if ahead := s.Route(b.Ahead(i)); ahead != nil {
			ahead.Prefetch()
		}
		if r := s.Route(int(slot)); r != nil {
			r.Code(c, &s.Paths)
		}
	}
}

// CodeJobs saves or restores the searches and the fields.
func (s *System) CodeJobs(c *wire.Coder) {
	s.codeSubgoals(c)
	for t := range s.searches {
		s.searches[t].code(c)
	}
	s.trunks.Code(c, s.Grid, s.Number)
	if c.Reading() {
		s.watched.addAll(len(s.IDs))
	}
	s.Layers.Code(c)
	s.fields.code(c)
	s.Traffic.Streams.Code(c)
	s.Traffic.Signals.Code(c)
	s.version = s.Grid.Version()
}

// Export adds the routes.
func (s *System) Export(out *table.Export) {
	for i, e := range s.Order {
		if r := s.Route(e.Slot()); r != nil {
			out.Agents[i].Route = r.Export()
		}
	}
}

// Import resumes the routes. One whose path is lost or spoilt seeks another.
func (s *System) Import(in *table.Import) error {
	return in.EachAgent(func(a *saved.Agent, slot int, o *interp.Outcome) error {
		r := s.Route(slot)
		if r == nil {
			return nil
		}
		from, walker := *a.Route, s.Describe(slot)
		if in.Shifted || s.Flags[slot]&table.Piloted != 0 {
			from.Path = nil
		}
		if err := r.Import(&from, s.Grid, &walker, &s.Paths); err != nil {
			return err
		}
		if in.Patched && s.Flags[slot]&table.Piloted == 0 {
			r.Notice(s.Grid, &walker, 0)
		}
		if r.MayBeDraft() { // lasting state has no searches, so it does not say
			s.improve(s.IDs[slot])
		}
		s.Flags[slot].Set(table.Walking, r.Progress().Active() || a.Intent.Steered)
		if table.Dropped(o, r.Ticket(), "MoveTo", "MoveAlong", "MoveToNearest", "MoveToClaim", "Surround", "Pursue", "Search") {
			r.Stop()
		}
		return nil
	})
}
