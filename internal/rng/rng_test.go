package rng

import "testing"

func TestMatchesPublishedSplitMix64(t *testing.T) {
	s := Stream(1234567)
	for _, want := range []uint64{6457827717110365317, 3203168211198807973, 9817491932198370423} {
		if got := s.Uint64(); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	}
}

func TestNeighbouringStreamsStartEvenly(t *testing.T) {
	var buckets [10]int
	for n := range uint64(10000) {
		s := New(1, n)
		buckets[s.IntN(10)]++
	}
	for _, n := range buckets {
		if n < 880 || n > 1120 {
			t.Fatalf("first draws are uneven: %v", buckets)
		}
	}
}
