package state

import "github.com/noumiso/noumiso/sensors"

// Senses is the hidden part of a Sensors: its memory, and what tells who in that has gone or changed sides.
type Senses struct {
	Link  Link[sensors.Memory]
	Scene *sensors.Scene
	Self  sensors.Entity
}
