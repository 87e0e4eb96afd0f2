package query

import (
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
)

func TestVectorCodeGivesTheSameBits(t *testing.T) {
	random := rng.Stream(1)
	number := func() float64 {
		return (random.Float64() - 0.5) * []float64{0, 1, 40, 40, 40, 1e9, math.MaxFloat64}[random.IntN(7)]
	}
	for range 2000 {
		n := 1 + random.IntN(64)
		items, sums, strip := make([]Item, n), make([]int64, n), columns{count: n}
		for i := range n {
			items[i].At, strip.x[i], strip.tile[i] = geom.Vec{X: number(), Y: number()}, number(), uint8(random.IntN(64))
		}
		line := ramp{geom.Vec{X: number()}, number() * (1 << 26), number(), -scoreOne * float64(random.IntN(3)), scoreOne}
		plainSums := slices.Clone(sums)
		line.add(sums, items)
		line.addPlainly(plainSums, items)

		ranks, plainRanks, first := make([]int64, 2*n), make([]int64, 2*n), 1+random.IntN(n)
		rank(ranks[n:], sums, maxItems-1)
		rankPlainly(plainRanks[n:], sums, maxItems-1)
		play(ranks, first, n)
		playPlainly(plainRanks, first, n)

		open, y, plainItems := random.Uint64(), number(), make([]Item, n)
		items, plainItems = items[:strip.place(items, open, y, 2)], plainItems[:strip.placePlainly(plainItems, open, y, 2)]
		if !slices.Equal(sums, plainSums) || !slices.Equal(ranks, plainRanks) || !slices.Equal(items, plainItems) {
			t.Fatalf("got %v, %v, %v;\nwant %v, %v, %v", sums, ranks, items, plainSums, plainRanks, plainItems)
		}
	}
}
