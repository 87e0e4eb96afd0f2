package components

import (
	"encoding/binary"
	"slices"

	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
)

const tagBytes = 8

// Tags is a set of words that say what something is, for queries to find it by. The zero value is empty.
// It never changes, and equal sets compare equal.
type Tags struct {
	names string // their hashes, sorted
}

// TagsOf returns the set of some words. Letter case counts.
func TagsOf(words ...string) Tags {
	names := make([]uint64, len(words))
	for i, word := range words {
		names[i] = uint64(blackboard.NameOf(word))
	}
	return packTags(names)
}

// packTags sorts its argument.
func packTags(names []uint64) Tags {
	slices.Sort(names)
	var packed []byte
	for _, name := range slices.Compact(names) {
		packed = binary.LittleEndian.AppendUint64(packed, name)
	}
	return Tags{string(packed)}
}

// Has reports whether the set has the word with that name.
func (t Tags) Has(name blackboard.Name) bool {
	for i := range len(t.names) / tagBytes {
		if t.at(i) == uint64(name) {
			return true
		}
	}
	return false
}

func (t Tags) at(i int) uint64 {
	return binary.LittleEndian.Uint64([]byte(t.names[i*tagBytes:][:tagBytes]))
}

func (t *Tags) code(c *wire.Coder) {
	var room [8 * tagBytes]byte
	packed := room[:0]
	for i := range c.Len(len(t.names) / tagBytes) {
		var name uint64
		if !c.Reading() {
			name = t.at(i)
		}
		c.Word(&name)
		packed = binary.LittleEndian.AppendUint64(packed, name)
	}
	if string(packed) != t.names {
		t.names = string(packed)
	}
}
