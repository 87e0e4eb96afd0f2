package components

import "math"

// Turning is how a body changes direction: see [TurnRate] and [Vehicle]. With the zero value it faces any way at once.
type Turning struct {
	// Numbers of 24 bits keep an Agent to one cache line. bend is a rate, or else a radius negated.
	bend, least short
}

// TurnRate returns the Turning of a body that turns on the spot by so many radians a second at most, as a tank does.
// It walks the way that it faces, unless its Intent has an Aim. A rate that is not positive means no limit.
func TurnRate(rate float64) Turning { return Turning{bend: shorten(rate)} }

// Vehicle returns the Turning of a body that goes only forwards, in curves no tighter than a radius.
// With a least speed, it circles rather than stop, as an aircraft does.
func Vehicle(radius, leastSpeed float64) Turning {
	const tightest = 1. / (1 << 20)
	t := Turning{bend: shorten(radius), least: shorten(leastSpeed)}
	if t.bend.value() < tightest {
		t.bend = shorten(tightest)
	}
	t.bend[0] |= 0x80
	return t
}

// Rate returns what [TurnRate] was given, to five digits, or else 0.
func (t Turning) Rate() float64 { return max(t.bend.value(), 0) }

// Radius returns what [Vehicle] was given, to five digits. It is positive for a vehicle, and 0 for any other body.
func (t Turning) Radius() float64 { return max(-t.bend.value(), 0) }

// LeastSpeed returns what [Vehicle] was given, to five digits, or else 0.
func (t Turning) LeastSpeed() float64 { return t.least.value() }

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
