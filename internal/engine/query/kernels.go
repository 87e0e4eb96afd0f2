package query

import (
	"math"

	"github.com/noumiso/noumiso/geom"
)

// These are the loops that touch every item of the commonest queries. Where there is vector code, it gives the
// same bits.

// rounder is added to a number below 2⁵¹ to leave the nearest integer in the low bits.
const rounder = 3 << 51

// ramp turns a distance from a place into points, without dividing. lowest and highest are whole.
type ramp struct {
	from            geom.Vec
	slope, offset   float64
	lowest, highest float64
}

func (r *ramp) addPlainly(sums []int64, items []Item) {
	from, slope, offset, lowest, highest := r.from, r.slope, r.offset, int64(r.lowest), int64(r.highest)
	for i := range items[:len(sums)] {
		points := float64(items[i].At.Dist(from)*slope) + offset
		if points > 1<<50 {
			points = 1 << 50
		} else if !(points > -1<<50) {
			points = -1 << 50
		}
		sums[i] += min(max(int64(math.Float64bits(points+rounder)-math.Float64bits(rounder)), lowest), highest)
	}
}

// placePlainly writes a point for each column whose tile is open, with no branch that depends on the map, and returns
// how many. dst has room for all the columns.
func (c *columns) placePlainly(dst []Item, open uint64, y, height float64) (kept int) {
	for col, x := range c.x[:c.count] {
		dst[kept] = Item{At: geom.Vec{X: x, Y: y}, Height: height}
		kept += int(open >> (c.tile[col%64] % 64) & 1)
	}
	return kept
}

// rankPlainly makes ranks of scores. tie is that of the first.
func rankPlainly(ranks, scores []int64, tie int64) {
	for i, score := range scores[:len(ranks)] {
		ranks[i] = score<<indexBits | (tie - int64(i))
	}
}

// playPlainly fills in the nodes of a tournament from end-1 down to first.
func playPlainly(ranks []int64, first, end int) {
	for k := end - 1; k >= first; k-- {
		pair := (*[2]int64)(ranks[2*k:])
		ranks[k] = max(pair[0], pair[1])
	}
}
