package senses

import (
	"cmp"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/engine/hunt"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// echo is the seconds within which word of the same place is taken for a report of the same sighting.
const echo = 1

// Hunts gathers the friends who search for one quarry into a party, and gives each its goals, within the budget.
type Hunts struct {
	table.Plain

	// The columns that it reads and writes.
	*table.Frame
	*table.Roster
	*table.Bodies
	*table.Sensers
	*table.Walkers
	*table.Minds
	Surveys *table.Queue[struct{}]

	parties []*party // one without members is spare
	lane    *budget.Lane
	surveys [budget.Seats]hunt.Survey
	eyes    eyes
	taken   []geom.Vec
}

type party struct {
	hunt.Hunt
	members []table.Entity // in the order of joining
}

// NewHunts returns the system.
func NewHunts(
	frame *table.Frame, roster *table.Roster, bodies *table.Bodies, sensers *table.Sensers, walkers *table.Walkers,
	minds *table.Minds, surveys *table.Queue[struct{}],
) *Hunts {
	h := &Hunts{Frame: frame, Roster: roster, Bodies: bodies, Sensers: sensers, Walkers: walkers, Minds: minds, Surveys: surveys}
	h.lane = h.Scheduler.NewLane((*seats)(h))
	return h
}

// Run spends the lane's share of the budget.
func (h *Hunts) Run() {
	if h.lane.Backlog() > 0 {
		h.Survey()
	}
	h.lane.Serve(h.Pool)
}

// Apply takes in what searchers have to tell, and queues their surveys. It reports whether there were any.
func (h *Hunts) Apply() bool {
	requests := table.Drain(h.Surveys)
	for _, r := range requests {
		if !h.Alive(r.Who) {
			continue
		}
		s := paged.Open(&h.Searchers, r.Who.Slot())
		if s.Stage == table.NotSearching {
			h.Release(r.Who.Slot())
			continue
		}
		if s.Fresh {
			h.follow(r.Who, s)
		}
		if s.Stage == table.SearchVisited {
			h.parties[s.Hunt-1].Strike(h.Grid, s.Goal)
			s.Stage = table.SearchWaiting
		}
		h.lane.Ask(r.Who, int(h.Agent(r.Who.Slot()).Priority))
	}
	return len(requests) > 0
}

// follow puts a searcher in the party for its lead, which begins again if that is news to it.
func (h *Hunts) follow(who table.Entity, s *table.Searcher) {
	s.Fresh = false
	if s.Hunt == 0 || !h.suits(h.parties[s.Hunt-1], who, &s.Lead) {
		h.leave(who.Slot(), s)
		h.join(who, s)
	}
	p, lead := h.parties[s.Hunt-1], s.Lead
	if len(p.members) > 1 && (lead.Time <= p.Time || lead.At == p.At && lead.Time < p.Time+echo) {
		return
	}
	// Searchers know what kind of body they are after, but not where it is.
	like := who
	if h.Alive(lead.Quarry) {
		like = lead.Quarry
	}
	_, speed := h.Bulk(like.Slot())
	lead.Speed = cmp.Or(lead.Speed, max(speed, lead.Velocity.Len()))
	p.Begin(h.Grid, lead, h.Mover(like))
}

// suits reports whether a party is of an agent's friends, and after the same quarry or the same stimulus without a source.
func (h *Hunts) suits(p *party, who table.Entity, lead *hunt.Lead) bool {
	if len(p.members) == 0 || p.Quarry != lead.Quarry || lead.Quarry == 0 && p.At != lead.At {
		return false
	}
	team, other := h.Team[who.Slot()], h.Team[p.members[0].Slot()]
	return h.Scene.Relations.Of(team, other)&h.Scene.Relations.Of(other, team) == sensors.Friendly
}

func (h *Hunts) join(who table.Entity, s *table.Searcher) {
	i := slices.IndexFunc(h.parties, func(p *party) bool { return h.suits(p, who, &s.Lead) })
	if i < 0 {
		i = slices.IndexFunc(h.parties, func(p *party) bool { return len(p.members) == 0 })
	}
	if i < 0 {
		i, h.parties = len(h.parties), append(h.parties, new(party))
	}
	s.Hunt, h.parties[i].members = int32(i+1), append(h.parties[i].members, who)
}

func (h *Hunts) leave(slot int, s *table.Searcher) {
	if s.Hunt != 0 {
		p := h.parties[s.Hunt-1]
		s.Hunt, p.members = 0, slices.DeleteFunc(p.members, func(e table.Entity) bool { return e.Slot() == slot })
	}
}

// Release ends an agent's part in a hunt.
func (h *Hunts) Release(slot int) {
	if s := paged.Peek(&h.Searchers, slot); s != nil {
		h.leave(slot, s)
		*s = table.Searcher{}
	}
}

// Relink ends the part of an agent that has lost its tree.
func (h *Hunts) Relink(e table.Entity) {
	if h.Cursor(e.Slot()) == nil {
		h.Release(e.Slot())
	}
}

// AppendUnsearched appends the places that an agent's party has yet to look at.
func (h *Hunts) AppendUnsearched(dst []geom.Vec, e table.Entity) []geom.Vec {
	if !h.Alive(e) || paged.Get(&h.Searchers, e.Slot()).Hunt == 0 {
		return dst
	}
	return h.parties[paged.At(&h.Searchers, e.Slot()).Hunt-1].AppendSuspects(dst, h.Grid)
}
