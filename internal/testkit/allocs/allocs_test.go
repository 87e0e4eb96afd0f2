package allocs_test

import (
	"testing"

	"github.com/noumiso/noumiso/internal/testkit/allocs"
)

var kept []byte

// The runtime packs small objects together, and profiles only the first of each pack.
func TestOneSmallAllocationShows(t *testing.T) {
	for range 10 {
		if got := allocs.Count(func() { kept = make([]byte, 1) }); got != 1 {
			t.Fatalf("got %d, want 1", got)
		}
	}
}

func TestEachAllocationCounts(t *testing.T) {
	work, done := make(chan int), make(chan bool)
	defer close(work)
	go func() {
		for n := range work {
			for range n {
				kept = make([]byte, 64)
			}
			done <- true
		}
	}()
	for want := range 4 {
		if got := allocs.Count(func() { work <- want; <-done }); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}
