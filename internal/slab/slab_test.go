package slab_test

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/slab"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
)

func TestLentSlicesFitAndNeverOverlap(t *testing.T) {
	var p slab.Pool[int]
	var lent [50][]int
	r := rng.New(1, 0)
	for range 5000 {
		i, n := r.IntN(len(lent)), r.IntN(140)
		if slices.ContainsFunc(lent[i], func(owner int) bool { return owner != i }) {
			t.Fatalf("slice %d was overwritten: %v", i, lent[i])
		}
		slab.Put(&p, lent[i])
		if r.IntN(100) == 0 {
			slab.Reserve(&p, n, r.IntN(60))
		}
		s := slab.Get(&p, n)
		if len(s) != 0 || cap(s) < n || cap(s) > max(8, 2*n-1) {
			t.Fatalf("Get(%d) has length %d and capacity %d", n, len(s), cap(s))
		}
		lent[i] = append(s, slices.Repeat([]int{i}, cap(s))...)
	}
}

func TestReservedPoolAllocatesNothing(t *testing.T) {
	var pools [2]slab.Pool[int] // AllocsPerRun spends the first on warming up
	slab.Reserve(&pools[0], 20, 100)
	slab.Reserve(&pools[1], 20, 100)
	run := 0
	if n := allocs.Count(func() {
		var lent [100][]int
		for i := range 300 {
			slab.Put(&pools[run], lent[i%100])
			lent[i%100] = slab.Get(&pools[run], 17+i%16)
		}
		run++
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
