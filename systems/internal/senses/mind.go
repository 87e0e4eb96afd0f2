package senses

import (
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// mind is one agent's senses, while a worker visits it.
type mind struct {
	*sensors.Memory
	w        *table.Worker
	who      table.Entity
	settings *components.Sensors
	board    *components.Blackboard
}

// open points a mind at an agent. It returns false for nobody, and for an agent without senses.
// A mind is too large for registers, so returning one would stall on the copy.
func (m *mind) open(w *table.Worker, e table.Entity) bool {
	slot := e.Slot()
	m.Memory, m.w, m.who, m.settings, m.board = w.MemoryOf(slot), w, e, w.Settings[slot], w.Board[slot]
	return m.Memory != nil && e != 0
}

// announce turns the changes in the memory into keys, events and reports. It says whether there were any.
func (m *mind) announce() bool {
	w, changes := m.w, m.w.Scanner.Changes()
	for i := range changes {
		c := &changes[i]
		switch {
		case c.Kind != sensors.Sensed:
		case c.Sense == sensors.Seen:
			w.Counts.Sightings++
			m.tellFriends(&c.Record)
		case c.Sense == sensors.Heard:
			w.Counts.NoisesHeard++
			if !hidden.Of(m.Memory).Outdone(&c.Record) {
				set(m.settings.HeardAt, m.board, c.Position)
				renew(m.board, m.settings.HeardAt.Slot)
			}
		}
		if w.ReportedSenses[c.Kind]&c.Sense != 0 {
			table.Put(&w.Events, w, m.who, table.Event{Kind: table.Sensed << c.Kind, Other: c.Who, Sense: c.Sense})
		}
		for j := range w.Vocabulary.Bindings {
			m.apply(&w.Vocabulary.Bindings[j], c)
		}
	}
	return len(changes) > 0
}

func (m *mind) apply(b *table.SenseBinding, c *sensors.Change) {
	if b.Senses&c.Sense == 0 {
		return
	}
	if b.Kind == c.Kind && (c.Kind != sensors.Sensed || !hidden.Of(m.Memory).Outdone(&c.Record)) {
		write(&b.SenseKeys, m.board, &c.Record)
		renew(m.board, b.Who.Slot, b.At.Slot, b.Strength.Slot)
	}
	remembered := func(record sensors.Record) bool { return record.Sense&b.Senses != 0 }
	if c.Kind == sensors.Forgotten && b.UntilForgotten && !slices.ContainsFunc(m.Records(), remembered) {
		unset(b.Who.Slot, m.board)
		unset(b.At.Slot, m.board)
		unset(b.Strength.Slot, m.board)
	}
}

// attention is whom an agent has in focus, and if it has keys for that, how aware it is of anyone.
type attention struct {
	focus table.Entity
	level float64
}

func (m *mind) attention() (a attention) {
	if focus := hidden.Of(m.Memory).Focus(); focus != nil {
		return attention{focus.Who, 1}
	}
	if c := m.settings; !c.Awareness.IsZero() || !c.GlimpsedAt.IsZero() {
		a.level, _ = hidden.Of(m.Memory).Suspicion()
	}
	return a
}

// attend writes the keys that follow the agent's attention, and repeats its reports. A change of focus is news, and so is
// rising awareness. One who stays in view is not, or a branch that could not get at it would never let the next one run.
// It reports whether the agent has a new focus.
func (m *mind) attend(before attention) (refocused bool) {
	c, focus := m.settings, hidden.Of(m.Memory).Focus()
	refocused = focus != nil && focus.Who != before.focus
	if focus == nil {
		unset(c.Seen.Slot, m.board)
	} else {
		set(c.Seen, m.board, focus.Who)
		set(c.SeenAt, m.board, focus.Position)
		if c.Reports.Range > 0 && c.Reports.Interval > 0 && paged.Get(&m.w.NextReport, m.who.Slot()) <= m.w.Now {
			m.tellFriends(focus)
		}
	}
	if focus == nil && before.focus != 0 || refocused {
		renew(m.board, c.Seen.Slot, c.SeenAt.Slot)
	}
	if !c.Awareness.IsZero() || !c.GlimpsedAt.IsZero() {
		level, at := hidden.Of(m.Memory).Suspicion()
		set(c.Awareness, m.board, level)
		if level > 0 {
			set(c.GlimpsedAt, m.board, at)
		}
		if level > before.level || refocused {
			renew(m.board, c.Awareness.Slot, c.GlimpsedAt.Slot)
		}
	}
	return refocused
}

func (m *mind) tellFriends(seen *sensors.Record) {
	if reports := m.settings.Reports; reports.Range > 0 {
		table.Put(&m.w.Stimuli, m.w, m.who, reports.Of(m.who, seen))
		if focus := hidden.Of(m.Memory).Focus(); focus != nil && focus.Who == seen.Who {
			*paged.Open(&m.w.NextReport, m.who.Slot()) = m.w.Now.Add(max(clock.Seconds(reports.Interval), 1))
		}
	}
}

func write(keys *table.SenseKeys, b *components.Blackboard, news *sensors.Record) {
	if news.Who != 0 {
		set(keys.Who, b, news.Who)
	} else {
		unset(keys.Who.Slot, b)
	}
	set(keys.At, b, news.Position)
	set(keys.Strength, b, news.Strength)
	if !keys.Event.IsZero() {
		keys.Event.Raise(b)
	}
}

func set[T blackboard.Value](key blackboard.Key[T], b *components.Blackboard, v T) {
	if !key.IsZero() {
		key.Set(b, v)
	}
}

// renew has the observers of some keys fire again. The keys may be zero.
func renew(b *components.Blackboard, keys ...blackboard.Slot) {
	for _, key := range keys {
		boards.Slot(key).Renew(b)
	}
}

func unset(key blackboard.Slot, b *components.Blackboard) {
	if !key.IsZero() {
		key.Clear(b)
	}
}

// own returns a filter for the memory of the worker's agent, which must have senses.
func own(w *table.Worker, f sensors.Filter) sensors.Filter {
	c := w.Settings[w.Slot]
	return f.For(&w.Scene, w.Self, &c.Sight, &c.Touch, &c.Hearing)
}

// Recall returns the record that matters most of those in the worker's agent's memory that a filter picks, or false.
func Recall(w *table.Worker, f sensors.Filter) (sensors.Record, bool) {
	if memory := w.MemoryOf(w.Slot); memory != nil && !w.Forgot(w.Slot) {
		if r := memory.Recall(own(w, f), w.Seconds); r != nil {
			return *r, true
		}
	}
	return sensors.Record{}, false
}

// lastStimulus returns when the newest that a filter picks sank into that memory, which must exist. What an agent sees or
// feels for itself is renewed with every look, and so does not count.
func lastStimulus(w *table.Worker, f sensors.Filter) (when clock.Time) {
	c, records := w.Settings[w.Slot], w.MemoryOf(w.Slot).Records()
	f = own(w, f)
	for i := range records {
		if r := &records[i]; r.Sense != sensors.Seen && !(r.Sense == sensors.Touched && c.Touch.Range > 0) && f.Picks(r, w.Seconds) {
			when = max(when, clock.Seconds(r.Time+positive(c.Retention.Reaction)))
		}
	}
	return when
}

// Forget drops the records that a filter picks from that memory, with the usual events and keys.
func Forget(w *table.Worker, f sensors.Filter) {
	var m mind
	if m.open(w, w.Self) {
		before := m.attention()
		w.Scanner.Forget(m.Memory, own(w, f), w.Seconds)
		if m.announce() {
			m.attend(before)
		}
	}
}
