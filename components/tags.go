package components

import (
	"github.com/noumiso/noumiso/internal/engine/state"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Tags is a set of words that say what something is, for queries to find it by. The zero value is empty.
// It never changes, and equal sets compare equal.
type Tags struct{ tagsPart }

type tagsPart = hidden.Part[state.Tags]

// TagsOf returns the set of some words. Letter case counts.
func TagsOf(words ...string) Tags {
	names := make([]uint64, len(words))
	for i, word := range words {
		names[i] = uint64(blackboard.NameOf(word))
	}
	var t Tags
	*hidden.Of(&t) = state.PackTags(names)
	return t
}

// Has reports whether the set has the word with that name.
func (t Tags) Has(name blackboard.Name) bool {
	names := *hidden.Of(&t)
	for i := range names.Len() {
		if names.At(i) == uint64(name) {
			return true
		}
	}
	return false
}
