package octree

import (
	"math"

	"github.com/noumiso/noumiso/nav"
)

// largestLeaf is the level of the largest cubes that are searched. A search keeps one point in each, so larger ones would
// give longer paths.
const largestLeaf = 3

// cube is a node of the octree, by its level and its numbers on that. A voxel is a cube of level 0, and stands for the
// point over the middle of its column at the height z.
type cube struct {
	level   int
	x, y, z int
}

const keyBits = 15

func (c cube) key() uint64 {
	return uint64(c.level+1)<<(3*keyBits) | uint64(c.z+2*Highest)<<(2*keyBits) | uint64(c.y)<<keyBits | uint64(c.x)
}

func cubeOf(key uint64) cube {
	const mask = 1<<keyBits - 1
	return cube{int(key>>(3*keyBits)) - 1, int(key & mask), int(key >> keyBits & mask), int(key>>(2*keyBits)&mask) - 2*Highest}
}

func (c cube) parent() cube { return cube{c.level + 1, c.x >> 1, c.y >> 1, c.z >> 1} }

func (c cube) holds(voxel cube) bool {
	return c == cube{c.level, voxel.x >> c.level, voxel.y >> c.level, voxel.z >> c.level}
}

// voxel returns the lowest one that is no lower than a point.
func (s *Space) voxel(p Point) cube {
	t := s.column(p)
	return cube{0, t.X, t.Y, int(math.Ceil(clamp(max(p.Z, s.top(t)), -Highest, s.ceiling+graze) - graze))}
}

// lowest returns the z of the first voxel that is free over a top.
func lowest(top float32) float32 { return float32(math.Ceil(float64(top) - graze)) }

type filling uint8

const (
	solid filling = iota
	mixed
	// free also covers a cube that level ground cuts off. The rest of it is still a box.
	free
)

func (s *Space) filling(c cube) filling {
	l := &s.levels[c.level]
	if uint(c.x) >= uint(l.across) || uint(c.y) >= uint(l.down) {
		return solid
	}
	low, high := lowest(l.low[c.y*l.across+c.x]), lowest(l.high[c.y*l.across+c.x])
	switch {
	case float32((c.z+1)<<c.level) <= low:
		return solid
	case float32(c.z<<c.level) >= high || low == high:
		return free
	}
	return mixed
}

// leafOf returns the largest free cube round one.
func (s *Space) leafOf(c cube) cube {
	for c.level < largestLeaf && s.filling(c.parent()) == free {
		c = c.parent()
	}
	return c
}

// box is the points between two corners.
type box struct{ lo, hi Point }

// nearest returns the point of the box that is nearest p.
func (b *box) nearest(p Point) Point {
	return Point{clamp(p.X, b.lo.X, b.hi.X), clamp(p.Y, b.lo.Y, b.hi.Y), clamp(p.Z, b.lo.Z, b.hi.Z)}
}

// boxOf returns what a leaf's voxels span, up to a height. A body can fly straight between any two of those points.
func (s *Space) boxOf(c cube, roof float64) box {
	l, base, side := &s.levels[c.level], &s.levels[0], 1<<c.level
	bottom := max(float64(c.z*side), float64(lowest(l.high[c.y*l.across+c.x])))
	return box{
		Point{float64(c.x*side) + 0.5, float64(c.y*side) + 0.5, min(bottom, roof)},
		Point{float64(min((c.x+1)*side, base.across)) - 0.5, float64(min((c.y+1)*side, base.down)) - 0.5, min(float64((c.z+1)*side-1), roof)},
	}
}

// face is a side of a cube, as the step through it.
type face struct{ x, y, z int }

func faces() [6]face { return [...]face{{x: 1}, {x: -1}, {y: 1}, {y: -1}, {z: 1}, {z: -1}} }

// appendBeyond appends the leaves that touch a face of one, and have voxels no higher than a roof.
func (s *Space) appendBeyond(dst []cube, c cube, f face, roof int) []cube {
	next := cube{c.level, c.x + f.x, c.y + f.y, c.z + f.z}
	if next.z<<next.level <= roof && s.filling(next) == free {
		if s.crosses(next, f) {
			dst = append(dst, s.leafOf(next))
		}
		return dst
	}
	return s.appendInside(dst, next, f, roof)
}

// appendInside is appendBeyond for the cube that lies beyond the face, if no larger one is free.
func (s *Space) appendInside(dst []cube, c cube, f face, roof int) []cube {
	switch filling := s.filling(c); {
	case filling == solid || c.z<<c.level > roof:
	case filling == mixed:
		for i := range 8 {
			if x, y, z := i&1, i>>1&1, i>>2; (2*x-1)*f.x+(2*y-1)*f.y+(2*z-1)*f.z < 0 {
				dst = s.appendInside(dst, cube{c.level - 1, 2*c.x + x, 2*c.y + y, 2*c.z + z}, f, roof)
			}
		}
	case s.crosses(c, f):
		dst = append(dst, c)
	}
	return dst
}

// crosses reports whether no fence is on the face by which a free cube is entered. A fence belongs to the column with
// the lesser numbers, which is a leaf of its own.
func (s *Space) crosses(c cube, f face) bool {
	if s.fences == nil || f.z != 0 {
		return true
	}
	side := uint8(fenceX)
	if f.y != 0 {
		side = fenceY
	}
	return c.level > 0 || !s.fenced(nav.Tile{X: c.x - max(f.x, 0), Y: c.y - max(f.y, 0)}, side)
}
