package routes

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/prefetch"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/flow"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// followSlots reads only columns for an agent that is simply walking towards its next waypoint.
func (s *System) followSlots(worker, lo, hi int) {
	const mask = table.Walking | table.Rebound | table.Resting | table.OnLink | table.Piloted
	var room [table.Grain]int32
	for ; lo < hi; lo += table.Grain {
		due, unusual := s.Pick(&room, lo, hi, mask|s.skipped, table.Walking), room[:0]
		for _, i := range due {
			slot := int(i)
			leg := paged.At(&s.Legs, slot)
			if s.IDs[slot] == 0 {
				continue
			}
			move, walked := leg.Walk(s.Grid.ToTiles(s.Position[slot]), float64(s.Motion[slot].Speed), s.Stride(slot))
			if !walked {
				unusual = append(unusual, i)
				prefetch.Value(s.Route(slot)) // few think in any frame, so theirs lie far apart
				continue
			}
			s.DriveSoon(slot, move)
			if id := leg.Field(); id != 0 {
				s.fields.cache.Use(flow.ID(id))
			}
		}
		for _, slot := range unusual {
			s.steer(s.Workers[worker], s.IDs[slot])
		}
	}
}

// steer is a step of an agent's route in full.
func (s *System) steer(w *table.Worker, e table.Entity) {
	slot := e.Slot()
	r, dt := s.Route(slot), s.Stride(slot)
	if !r.Progress().Active() {
		if !r.Coast(dt) {
			s.LetGo(slot)
		}
		return
	}
	if r.Progress() == nav.Waiting {
		s.watch(slot)
		s.LetGo(slot)
		return
	}
	if target := r.Target(); target != 0 {
		if !s.Alive(target) {
			r.LoseTarget(s.Grid)
			s.end(w, e)
			return
		}
		r.Retarget(s.Position[target.Slot()])
		if s.arrivesByTouch(w, e, target) {
			r.Catch(s.Grid, s.Position[slot], 0)
			s.end(w, e)
			return
		}
	}
	if !s.Tracked && r.Detours() {
		s.needsOccupancy.Store(true) // the map will be there in the next frame
		return
	}
	var walker route.Walker
	s.fill(&walker, slot)
	if !s.Layers.Has(walker.Mover(s.Grid), route.Searchable) {
		s.Drive(slot, geom.Vec{})
		table.Put(&s.unmapped, w, e, struct{}{})
		return
	}
	move, ask := r.Steer(s.Grid, &walker, dt)
	if along, ok := s.keepUp(slot, r); ok {
		move = along
	}
	if len(r.Queue()) == 0 && r.Coast(dt) {
		w.Announce(e, r.Progress())
		s.watch(slot)
		return
	}
	if r.HeldUp(&walker) {
		s.Hasten(slot)
	}
	if walker.Needs != 0 {
		table.Put(&s.jams, w, e, walker.Needs)
	}
	s.DriveSoon(slot, move)
	switch {
	case !r.Progress().Active():
		s.end(w, e)
	case r.Leaping():
		table.Put(&s.leaps, w, e, struct{}{})
	case ask:
		table.Put(&s.requests, w, e, struct{}{})
	}
}

// fill is Fill, with the agent's field, and with what matters only in traffic if it is in any.
func (s *System) fill(walker *route.Walker, slot int) {
	s.Fill(walker, slot)
	walker.Now, walker.Step = s.Seconds, s.Stride(slot)
	if walker.Queueing || s.Route(slot).Troubled() {
		walker.Serial, walker.Lag, walker.Weight = s.IDs[slot].Serial(), s.RouteLag(slot), s.WeightOf(slot)
	}
	if u := s.UserOf(slot); u != nil {
		walker.Place = &u.Place
	}
	if id := s.Route(slot).Field(); id != 0 {
		if field := s.fields.cache.Use(flow.ID(id)); field != nil {
			walker.Field = field
		}
	}
}

// end announces how an order has ended, and goes on to the next if there is any.
func (s *System) end(w *table.Worker, e table.Entity) {
	if w.EndOrder(e) {
		s.steer(w, e) // so that it need not pause
		return
	}
	s.watch(e.Slot())
	s.LetGo(e.Slot())
}
