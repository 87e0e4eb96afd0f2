package noumiso

import (
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

type (
	// Stimulus is something that happens at one moment, for agents to sense.
	Stimulus = sensors.Stimulus
	// SenseKeys are the keys that a change in an agent's memory writes.
	SenseKeys = systems.SenseKeys
)

// Sense defines a sense of the game's own, such as smell. Agents have it if it is in their Sensors.Receives.
//
// perceive returns how strongly an agent senses a stimulus that has reached it, and 0 for not at all. It runs on the
// workers, under the rules of a parallel-safe node. If it is nil, every stimulus is sensed at its own strength.
func (d *Definitions) Sense(name string, perceive func(*Actor, Stimulus) float64) sensors.Sense {
	sense, err := d.vocabulary.DefineSense(name, perceive)
	d.note(err)
	return sense
}

// OnSensed has every agent write keys of its own whenever it senses something by one of some senses.
// Of those that one sense brings in one frame, the strongest is left in the keys.
func (d *Definitions) OnSensed(senses sensors.Sense, keys SenseKeys) {
	d.note(d.vocabulary.BindSenses(sensors.Sensed, senses, keys))
}

// OnLost is like [Definitions.OnSensed], for losing sight of someone.
func (d *Definitions) OnLost(keys SenseKeys) {
	d.note(d.vocabulary.BindSenses(sensors.Lost, sensors.Seen, keys))
}

// OnForgotten is like [Definitions.OnSensed], for forgetting a record.
func (d *Definitions) OnForgotten(senses sensors.Sense, keys SenseKeys) {
	d.note(d.vocabulary.BindSenses(sensors.Forgotten, senses, keys))
}

// MakeNoise makes a noise where the agent stands, which carries so far. It has "loudness" and "at" ports too.
func MakeNoise(radius float64) bt.Node { return bt.Builtin("MakeNoise").WithNumber("radius", radius) }

// Remembers holds if the agent has a record of the one in a key. Its "sense", "within" and "inView" ports narrow that.
func Remembers(of bt.Named) bt.Node { return bt.Builtin("Remembers").WithKey("of", of) }

// Recall writes to a key the place of the record that matters most in the agent's memory, or fails if there is none.
// Its "of", "sense", "within" and "inView" ports narrow the choice, and its "who" port gets the record's agent.
func Recall(at bt.Named) bt.Node { return bt.Builtin("Recall").WithKey("at", at) }
