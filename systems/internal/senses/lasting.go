package senses

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Export adds the senses, the memories and the stimuli.
func (s *System) Export(out *table.Export) {
	for _, custom := range s.Vocabulary.Senses {
		out.Senses = append(out.Senses, custom.Name)
	}
	for i, e := range s.Order {
		if memory := s.MemoryOf(e.Slot()); memory != nil {
			to := exportSettings(s.Settings[e.Slot()])
			to.NextLook, to.NextReport, to.Memory = s.LookDue(e.Slot()), paged.Get(&s.NextReport, e.Slot()), hidden.Of(memory).Export()
			out.Agents[i].Senses = to
		}
	}
	for _, q := range s.queue {
		out.Stimuli = append(out.Stimuli, saved.Stimulus{
			Sense: uint32(q.Sense), Source: q.Source, Target: q.Target, Teller: q.Teller, Position: q.Position, Velocity: q.Velocity,
			Radius: q.Radius, Strength: q.Strength, Importance: q.Importance, Delay: q.Delay, Due: q.due,
		})
	}
}

// Import finds the game's own senses by name, and drops what belongs to those that are gone.
func (s *System) Import(in *table.Import) error {
	s.dropViewers()
	var now renamed
	for _, name := range in.Senses {
		sense := named(s.Vocabulary, name)
		now = append(now, sense)
		if sense == 0 {
			in.LostSenses = append(in.LostSenses, name)
		}
	}
	for _, q := range in.Stimuli {
		st := sensors.Stimulus{
			Sense: now.sense(q.Sense), Source: q.Source, Target: q.Target, Teller: q.Teller, Position: q.Position, Velocity: q.Velocity,
			Radius: q.Radius, Strength: q.Strength, Importance: q.Importance, Delay: q.Delay,
		}
		if st.Sense != 0 && valid(&st) {
			Check(s.Vocabulary, st.Sense)
			s.queue = append(s.queue, queued{st, q.Due})
		}
	}
	last := -1
	return in.EachAgent(func(a *saved.Agent, slot int, _ *interp.Outcome) error {
		if memory := s.MemoryOf(slot); memory != nil {
			settings := importSettings(a.Senses, in.Keys)
			settings.Receives = now.sense(a.Senses.Receives)
			s.SetSettings(slot, &settings, last)
			s.start(a.ID)
			paged.Put(&s.NextReport, slot, a.Senses.NextReport)
			hidden.Of(memory).Import(&a.Senses.Memory, now.sense)
			next := a.Senses.NextLook
			if focus := hidden.Of(memory).Focus(); focus != nil && !s.Alive(focus.Who) { // it was removed just before the save
				next = min(next, s.Now)
			}
			s.schedule(slot, memory, next)
			last = slot
		}
		return nil
	})
}

// renamed is what each of a save's custom senses is now, or 0 if it is gone.
type renamed []sensors.Sense

// sense returns what a saved set of senses is now.
func (r renamed) sense(set uint32) sensors.Sense {
	if sensors.Sense(set) == sensors.AnySense {
		return sensors.AnySense
	}
	now := sensors.Sense(set) & (sensors.FirstCustom - 1)
	for i, custom := range r {
		if sensors.Sense(set)&(sensors.FirstCustom<<i) != 0 {
			now |= custom
		}
	}
	return now
}

// exportSettings returns the settings as lasting state.
func exportSettings(s *components.Sensors) *saved.Senses {
	key := func(k blackboard.Slot) int {
		if k.IsZero() {
			return 0
		}
		return boards.Slot(k).Index() + 1
	}
	v, h := &s.Sight, &s.Hearing
	return &saved.Senses{
		Sight: saved.Sight{
			Range: v.Range, Cone: v.Cone, Interval: v.Interval, LoseRange: v.LoseRange, PeripheralCone: v.PeripheralCone,
			PeripheralRange: v.PeripheralRange, CloseRange: v.CloseRange, Notice: v.Notice, Fade: v.Fade, Of: uint8(v.Of),
		},
		Touch:   saved.Touch{Range: s.Touch.Range, Of: uint8(s.Touch.Of)},
		Hearing: saved.Hearing{Range: h.Range, Threshold: h.Threshold, Muffling: h.Muffling, Of: uint8(h.Of)},
		Reports: saved.Reports(s.Reports), Retention: saved.Retention(s.Retention), Receives: uint32(s.Receives),
		Seen: key(s.Seen.Slot), SeenAt: key(s.SeenAt.Slot), Awareness: key(s.Awareness.Slot),
		GlimpsedAt: key(s.GlimpsedAt.Slot), HeardAt: key(s.HeardAt.Slot),
	}
}

// importSettings is the inverse of exportSettings, but for Receives. A key that is gone is no longer written.
func importSettings(s *saved.Senses, keys *boards.Importer) components.Sensors {
	v, h := &s.Sight, &s.Hearing
	return components.Sensors{
		Sight: sensors.Sight{
			Range: v.Range, Cone: v.Cone, Interval: v.Interval, LoseRange: v.LoseRange, PeripheralCone: v.PeripheralCone,
			PeripheralRange: v.PeripheralRange, CloseRange: v.CloseRange, Notice: v.Notice, Fade: v.Fade, Of: sensors.Relation(v.Of),
		},
		Touch:   sensors.Touch{Range: s.Touch.Range, Of: sensors.Relation(s.Touch.Of)},
		Hearing: sensors.Hearing{Range: h.Range, Threshold: h.Threshold, Muffling: h.Muffling, Of: sensors.Relation(h.Of)},
		Reports: sensors.Reports(s.Reports), Retention: sensors.Retention(s.Retention),
		Seen: importKey[table.Entity](keys, s.Seen), SeenAt: importKey[geom.Vec](keys, s.SeenAt), Awareness: importKey[float64](keys, s.Awareness),
		GlimpsedAt: importKey[geom.Vec](keys, s.GlimpsedAt), HeardAt: importKey[geom.Vec](keys, s.HeardAt),
	}
}

func importKey[T blackboard.Value](keys *boards.Importer, number int) (key blackboard.Key[T]) {
	if number > 0 && !keys.Slots[number-1].IsZero() {
		key, _ = blackboard.As[T](blackboard.Slot(keys.Slots[number-1])) // one of another type is as good as gone
	}
	return key
}
