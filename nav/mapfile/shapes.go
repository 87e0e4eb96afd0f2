package mapfile

import (
	"math"

	"github.com/noumiso/noumiso/geom"
)

// affine takes 0,0 to origin, and a step along each axis to x and y.
type affine struct{ origin, x, y geom.Vec }

func scaling(x, y float64) affine { return affine{x: geom.Vec{X: x}, y: geom.Vec{Y: y}} }

func shifting(by geom.Vec) affine { return affine{by, geom.Vec{X: 1}, geom.Vec{Y: 1}} }

func turning(angle float64) affine {
	if angle == 0 {
		return scaling(1, 1)
	}
	across := geom.Direction(angle)
	return affine{x: across, y: across.Perp()}
}

func (a affine) step(v geom.Vec) geom.Vec { return a.x.Scale(v.X).Add(a.y.Scale(v.Y)) }

func (a affine) point(p geom.Vec) geom.Vec { return a.origin.Add(a.step(p)) }

func (a affine) then(b affine) affine { return affine{b.point(a.origin), b.step(a.x), b.step(a.y)} }

type form uint8

const (
	box form = iota
	ellipse
	capsule
	polygon
	polyline
)

// shape is the geometry of an object, or of a part of a tile.
type shape struct {
	form   form
	frame  affine     // from its own measures, in which one that has a size is centred on 0,0
	size   geom.Vec   // of a box, an ellipse or a capsule
	points []geom.Vec // of a polygon or a polyline
}

func (s shape) through(a affine) shape {
	s.frame = s.frame.then(a)
	return s
}

// widened makes a shape that has a size at least 1 across, since anything thinner could slip between the tiles' centres.
func (s shape) widened() shape {
	s.size = geom.Vec{X: max(math.Abs(s.size.X), 1/s.frame.x.Len()), Y: max(math.Abs(s.size.Y), 1/s.frame.y.Len())}
	return s
}

// outline returns the corners, with short sides in place of curves.
func (s shape) outline() []geom.Vec {
	half := geom.Vec{X: math.Abs(s.size.X) / 2, Y: math.Abs(s.size.Y) / 2}
	var points []geom.Vec
	switch s.form {
	case box:
		points = []geom.Vec{half, {X: -half.X, Y: half.Y}, half.Scale(-1), {X: half.X, Y: -half.Y}}
	case ellipse:
		points = rounded(half, half)
	case capsule:
		radius := min(half.X, half.Y)
		points = rounded(half, geom.Vec{X: radius, Y: radius})
	case polygon, polyline:
		points = append(points, s.points...)
	}
	for i, p := range points {
		points[i] = s.frame.point(p)
	}
	return points
}

// rounded outlines a box whose corners are quarters of an ellipse.
func rounded(half, radius geom.Vec) []geom.Vec {
	const sides = 16 // of a quarter
	points := make([]geom.Vec, 0, 4*(sides+1))
	for quarter, sign := range [...]geom.Vec{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
		arc := scaling(radius.X, radius.Y)
		arc.origin = scaling(sign.X, sign.Y).step(half.Sub(radius))
		for i := range sides + 1 {
			points = append(points, arc.point(geom.Direction(geom.Degrees(float64(quarter*sides+i)*90/sides))))
		}
	}
	return points
}

func bounds(points []geom.Vec) geom.Rect {
	r := geom.Rect{Min: points[0], Max: points[0]}
	for _, p := range points {
		r.Min = geom.Vec{X: min(r.Min.X, p.X), Y: min(r.Min.Y, p.Y)}
		r.Max = geom.Vec{X: max(r.Max.X, p.X), Y: max(r.Max.Y, p.Y)}
	}
	return r
}
