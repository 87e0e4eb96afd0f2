// Package sensors tells agents what they see, hear and feel, and remembers it for them.
//
// A [Scene] knows where everyone is, and how their teams regard each other. A [Scanner] senses in it, and puts
// what it finds in each agent's [Memory]:
//
//   - [Scanner.Look] and [Scanner.Feel] search round one agent, by its [Sight] and its [Touch].
//   - [Scanner.Reached] finds whom a [Stimulus] reaches, [Scanner.Loudness] says how well each hears it, and
//     [Scanner.Receive] hands it over.
//   - [Scanner.Retain] lets time pass for a memory, and [Scanner.Changes] lists what has been sensed, lost and forgotten.
//   - [Memory.Recall] finds the record that matters most.
//
// Distances are in the game's units, angles in radians and times in seconds.
package sensors

import "github.com/noumiso/noumiso/internal/entity"

// Entity is a handle to an agent. The zero value is nobody.
type Entity = entity.ID

// NewEntity returns a handle for a scene that is used alone. index is its place in the [Bodies], and serial counts
// from 1 and is never used again.
func NewEntity(serial uint64, index int) Entity { return entity.New(serial, index) }
