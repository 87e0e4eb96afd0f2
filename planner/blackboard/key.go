package blackboard

import (
	"unsafe"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/boards"
)

// Key reads and writes one named value on any board of its schema. It is safe to share between goroutines.
type Key[T Value] struct{ Slot }

// As returns s with its type, or an error if it holds another.
func As[T Value](s Slot) (Key[T], error) {
	slot, err := boards.Slot(s).Expect(TypeOf[T]())
	return Key[T]{Slot(slot)}, err
}

// Default sets what the key reads as, on every board, while it is unset. Call it where the key is declared.
func (k Key[T]) Default(v T) Key[T] {
	boards.Slot(k.Slot).SetDefault(encode(v))
	return k
}

// Get returns the value on b, or the key's default if it is unset.
func (k Key[T]) Get(b *Board) T { return *(*T)(unsafe.Pointer(boards.Slot(k.Slot).Read(b))) }

// Set writes the value on b. Writing the value that is already there wakes nobody.
func (k Key[T]) Set(b *Board, v T) { boards.Slot(k.Slot).Write(b, encode(v)) }

// To returns the write of v to this key, to be applied later. Pass it to Actor.Tell to write to another agent.
func (k Key[T]) To(v T) Write { return Write{k.Slot, encode(v)} }

func encode[T Value](v T) (raw boards.Bits) {
	*(*T)(unsafe.Pointer(&raw)) = v
	if v != v { //nolint:gocritic // only a NaN differs from itself
		return raw.Canonical()
	}
	return raw
}

// Amount is a [Value] that can be added.
type Amount interface{ int | float64 | geom.Vec }

// Add adds to the value on b, as += does in a script. On a shared key the additions of all agents add up, whereas of
// several calls of [Key.Set] only the last counts.
func Add[T Amount](key Key[T], b *Board, amount T) { boards.Slot(key.Slot).Add(b, encode(amount)) }

// Write is a key and a value for it. See [Key.To] and [Event.Raising].
type Write struct {
	slot  Slot
	value boards.Bits
}

// Apply makes the write on b.
func (w Write) Apply(b *Board) {
	if !w.slot.IsZero() && w.slot.Type() == TypeEvent {
		Event{w.slot}.Raise(b)
	} else {
		boards.Slot(w.slot).Write(b, w.value)
	}
}
