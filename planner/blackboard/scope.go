package blackboard

import "github.com/noumiso/noumiso/internal/engine/boards"

// Scope says who has the same value in a key. It prints as a file writes it.
type Scope = boards.Scope

// The scopes. A key is its agent's own unless declared otherwise.
const (
	Own   Scope = boards.Own
	Team  Scope = boards.Team
	World Scope = boards.World
)

// SharedBy gives the key one value for a whole team, or the whole world. Call it where the key is declared.
// A write is seen at once on its own board, and by the others once the system that made it has ended.
func (k Key[T]) SharedBy(scope Scope) Key[T] {
	boards.Slot(k.Slot).Share(scope)
	return k
}

// SharedBy is as [Key.SharedBy].
func (k Points) SharedBy(scope Scope) Points {
	boards.Slot(k.Slot).Share(scope)
	return k
}
