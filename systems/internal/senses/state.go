package senses

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/paged"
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
	s.schedule(slot, memory, s.Now.Add(table.Phase(e, lookInterval(&settings.Sight))))
}

// Release takes back an agent's records.
func (s *System) Release(slot int) {
	if s.Flags[slot]&table.HasMemory != 0 {
		s.Scene.Release(s.OpenMemory(slot))
		s.Flags[slot] &^= table.HasMemory
	}
	s.SetLook(slot, clock.Never, clock.Never)
}

// CodeAgent saves or restores an agent's settings, timers and memory.
func (s *System) CodeAgent(c *wire.Coder, slot, last int) {
	memory := s.MemoryOf(slot)
	if memory == nil {
		return
	}
	s.codeSettingsOf(c, slot, last)
	visit, look := s.LookAt[slot], s.LookDue(slot)
	wire.Plain(c, &visit)
	wire.Int(c, &s.costs[slot])
	wire.Plain(c, &look)
	nextReport := paged.Get(&s.NextReport, slot)
	wire.Int(c, &nextReport)
	if c.Reading() {
		s.SetLook(slot, visit, look)
		paged.Put(&s.NextReport, slot, nextReport)
	}
	memory.Code(c)
}

// codeSettingsOf spends a byte on settings that are those of the last agent. Most are.
func (s *System) codeSettingsOf(c *wire.Coder, slot, last int) {
	follows := last >= 0 && s.MemoryOf(last) != nil
	shared := follows && s.SameSettings(slot, last)
	same := shared || follows && !c.Reading() && s.settingsOf(slot) == s.settingsOf(last)
	c.Bool(&same)
	if same && (shared || !c.Reading()) {
		return
	}
	var settings components.Sensors
	if same && follows {
		settings = s.settingsOf(last)
	} else {
		settings = s.settingsOf(slot)
		codeSettings(c, &settings, s.Vocabulary.Schema)
	}
	if c.Reading() {
		s.SetSettings(slot, &settings, last)
	}
}

// settingsOf returns them with no link, so that they can be compared.
func (s *System) settingsOf(slot int) components.Sensors {
	settings := *s.Settings[slot]
	settings.Forget()
	return settings
}

func codeSettings(c *wire.Coder, s *components.Sensors, schema *boards.Schema) {
	s.Sight.Code(c)
	s.Touch.Code(c)
	s.Hearing.Code(c)
	s.Reports.Code(c)
	wire.Int(c, &s.Receives)
	wire.Int(c, &s.Retention.Records)
	wire.Floats(c, &s.Retention.Span, &s.Retention.Reaction)
	for _, key := range [...]*blackboard.Slot{&s.Seen.Slot, &s.SeenAt.Slot, &s.Awareness.Slot, &s.GlimpsedAt.Slot, &s.HeardAt.Slot} {
		(*boards.Slot)(key).Code(c, schema)
	}
}

// Code saves or restores the stimuli that are under way.
func (s *System) Code(c *wire.Coder) {
	wire.Int(c, &s.turn)
	wire.Resize(c, &s.queue)
	for i := range s.queue {
		s.queue[i].Code(c)
		wire.Int(c, &s.queue[i].due)
	}
}
