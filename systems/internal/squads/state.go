package squads

import (
	"cmp"
	"errors"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/engine/squad"
	"github.com/noumiso/noumiso/internal/engine/state"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Relink starts afresh a Squad that the game has added or overwritten, and takes in its members and its order.
func (sq *System) Relink(e table.Entity) {
	slot := e.Slot()
	bound := sq.Bound(slot)
	if r := sq.Route(slot); r != nil && r.Fight() == nav.Attack && r.Progress() == nav.Planning && !sq.everArmed && len(sq.fighters) == 0 {
		sq.Warn(errNoFighter)
	}
	if paged.Get(&sq.Squads, slot) != nil && !sq.KeepsSquad(slot) {
		sq.Signal(slot)
		sq.Release(slot)
	}
	if bound.Squad == nil {
		return
	}
	s := paged.Get(&sq.Squads, slot)
	if s == nil {
		s = &squad.State{Head: e, Heading: sq.Facing[slot]}
		*paged.Open(&sq.Squads, slot) = s
		sq.all = slices.Insert(sq.all, sq.find(e), s)
		sq.planner.Reserve(sq.Grid)
	}
	request, ticket := *hidden.Of(bound.Squad), s.Ticket
	*hidden.Of(bound.Squad) = state.Squad{Link: state.NewLink(s, &bound.Generation)}
	if request.Ordered {
		s.Give(request.Order, false)
	}
	if request.Enlisted {
		sq.enlist(s, request.Members)
	}
	if s.Ticket != ticket {
		sq.Signal(slot)
	}
}

func (sq *System) find(head table.Entity) int {
	i, _ := slices.BinarySearchFunc(sq.all, head, func(s *squad.State, e table.Entity) int { return cmp.Compare(s.Head, e) })
	return i
}

// Release disbands the squad that an agent heads, if there is one.
func (sq *System) Release(slot int) {
	s := paged.Get(&sq.Squads, slot)
	if s == nil {
		return
	}
	sq.recallAll(s)
	sq.enlist(s, nil)
	i := sq.find(s.Head)
	sq.all = slices.Delete(sq.all, i, i+1)
	paged.Clear(&sq.Squads, slot)
}

// CodeAgents saves or restores the agents' memberships, and the squads that they head.
func (sq *System) CodeAgents(c *wire.Coder, b *table.Batch) {
	table.CodeSparse(c, b, &sq.Leaders, wire.Plain[table.Entity])
	for _, slot := range b.Slots {
		if s := paged.Get(&sq.Squads, int(slot)); s != nil {
			settings := sq.Bound(int(slot)).Squad
			settings.Formation.Code(c)
			c.Vec(&settings.Facing)
			c.Float(&settings.Pace)
			c.Bool(&settings.Apart)
			s.Code(c)
		}
	}
}

// Code saves or restores the evacuations, the convoys and the rings. It follows the agents.
func (sq *System) Code(c *wire.Coder) {
	wire.Resize(c, &sq.evacuations)
	for i := range sq.evacuations {
		sq.evacuations[i].Code(c)
	}
	sq.codeConvoys(c)
	sq.codeFighters(c)
	wire.Resize(c, &sq.attackers)
	for i := range sq.attackers {
		a := &sq.attackers[i]
		wire.Int(c, &a.who)
		wire.Int(c, &a.target)
		wire.Int(c, &a.ticket)
		c.Float(&a.distance)
		c.Int(&a.since)
		c.Bool(&a.placed)
		c.Vec(&a.offset)
		c.Float(&a.stalled)
		c.Vec(&a.mark)
		c.Int(&a.among)
	}
	if !c.Reading() || c.Err() != nil {
		return
	}
	for _, s := range sq.all {
		s.Lay(sq.Grid)
	}
	sq.driven = sq.driven[:0]
	for slot, f := range sq.Flags {
		if f&table.Driven != 0 {
			sq.driven = append(sq.driven, sq.IDs[slot])
		}
	}
}

func (sq *System) codeConvoys(c *wire.Coder) {
	wire.Resize(c, &sq.convoys)
	for i := range sq.convoys {
		sq.convoys[i].Code(c)
	}
	// A grid's version is no part of a snapshot, but whether the convoys have yet to look at its edits is.
	edited := len(sq.convoys) > 0 && sq.version != sq.Grid.Version()
	c.Bool(&edited)
	if c.Reading() {
		sq.version = sq.Grid.Version()
		if edited {
			sq.version--
		}
	}
}

// CodeJobs saves or restores the searches and the surveys that are under way.
func (sq *System) CodeJobs(c *wire.Coder) { sq.jobs.code(c) }

// Export adds the squads, the rings, the convoys and the evacuations.
func (sq *System) Export(out *table.Export) {
	for i, e := range sq.Order {
		if c := sq.Bound(e.Slot()).Squad; c != nil {
			s := paged.Get(&sq.Squads, e.Slot())
			to := s.Export()
			to.Formation, to.Facing, to.Pace, to.Apart = squad.ExportFormation(c.Formation), c.Facing, c.Pace, c.Apart
			to.Shuffled = to.Shuffled || !c.Formation.Equal(s.Layout.Formation)
			out.Agents[i].Squad = to
		}
	}
	for _, a := range sq.attackers {
		if r := sq.RouteOf(a.who); r != nil && r.Ticket() == a.ticket {
			i, _ := slices.BinarySearch(sq.Order, a.who)
			out.Agents[i].Ring = &saved.Ring{
				Target: a.target, Ticket: a.ticket, Distance: a.distance, Since: a.since,
				Placed: a.placed, Stationed: sq.Flags[a.who.Slot()]&table.Stationed != 0, Offset: a.offset,
			}
		}
	}
	sq.exportFighters(out)
	for i := range sq.evacuations {
		out.Evacuations = append(out.Evacuations, sq.evacuations[i].Export())
	}
	for i := range sq.convoys {
		out.Convoys = append(out.Convoys, sq.convoys[i].Export())
	}
}

// Import resumes the squads, the rings, the convoys and the evacuations.
func (sq *System) Import(in *table.Import) error {
	for _, e := range in.Evacuations {
		sq.evacuations = append(sq.evacuations, squad.ImportEvacuation(e))
	}
	sq.version = sq.Grid.Version() - 1 // the level may have been patched
	for _, v := range in.Convoys {
		sq.convoys = append(sq.convoys, squad.ImportConvoy(v))
	}
	err := in.EachAgent(func(a *saved.Agent, slot int, _ *interp.Outcome) error {
		if err := sq.importFighter(in, a); err != nil {
			return err
		}
		if ring := a.Ring; ring != nil && sq.Route(slot) != nil {
			sq.attackers = append(sq.attackers, attacker{
				who: a.ID, target: ring.Target, ticket: ring.Ticket, distance: ring.Distance,
				since: ring.Since, placed: ring.Placed, offset: ring.Offset,
			})
			sq.Flags[slot] |= table.Attacking | table.When(ring.Stationed, table.Stationed)
		}
		c := sq.Bound(slot).Squad
		if c == nil {
			return nil
		}
		c.Facing, c.Pace, c.Apart = a.Squad.Facing, a.Squad.Pace, a.Squad.Apart
		return errors.Join(squad.ImportFormation(&c.Formation, &a.Squad.Formation), paged.Get(&sq.Squads, slot).Import(a.Squad))
	})
	if err != nil {
		return err
	}
	for i := range in.Agents {
		if s := paged.Get(&sq.Squads, in.Agents[i].ID.Slot()); s != nil {
			sq.resume(s, in.Agents[i].Squad, &in.Outcomes[i])
		}
	}
	for who := range sq.passengers {
		if sq.Alive(who) {
			sq.SetAboard(who.Slot(), true)
		}
	}
	return nil
}

// resume ties a squad's members to it, once all squads have been filled.
func (sq *System) resume(s *squad.State, from *saved.Squad, o *interp.Outcome) {
	for _, m := range s.Members {
		if sq.Alive(m.Who) && m.Who != s.Head {
			*paged.Open(&sq.Leaders, m.Who.Slot()) = s.Head
		}
	}
	// It is laid out as it stands, and reforms only if it would have done so.
	sq.muster(s)
	s.Shuffled = from.Shuffled || len(s.Members) != len(from.Members) || s.Layout.Led != from.Led
	if s.ByTree && table.Dropped(o, s.Ticket, "SquadGo", "SquadSurround", "SquadFerry") {
		s.Give(squad.Order{}, false)
	}
}
