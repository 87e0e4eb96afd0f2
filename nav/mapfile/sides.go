package mapfile

import (
	"strings"
	"unicode"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// sides is a set of a tile's sides, or of the directions in which they lie.
type sides uint8

const (
	right sides = 1 << iota
	bottom
	left
	top
	allSides = right | bottom | left | top
)

func sideNamed(word string) sides {
	switch word {
	case "right", "east":
		return right
	case "down", "bottom", "south":
		return bottom
	case "left", "west":
		return left
	case "up", "top", "north":
		return top
	}
	return 0
}

// parseSides reads a list such as "left, up". It is false if a word is no side.
func parseSides(list string) (all sides, ok bool) {
	for word := range strings.FieldsFuncSeq(strings.ToLower(list), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }) {
		if sideNamed(word) == 0 {
			return 0, false
		}
		all |= sideNamed(word)
	}
	return all, true
}

// beyond returns the tile across one side of another.
func (s sides) beyond(t nav.Tile) nav.Tile {
	step := [...]nav.Tile{right: {X: 1}, bottom: {Y: 1}, left: {X: -1}, top: {Y: -1}}[s]
	return nav.Tile{X: t.X + step.X, Y: t.Y + step.Y}
}

// swapped exchanges two of the sides.
func (s sides) swapped(a, b sides) sides {
	if both := a | b; s&both != 0 && s&both != both {
		return s ^ both
	}
	return s
}

func (s sides) opposite() sides { return s.swapped(left, right).swapped(top, bottom) }

// flips are the highest bits of one of Tiled's cells. The diagonal one applies first.
type flips uint8

const (
	flipsShift = 29

	flipDiagonal flips = 1
	flipY        flips = 2
	flipX        flips = 4
)

func (f flips) sides(s sides) sides {
	if f&flipDiagonal != 0 {
		s = s.swapped(left, top).swapped(right, bottom)
	}
	if f&flipX != 0 {
		s = s.swapped(left, right)
	}
	if f&flipY != 0 {
		s = s.swapped(top, bottom)
	}
	return s
}

func (f flips) affine() affine {
	towards := func(s sides) geom.Vec {
		t := f.sides(s).beyond(nav.Tile{})
		return geom.Vec{X: float64(t.X), Y: float64(t.Y)}
	}
	return affine{x: towards(right), y: towards(bottom)}
}
