// Package sensors tells agents what they see and hear, and remembers it for them.
//
// A [Scene] knows where everyone is. A [Scanner] looks and listens in it, and each agent's [Memory] keeps
// what it found. Distances are in the game's units, angles in radians and times in seconds.
package sensors

import "github.com/noumiso/noumiso/internal/entity"

// Entity is a handle to an agent. The zero value is nobody.
type Entity = entity.ID
