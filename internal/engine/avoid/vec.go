package avoid

import (
	"math"

	"github.com/noumiso/noumiso/geom"
)

// Vec is a point or a velocity in tile space.
type Vec struct{ X, Y float32 }

// Narrow rounds a vector to single precision.
func Narrow(v geom.Vec) Vec { return Vec{float32(v.X), float32(v.Y)} }

// Widen is the inverse of [Narrow].
func Widen(v Vec) geom.Vec { return geom.Vec{X: float64(v.X), Y: float64(v.Y)} }

// Travel returns how far a velocity carries in a time, rounded as it was when it was tested against the walls.
func Travel(velocity Vec, dt float32) geom.Vec { return Widen(velocity.scale(dt)) }

// Every product is converted, so that no compiler fuses it with the sum that follows.

func (v Vec) add(w Vec) Vec       { return Vec{v.X + w.X, v.Y + w.Y} }
func (v Vec) sub(w Vec) Vec       { return Vec{v.X - w.X, v.Y - w.Y} }
func (v Vec) scale(k float32) Vec { return Vec{float32(v.X * k), float32(v.Y * k)} }
func (v Vec) dot(w Vec) float32   { return float32(v.X*w.X) + float32(v.Y*w.Y) }
func (v Vec) cross(w Vec) float32 { return float32(v.X*w.Y) - float32(v.Y*w.X) }
func (v Vec) isZero() bool        { return v.X == 0 && v.Y == 0 }
func (v Vec) perp() Vec           { return Vec{-v.Y, v.X} }
func (v Vec) length() float32     { return sqrt(v.dot(v)) }

// unit returns v with length 1, or zero if it is too short to have a direction.
func (v Vec) unit() Vec {
	if length := v.length(); length > 1e-12 {
		return v.scale(1 / length)
	}
	return Vec{}
}

// limit shortens v to the given length at most. A NaN or infinite v gives zero.
func (v Vec) limit(length float32) Vec {
	if v.dot(v) <= length*length*leeway {
		return v
	}
	return v.shorten(length)
}

// within is limit for a v that is known to be finite and of modest length.
func (v Vec) within(length float32) Vec {
	if square := v.dot(v); square > length*length*leeway {
		return v.scale(length / sqrt(square))
	}
	return v
}

// shorten scales v down to the given length. A NaN or infinite v gives zero.
func (v Vec) shorten(length float32) Vec {
	x, y := float64(v.X), float64(v.Y)
	square := float64(x*x) + float64(y*y)
	if !(square <= math.MaxFloat64) {
		return Vec{}
	}
	k := float64(length) / math.Sqrt(square)
	return Vec{float32(x * k), float32(y * k)}
}

const signBit = 1 << 31

// flip returns x, negated if by is negative.
func flip(x, by float32) float32 {
	return math.Float32frombits(math.Float32bits(x) ^ math.Float32bits(by)&signBit)
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// count is 1 for true. It compiles to no branch.
func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ signBit) }

// ordinal returns a number that sorts as x does, if x is not negative. It is quicker to compare than a float.
func ordinal(x float32) uint32 { return math.Float32bits(x) &^ signBit }
