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
	case s.Senser(slot) == nil || s.Forgot(slot):
		s.start(e)
	}
}

func (s *System) start(e table.Entity) {
	slot := e.Slot()
	senser, settings := s.OpenSenser(slot), s.Settings[slot]
	senser.Clear()
	s.Workers[0].Scanner.Retain(&senser.Memory, settings.Retention)
	senser.NextLook = s.Now.Add(table.Phase(e, lookInterval(&settings.Sight)))
	paged.Clear(&s.NextReport, slot)
	if settings.Reports.Range > 0 {
		paged.Open(&s.NextReport, slot)
	}
	s.Flags[slot] |= table.HasMemory
	s.LinkSensors(slot)
	table.Fit(&s.costs, max(len(s.costs), len(s.IDs)))
	s.costs[slot] = firstLookUnits
	s.schedule(slot, senser)
}

// Release takes back an agent's records.
func (s *System) Release(slot int) {
	if s.Flags[slot]&table.HasMemory != 0 {
		s.Scene.Release(&s.OpenSenser(slot).Memory)
		s.Flags[slot] &^= table.HasMemory
	}
	s.LookAt[slot] = clock.Never
}

// CodeAgent spends a byte on settings that are those of the last agent. Most are.
func (s *System) CodeAgent(c *wire.Coder, slot, last int) {
	senser := s.Senser(slot)
	if senser == nil {
		return
	}
	settings := s.settingsOf(slot)
	follows := last >= 0 && s.Senser(last) != nil
	same := follows && !c.Reading() && settings == s.settingsOf(last)
	c.Bool(&same)
	if !same || !follows {
		codeSettings(c, &settings, s.Vocabulary.Schema)
	} else if c.Reading() {
		settings = s.settingsOf(last)
	}
	if c.Reading() {
		s.SetSettings(slot, &settings, last)
	}
	wire.Int(c, &s.LookAt[slot])
	wire.Int(c, &s.costs[slot])
	wire.Int(c, &senser.NextLook)
	nextReport := paged.Get(&s.NextReport, slot)
	wire.Int(c, &nextReport)
	paged.Put(&s.NextReport, slot, nextReport)
	senser.Code(c)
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
