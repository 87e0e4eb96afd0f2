package components

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/sensors"
)

// Sensors is an agent's senses, the keys through which they wake its tree, and its memory of what they found.
// Each key is optional.
type Sensors struct {
	link[sensors.Memory]

	Sight     sensors.Sight
	Hearing   sensors.Hearing
	Retention sensors.Retention

	// Seen holds the agent in view that has its attention, and is unset while none is.
	Seen blackboard.Key[Entity]
	// SeenAt holds where that agent was last seen. It stays set when the agent goes out of view.
	SeenAt blackboard.Key[geom.Vec]
	// HeardAt holds where the last noise came from. Clear it once the noise has been dealt with.
	HeardAt blackboard.Key[geom.Vec]
}

// Records returns what the agent remembers. The slice is valid until the next frame, and must not be changed.
func (s *Sensors) Records() []sensors.Record {
	if s.state == nil {
		return nil
	}
	return s.state.Records()
}

// Forget empties the memory.
func (s *Sensors) Forget() { s.state = nil }

// Link joins the component to its state. It is for the agent table.
func (s *Sensors) Link(m *sensors.Memory) { s.state = m }

// Code saves or restores the settings. It is for snapshots.
func (s *Sensors) Code(c *wire.Coder, schema *blackboard.Schema) {
	c.Float(&s.Sight.Range)
	c.Float(&s.Sight.Cone)
	c.Float(&s.Sight.Interval)
	c.Float(&s.Hearing.Range)
	wire.Int(c, &s.Retention.Records)
	c.Float(&s.Retention.Span)
	s.Seen.Code(c, schema)
	s.SeenAt.Code(c, schema)
	s.HeardAt.Code(c, schema)
}
