// Package upkeep is the work of a sync: it takes in what the game has done to the agents since the last.
package upkeep

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// System brings the table up to date with the game.
type System struct {
	*table.Table
	// abort interrupts an agent's tree, and flush applies what its hooks have queued.
	abort func(table.Entity)
	flush func()
	// The first of the systems is relinked before the agent's body is, and released last.
	systems []table.System

	changed             [][]table.Entity // by worker
	check, audit, track func(worker, lo, hi int)
}

// New returns the system. It alone is given the whole table, since it adds and removes the agents.
func New(t *table.Table, systems []table.System, abort func(table.Entity), flush func()) *System {
	s := &System{Table: t, systems: systems, abort: abort, flush: flush, changed: make([][]table.Entity, t.Pool.Count())}
	s.audit = func(worker, lo, hi int) { s.changed[worker] = s.Audit(s.changed[worker], lo, hi) }
	s.check, s.track = s.CheckWatches, s.trackSlots
	return s
}

// Absorb acts on the agents that have left, and on the components that have been replaced or overwritten.
func (s *System) Absorb() {
	// Abort hooks are the game's code, and may remove or change yet more agents. No tree starts meanwhile,
	// so this ends.
	for hooks := true; hooks || len(s.Leaving) > 0; {
		s.reap()
		s.flush()
		hooks = s.relinkChanged()
		s.flush()
	}
	s.GiveLent()
}

// reap aborts the tasks of the agents that have left, and frees what they held.
func (s *System) reap() {
	if len(s.Leaving) == 0 {
		return
	}
	slices.Sort(s.Leaving)
	for i := 0; i < len(s.Leaving); i++ { //nolint:intrange // abort hooks add to the list
		e := s.Leaving[i]
		s.abort(e)
		if s.Wake.Dirty[e.Slot()] {
			s.Collect(e.Slot())
		}
		s.Release(e.Slot())
		s.PutInLimbo(e.Slot())
	}
	s.Unlist()
}

// Release frees all that a slot holds, and calls no hook.
func (s *System) Release(slot int) {
	for _, system := range slices.Backward(s.systems) {
		system.Release(slot)
	}
	s.Vacate(slot)
}

// relinkChanged reports whether it has aborted a tree.
func (s *System) relinkChanged() (aborted bool) {
	s.Pool.For(s.Watches(), 4*table.Grain, s.check)
	s.Each(s.audit)
	changed := s.changed[0]
	for i := 1; i < len(s.changed); i++ {
		changed, s.changed[i] = append(changed, s.changed[i]...), emptied(s.changed[i], len(s.IDs))
	}
	slices.Sort(changed)
	for some := range slices.Chunk(changed, table.Handful) {
		s.FetchToRelink(some)
		for _, e := range some {
			if s.Alive(e) {
				aborted = s.abortIfReplaced(e) || aborted
				s.Relink(e)
				s.Rewatch(e)
			}
		}
	}
	s.changed[0] = emptied(changed, len(s.IDs))
	return aborted
}

// emptied returns a list to fill again. It does not keep the memory of one that has had a whole crowd's first frame.
func emptied(list []table.Entity, slots int) []table.Entity {
	if len(list) > max(slots/4, 4096) {
		return make([]table.Entity, 0, slots/16)
	}
	return list[:0]
}

// abortIfReplaced aborts a tree that the game has replaced, or whose components it has taken. It reports whether that was running.
func (s *System) abortIfReplaced(e table.Entity) (running bool) {
	slot := e.Slot()
	cursor, bound := s.Cursor(slot), s.Bound(slot)
	if cursor == nil || !bound.LostPart && (bound.TreeCursor == nil || bound.KeepsTree()) {
		return false
	}
	running = cursor.Status() == bt.Running
	s.abort(e)
	s.Wake.At[slot] = 0
	return running
}

// Relink starts afresh whatever the game has added, replaced or overwritten, and frees what it has taken away.
func (s *System) Relink(e table.Entity) {
	s.systems[0].Relink(e)
	s.RelinkBody(e)
	for _, system := range s.systems[1:] {
		system.Relink(e)
	}
	s.Relinked(e.Slot())
}

// Begin starts a frame of so many seconds.
func (s *System) Begin(dt float64) {
	s.Each(s.track)
	s.Advance(dt)
	s.Recycle()
	s.Outdate()
	s.Review()
}

// trackSlots is a pass of its own, after all hooks have run, so that it sees the same whether or not a snapshot
// has settled the table first.
func (s *System) trackSlots(_, lo, hi int) {
	const moved, warped = table.VelocityGiven | table.GameMoves | table.Placed, table.Warped | table.WasWarped
	for i, f := range s.Flags[lo:hi] {
		if f&(table.Steered|moved|warped) == table.Steered || s.IDs[lo+i] == 0 {
			continue
		}
		s.Flags[lo+i] = f&^warped | table.When(f&table.Warped != 0, table.WasWarped)
		if f&(table.Steered|moved) != table.Steered {
			s.trackSlot(lo + i)
		}
	}
}

// trackSlot works out the velocity of an agent that the game moves, and notices teleports.
func (s *System) trackSlot(slot int) {
	f := s.Flags[slot]
	shift := s.TakeShift(slot)
	s.Flags[slot] &^= table.VelocityGiven
	s.Jostle(slot)
	if shift != (geom.Vec{}) {
		s.Motion[slot].Wake()
	}
	_, speed := s.Bulk(slot)
	stride := max(2*s.Tile, 4*speed*s.Unseen)
	teleported := !(shift.LenSq() <= stride*stride)
	if teleported {
		s.Motion[slot].Forget()
	}
	if r := s.Route(slot); teleported && r != nil {
		r.Replan()
	}
	switch ours := f&(table.Steered|table.Piloted) != 0 && f&table.GameMoves == 0; {
	case f&table.VelocityGiven != 0:
	case teleported:
		s.SetVelocity(slot, geom.Vec{})
	case !ours && !s.Extra && s.Unseen > 0:
		s.SetVelocity(slot, shift.Scale(1/s.Unseen))
	}
}
