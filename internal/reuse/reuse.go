// Package reuse changes the length of a slice, and allocates only when it lacks the room.
package reuse

import "slices"

// Resized returns s with n elements. Those that it had are kept, and any others hold what they last did.
func Resized[T any](s []T, n int) []T {
	if n > cap(s) {
		s = slices.Grow(s[:cap(s)], n-cap(s))
	}
	return s[:n]
}

// Zeroed returns n zero values, in the memory of s.
func Zeroed[T any](s []T, n int) []T {
	s = Resized(s, n)
	clear(s)
	return s
}
