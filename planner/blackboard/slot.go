package blackboard

import (
	"slices"

	"github.com/noumiso/noumiso/internal/engine/boards"
)

// Slot is a key of any type. The zero value is no key, and only IsZero and Name may be called on it.
type Slot boards.Slot

// Every method of Slot, exported or not, is compiled again for each type of Key in each package that uses one.
// So what a game does not need belongs in package boards.

// IsZero reports whether this is no key.
func (s Slot) IsZero() bool { return boards.Slot(s).IsZero() }

// Name returns the name that the key was declared with.
func (s Slot) Name() string { return boards.Slot(s).Name() }

// Type returns what the key holds.
func (s Slot) Type() Type { return boards.Slot(s).Type() }

// Choices returns what was given to [Enum], or nil.
//
//go:noinline
func (s Slot) Choices() []string { return slices.Clone(boards.Slot(s).Choices()) }

// IsSet reports whether the key has been written on b, and not cleared since.
func (s Slot) IsSet(b *Board) bool { return boards.Slot(s).IsSet(b) }

// Clear makes the key unset on b, so that it reads as its default.
func (s Slot) Clear(b *Board) { boards.Slot(s).Clear(b) }
