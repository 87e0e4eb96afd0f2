package components

import "math"

// Turning is how a body changes direction: see [TurnRate] and [Vehicle]. With the zero value it faces any way at once.
type Turning struct {
	// Two numbers of 24 bits keep an Agent to one cache line: a rate or else a radius negated, and a least speed.
	// They are one array, which is quicker to compare.
	packed [6]byte
}

func pack(bend, least short) Turning {
	return Turning{[...]byte{bend[0], bend[1], bend[2], least[0], least[1], least[2]}}
}

func (t Turning) bend() float64 { return short(t.packed[:3]).value() }

// TurnRate returns the Turning of a body that turns on the spot by so many radians a second at most, as a tank does.
// It walks the way that it faces, unless its Intent has an Aim. A rate that is not positive means no limit.
func TurnRate(rate float64) Turning { return pack(shorten(rate), short{}) }

// Vehicle returns the Turning of a body that goes only forwards, in curves no tighter than a radius.
// With a least speed, it circles rather than stop, as an aircraft does.
func Vehicle(radius, leastSpeed float64) Turning {
	const tightest = 1. / (1 << 20)
	bend := shorten(radius)
	if bend.value() < tightest {
		bend = shorten(tightest)
	}
	bend[0] |= 0x80 // the sign
	return pack(bend, shorten(leastSpeed))
}

// Rate returns what [TurnRate] was given, to five digits, or else 0.
func (t Turning) Rate() float64 { return max(t.bend(), 0) }

// Radius returns what [Vehicle] was given, to five digits. It is positive for a vehicle, and 0 for any other body.
func (t Turning) Radius() float64 { return max(-t.bend(), 0) }

// LeastSpeed returns what [Vehicle] was given, to five digits, or else 0.
func (t Turning) LeastSpeed() float64 { return short(t.packed[3:]).value() }

// short is the upper three bytes of a float32.
type short [3]byte

// shorten gives zero for a NaN or a negative number.
func shorten(v float64) short {
	const largest = 1 << 60
	if !(v > 0) {
		return short{}
	}
	bits := math.Float32bits(float32(min(v, largest))) + 0x80
	return short{byte(bits >> 24), byte(bits >> 16), byte(bits >> 8)}
}

func (s short) value() float64 {
	return float64(math.Float32frombits(uint32(s[0])<<24 | uint32(s[1])<<16 | uint32(s[2])<<8))
}
