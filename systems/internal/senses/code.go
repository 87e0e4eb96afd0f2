package senses

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/sensors"
)

// codeSenses saves or restores the settings of sight, touch, hearing and reports.
func codeSenses(c *wire.Coder, s *components.Sensors) {
	v := &s.Sight
	wire.Floats(c, &v.Range, &v.Cone, &v.Interval, &v.LoseRange, &v.PeripheralCone, &v.PeripheralRange, &v.CloseRange, &v.Notice, &v.Fade)
	wire.Int(c, &v.Of)
	wire.Floats(c, &s.Touch.Range)
	wire.Int(c, &s.Touch.Of)
	wire.Floats(c, &s.Hearing.Range, &s.Hearing.Threshold, &s.Hearing.Muffling)
	wire.Int(c, &s.Hearing.Of)
	wire.Floats(c, &s.Reports.Range, &s.Reports.Delay, &s.Reports.Interval)
}

func codeStimulus(c *wire.Coder, st *sensors.Stimulus) {
	wire.Int(c, &st.Sense)
	wire.Int(c, &st.Source)
	wire.Int(c, &st.Target)
	wire.Int(c, &st.Teller)
	wire.Floats(c, &st.Position.X, &st.Position.Y, &st.Velocity.X, &st.Velocity.Y, &st.Radius, &st.Strength, &st.Importance, &st.Delay)
}
