// Package senses is the Senses system, and the nodes that use an agent's memory or send stimuli.
package senses

import (
	"math"
	"runtime"
	"slices"
	"unsafe"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/prefetch"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

const (
	// visitUnits is the cost of an agent's turn, before it senses anything.
	visitUnits     = 5
	firstLookUnits = 30
	// lookBatch is how many looks a worker takes at a time.
	lookBatch = 128
	// fetchBatch is how many it fetches the state of at a time.
	fetchBatch = 32
)

// System has agents whose turn it is look round, and then delivers stimuli.
type System struct {
	table.Plain

	// The columns that it reads and writes. It writes boards through the keys of the settings.
	*table.Frame
	*table.Roster
	*table.Parts
	*table.Bodies
	*table.Sensers
	*table.Minds
	*table.Detail
	Stimuli *table.Queue[sensors.Stimulus]

	costs []int32 // by slot: the work units of the last look
	turn  int     // the slot that is first in line for the budget
	due   []int32 // the slots that it covers in this frame
	visit func(worker, lo, hi int)

	viewers viewers
	stimuli
}

// New returns the system.
func New(
	frame *table.Frame, roster *table.Roster, parts *table.Parts, bodies *table.Bodies, sensers *table.Sensers,
	minds *table.Minds, detail *table.Detail, stimuli *table.Queue[sensors.Stimulus],
) *System {
	s := &System{
		Frame: frame, Roster: roster, Parts: parts, Bodies: bodies, Sensers: sensers, Minds: minds, Detail: detail,
		Stimuli: stimuli,
	}
	s.visit, s.deliver = s.visitDue, s.deliverStrips
	s.queue, s.arrivals = make([]queued, 0, usualStimuli), make([]arrival, 0, usualStimuli)
	s.audience = everyone()
	s.rounds = make([]round, s.Pool.Count())
	return s
}

// Run spends up to so many work units on looks.
func (s *System) Run(units int) {
	hidden.Of(&s.Scene).Reserve(len(s.IDs))
	for i := range s.rounds { // even in a silent frame, so that the first noise allocates nothing
		s.rounds[i].reserve(roundSize(len(s.IDs) / len(s.rounds)))
	}
	s.loseRemoved()
	s.grant(units)
	if len(s.due) > 0 {
		s.Survey()
		hidden.Of(&s.Scene).Prepare(len(s.due))
		s.Pool.For(len(s.due), lookBatch, s.visit)
		s.fileRefocused()
	}
	s.spread()
}

func lookInterval(sight *sensors.Sight) clock.Time {
	if !(sight.Interval > 0) {
		return clock.Seconds(0.1)
	}
	return clock.Seconds(sight.Interval)
}

// grant lists those whose turn has come, as far as the budget goes. Each is charged what its last look cost.
// The first to be put off is first in line in the next frame, so nobody starves.
func (s *System) grant(units int) {
	const run = 1024
	due, n, now, start := s.due, 0, s.Now, min(s.turn, len(s.IDs))
	for _, span := range [...][2]int{{start, len(s.IDs)}, {0, start}} {
		for lo := span[0]; lo < span[1]; lo += run {
			due = slices.Grow(due[:n], run)[:n+run]
			n += table.ListDue(due[n:], s.LookAt[lo:min(lo+run, span[1])], lo, now-1)
		}
	}
	s.due, s.turn = due[:n], 0
	for i, slot := range s.due {
		units -= int(s.costs[slot])
		if units < 0 && i > 0 {
			s.due, s.turn = due[:i], int(slot)
			s.Counters.LooksPutOff += n - i
			return
		}
	}
}

func (s *System) visitDue(worker, lo, hi int) {
	for due := range slices.Chunk(s.due[lo:hi], fetchBatch) {
		if len(s.IDs) > table.CachedSlots {
			s.fetchMinds(due)
		}
		for i, slot := range due {
			var m mind
			if m.open(s.Workers[worker], s.IDs[slot]) && s.look(&m) {
				due[i] = ^slot // for fileRefocused
			}
		}
	}
}

// fetchMinds reads ahead the part of what some looks need that lies anywhere: a host's components, and pooled records.
func (s *System) fetchMinds(due []int32) {
	const usualSettings, usualInView = unsafe.Offsetof(components.Sensors{}.Reports) + 8, 4 // up to Reports.Range
	var sum byte
	for _, slot := range due {
		if memory := s.MemoryOf(int(slot)); memory != nil {
			inView, board := hidden.Of(memory).InView(), s.Board[slot]
			sum += prefetch.LoadStart(s.Settings[slot], usualSettings) + prefetch.LoadStart(board, 1)
			if len(inView) > 0 {
				sum += prefetch.LoadStart(board, 2*prefetch.Line) + prefetch.LoadSlice(inView[:min(len(inView), usualInView)])
			}
		}
	}
	runtime.KeepAlive(sum)
}

// look reports whether the agent has a new focus.
func (s *System) look(m *mind) (refocused bool) {
	slot, settings, scanner := m.who.Slot(), m.settings, m.w.Scanner
	before := m.attention()
	scanner.Retain(m.Memory, settings.Retention)
	next := s.LookDue(slot)
	if next < s.Now {
		units := visitUnits + scanner.Look(m.who, s.gaze(m), &settings.Sight, m.Memory) + scanner.Feel(m.who, settings.Touch, m.Memory)
		s.costs[slot] = int32(min(units, math.MaxInt32))
		// Counting from the deadline keeps the rate exact, and the agents spread.
		next = max(next.Add(lookInterval(&settings.Sight)), s.Now, s.NextLook(m.who))
		m.w.Counts.LookUnits += units
		if settings.Sight.Range > 0 {
			m.w.Counts.Looks++
		}
	}
	s.schedule(slot, m.Memory, next)
	m.announce()
	return m.attend(before)
}

// schedule sets when an agent next looks. It is visited then, or sooner for a reaction.
func (s *System) schedule(slot int, memory *sensors.Memory, look clock.Time) {
	visit := look
	if when, ok := hidden.Of(memory).NextReaction(); ok {
		visit = min(look, clock.Seconds(when)-1)
	}
	s.SetLook(slot, visit, look)
}
