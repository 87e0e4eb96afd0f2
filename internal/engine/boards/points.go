package boards

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
)

// Points returns the list that a key holds on b. The caller must not change it.
func (s Slot) Points(b *Board) []geom.Vec {
	if b.find(s.d) == nil {
		return nil
	}
	return b.rest.lists[s.d.list]
}

// SetPoints copies points to b. Writing the list that is already there wakes nobody.
func (s Slot) SetPoints(b *Board, points []geom.Vec) {
	same := func(p, q geom.Vec) bool { return vecBits(p) == vecBits(q) }
	if !s.IsSet(b) || !slices.EqualFunc(s.Points(b), points, same) {
		s.SplicePoints(b, 0, points...)
	}
}

// SplicePoints keeps the first points of the list on b, and puts others after them.
func (s Slot) SplicePoints(b *Board, keep int, points ...geom.Vec) {
	b.edit(s).set |= 1 << s.d.word
	list := &b.rest.lists[s.d.list]
	*list = append((*list)[:keep], points...)
}
