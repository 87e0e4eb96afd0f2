package boards

import (
	"math"

	"github.com/noumiso/noumiso/geom"
)

// Add adds to the value on b. On a shared key it also keeps the sum of the additions, to be passed on.
func (s Slot) Add(b *Board, amount Bits) {
	total := s.plus(b, amount)
	if s.d.added == nil || b.slot < 0 && b.Linked() {
		s.Write(b, total)
		return
	}
	added := Slot{s.d.added}
	overwritten, sum := b.dirty(s.d) && !added.IsSet(b), added.plus(b, amount)
	s.Write(b, total)
	if b.dirty(s.d) && !overwritten {
		added.Write(b, sum)
	}
}

// plus returns the value on b with an amount added.
func (s Slot) plus(b *Board, amount Bits) Bits {
	v := s.Raw(b)
	if s.d.typ == TypeInt {
		return Bits{Word: v.Word + amount.Word}
	}
	return vecBits(geom.Vec{
		X: math.Float64frombits(v.Word) + math.Float64frombits(amount.Word),
		Y: math.Float64frombits(v.Second) + math.Float64frombits(amount.Second),
	})
}

// dropAdded makes a shared key's write on b count as a whole value.
func (s Slot) dropAdded(b *Board) {
	if s.d.added != nil {
		Slot{s.d.added}.Clear(b)
	}
}
