package allocs_test

import (
	"testing"

	"github.com/noumiso/noumiso/internal/allocs"
)

var kept []byte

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
