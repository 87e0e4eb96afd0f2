package slab_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/noumiso/noumiso/internal/slab"
)

func TestLentWordsKeepTheirValuesAndNeverOverlap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pool := rapid.SampledFrom([]*slab.Words{nil, {}}).Draw(t, "pool")
		var lent, want [5][]uint64
		for step := range uint64(60) {
			i := rapid.IntRange(0, len(lent)-1).Draw(t, "slice")
			n := rapid.SampledFrom([]int{0, 1, 3, 128, 129}).Draw(t, "length")
			lent[i] = pool.Resize(lent[i], n)
			want[i] = append(want[i], make([]uint64, n)...)[:n]
			for k := range lent {
				if !slices.Equal(lent[k], want[k]) {
					t.Fatalf("slice %d holds %v, not %v", k, lent[k], want[k])
				}
			}
			for k := range n {
				lent[i][k], want[i][k] = step+1, step+1
			}
		}
	})
}
