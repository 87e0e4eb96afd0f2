package blackboard

import (
	"fmt"
	"math"
	"unsafe"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/wire"
)

// bits is a value as a board stores it.
type bits [2]uint64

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

// Index returns the key's place among its schema's [Schema.Slots].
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

// HasDefault reports whether the key has been given a [Key.Default].
func (s Slot) HasDefault() bool { return s.d.hasDefault }

// DropDefault undoes [Key.Default].
func (s Slot) DropDefault() { s.d.unset, s.d.hasDefault = bits{}, false }

// Clear makes the key unset on b, so that it reads as its default.
func (s Slot) Clear(b *Board) {
	if s.IsSet(b) {
		s.dropAdded(b)
		p := b.edit(s)
		p.set &^= 1 << s.d.word
		p.store(s.d, bits{})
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
		for _, p := range (Points{s}).view(b) {
			raw := encode(p)
			hash = rng.Mix(rng.Mix(hash^raw[0]+1) ^ raw[1])
		}
	}
	return hash
}

// Code saves or restores which key of a schema this is. It is for snapshots.
func (s *Slot) Code(c *wire.Coder, schema *Schema) {
	n := 0
	if s.d != nil {
		n = int(s.d.index) + 1
	}
	wire.Int(c, &n)
	if c.Reading() {
		if s.d = nil; n > 0 && n <= len(schema.keys) {
			s.d = schema.keys[n-1]
		}
	}
}

func second(w *uint64) uint64 { return *(*uint64)(unsafe.Add(unsafe.Pointer(w), 8)) }

// Key reads and writes one named value on any board of its schema. It is safe to share between goroutines.
type Key[T Value] struct{ Slot }

// As returns s with its type, or an error if it holds another.
func As[T Value](s Slot) (Key[T], error) {
	s, err := s.expect(TypeOf[T]())
	return Key[T]{s}, err
}

func (s Slot) expect(t Type) (Slot, error) {
	if s.Type() != t {
		return Slot{}, fmt.Errorf("key %q has type %v, not %v", s.Name(), s.Type(), t)
	}
	return s, nil
}

// Default sets what the key reads as, on every board, while it is unset. Call it where the key is declared.
func (k Key[T]) Default(v T) Key[T] {
	if k.d != nil {
		k.d.unset, k.d.hasDefault = encode(v), true
	}
	return k
}

// Get returns the value on b, or the key's default if it is unset.
func (k Key[T]) Get(b *Board) T {
	d := k.d
	if d != nil && b.schema == d.schema && d.page == 0 { // as in find, which is too large to be inlined
		w := &b.first.words[d.word%pageWords]
		if b.first.set>>(d.word%pageWords)&1 == 0 {
			w = &d.unset[0]
		}
		return *(*T)(unsafe.Pointer(w))
	}
	w := b.findFar(d)
	if w == nil {
		w = &d.unset[0]
	}
	return *(*T)(unsafe.Pointer(w))
}

// Set writes the value on b. Writing the value that is already there wakes nobody.
func (k Key[T]) Set(b *Board, v T) { k.write(b, encode(v)) }

// To returns the write of v to this key, to be applied later.
func (k Key[T]) To(v T) Write { return Write{k.Slot, encode(v)} }

func encode[T Value](v T) (raw bits) {
	*(*T)(unsafe.Pointer(&raw)) = v
	if v != v { //nolint:gocritic // only a NaN differs from itself
		// A NaN's bits depend on the processor that made it.
		for i, w := range raw {
			if math.IsNaN(math.Float64frombits(w)) {
				raw[i] = math.Float64bits(math.NaN())
			}
		}
	}
	return raw
}

func (s Slot) write(b *Board, v bits) {
	w := b.find(s.d)
	s.dropAdded(b)
	if w != nil && *w == v[0] && (s.d.typ != TypeVec || second(w) == v[1]) {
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
		Points{s}.Set(to, Points{s}.view(from))
	case s.d.typ == TypeVec:
		s.write(to, bits{*w, second(w)})
	default:
		s.write(to, bits{*w})
	}
}

// Write is a key and a value for it. See [Key.To] and [Event.Raising].
type Write struct {
	slot  Slot
	value bits
}

// Apply makes the write on b.
func (w Write) Apply(b *Board) {
	if !w.slot.IsZero() && w.slot.Type() == TypeEvent {
		Event{w.slot}.Raise(b)
	} else {
		w.slot.write(b, w.value)
	}
}
