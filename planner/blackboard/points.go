package blackboard

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
)

// Points is a key that holds a list of points, such as a patrol route. Unset, it is empty.
// Each board keeps its own storage, and reuses it.
type Points struct{ Slot }

// DeclarePoints is [Declare] for a list of points.
func DeclarePoints(s *Schema, name string) (Points, error) {
	slot, err := s.Declare(name, TypePoints)
	return Points{slot}, err
}

func (k Points) view(b *Board) []geom.Vec {
	if b.find(k.d) == nil {
		return nil
	}
	return b.rest.lists[k.d.list]
}

// Len returns the number of points on b.
func (k Points) Len(b *Board) int { return len(k.view(b)) }

// At returns point i. The index wraps round, so -1 is the last; an empty list gives the zero vector.
func (k Points) At(b *Board, i int) geom.Vec {
	list := k.view(b)
	if len(list) == 0 {
		return geom.Vec{}
	}
	if i %= len(list); i < 0 {
		i += len(list)
	}
	return list[i]
}

// AppendTo appends the points on b to dst, and returns it.
func (k Points) AppendTo(dst []geom.Vec, b *Board) []geom.Vec { return append(dst, k.view(b)...) }

// Set copies points to b. Writing the list that is already there wakes nobody.
func (k Points) Set(b *Board, points []geom.Vec) {
	same := func(p, q geom.Vec) bool { return encode(p) == encode(q) }
	if !k.IsSet(b) || !slices.EqualFunc(k.view(b), points, same) {
		k.splice(b, 0, points...)
	}
}

// Add puts a point at the end of the list on b.
func (k Points) Add(b *Board, point geom.Vec) { k.splice(b, k.Len(b), point) }

// Assign makes the list on b as another key has it, set or not.
func (k Points) Assign(b *Board, from Points) {
	if from.IsSet(b) {
		k.Set(b, from.view(b))
	} else {
		k.Clear(b)
	}
}

func (k Points) splice(b *Board, keep int, points ...geom.Vec) {
	b.edit(k.Slot).set |= 1 << k.d.word
	list := &b.rest.lists[k.d.list]
	*list = append((*list)[:keep], points...)
}
