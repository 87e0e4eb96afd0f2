package bt

import "github.com/noumiso/noumiso/internal/rng"

// NewRand returns stream number n of a seed, so that one seed can serve many things that must not draw alike.
// A *Rand has the methods Uint64, Float64, IntN(n) and Between(lo, hi), which give the same numbers on every target.
func NewRand(seed, n uint64) Rand { return rng.New(seed, n) }
