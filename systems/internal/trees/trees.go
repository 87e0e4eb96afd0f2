// Package trees is the Services and the Trees systems, and the nodes that work the gamepad.
package trees

import (
	"slices"
	"sync/atomic"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// fetchBatch is how many agents have their state fetched at a time.
const fetchBatch = 32

// System runs parallel-safe trees on the workers, and then the others in agent order.
type System struct {
	table.Plain

	// The columns that it reads and writes.
	*table.Frame
	*table.Roster
	*table.Parts
	*table.Minds
	*table.Gamepads
	*table.Detail

	// Undoing says that a restore is taking in the game's last changes, so that no hook may run.
	Undoing bool

	reloads     uint64      // the library's, as of the last sync
	ticking     bool        // or else serving
	serialIsDue atomic.Bool // spares a frame without serial trees the second pass
	checked     map[fitting]bool
	lists       [][table.Grain]int32 // by worker: the slots that are due
	some        []table.Entity       // whom TickSome ticks

	visit, visitSome func(worker, lo, hi int)
}

// New returns the system.
func New(
	frame *table.Frame, roster *table.Roster, parts *table.Parts, minds *table.Minds, gamepads *table.Gamepads,
	detail *table.Detail,
) *System {
	s := &System{
		Frame: frame, Roster: roster, Parts: parts, Minds: minds, Gamepads: gamepads, Detail: detail,
		reloads: frame.Vocabulary.Nodes.Reloads(), checked: map[fitting]bool{}, lists: make([][table.Grain]int32, frame.Pool.Count()),
	}
	s.visit, s.visitSome = s.visitSlots, s.visitAgents
	return s
}

// Tick ticks the trees that are awake.
func (s *System) Tick() { s.run(true) }

// Serve calls the services that are due.
func (s *System) Serve() { s.run(false) }

func (s *System) deadlines() []clock.Time {
	if s.ticking {
		return s.Wake.At
	}
	return s.ServeAt
}

func (s *System) run(ticking bool) {
	s.ticking = ticking
	s.Each(s.visit)
	if !s.serialIsDue.Swap(false) {
		return
	}
	w := s.Serial()
	for _, e := range s.Order {
		if slot := e.Slot(); s.deadlines()[slot] <= s.Now && s.Flags[slot]&table.SerialTree != 0 {
			s.visitAnyhow(w, slot)
			s.Classify(slot) // it may have left the filling or the version that made it serial
		}
	}
}

func (s *System) visitSlots(worker, lo, hi int) {
	w, now := s.Workers[worker], s.Now
	defer w.Blame()
	w.Parallel, w.Runner.Now = true, now
	list, serial := s.lists[worker][:], false
	for ; lo < hi; lo += table.Grain {
		due := list[:table.ListDue(list, s.deadlines()[lo:min(lo+table.Grain, hi)], lo, now)]
		fetches := !s.ticking && len(s.IDs) > table.CachedSlots // ticks are too few and too various to gain by it
		for slots := range slices.Chunk(due, fetchBatch) {
			if fetches {
				s.Fetch(slots)
			}
			serial = s.visitDue(w, slots) || serial
		}
	}
	if serial {
		s.serialIsDue.Store(true)
	}
}

// visitDue passes over serial trees, and reports whether there were any.
func (s *System) visitDue(w *table.Worker, slots []int32) (serial bool) {
	for _, slot := range slots {
		switch {
		case s.Flags[slot]&table.SerialTree != 0:
			serial = true
		case s.Guarded:
			s.visitAnyhow(w, int(slot))
		default:
			s.visitSlot(w, int(slot))
		}
	}
	return serial
}

func (s *System) visitSlot(w *table.Worker, slot int) {
	e, f := s.IDs[slot], s.Flags[slot]
	if f&table.Rebound != 0 && e != 0 {
		return // its components have moved in mid-frame, and the next sync will see to it
	}
	if e == 0 || f&table.HasCursor == 0 {
		s.Wake.At[slot], s.ServeAt[slot] = clock.Never, clock.Never
		return
	}
	cursor := s.Cursor(slot)
	w.Become(e)
	w.Thinking = true
	if !s.ticking {
		w.Runner.Serve(cursor)
		w.Retire()
		s.ServeAt[slot] = max(w.Runner.ServeAt, s.NextThought(e))
		return
	}
	if f&table.Holding != 0 {
		s.ReleaseHold(slot)
	}
	if tier := paged.Peek(&s.Tiers, slot); tier != nil && tier.PutOff != 0 {
		w.Elapsed, tier.PutOff = (s.Now - tier.PutOff).Seconds(), 0
	}
	w.Runner.Beat = table.BeatOf(slot)
	status := w.Runner.Tick(cursor)
	w.Counts.Ticks++
	s.Wake.At[slot] = w.Runner.WakeAt
	w.Retire()
	// Most ticks only go on with a task, and leave nothing else to see to.
	if status != bt.Running || s.Flags[slot]&(table.Holding|table.Reduced) != 0 || w.Runner.ServeAt != clock.Never {
		s.conclude(w, slot, status)
	}
}

// conclude follows a tick.
func (s *System) conclude(w *table.Worker, slot int, status bt.Status) {
	if s.Flags[slot]&table.Holding != 0 {
		s.Wake.At[slot] = 0
	} else if s.Flags[slot]&table.Reduced != 0 {
		s.Throttle(w.Self)
	}
	s.ServeAt[slot] = min(s.ServeAt[slot], w.Runner.ServeAt)
	switch status {
	case bt.Success:
		w.Report(table.TreeSucceeded, w.Self)
	case bt.Failure:
		w.Report(table.TreeFailed, w.Self)
	}
}

// Abort interrupts an agent's tree, if it has one. The agent may have left.
func (s *System) Abort(e table.Entity) {
	if cursor := s.Cursor(e.Slot()); cursor != nil && !s.Undoing {
		w := s.Serial()
		w.Become(e)
		w.Thinking = true
		w.Runner.Abort(cursor)
		w.Retire()
		s.ReleaseHold(e.Slot())
	}
}

// NoticeReloads wakes every tree after a reload, so that those which have changed start again.
func (s *System) NoticeReloads() {
	reloads := s.Vocabulary.Nodes.Reloads()
	if reloads == s.reloads {
		return
	}
	s.reloads = reloads
	for slot, f := range s.Flags {
		if f&table.HasCursor != 0 {
			s.Wake.At[slot] = 0
			s.Classify(slot)
			s.checkNeeds(slot)
		}
	}
}
