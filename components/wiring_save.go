package components

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/saved"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/sensors"
)

// ExportAgent returns the component as lasting state.
func (wiring) ExportAgent(a *Agent) saved.Body {
	b := saved.Body{
		Radius: a.Radius, Speed: a.Speed, Acceleration: a.Acceleration, Height: a.Height, Stealth: a.Stealth, Layers: a.Layers,
		RightOfWay: a.RightOfWay, Priority: a.Priority, Class: uint8(a.Class), Team: a.Team, Detail: uint8(a.Detail), GameMoves: a.GameMoves,
	}
	for i := range len(a.Tags.names) / tagBytes {
		b.Tags = append(b.Tags, a.Tags.at(i))
	}
	return b
}

// ImportAgent is the inverse of ExportAgent.
func (wiring) ImportAgent(b *saved.Body) Agent {
	return Agent{
		Radius: b.Radius, Speed: b.Speed, Acceleration: b.Acceleration, Height: b.Height, Stealth: b.Stealth, Layers: b.Layers,
		RightOfWay: b.RightOfWay, Priority: b.Priority, Class: nav.Class(b.Class), Team: b.Team, Detail: Detail(b.Detail), GameMoves: b.GameMoves,
		Tags: packTags(slices.Clone(b.Tags)),
	}
}

// ExportSensors returns the settings as lasting state.
func (wiring) ExportSensors(s *Sensors) *saved.Senses {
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

// ImportSensors is the inverse of ExportSensors, but for Receives. A key that is gone is no longer written.
func (wiring) ImportSensors(s *saved.Senses, keys *boards.Importer) Sensors {
	v, h := &s.Sight, &s.Hearing
	return Sensors{
		Sight: sensors.Sight{
			Range: v.Range, Cone: v.Cone, Interval: v.Interval, LoseRange: v.LoseRange, PeripheralCone: v.PeripheralCone,
			PeripheralRange: v.PeripheralRange, CloseRange: v.CloseRange, Notice: v.Notice, Fade: v.Fade, Of: sensors.Relation(v.Of),
		},
		Touch:   sensors.Touch{Range: s.Touch.Range, Of: sensors.Relation(s.Touch.Of)},
		Hearing: sensors.Hearing{Range: h.Range, Threshold: h.Threshold, Muffling: h.Muffling, Of: sensors.Relation(h.Of)},
		Reports: sensors.Reports(s.Reports), Retention: sensors.Retention(s.Retention),
		Seen: importKey[Entity](keys, s.Seen), SeenAt: importKey[geom.Vec](keys, s.SeenAt), Awareness: importKey[float64](keys, s.Awareness),
		GlimpsedAt: importKey[geom.Vec](keys, s.GlimpsedAt), HeardAt: importKey[geom.Vec](keys, s.HeardAt),
	}
}

func importKey[T blackboard.Value](keys *boards.Importer, number int) (key blackboard.Key[T]) {
	if number > 0 && !keys.Slots[number-1].IsZero() {
		key, _ = blackboard.As[T](blackboard.Slot(keys.Slots[number-1])) // one of another type is as good as gone
	}
	return key
}
