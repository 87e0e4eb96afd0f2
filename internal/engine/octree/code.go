package octree

import (
	"errors"
	"slices"

	"github.com/noumiso/noumiso/internal/wire"
)

// Code saves or restores a search that is under way.
func (s *Search) Code(c *wire.Coder) {
	s.From.Code(c)
	wire.Floats(c, &s.Within, &s.roof)
	c.Bool(&s.Partial)
	wire.Bytes(c, (*uint8)(&s.Status), (*uint8)(&s.outcome), (*uint8)(&s.phase))
	for _, n := range [...]*int{&s.Goal, &s.cursor, &s.pass} {
		wire.Int(c, n)
	}
	for _, points := range [...]*[]Point{&s.Goals, &s.Path} {
		wire.Resize(c, points)
		for i := range *points {
			(*points)[i].Code(c)
		}
	}
	wire.Resize(c, &s.ends)
	for i := range s.ends {
		s.ends[i].at.Code(c)
		wire.Int(c, &s.ends[i].goal)
	}
	wire.Ints(c, (*[]int64)(&s.open))
	wire.Resize(c, &s.vertices)
	s.leaves = 0
	for i := range s.vertices {
		v := &s.vertices[i]
		wire.Floats(c, &v.at.X, &v.at.Y, &v.at.Z, &v.flown, &v.guess)
		wire.Int(c, &v.key)
		wire.Int(c, &v.parent)
		c.Bool(&v.closed)
		if v.key != 0 {
			s.leaves++
		}
	}
	if !c.Reading() {
		return
	}
	if !s.sound() {
		c.Fail(errors.New("a saved search of the air is damaged"))
		s.Begin(Request{})
	}
	s.rehash()
}

// sound reports whether every index is in range, and every point finite.
func (s *Search) sound() bool {
	n := len(s.vertices)
	broken := func(p Point) bool { return !p.IsFinite() }
	switch {
	case uint(s.Goal) >= uint(max(len(s.Goals), 1)) || s.cursor < 0 || s.phase > tightening || s.Status > Spoilt || s.outcome > Spoilt,
		broken(s.From) || !(s.roof >= -Highest && s.roof <= Highest) || slices.ContainsFunc(s.Path, broken),
		s.phase == tightening && s.cursor == 0,
		s.phase == aiming && (len(s.Goals) == 0 || broken(s.Goals[s.Goal])),
		len(s.ends) == 0 && (s.phase > aiming || s.cursor > 0),
		s.phase < expanding && n+len(s.Path) > 0:
		return false
	}
	return !slices.ContainsFunc(s.ends, func(e end) bool { return uint(e.goal) >= uint(len(s.Goals)) || broken(e.at) }) &&
		!slices.ContainsFunc(s.vertices, func(v vertex) bool { return uint(v.parent) >= uint(n) || broken(v.at) }) &&
		!slices.ContainsFunc(s.open, func(entry int64) bool { return int(entry&(1<<indexBits-1)) >= n })
}
