package octree

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
)

// Point is a place or a vector in the air. Z is that of a body's underside.
type Point struct{ X, Y, Z float64 }

// Above returns the point at a height over p.
func Above(p geom.Vec, z float64) Point { return Point{p.X, p.Y, z} }

// Flat drops the height.
func (p Point) Flat() geom.Vec { return geom.Vec{X: p.X, Y: p.Y} }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y, p.Z + q.Z} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y, p.Z - q.Z} }

// Scale returns k times p.
func (p Point) Scale(k float64) Point {
	return Point{float64(p.X * k), float64(p.Y * k), float64(p.Z * k)}
}

// Dot returns the dot product.
func (p Point) Dot(q Point) float64 { return float64(p.X*q.X) + float64(p.Y*q.Y) + float64(p.Z*q.Z) }

// Len returns the length.
func (p Point) Len() float64 { return math.Sqrt(p.Dot(p)) }

// Dist returns the distance to q.
func (p Point) Dist(q Point) float64 { return p.Sub(q).Len() }

// Limit returns p, shortened to a length if it is longer.
func (p Point) Limit(most float64) Point {
	if length := p.Len(); length > most {
		return p.Scale(most / length)
	}
	return p
}

// Towards returns the point at a share of the way to q.
func (p Point) Towards(q Point, share float64) Point { return p.Add(q.Sub(p).Scale(share)) }

// IsFinite reports whether no part is NaN or infinite.
func (p Point) IsFinite() bool { return p.Flat().IsFinite() && math.Abs(p.Z) <= math.MaxFloat64 }

// Code saves or restores the point.
func (p *Point) Code(c *wire.Coder) { wire.Floats(c, &p.X, &p.Y, &p.Z) }

// Length returns that of a path.
func Length(path []Point) (length float64) {
	for i := 1; i < len(path); i++ {
		length += path[i-1].Dist(path[i])
	}
	return length
}
