package senses

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/prefetch"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Relink empties the memory of an agent whose Sensors the game has added, overwritten or taken away.
func (s *System) Relink(e table.Entity) {
	slot := e.Slot()
	switch {
	case !s.Has(slot, components.HasSensors):
		s.Release(slot)
	case s.MemoryOf(slot) == nil || s.Forgot(slot):
		s.start(e)
	}
}

func (s *System) start(e table.Entity) {
	slot := e.Slot()
	memory, settings := s.OpenMemory(slot), s.Settings[slot]
	s.warnOfUnusable(slot, settings)
	memory.Clear()
	s.Workers[0].Scanner.Retain(memory, settings.Retention)
	if settings.Retention.Reaction > 0 {
		s.ExpectReactions(slot)
	}
	paged.Clear(&s.NextReport, slot)
	if settings.Reports.Range > 0 {
		paged.Open(&s.NextReport, slot)
	}
	s.Flags[slot] |= table.HasMemory
	s.LinkSensors(slot)
	table.Fit(&s.costs, max(len(s.costs), len(s.IDs)))
	s.costs[slot] = firstLookUnits
	s.schedule(slot, memory, table.FirstTurn(e, s.Now, lookInterval(&settings.Sight)))
}

// Release takes back an agent's records.
func (s *System) Release(slot int) {
	if s.Flags[slot]&table.HasMemory != 0 {
		hidden.Of(&s.Scene).Release(s.OpenMemory(slot))
		s.Flags[slot] &^= table.HasMemory
	}
	s.SetLook(slot, clock.Never, clock.Never)
}

// CodeAgents saves or restores the agents' timers, settings and memories.
func (s *System) CodeAgents(c *wire.Coder, b *table.Batch) {
	s.CodeTimers(c, b)
	for i, slot := range b.Slots {
		if ahead := b.Ahead(i); s.MemoryOf(ahead) != nil {
			prefetch.Value(s.Settings[ahead])
			prefetch.Slice(s.MemoryOf(ahead).Records())
		}
		if memory := s.MemoryOf(int(slot)); memory != nil {
			s.codeSettingsOf(c, &b.Sensors, int(slot))
			wire.Plain(c, &s.costs[slot])
			hidden.Of(memory).Code(c)
		}
	}
}

func (s *System) codeSettingsOf(c *wire.Coder, precedents *table.Precedents, slot int) {
	var found uint8
	if !c.Reading() {
		found = precedents.Find(slot, s.SameSettings)
	}
	if found == 0 && !c.Reading() { // their padding may differ
		found = precedents.Find(slot, func(slot, other int) bool { return s.settingsOf(slot) == s.settingsOf(other) })
	}
	switch other := precedents.Code(c, slot, found); {
	case other < 0:
		settings := s.settingsOf(slot)
		codeSettings(c, &settings, s.Vocabulary.Schema)
		if c.Reading() {
			s.SetSettings(slot, &settings, -1)
		}
	case c.Reading() && !s.SameSettings(slot, other):
		settings := s.settingsOf(other)
		s.SetSettings(slot, &settings, other)
	}
}

// settingsOf returns them with no link, so that they can be compared.
func (s *System) settingsOf(slot int) components.Sensors {
	settings := *s.Settings[slot]
	settings.Forget()
	return settings
}

func codeSettings(c *wire.Coder, s *components.Sensors, schema *boards.Schema) {
	codeSenses(c, s)
	wire.Int(c, &s.Receives)
	wire.Int(c, &s.Retention.Records)
	wire.Floats(c, &s.Retention.Span, &s.Retention.Reaction)
	for _, key := range [...]*blackboard.Slot{&s.Seen.Slot, &s.SeenAt.Slot, &s.Awareness.Slot, &s.GlimpsedAt.Slot, &s.HeardAt.Slot} {
		(*boards.Slot)(key).Code(c, schema)
	}
}

// Code saves or restores the stimuli that are under way.
func (s *System) Code(c *wire.Coder) {
	if c.Reading() {
		s.dropViewers()
	}
	wire.Int(c, &s.turn)
	wire.Resize(c, &s.queue)
	for i := range s.queue {
		codeStimulus(c, &s.queue[i].Stimulus)
		wire.Int(c, &s.queue[i].due)
	}
}
