package blackboard

import (
	"github.com/noumiso/noumiso/internal/engine/boards"
)

// Name stands for a piece of text, such as a mood or a weapon, in one word that compares at once.
// It is a 64-bit hash, and so the same in every run. The zero value is the empty text.
type Name uint64

// NameOf returns the Name of a text. Letter case counts.
func NameOf(text string) Name { return Name(boards.NameOf(text)) }

// Enum limits what trees may compare a key with, or assign to it, so that a misspelling is an error at load.
// The first choice becomes the key's default. Call it where the key is declared.
func Enum(key Key[Name], choices ...string) Key[Name] {
	if key.IsZero() || len(choices) == 0 {
		return key
	}
	boards.Slot(key.Slot).SetChoices(choices)
	return key.Default(NameOf(choices[0]))
}

// Text returns the choice that an [Enum] holds on a board. It is false for any other name, whose hash alone is known.
func Text(key Key[Name], b *Board) (string, bool) {
	name := key.Get(b)
	for _, choice := range boards.Slot(key.Slot).Choices() {
		if NameOf(choice) == name {
			return choice, true
		}
	}
	return "", false
}
