package nav

import (
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
)

func TestReachEqualsAFloodAndKeepsASmallTable(t *testing.T) {
	for seed, c := range []struct {
		regions, crossings, apart int
		chain                     bool
		mostWords                 int
	}{
		{300, 330, 300, false, 1000},
		{5000, 3000, 10, false, 10_000},      // thousands of pens, with a few ledges
		{5000, 40_000, 10, false, 100},       // nearly all lead to each other
		{13_000, 100, 10, true, 13_000 / 32}, // too many to table
	} {
		random, next := rng.New(uint64(seed), 0), make([][]uint32, c.regions)
		var crossings []uint64
		cross := func(from, to int) {
			next[from], crossings = append(next[from], uint32(to)), append(crossings, crossingOf(uint32(from), uint32(to)))
		}
		for range c.crossings {
			from := random.IntN(c.regions)
			cross(from, (from+c.regions+random.IntN(2*c.apart+1)-c.apart)%c.regions)
		}
		for i := 1; c.chain && i < c.regions; i++ {
			cross(i-1, i)
		}
		var r reach
		if r.set(crossings); len(r.reached) > c.mostWords || r.untabled != c.chain {
			t.Errorf("case %d: the table has %d words", seed, len(r.reached))
		}
		for range 10 {
			from, found := uint32(random.IntN(c.regions)), make([]bool, c.regions)
			for open := []uint32{from}; len(open) > 0; open = open[1:] {
				if !found[open[0]] {
					found[open[0]], open = true, append(open, next[open[0]]...)
				}
			}
			for to := range uint32(c.regions) {
				if to != from && r.leads(from, to) != found[to] {
					t.Fatalf("case %d: that %d leads to %d is not %v", seed, from, to, found[to])
				}
			}
		}
	}
}
