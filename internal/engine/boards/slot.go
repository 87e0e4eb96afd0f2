package boards

import (
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/wire"
)

// Bits is a value as a board stores it.
// It is no array, so that it is passed in registers: a copy through memory would wait for every store before it.
type Bits struct{ Word, Second uint64 }

// Canonical gives each NaN among floats the same bits, since those of a computed one depend on the processor.
//
//go:noinline
func (v Bits) Canonical() Bits { return Bits{canonical(v.Word), canonical(v.Second)} }

func canonical(word uint64) uint64 {
	if math.IsNaN(math.Float64frombits(word)) {
		return math.Float64bits(math.NaN())
	}
	return word
}

func vecBits(p geom.Vec) Bits { return Bits{math.Float64bits(p.X), math.Float64bits(p.Y)}.Canonical() }

// Mask is a set of keys. It is exact for a schema's first 64 words (a vector takes two, other types one).
// Later keys share bits with those, which at worst causes a needless look.
type Mask uint64

// Slot is a key of any type. The zero value is no key, and only IsZero, Name and Mask may be called on it.
type Slot struct{ d *declaration }

// IsZero reports whether this is no key.
func (s Slot) IsZero() bool { return s.d == nil }

// Name returns the name that the key was declared with.
func (s Slot) Name() string {
	if s.d == nil {
		return ""
	}
	return s.d.name
}

// Type returns what the key holds.
func (s Slot) Type() Type { return s.d.typ }

// Index returns the key's place in its schema.
func (s Slot) Index() int { return int(s.d.index) }

// Mask returns the set of this key alone.
func (s Slot) Mask() Mask {
	if s.d == nil {
		return 0
	}
	return 1 << ((s.d.page*pageWords + s.d.word) % 64)
}

// IsSet reports whether the key has been written on b, and not cleared since.
func (s Slot) IsSet(b *Board) bool { return b.find(s.d) != nil }

// HasDefault reports whether the key has been given a default.
func (s Slot) HasDefault() bool { return s.d.hasDefault }

// DropDefault undoes SetDefault.
func (s Slot) DropDefault() { s.d.unset, s.d.hasDefault = Bits{}, false }

// Clear makes the key unset on b, so that it reads as its default.
func (s Slot) Clear(b *Board) {
	if s.IsSet(b) {
		s.dropAdded(b)
		p := b.edit(s)
		p.set &^= 1 << s.d.word
		p.store(s.d, Bits{})
		if s.d.typ == TypePoints {
			b.rest.lists[s.d.list] = b.rest.lists[s.d.list][:0]
		}
	}
}

// Digest folds the key's value on b, and whether it is set, into a running hash.
func (s Slot) Digest(b *Board, hash uint64) uint64 {
	w := b.find(s.d)
	if w == nil {
		return rng.Mix(hash + 1)
	}
	hash = rng.Mix(rng.Mix(hash+2) ^ *w)
	switch s.d.typ {
	case TypeVec:
		hash = rng.Mix(hash ^ second(w))
	case TypePoints:
		for _, p := range s.Points(b) {
			raw := vecBits(p)
			hash = rng.Mix(rng.Mix(hash^raw.Word+1) ^ raw.Second)
		}
	}
	return hash
}

// Code saves or restores which key of a schema this is.
func (s *Slot) Code(c *wire.Coder, schema *Schema) {
	n := 0
	if s.d != nil {
		n = int(s.d.index) + 1
	}
	wire.Int(c, &n)
	if c.Reading() {
		s.d = nil
		if n > 0 && n <= len(schema.keys) {
			s.d = schema.keys[n-1]
		}
	}
}

func second(w *uint64) uint64 { return *(*uint64)(unsafe.Add(unsafe.Pointer(w), 8)) }

// Expect returns s, or an error if it holds another type.
func (s Slot) Expect(t Type) (Slot, error) {
	if s.Type() != t {
		return Slot{}, fmt.Errorf("key %q has type %v, not %v", s.Name(), s.Type(), t)
	}
	return s, nil
}

// SetDefault sets what the key reads as, on every board, while it is unset. It ignores the zero Slot.
func (s Slot) SetDefault(v Bits) {
	if s.d != nil {
		s.d.unset, s.d.hasDefault = v, true
	}
}

// Choices returns the texts of an enum, or nil. The caller must not change the slice.
func (s Slot) Choices() []string { return s.d.choices }

// SetChoices makes the key an enum.
func (s Slot) SetChoices(choices []string) { s.d.choices = slices.Clone(choices) }

// Formerly adds names that the key has had. It ignores the zero Slot.
//
//go:noinline
func (s Slot) Formerly(names []string) {
	for _, name := range names {
		if s.d != nil && !slices.Contains(s.d.former, name) {
			s.d.former = append(s.d.former, name)
		}
	}
}

// Read returns the address of the key's value on b, or of its default if it is unset.
func (s Slot) Read(b *Board) *uint64 {
	d := s.d
	if d != nil && b.schema == d.schema && d.page == 0 { // as in find, which is too large to be inlined
		if b.first.set>>(d.word%pageWords)&1 == 0 {
			return &d.unset.Word
		}
		return &b.first.words[d.word%pageWords]
	}
	if w := b.findFar(d); w != nil {
		return w
	}
	return &d.unset.Word
}

// Write sets the value on b. Writing the value that is already there wakes nobody.
func (s Slot) Write(b *Board, v Bits) {
	w := b.find(s.d)
	s.dropAdded(b)
	if w != nil && *w == v.Word && (s.d.typ != TypeVec || second(w) == v.Second) {
		return
	}
	p := b.edit(s)
	p.set |= 1 << s.d.word
	p.store(s.d, v)
}

// copy makes the key on one board as it is on another.
func (s Slot) copy(to, from *Board) {
	switch w := from.find(s.d); {
	case w == nil:
		s.Clear(to)
	case s.d.typ == TypePoints:
		s.SetPoints(to, s.Points(from))
	case s.d.typ == TypeVec:
		s.Write(to, Bits{*w, second(w)})
	default:
		s.Write(to, Bits{Word: *w})
	}
}

// NameOf returns the word in which a name key holds a text.
func NameOf(text string) uint64 {
	if text == "" {
		return 0
	}
	return xxhash.Sum64String(text)
}
