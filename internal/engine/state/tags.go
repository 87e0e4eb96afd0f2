package state

import (
	"encoding/binary"
	"slices"

	"github.com/noumiso/noumiso/internal/wire"
)

// Tags is the hashes of some words, sorted and packed, so that equal sets compare equal.
type Tags string

const tagBytes = 8

// PackTags sorts its argument.
func PackTags(names []uint64) Tags {
	slices.Sort(names)
	var packed []byte
	for _, name := range slices.Compact(names) {
		packed = binary.LittleEndian.AppendUint64(packed, name)
	}
	return Tags(packed)
}

// Len returns the number of words.
func (t Tags) Len() int { return len(t) / tagBytes }

// At returns the hash of one word.
func (t Tags) At(i int) uint64 { return binary.LittleEndian.Uint64([]byte(t[i*tagBytes:][:tagBytes])) }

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
	if string(packed) != string(*t) {
		*t = Tags(packed)
	}
}
