// Package rng has the random streams: SplitMix64, whose whole state is one word.
package rng

import "math/bits"

// Golden is 2⁶⁴ over the golden ratio. Multiplying by it spreads small numbers over a whole word.
const Golden = 0x9e3779b97f4a7c15

// Stream is a sequence of random numbers. Every value is a valid state.
// A *Stream is also a math/rand/v2 Source.
type Stream uint64

// New returns stream number n of a seed.
func New(seed, n uint64) Stream { return Stream(Mix(Mix(seed+Golden) + n)) }

// Mix scrambles x, one to one.
func Mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Uint64 returns 64 random bits.
func (s *Stream) Uint64() uint64 {
	*s += Golden
	return Mix(uint64(*s))
}

// Float64 returns a number in [0, 1).
func (s *Stream) Float64() float64 { return float64(float64(s.Uint64()>>11) * 0x1p-53) }

// Between returns a number from lo up to hi.
func (s *Stream) Between(lo, hi float64) float64 { return lo + float64((hi-lo)*s.Float64()) }

// IntN returns a number in [0, n), or 0 if n is not positive. It always makes one draw.
func (s *Stream) IntN(n int) int {
	high, _ := bits.Mul64(s.Uint64(), uint64(max(n, 0)))
	return int(high)
}
