package components

import (
	"encoding/binary"
	"math"
)

// Turning is how a body changes direction: see [TurnRate] and [Vehicle]. With the zero value it faces any way at once.
//
// A body with a turn rate slows for a bend. With an Intent.Aim it turns to that at the same rate, and walks in any direction
// meanwhile.
//
// A vehicle ignores Aim, loops round to a goal that lies inside its turn, and stands firm while it is parked. One with a
// least speed circles until its next order, or until its Speed is zero. It turns more tightly, or on the spot, where walls
// or other agents leave no room for a curve, and in taking its place in a squad.
//
// Both start out facing +X, and the AI's Agents().Face turns them while they stand. Their paths are those of any body of
// their size.
type Turning struct {
	// Five bytes keep an Agent to one cache line: a rate or a radius, a least speed, and a bit for being a vehicle.
	// They are one array, which is quicker to compare.
	packed [5]byte
}

const (
	shortBits = 19
	vehicle   = 1 << (2 * shortBits)
)

func pack(bits uint64) Turning {
	return Turning{[...]byte{byte(bits), byte(bits >> 8), byte(bits >> 16), byte(bits >> 24), byte(bits >> 32)}}
}

func (t Turning) bits() uint64 {
	return uint64(binary.LittleEndian.Uint32(t.packed[:])) | uint64(t.packed[4])<<32
}

// TurnRate returns the Turning of a body that turns on the spot by so many radians a second at most, as a tank does.
// It walks the way that it faces, unless its Intent has an Aim. A rate that is not positive means no limit.
func TurnRate(rate float64) Turning { return pack(shorten(rate)) }

// Vehicle returns the Turning of a body that goes only forwards, in curves no tighter than a radius.
// With a least speed, it circles rather than stop, as an aircraft does.
func Vehicle(radius, leastSpeed float64) Turning {
	const tightest = 1. / (1 << 20)
	return pack(vehicle | max(shorten(radius), shorten(tightest)) | shorten(leastSpeed)<<shortBits)
}

// Rate returns what [TurnRate] was given, to four digits, or else 0.
func (t Turning) Rate() float64 {
	if t.bits()&vehicle != 0 {
		return 0
	}
	return lengthen(t.bits())
}

// Radius returns what [Vehicle] was given, to four digits. It is positive for a vehicle, and 0 for any other body.
func (t Turning) Radius() float64 {
	if t.bits()&vehicle == 0 {
		return 0
	}
	return lengthen(t.bits())
}

// LeastSpeed returns what [Vehicle] was given, to four digits, or else 0.
func (t Turning) LeastSpeed() float64 { return lengthen(t.bits() >> shortBits) }

// A short number is a float32 from 2⁻³¹ to 2³¹, with 6 bits of exponent and 13 of fraction. Zero stands for itself.
const (
	droppedBits = 10
	shortBias   = (127 - 32) << 23
)

// shorten gives zero for a NaN or a negative number.
func shorten(v float64) uint64 {
	if !(v > 0) {
		return 0
	}
	bits := math.Float32bits(float32(min(max(v, 0x1p-31), 0x1p31)))
	return uint64(bits-shortBias+1<<(droppedBits-1)) >> droppedBits
}

func lengthen(bits uint64) float64 {
	short := uint32(bits & (1<<shortBits - 1))
	if short == 0 {
		return 0
	}
	return float64(math.Float32frombits(short<<droppedBits + shortBias))
}
