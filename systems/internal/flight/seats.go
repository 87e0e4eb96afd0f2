package flight

import (
	"github.com/noumiso/noumiso/internal/engine/octree"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// seats is the budget's view of the system. A flier's job is to build its space if that is new, and otherwise to search.
// A job that builds has no goals.
type seats System

func (j *seats) of(who table.Entity) *flier {
	if s := (*System)(j); s.Settled(who) {
		return s.flier(who.Slot())
	}
	return nil
}

func (j *seats) Seat(seat int, who table.Entity) (ok, serial bool) {
	s, f, slot := (*System)(j), j.of(who), who.Slot()
	switch {
	case f == nil:
		return false, false
	case !f.space.Ready():
		s.seats[seat].Begin(octree.Request{})
		return true, true
	case f.search != searchAsked || s.walkers.Route(slot) == nil:
		return false, false
	}
	request, ok := s.request(slot, f, s.walkers.Route(slot).Course(s.Position[slot]))
	if !ok {
		s.miss(s.Serial(), slot, f, nav.Stranded, 0, s.Position[slot])
		return false, false
	}
	s.seats[seat].Begin(request)
	f.search, f.seat = searchBegun, seat
	return true, false
}

func (j *seats) builds(seat int) bool { return len(j.seats[seat].Goals) == 0 }

func (j *seats) Wanted(seat int, who table.Entity) bool {
	f := j.of(who)
	if f == nil || j.builds(seat) {
		return f != nil && !f.space.Ready()
	}
	return f.search == searchBegun && f.seat == seat && f.space.Ready()
}

func (j *seats) Run(_, seat int, who table.Entity, grant int) (spent int, done bool) {
	s, f := (*System)(j), j.of(who)
	if j.builds(seat) {
		return f.space.Build(grant), f.space.Ready()
	}
	search := &s.seats[seat]
	return search.Work(s.body(who.Slot(), f), grant), search.Status != octree.Searching
}

func (j *seats) Deliver(seat int, who table.Entity) {
	s, f, slot, search := (*System)(j), j.of(who), who.Slot(), &j.seats[seat]
	w, r, body := s.Serial(), s.walkers.Route(slot), s.body(slot, f)
	f.search = searchNone // so the next frame asks again, if it is left with no path
	if goals := r.Course(s.Position[slot]).Goals; search.Goal < len(goals) {
		r.Choose(search.Goal)
		f.goal, f.height = goals[search.Goal], f.heightAt(s.Buffer(slot), goals[search.Goal])
		f.aim = search.Goals[search.Goal]
	}
	switch {
	case search.Status == octree.NoPath:
		s.miss(w, slot, f, s.cause(body, search), 0, r.Order().Goal)
	case search.Status != octree.Spoilt && !body.Spoilt(search.Path, 0):
		w.Counts.Paths++
		f.planned = search.Goals[search.Goal]
		if end, open := body.Settle(f.planned); open && r.Target() == 0 {
			f.planned = end
		}
		s.follow(slot, f, search.Path, search.Status)
	}
}

// cause says why a search has found no way.
func (s *System) cause(body octree.Body, search *octree.Search) nav.Cause {
	goal := search.Goals[search.Goal]
	at, z := body.InGame(goal)
	from, _ := body.InGame(search.From)
	for _, narrow := range s.spaces {
		if !narrow.Is(1, body.Ceiling()) || !narrow.Ready() {
			continue
		}
		if _, open := narrow.Body(0).Settle(narrow.Place(at, z)); !open {
			return nav.GoalShut
		}
		if narrow.Connects(narrow.Place(from, z), narrow.Place(at, z)) {
			return nav.TooWide
		}
	}
	if open := s.Map.Layer(nav.Mover{Class: nav.Flying}); s.Map.HasHeights() && open.Connected(s.Map.TileAt(from), s.Map.TileAt(at)) {
		return nav.TooHigh
	}
	return nav.CutOff
}
