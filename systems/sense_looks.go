package systems

import (
	"math"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/sensors"
)

const (
	// The default budget for looks.
	lookUnitsPerAgent = 40
	leastLookUnits    = 100_000

	// visitUnits is the cost of an agent's turn, before it senses anything.
	visitUnits     = 5
	firstLookUnits = 30

	// lookBatch is how many looks a worker takes at a time.
	lookBatch = 128
)

// looks gives agents their turns to look, feel, react and forget.
type looks struct {
	ai    *AI
	turn  int     // the slot that is first in line for the budget
	due   []int32 // the slots that it covers in this frame
	visit func(worker, lo, hi int)
}

func (l *looks) init(ai *AI) { l.ai, l.visit = ai, l.visitDue }

func lookInterval(sight *sensors.Sight) clock.Time {
	if !(sight.Interval > 0) {
		return clock.Seconds(0.1)
	}
	return clock.Seconds(sight.Interval)
}

// firstLook spreads agents evenly over the interval, by the golden ratio, so that each frame has a like share.
func firstLook(e Entity, sight *sensors.Sight, now clock.Time) clock.Time {
	const golden = 0x9e37 // of 1<<16
	return now.Add(lookInterval(sight) * clock.Time(e.Serial()*golden%(1<<16)) >> 16)
}

func (l *looks) run() {
	if l.grant(); len(l.due) > 0 {
		l.ai.senses.survey()
		l.ai.pool.For(len(l.due), lookBatch, l.visit)
	}
}

// grant lists those whose turn has come, as far as the budget goes. Each is charged what its last look cost.
// The first to be put off is first in line in the next frame, so nobody starves.
func (l *looks) grant() {
	ai, t := l.ai, &l.ai.table
	fit(&l.due, len(t.ids))
	due, n, now, start := l.due, 0, ai.now, min(l.turn, len(t.ids))
	for _, span := range [...][2]int{{start, len(t.ids)}, {0, start}} {
		for i, at := range t.lookAt[span[0]:span[1]] {
			due[n] = int32(span[0] + i)
			n += int(uint64(at-now) >> 63) // without a branch, which could not be predicted
		}
	}
	l.due, l.turn = due[:n], 0
	left := ai.governor.looks.Allow(ai.config.lookUnits(t.Len()))
	for i, slot := range l.due {
		if left -= int(t.lookCost[slot]); left < 0 && i > 0 {
			l.due, l.turn = due[:i], int(slot)
			ai.counters.LooksPutOff += n - i
			return
		}
	}
}

func (l *looks) visitDue(worker, lo, hi int) {
	t, a, slots := &l.ai.table, l.ai.actors[worker], l.due[lo:hi]
	for i := -fetchAhead; i < len(slots); i++ {
		if t.fetchSensers(slots, i, false); i < 0 {
			continue
		}
		if r, e := t.senser(int(slots[i])), t.ids[slots[i]]; r != nil && e != 0 {
			l.visitAgent(a, e, r)
		}
	}
}

func (l *looks) visitAgent(a *Actor, e Entity, r *row) {
	t, slot, now, c := &l.ai.table, e.Slot(), l.ai.now, r.Sensors
	a.scanner.Retain(r.memory, c.Retention)
	if r.watch.lookAt < now {
		units := visitUnits + a.scanner.Look(e, t.facing[slot], &c.Sight, r.memory) + a.scanner.Feel(e, c.Touch, r.memory)
		t.lookCost[slot] = int32(min(units, math.MaxInt32))
		// Counting from the deadline keeps the rate exact, and the agents spread.
		r.watch.lookAt = max(r.watch.lookAt.Add(lookInterval(&c.Sight)), now, l.ai.detail.nextLook(e))
		if a.counters.LookUnits += units; c.Sight.Range > 0 {
			a.counters.Looks++
		}
	}
	t.schedule(slot, r)
	a.announce(e, r)
	a.attend(e, r)
}

// attend writes the keys that follow an agent's attention, and repeats its reports.
func (a *Actor) attend(e Entity, r *row) {
	c, focus := r.Sensors, r.memory.Focus()
	switch {
	case c.Seen.IsZero():
	case focus == nil:
		c.Seen.Clear(r.Blackboard)
	default:
		c.Seen.Set(r.Blackboard, focus.Who)
	}
	if focus != nil {
		set(c.SeenAt, r, focus.Position)
		if r.watch.reportAt <= a.ai.now && c.Reports.Interval > 0 {
			a.tellFriends(e, r, focus)
		}
	}
	if !c.Awareness.IsZero() || !c.GlimpsedAt.IsZero() {
		level, at := r.memory.Suspicion()
		if set(c.Awareness, r, level); level > 0 {
			set(c.GlimpsedAt, r, at)
		}
	}
}

func (a *Actor) tellFriends(e Entity, r *row, seen *sensors.Record) {
	if reports := r.Sensors.Reports; reports.Range > 0 {
		a.emit(e, reports.Of(e, seen))
		if focus := r.memory.Focus(); focus != nil && focus.Who == seen.Who {
			r.watch.reportAt = a.ai.now.Add(max(clock.Seconds(reports.Interval), 1))
		}
	}
}
