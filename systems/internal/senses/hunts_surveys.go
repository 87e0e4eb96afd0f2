package senses

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/hunt"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// seats is the budget's view of the hunts. Its jobs are serial, since friends mark the same tiles.
type seats Hunts

// Ready has a survey wait for the layers of the searcher and its quarry.
func (h *seats) Ready(who table.Entity) bool {
	if !h.Wanted(0, who) || h.Flags[who.Slot()]&table.Piloted != 0 {
		return true
	}
	quarry := h.parties[paged.At(&h.Searchers, who.Slot()).Hunt-1].Mover()
	return h.Layers.Need(h.Mover(who), route.Labelled) && h.Layers.Need(quarry, route.Labelled)
}

func (h *seats) Seat(seat int, who table.Entity) (ok, serial bool) {
	h.surveys[seat].Begin()
	return h.Wanted(seat, who), true
}

func (h *seats) Wanted(_ int, who table.Entity) bool {
	return h.Alive(who) && paged.Get(&h.Searchers, who.Slot()).Hunt != 0 && h.MemoryOf(who.Slot()) != nil
}

// Run also hands over the verdict, so that the next job of the same round knows which goal is taken.
func (h *seats) Run(_, seat int, who table.Entity, grant int) (spent int, done bool) {
	slot, survey := who.Slot(), &h.surveys[seat]
	s := paged.At(&h.Searchers, slot)
	p, sight := h.parties[s.Hunt-1], &h.Settings[slot].Sight
	h.taken = h.taken[:0]
	for _, friend := range p.members {
		if other := paged.At(&h.Searchers, friend.Slot()); friend != who && other.Stage == table.SearchHeading {
			h.taken = append(h.taken, other.Goal)
		}
	}
	h.eyes = eyes{h.Workers[0].Scanner, sight, who, p.Quarry, h.Facing[slot]}
	spent = len(p.members) + survey.Work(h.Grid, &p.Hunt, &hunt.Searcher{
		Eyes: &h.eyes, Range: sight.Range, At: h.Position[slot], Mover: h.Mover(who),
		Goal: s.Goal, Heading: s.Stage == table.SearchHeading, Taken: h.taken,
	}, h.Seconds, grant)
	switch survey.Verdict {
	case hunt.Go:
		if s.Stage != table.SearchHeading || s.Goal != survey.Goal {
			s.Stage, s.Goal = table.SearchHeading, survey.Goal
			h.Signal(slot)
		}
	case hunt.Wait:
		s.Stage = table.SearchWaiting
	case hunt.Exhausted:
		s.Stage = table.SearchExhausted
		h.Signal(slot)
	}
	return spent, survey.Done()
}

func (*seats) Deliver(int, table.Entity) {}

type eyes struct {
	scanner        *sensors.Scanner
	sight          *sensors.Sight
	viewer, quarry table.Entity
	facing         geom.Vec
}

func (e *eyes) WouldSee(at geom.Vec) bool {
	return hidden.Of(e.scanner).WouldSee(e.viewer, e.facing, e.sight, e.quarry, at)
}
