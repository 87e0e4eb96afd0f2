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

// MakeNoise makes a noise where the agent stands, which carries so far. It has "loudness" and "at" ports too.
func MakeNoise(radius float64) bt.Node { return bt.Builtin("MakeNoise").WithNumber("radius", radius) }

// Remembers holds if the agent has a record of the one in a key. Its "sense", "within" and "inView" ports narrow that.
func Remembers(of bt.Named) bt.Node { return bt.Builtin("Remembers").WithKey("of", of) }

// Recall writes to a key the place of the record that matters most in the agent's memory, or fails if there is none.
// Its "of", "sense", "within" and "inView" ports narrow the choice, and its "who" port gets the record's agent.
func Recall(at bt.Named) bt.Node { return bt.Builtin("Recall").WithKey("at", at) }

// Pursue walks to where an enemy was last sensed, and follows any news of it. It never reads the enemy's true position.
func Pursue() bt.Node { return bt.Builtin("Pursue") }

// Search looks for an enemy in the places that it could have reached since it was last sensed, which friends share out.
// It succeeds when one is in view, and fails when there is nowhere left to look, or after so many seconds.
func Search(seconds float64) bt.Node { return bt.Builtin("Search").WithNumber("seconds", seconds) }
