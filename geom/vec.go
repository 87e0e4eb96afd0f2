// Package geom has the vectors and the trigonometry that the rest of noumiso uses.
//
// Every function gives the same bits on every platform. Package math does not: its trigonometry differs
// between targets, and the compiler may fuse a*b+c into one rounding. A conversion around each product, as
// in float64(a*b)+c, forbids that. Game code that must replay exactly should follow the same habit.
package geom

import "math"

// Vec is a point or a direction. It converts to gmath.Vec and to donburi's Vec2 at no cost.
type Vec struct{ X, Y float64 }

// Add returns v+w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v-w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v times k.
func (v Vec) Scale(k float64) Vec { return Vec{float64(v.X * k), float64(v.Y * k)} }

// Perp returns v after a quarter turn from +X towards +Y, which on a screen is to the right.
func (v Vec) Perp() Vec { return Vec{-v.Y, v.X} }

// Dot returns the dot product.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

// LenSq returns the squared length.
func (v Vec) LenSq() float64 { return v.Dot(v) }

// Len returns the length.
func (v Vec) Len() float64 { return math.Sqrt(v.LenSq()) }

// Dist returns the distance to w.
func (v Vec) Dist(w Vec) float64 { return v.Sub(w).Len() }

// Unit returns v scaled to length 1, or the zero vector if v has no direction.
func (v Vec) Unit() Vec {
	n := v.Len()
	if n > 0 && n <= math.MaxFloat64 {
		return Vec{v.X / n, v.Y / n}
	}
	return Vec{}
}

// IsFinite reports whether neither coordinate is NaN or infinite.
func (v Vec) IsFinite() bool {
	return math.Abs(v.X) <= math.MaxFloat64 && math.Abs(v.Y) <= math.MaxFloat64
}

// Rect is an axis-aligned box that includes Min and excludes Max.
type Rect struct{ Min, Max Vec }

// Contains reports whether p is inside r. A NaN is inside nothing.
func (r Rect) Contains(p Vec) bool {
	return p.X >= r.Min.X && p.X < r.Max.X && p.Y >= r.Min.Y && p.Y < r.Max.Y
}
