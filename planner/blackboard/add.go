package blackboard

import (
	"math"

	"github.com/noumiso/noumiso/geom"
)

// Amount is a [Value] that can be added.
type Amount interface{ int | float64 | geom.Vec }

// Add adds to the value on b, as += does in a script. On a shared key the additions of all agents add up, whereas of
// several calls of [Key.Set] only the last counts.
func Add[T Amount](key Key[T], b *Board, amount T) { key.add(b, encode(amount)) }

func (s Slot) add(b *Board, amount bits) {
	total := s.plus(b, amount)
	if s.d.added == nil || b.slot < 0 && b.Linked() {
		s.write(b, total)
		return
	}
	added := Slot{s.d.added}
	overwritten, sum := b.dirty(s.d) && !added.IsSet(b), added.plus(b, amount)
	if s.write(b, total); b.dirty(s.d) && !overwritten {
		added.write(b, sum)
	}
}

// plus returns the value on b with an amount added.
func (s Slot) plus(b *Board, amount bits) bits {
	v := s.Raw(b)
	if s.d.typ == TypeInt {
		return bits{v.Word + amount[0]}
	}
	return encode(geom.Vec{
		X: math.Float64frombits(v.Word) + math.Float64frombits(amount[0]),
		Y: math.Float64frombits(v.Second) + math.Float64frombits(amount[1]),
	})
}

// dropAdded makes a shared key's write on b count as a whole value.
func (s Slot) dropAdded(b *Board) {
	if s.d.added != nil {
		Slot{s.d.added}.Clear(b)
	}
}
