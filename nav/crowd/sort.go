package crowd

import (
	"math"
	"slices"
)

func (ix *index) placeAgents(_, lo, hi int) {
	for i := lo; i < hi; i++ {
		a := &ix.agents[i]
		if p := a.Position; !(p.X >= 0 && p.Y >= 0 && p.X < ix.width && p.Y < ix.height) {
			ix.rowOf[i] = nowhere
			if !a.Passive {
				a.Velocity = Vec{}
			}
			continue
		}
		class := small
		if !(a.Radius > 0 && a.Radius <= smallRadius) {
			class = ghost
			if r := cleanRadius(a.Radius); r > 0 {
				class = large + count(r > largeRadius)
			}
		}
		b := &ix.bands[class]
		ix.rowOf[i] = uint16(b.first + int(a.Position.Y*b.perTile)) // exact: rows are a power of two high
	}
}

func (ix *index) sortByRow() {
	next, ids := ix.next, ix.ids
	clear(next)
	for _, r := range ix.rowOf {
		if int(r) < len(next) {
			next[r]++
		}
	}
	// An empty row points at the first two entries of buckets, which stay zero.
	slot, table := uint32(0), int32(2)
	for i, n := range next {
		if n == 0 {
			ix.rows[i] = row{}
			continue
		}
		ix.rows[i] = row{lo: slot, hi: slot + n, table: table, last: int32(bucketsPerAgent*n - 1)}
		ix.used = append(ix.used, uint16(i))
		next[i] = slot
		slot += n
		table += int32(bucketsPerAgent*n + 1)
	}
	for id, r := range ix.rowOf {
		if int(r) < len(next) {
			ids[next[r]] = uint32(id)
			next[r]++
		}
	}
	ix.bodies = ix.bodies[:slot]
}

func (ix *index) sortRows(_, lo, hi int) {
	for _, i := range ix.used[lo:hi] {
		ix.sortRow(&ix.rows[i])
		ix.packRow(&ix.rows[i])
	}
}

// sortRow fills the row's buckets and leaves its keys in order.
func (ix *index) sortRow(r *row) {
	ids, xs, keys := ix.ids[r.lo:r.hi], ix.xs[r.lo:r.hi], ix.keys[r.lo:r.hi]
	// The bits of floats that are not negative sort as the floats do. The mask is for -0.
	least, most := uint32(math.MaxUint32), uint32(0)
	for i, id := range ids {
		x := math.Float32bits(ix.agents[id].Position.X) &^ signBit
		xs[i], least, most = math.Float32frombits(x), min(least, x), max(most, x)
	}
	r.left = math.Float32frombits(least)
	r.perTile = min(float32(r.last+1)/(math.Float32frombits(most)-r.left+1), 1024)

	buckets := ix.buckets
	table := buckets[r.table : r.table+r.last+2]
	clear(table)
	for _, x := range xs {
		buckets[r.bucket(x)]++
	}
	end, fullest := r.lo, uint32(0)
	for i, n := range table {
		end, fullest = end+n, max(fullest, n)
		table[i] = end
	}
	for i, x := range slices.Backward(xs) {
		b := &buckets[r.bucket(x)]
		*b--
		ix.keys[*b] = sortKey(x, ids[i])
	}
	if fullest > 32 {
		slices.Sort(keys)
		return
	}
	for i := 1; i < len(keys); i++ {
		for j := i; j > 0 && keys[j] < keys[j-1]; j-- {
			keys[j], keys[j-1] = keys[j-1], keys[j]
		}
	}
}

func (ix *index) packRow(r *row) {
	keys := ix.keys[r.lo:r.hi]
	bodies, discs := ix.bodies[r.lo:][:len(keys)], ix.discs[r.lo:][:len(keys)]
	for i, key := range keys {
		b := &bodies[i]
		b.read(&ix.agents[uint32(key)], uint32(key), ix.topSpeed)
		discs[i] = disc{b.at, b.radius, r.lo + uint32(i)}
		r.radius = atLeast(b.radius, r.radius)
	}
}
