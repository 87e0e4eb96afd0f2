// Package sensors gives agents sight, hearing, touch and a memory of what they have sensed. docs/senses.md is the guide.
// Distances are in the game's units, angles in radians and times in seconds.
//
// A game that uses an AI needs the settings ([Sight], [Hearing], [Touch], [Reports] and [Retention]), the stimuli
// ([Stimulus] and [Noise]), the teams' [Relations], and [Record] and [Filter] to read a memory.
//
// # Sight
//
// An agent sees a target that is in range and in its cone, if no opaque tile is on the line between their centres.
// Opacity is separate from walkability, so a map can have windows and smoke. On a grid with heights, the line runs
// between the two agents' heights above their floors, and passes over anything lower. A body wider than a tile is also
// seen when its near edge or one of its sides is in range, in the cone and not hidden. A target's stealth, from 0 to 1,
// shortens every range by that fraction. Touch is tested with each look, and works through walls.
//
// # The cost of sight
//
// An AI spreads the looks evenly over frames, within Config.LookBudget. A look costs 15 work units, one more for every
// two agents that it considers, and 6 for each ray. It is charged what the agent's previous look cost. Looks that do not
// fit go first in the next frame, and are counted in Counters.LooksPutOff.
//
// In a crowd, a look considers only as many of the nearest agents as the memory can hold, and casts a ray to each, so a
// lower [Retention.Records] makes an army cheaper. It skips the agents behind opaque tiles, at about one unit for each
// row of tiles in range. A hidden agent still costs a ray if it is wider than 1½ tiles or behind a fence, or if the grid
// has heights, tile sight or an open outside.
//
// When at least three quarters of the agents are of one team, a look that is not for that team searches a small index of
// the others, and so does not pass over the crowd.
//
// # Stimuli
//
// A stimulus arrives when the senses next run, which for one that a node emits is in the next frame, or else after its
// Delay. An agent senses a Heard stimulus if it has [Hearing], and any other if that sense is in its Sensors.Receives.
// The strength that it records is the loudness at its ear for Heard, the damage for Hurt, 1 for Told, and the result of
// the game's function for a custom sense. Touched stimuli are for contacts that the game's physics finds. A noise carries
// to the lesser of its radius and the listener's range, and its loudness falls linearly to 0 at its radius.
//
// A report tells friends where the target was when it was seen. It spreads from wherever the sender is when the delay
// ends.
//
// At most 65,536 stimuli are pending. In one frame they are offered to at most 32 times as many agents as exist, or to
// 262,144 if that is more. Only agents that have the stimulus's sense and accept its source count towards that limit.
// Beyond either limit the weakest stimuli, by strength times importance, are dropped. So is a stimulus with a negative or
// NaN number. Counters.StimuliDropped counts them all.
//
// # Memory
//
// A memory has one record for each agent and sense. Stimuli without a source share one record for each sense. Records are
// pooled, so unused capacity costs nothing. Expired records are dropped at the agent's next look.
//
// When the memory is full, the record with the least importance times confidence is dropped, unless the new one is worth
// even less. Importance is 4 for Hurt, 2 for Seen and Touched, and 1 for the rest, unless the stimulus sets its own. A
// record of an agent in view is never dropped, but those records always leave room for half of [Retention.Records]
// others, so a crowd cannot hide an attack. A stimulus that finds no room still writes its keys and raises its events.
//
// Recalling uses the present relations. It skips the record of an agent that has changed sides since, unless the sense's
// Of setting includes the new relation, or there is no Of and the agent is now hostile. So a former enemy is not hunted,
// while a friend's stray shot is remembered. [Filter.Relation] picks by the present relation instead.
//
// # Keys and observers
//
// When a new stimulus writes a key, an observer of that key whose branch is not running triggers again, even if the key
// already had that value. For the keys Seen and SeenAt, a change of focus counts as a new stimulus. For Awareness and
// GlimpsedAt, so does a rise in awareness. An agent that merely stays in view does not. An observed Remembers node
// triggers again for each stimulus that it matches.
//
// # Without an AI
//
// A [Scene] indexes the bodies and holds the relations. A [Scanner] senses in a scene, and puts what it finds in each
// agent's [Memory]:
//
//   - [Scanner.Look] and [Scanner.Feel] search around one agent, by its [Sight] and its [Touch].
//   - [Scanner.Reached] finds the agents that a [Stimulus] reaches, [Scanner.Loudness] says how well each hears it, and
//     [Scanner.Receive] delivers it.
//   - [Scanner.Retain] lets time pass for a memory, and [Scanner.Changes] lists what has been sensed, lost and forgotten.
//   - [Memory.Recall] finds the most important record.
package sensors

import "github.com/noumiso/noumiso/internal/entity"

// Entity is a handle to an agent. The zero value is nobody.
type Entity = entity.ID

// NewEntity returns a handle for a scene that is used alone. index is its place in the [Bodies], and serial counts
// from 1 and is never used again.
func NewEntity(serial uint64, index int) Entity { return entity.New(serial, index) }
