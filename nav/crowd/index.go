package crowd

import (
	"math"
	"slices"
)

// Agents are indexed by class of radius, so that a giant does not widen everyone's search.
const (
	small = iota
	large
	giant
	ghost // no radius: sorted with the rest, but never searched
	classes

	smallRadius = 0.75
	largeRadius = 3

	bucketsPerAgent = 2
	nowhere         = math.MaxUint16 // the row of an agent that is off the grid
)

// body is an agent's input with bad values replaced. It is eight floats: one vector register.
type body struct {
	at, velocity, want Vec
	radius             float32
	speed              float32 // zero for one that cannot give way
}

// index sorts agents by class, by row (a strip of the map, some tiles high), by X and by place in the caller's
// slice. An agent's place in that order is its slot, so those near a point are a short run of slots in each of a
// few rows. Nothing in it grows with the map's area. Only the sort by row is serial.
type index struct {
	// By slot.
	xs, ys []float32
	ids    []uint32 // places in the caller's slice
	bodies []body
	keys   []uint64 // for sorting: X's bits, then the id

	bands   [classes]band
	rows    []row
	used    []uint16 // the rows that hold someone
	buckets []uint32 // the first slot of each bucket of each row

	agents        []Agent
	rowOf         []uint16 // by id
	next          []uint32 // by row: the next free slot
	width, height float32
	topSpeed      float32

	place, sort func(worker, lo, hi int)
}

// band is the rows of one class.
type band struct {
	first, rows int
	perTile     float32 // rows per tile
	radius      float32 // the greatest, or zero if there is nobody
	top, bottom int     // the first and last row in use, counted from first
}

// row divides the span of its agents into equal buckets, in number proportional to the agents.
type row struct {
	lo, hi      uint32 // slots
	table, last int32  // where its buckets start, and the number of the last
	left        float32
	perTile     float32 // buckets per tile
	radius      float32 // the greatest
}

func (r *row) bucket(x float32) int {
	return int(r.table) + min(max(int((x-r.left)*r.perTile), 0), int(r.last))
}

func (ix *index) init() { ix.place, ix.sort = ix.placeAgents, ix.sortRows }

func resize[T uint16 | uint32 | uint64 | float32 | body | row](s []T, n int) []T {
	return slices.Grow(s[:0], n)[:n]
}

func (ix *index) build(agents []Agent, width, height int, topSpeed float32, workers Workers) {
	ix.agents, ix.width, ix.height, ix.topSpeed = agents, float32(width), float32(height), topSpeed
	ix.layOut(len(agents), height)
	workers.For(len(agents), 16*grain, ix.place)
	ix.sortByRow()
	workers.For(len(ix.used), 1+4*grain*len(ix.used)/len(agents), ix.sort)
	for _, i := range ix.used {
		b := &ix.bands[0]
		for class := 1; int(i) >= b.first+b.rows; class++ {
			b = &ix.bands[class]
		}
		if b.radius == 0 {
			b.top = int(i) - b.first
		}
		b.bottom, b.radius = int(i)-b.first, max(b.radius, ix.rows[i].radius)
	}
}

// layOut chooses the rows and makes room for n agents.
func (ix *index) layOut(n, height int) {
	rows := 0
	for class, tall := range [classes]int{small: 3, large: 8, giant: 32, ghost: 32} {
		for height > tall*(2*n+16) { // a few agents do not pay for a tall map
			tall *= 2
		}
		ix.bands[class] = band{first: rows, rows: height/tall + 1, perTile: 1 / float32(tall)}
		rows += height/tall + 1
	}
	// Room for the most rows that n agents or fewer can have.
	most := classes * (min(height, 2*n+16) + 1)
	ix.rows, ix.next, ix.used = resize(ix.rows, most)[:rows], resize(ix.next, most)[:rows], resize(ix.used, most)[:0]
	ix.xs, ix.ys, ix.ids, ix.rowOf = resize(ix.xs, n), resize(ix.ys, n), resize(ix.ids, n), resize(ix.rowOf, n)
	ix.bodies, ix.keys = resize(ix.bodies, n), resize(ix.keys, n)
	ix.buckets = resize(ix.buckets, 2+(bucketsPerAgent+1)*n)
}

func cleanRadius(r float32) float32 {
	switch {
	case r > 0 && r <= maxRadius:
		return r
	case r > maxRadius && r <= math.MaxFloat32:
		return maxRadius
	}
	return 0
}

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
		class := ghost
		if r := cleanRadius(a.Radius); r > 0 {
			class = count(r > smallRadius) + count(r > largeRadius)
		}
		b := &ix.bands[class]
		ix.rowOf[i] = uint16(b.first + min(int(a.Position.Y*b.perTile), b.rows-1))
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
		x := math.Float32bits(ix.agents[id].Position.X) & math.MaxInt32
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
		ix.keys[*b] = uint64(math.Float32bits(x))<<32 | uint64(ids[i])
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
	for slot := r.lo; slot < r.hi; slot++ {
		id := uint32(ix.keys[slot])
		a, b := &ix.agents[id], &ix.bodies[slot]
		ix.ids[slot], ix.xs[slot], ix.ys[slot] = id, a.Position.X, a.Position.Y
		b.at, b.radius = a.Position, cleanRadius(a.Radius)
		if b.radius > r.radius {
			r.radius = b.radius
		}
		if a.Passive {
			b.speed, b.velocity = 0, a.Velocity.limit(ix.topSpeed)
			b.want = b.velocity
			continue
		}
		switch b.speed = a.Speed; {
		case b.speed > ix.topSpeed:
			b.speed = ix.topSpeed
		case !(b.speed > 0):
			b.speed = 0
		}
		// The margin spares the many that are at top speed, give or take rounding, a square root.
		b.velocity, b.want = a.Velocity.limit(b.speed*1.001), a.Want.limit(b.speed*1.001)
	}
}
