package systems

import (
	"fmt"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/wire"
)

// Coder saves the values that it is shown, or overwrites them with saved ones. It has the methods Bool, Int, Word,
// Float, Vec and Blob, which each take a pointer, and Len for a list's length. Reading says which way it goes, and
// Fail refuses what was read.
type Coder = wire.Coder

// State is something of the game's that belongs in snapshots.
type State interface {
	// Code shows every field to the coder, in a fixed order. So one method serves saving, restoring and hashing.
	Code(*Coder)
}

type kept struct {
	name  string
	state State
}

// Keep adds some state to every snapshot and to the hash. A snapshot fits only an AI that keeps the same names.
// It panics if the name is taken.
func (ai *AI) Keep(name string, state State) {
	i, taken := slices.BinarySearchFunc(ai.kept, name, func(k kept, name string) int { return strings.Compare(k.name, name) })
	if taken {
		panic(fmt.Sprintf("noumiso: this AI already keeps a state called %q", name))
	}
	ai.kept = slices.Insert(ai.kept, i, kept{name, state})
}
