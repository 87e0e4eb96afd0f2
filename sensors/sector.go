package sensors

import (
	"math"

	"github.com/noumiso/noumiso/geom"
)

// sector holds the centres of all whom a look could see within a radius, and some others.
type sector struct {
	eye, facing   geom.Vec
	radius, limit float64   // limit is the square
	edge          float64   // as in a cone
	box           geom.Rect // round it, measured from the eye in radii
}

// open has it cover a view, among bodies whose edges are up to rim from their centres.
func (c *sector) open(v *view, radius, rim float64) {
	c.eye, c.facing, c.radius = v.eye, v.facing, radius+rim
	c.limit, c.edge = c.radius*c.radius, math.Inf(-1)
	widest := &v.main
	if v.peripheral > 0 && !v.main.allRound {
		widest = &v.side
	}
	if widest.allRound || v.close > 0 {
		c.box = geom.Rect{Min: geom.Vec{X: -1, Y: -1}, Max: geom.Vec{X: 1, Y: 1}}
		return
	}
	x, y := v.facing.X, v.facing.Y
	c.box.Min.X, c.box.Max.X = widest.extents(x, y)
	c.box.Min.Y, c.box.Max.Y = widest.extents(y, x)
	if rim == 0 {
		c.edge = widest.edge
	} else if radius <= math.MaxFloat64 {
		around, scale := geom.Vec{X: rim, Y: rim}, 1/c.radius
		c.box = geom.Rect{Min: c.box.Min.Scale(radius).Sub(around).Scale(scale), Max: c.box.Max.Scale(radius).Add(around).Scale(scale)}
	}
}

// extents returns how far a cone of radius 1 reaches each way on an axis, given its facing along and across that.
// It is as far as its nearer edge does, or all the way if the axis is inside it. No branch on the facing could be predicted.
func (c *cone) extents(along, across float64) (least, most float64) {
	ahead, aside := float64(along*c.half.X), float64(math.Abs(across)*c.half.Y)
	back, forth := aside-ahead, aside+ahead
	back += math.Abs(back) // twice the greater of it and 0
	forth += math.Abs(forth)
	return -oneUnless(-along < c.half.X, back/2), oneUnless(along < c.half.X, forth/2)
}

func oneUnless(b bool, v float64) float64 {
	keep := -uint64(one(b))
	return math.Float64frombits(math.Float64bits(v)&keep | math.Float64bits(1)&^keep)
}

// count is 1 for a point that is inside.
func (c *sector) count(at geom.Vec) int {
	to := at.Sub(c.eye)
	distanceSq, ahead := to.LenSq(), to.Dot(c.facing)
	return one(distanceSq <= c.limit) &^ one(ahead*math.Abs(ahead) < c.edge*distanceSq)
}

// one is 1 for true. It compiles to no branch.
func one(b bool) int {
	if b {
		return 1
	}
	return 0
}
