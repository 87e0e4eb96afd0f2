// Package systems runs agents. It is the face of a frame: it wires the agent table and the systems together, and holds the
// seam to the game's ECS.
//
// Most games use it through the aliases in package noumiso. Come here to:
//
//   - order, wrap or time the parts of a frame: [System], [AI.Run]
//   - write a task, condition or service: [Actor]
//   - define keys, nodes, trees, senses and smart objects: [Definitions]
//   - connect another ECS: [Host], [Table]
package systems

import (
	"github.com/noumiso/noumiso/internal/entity"
)

// Entity is a handle to an agent. The zero value is nobody. Once its agent is removed it reads as gone for good.
type Entity = entity.ID
