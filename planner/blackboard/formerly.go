package blackboard

import (
	"github.com/noumiso/noumiso/internal/engine/boards"
)

// Formerly lists the names that the key has had, the latest first, so that a saved game finds its values.
// Call it where the key is declared.
func (k Key[T]) Formerly(names ...string) Key[T] {
	boards.Slot(k.Slot).Formerly(names)
	return k
}

// Formerly is as [Key.Formerly].
func (k Points) Formerly(names ...string) Points {
	boards.Slot(k.Slot).Formerly(names)
	return k
}

// Formerly is as [Key.Formerly].
func (e Event) Formerly(names ...string) Event {
	boards.Slot(e.Slot).Formerly(names)
	return e
}
