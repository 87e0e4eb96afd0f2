package components

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/state"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/sensors"
)

// Sensors is an agent's senses, the keys through which they wake its tree, and its memory of what they found.
// Each sense and each key is optional.
type Sensors struct {
	// What every look reads comes first, to share cache lines.
	sensorsPart

	Sight     sensors.Sight
	Touch     sensors.Touch
	Retention sensors.Retention

	// Seen holds the agent in view that has its attention, and is unset while none is. If that agent is removed, the
	// next frame gives the key to the nearest other in view, or unsets it, without waiting for a look.
	Seen blackboard.Key[Entity]
	// SeenAt holds where that agent was last seen. It stays set when the agent goes out of view.
	SeenAt blackboard.Key[geom.Vec]
	// Awareness holds how near it is to having noticed anyone, from 0 to 1. See [sensors.Sight.Notice].
	Awareness blackboard.Key[float64]
	// GlimpsedAt holds where that one was last glimpsed. It stays set when awareness has faded.
	GlimpsedAt blackboard.Key[geom.Vec]

	Reports sensors.Reports

	// HeardAt holds where the last noise came from, or the loudest of one frame. Clear it once the noise has been dealt with.
	HeardAt blackboard.Key[geom.Vec]

	Hearing sensors.Hearing
	// Receives is the other stimuli that it senses: Hurt, Touched, Told and the game's own, combined with |.
	Receives sensors.Sense
}

type sensorsPart = hidden.Part[state.Senses]

// Records returns what the agent remembers. The slice is valid until the next frame, and must not be changed.
func (s *Sensors) Records() []sensors.Record {
	linked := state.Get(&hidden.Of(s).Link)
	if linked == nil {
		return nil
	}
	return linked.Records()
}

// Recall returns the record that matters most, at a game time, of those that a filter picks, or false if it picks none.
func (s *Sensors) Recall(f sensors.Filter, now float64) (sensors.Record, bool) {
	part := hidden.Of(s)
	if linked := state.Get(&part.Link); linked != nil {
		if r := linked.Recall(f.For(part.Scene, part.Self, &s.Sight, &s.Touch, &s.Hearing), now); r != nil {
			return *r, true
		}
	}
	return sensors.Record{}, false
}

// AwarenessOf returns how near the agent is to having noticed another by sight, from 0 to 1.
func (s *Sensors) AwarenessOf(other Entity) float64 {
	linked := state.Get(&hidden.Of(s).Link)
	if linked == nil {
		return 0
	}
	return linked.Awareness(other)
}

// Forget empties the memory, which causes no event.
func (s *Sensors) Forget() { s.sensorsPart = sensorsPart{} }
