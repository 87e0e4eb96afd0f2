package heap_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/noumiso/noumiso/internal/heap"
)

func TestPopsTheLeastEvenAcrossOverflow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base := rapid.SampledFrom([]int64{0, -20, math.MaxInt64 - 20}).Draw(t, "base")
		var h heap.Min
		var offsets []int64
		for _, offset := range rapid.SliceOf(rapid.Int64Range(-20, 40)).Draw(t, "pushes, or if negative pops") {
			if offset >= 0 {
				h.Push(base + offset)
				offsets = append(offsets, offset)
			} else if len(offsets) > 0 {
				slices.Sort(offsets)
				if got := h.Pop() - base; got != offsets[0] {
					t.Fatalf("popped %d of %v", got, offsets)
				}
				offsets = offsets[1:]
			}
		}
		if len(h) != len(offsets) {
			t.Fatalf("%d entries are left, not %d", len(h), len(offsets))
		}
	})
}
