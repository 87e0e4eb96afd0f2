package blackboard

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/boards"
)

// Points is a key that holds a list of points, such as a patrol route. Unset, it is empty.
// Each board keeps its own storage, and reuses it.
type Points struct{ Slot }

// DeclarePoints is [Declare] for a list of points.
func DeclarePoints(s *Schema, name string) (Points, error) {
	slot, err := s.Declare(name, TypePoints)
	return Points{slot}, err
}

func (k Points) view(b *Board) []geom.Vec { return boards.Slot(k.Slot).Points(b) }

// Len returns the number of points on b.
func (k Points) Len(b *Board) int { return len(k.view(b)) }

// At returns point i. The index wraps round, so -1 is the last; an empty list gives the zero vector.
func (k Points) At(b *Board, i int) geom.Vec {
	list := k.view(b)
	if len(list) == 0 {
		return geom.Vec{}
	}
	i %= len(list)
	if i < 0 {
		i += len(list)
	}
	return list[i]
}

// AppendTo appends the points on b to dst, and returns it.
func (k Points) AppendTo(dst []geom.Vec, b *Board) []geom.Vec { return append(dst, k.view(b)...) }

// Set copies points to b. Writing the list that is already there wakes nobody.
func (k Points) Set(b *Board, points []geom.Vec) { boards.Slot(k.Slot).SetPoints(b, points) }

// Add puts a point at the end of the list on b.
func (k Points) Add(b *Board, point geom.Vec) { boards.Slot(k.Slot).SplicePoints(b, k.Len(b), point) }

// Assign copies the list of another key on b to this key. If that key is unset, it clears this one.
func (k Points) Assign(b *Board, from Points) {
	if from.IsSet(b) {
		k.Set(b, from.view(b))
	} else {
		k.Clear(b)
	}
}
