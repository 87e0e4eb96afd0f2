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

// Recall writes to a key the position of the most important record in the agent's memory: that of its focus, then of
// another agent in view, then the one with the most importance times confidence. It fails if there is none. Its "of",
// "sense", "within", "inView", "relation" and "alive" ports narrow the choice, and its "who" port gets the record's
// agent. A "sense" port takes the game's own senses by name, once they are defined.
func Recall(at bt.Named) bt.Node { return bt.Builtin("Recall").WithKey("at", at) }

// Pursue walks to where an enemy was last sensed, and follows any newer information. It never reads the enemy's true
// position. It succeeds at that place or as near as it can get, and fails if it is stuck.
//
// It picks its target as [Recall] picks a record, and fails at once if there is none. Without "of" or "relation" that is
// an enemy, or else a stimulus without a source, such as a thrown stone. It fails if the target is removed or stops being
// hostile, and it keeps the record from expiring while it runs.
func Pursue() bt.Node { return bt.Builtin("Pursue") }

// Search looks for an enemy in the places that it could have reached since it was last sensed. It picks its target as
// [Pursue] does, and succeeds when that is in view. When no place is left, or after so many seconds, it forgets the
// target and fails.
//
// The area spreads from the last known position by walking distance, through doors and links, by the target's class, size
// and top speed. The searcher clears each tile that it has in view, and walks towards the nearest that remains, favouring
// the direction in which the target was moving. It leaves out tiles that it can neither reach nor see. Any new
// information about the target, even a glimpse, restarts the search from there.
// Once all is clear it sweeps the area a second time, in case the target has doubled back.
//
// Friends that search for the same target share one search: a tile that one has cleared is clear for all, and each keeps
// its goal away from the others' goals. Without a Pursue before it, they fan out at once.
//
// A search covers at most the 4,096 tiles that are the shortest walk away, and takes about 60 KB however many agents
// share it. Its work counts towards Config.Budget, and snapshots include it. AI.AppendUnsearched lists the remaining
// tiles, and draw.Search and the inspector shade them.
func Search(seconds float64) bt.Node { return bt.Builtin("Search").WithNumber("seconds", seconds) }
