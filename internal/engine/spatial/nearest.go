package spatial

import (
	"math"
	"sort"
)

const (
	// MostNearest is the most that [Index.AppendNearest] looks for.
	MostNearest = 32
	// samePlace is the distance in tiles within which it does not matter who is nearer.
	samePlace = 1. / 64
)

// closing is a search whose circle closes in on the nearest that it has met.
type closing struct {
	Search  // a copy, since a pointer would move the caller's to the heap
	teams   *Teams
	ranks   []uint32
	nearest [MostNearest]float32 // squared distances, in order
	met, n  int
	reach   float32 // beyond which nobody can be among the nearest, whatever the rounding
	settled bool    // enough are in the same place
}

// AppendNearest is [Index.Append] for a search that needs only the nearest n. It reports whether it has met so many, and so
// may have left others out. Its cost follows the square root of the crowd in the circle.
func (ix *Index) AppendNearest(dst []uint32, s *Search, teams *Teams, n int) (_ []uint32, narrowed bool) {
	c := closing{Search: *s, teams: teams, ranks: dst, n: n, reach: float32(math.Sqrt(float64(s.roughLimit))) + margin}
	for size := range Absent {
		band := &ix.Bands[size]
		own := min(max(band.Row(min(max(s.y, s.top), s.bottom)), band.Top), band.Bottom)
		for row := own; row >= band.Top && !c.settled && s.y-float32(row+1)/band.PerTile <= c.reach; row-- {
			c.sweep(ix, &ix.Rows[band.First+row])
		}
		for row := own + 1; row <= band.Bottom && !c.settled && float32(row)/band.PerTile-s.y <= c.reach; row++ {
			c.sweep(ix, &ix.Rows[band.First+row])
		}
	}
	dst = c.ranks[:len(dst)]
	for _, rank := range c.ranks[len(dst):] {
		if e := &ix.Entries[rank]; c.distanceSq(e) <= c.reach*c.reach {
			dst = append(dst, e.Slot)
		}
	}
	return dst, c.met >= n
}

func (c *closing) distanceSq(e *Entry) float32 {
	dx, dy := e.X-c.x, e.Y-c.y
	return float32(dx*dx) + float32(dy*dy)
}

// sweep goes both ways along a row from the circle's middle. A bucket is in the order of X if it holds more than Crowded,
// so once more than that many are out of reach, all the rest are.
func (c *closing) sweep(ix *Index, r *Row) {
	x := min(max(c.x, c.left), c.right)
	lo, hi := ix.Between(r, x, x)
	middle := int(lo) + sort.Search(int(hi-lo), func(i int) bool { return ix.Entries[int(lo)+i].X >= x })
	for _, way := range [...]struct{ first, step int }{{middle, 1}, {middle - 1, -1}} {
		for rank, beyond := way.first, 0; rank >= int(r.Lo) && rank < int(r.Hi) && beyond <= Crowded && !c.settled; rank += way.step {
			e := &ix.Entries[rank]
			beyond += count(float32(way.step)*(e.X-c.x) > c.reach)
			if d := c.distanceSq(e); d <= c.reach*c.reach && c.teams.count(ix.teams[rank]) != 0 {
				c.meet(uint32(rank), d)
			}
		}
	}
}

func (c *closing) meet(rank uint32, distanceSq float32) {
	c.ranks = append(c.ranks, rank)
	i := min(c.met, c.n-1)
	if c.met >= c.n && distanceSq >= c.nearest[i] {
		return
	}
	for ; i > 0 && c.nearest[i-1] > distanceSq; i-- {
		c.nearest[i] = c.nearest[i-1]
	}
	c.nearest[i], c.met = distanceSq, c.met+1
	if c.met >= c.n {
		farthest := float32(math.Sqrt(float64(c.nearest[c.n-1])))
		c.reach, c.settled = min(c.reach, farthest+2*margin), farthest < samePlace-2*margin
	}
}
