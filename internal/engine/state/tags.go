package state

import (
	"encoding/binary"
	"slices"
	"unique"

	"github.com/noumiso/noumiso/internal/wire"
)

// Tags is the hashes of some words, sorted and packed, so that equal sets compare equal. They are interned, which
// takes one word where a string takes two, and keeps an Agent to one cache line.
type Tags struct{ words unique.Handle[string] }

func intern(packed []byte) Tags {
	if len(packed) == 0 {
		return Tags{}
	}
	return Tags{unique.Make(string(packed))}
}

func (t Tags) packed() string {
	if t == (Tags{}) {
		return ""
	}
	return t.words.Value()
}

const tagBytes = 8

// PackTags sorts its argument.
func PackTags(names []uint64) Tags {
	slices.Sort(names)
	var packed []byte
	for _, name := range slices.Compact(names) {
		packed = binary.LittleEndian.AppendUint64(packed, name)
	}
	return intern(packed)
}

// Len returns the number of words.
func (t Tags) Len() int { return len(t.packed()) / tagBytes }

// At returns the hash of one word.
func (t Tags) At(i int) uint64 {
	return binary.LittleEndian.Uint64([]byte(t.packed()[i*tagBytes:][:tagBytes]))
}

// Code saves or restores the tags. It allocates only if they change.
func (t *Tags) Code(c *wire.Coder) {
	var room [8 * tagBytes]byte
	packed := room[:0]
	for i := range c.Len(t.Len()) {
		var name uint64
		if !c.Reading() {
			name = t.At(i)
		}
		c.Word(&name)
		packed = binary.LittleEndian.AppendUint64(packed, name)
	}
	if string(packed) != t.packed() {
		*t = intern(packed)
	}
}
