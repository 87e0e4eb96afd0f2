package crowd

import (
	"cmp"
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/prefetch"
)

// part returns the ids of one part of the agents, and its counts by row.
func (ix *index) part(i int) (lo, hi int, next []uint32) {
	n, rows := len(ix.agents), len(ix.rows)
	size := (n + ix.parts - 1) / ix.parts
	return min(i*size, n), min((i+1)*size, n), ix.next[i*rows:][:rows]
}

// placeParts finds each agent's row, and counts them.
func (ix *index) placeParts(_, first, end int) {
	for part := first; part < end; part++ {
		lo, hi, counts := ix.part(part)
		clear(counts)
		agents, rowOf, width, height := ix.agents[lo:hi], ix.rowOf[lo:hi], ix.width, ix.height
		rowOf = rowOf[:len(agents)]
		for i := range agents {
			a := &agents[i]
			if p := a.Position; !(p.X >= 0 && p.Y >= 0 && p.X < width && p.Y < height) {
				if rowOf[i] = nowhere; !a.Passive {
					a.Velocity, a.Queueing, a.Memory = Vec{}, false, Memory{}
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
			row := b.first + b.row(a.Position.Y)
			rowOf[i] = uint16(row)
			counts[row]++
		}
	}
}

// allotSlots gives each row its slots and buckets, and each part its share of those slots.
func (ix *index) allotSlots() {
	// An empty row points at the first two entries of buckets, which stay zero.
	slot, table := uint32(0), int32(2)
	for i := range ix.rows {
		lo := slot
		for k := i; k < len(ix.next); k += len(ix.rows) {
			slot, ix.next[k] = slot+ix.next[k], slot
		}
		if ix.rows[i] = (row{}); slot > lo {
			ix.rows[i] = row{lo: lo, hi: slot, table: table, last: int32(slot - lo - 1)}
			ix.used = append(ix.used, uint16(i))
			table += int32(slot - lo + 1)
		}
	}
	ix.bodies = ix.bodies[:slot]
}

// dealParts lists the agents by row, and in each by id.
func (ix *index) dealParts(_, first, end int) {
	for part := first; part < end; part++ {
		lo, hi, next := ix.part(part)
		entries := ix.entries
		for i, row := range ix.rowOf[lo:hi] {
			if int(row) < len(next) {
				entries[next[row]].id = uint32(lo + i)
				next[row]++
			}
		}
	}
}

func (ix *index) sortRows(_, lo, hi int) {
	for _, i := range ix.used[lo:hi] {
		r := ix.rows[i] // a copy, since other workers write the rows beside it
		prefetch.Slice(ix.bodies[r.lo:r.hi])
		ix.fillBuckets(&r)
		ix.packRow(&r)
		ix.rows[i] = r
	}
}

// fillBuckets leaves in each of a row's buckets the slot at which it ends.
func (ix *index) fillBuckets(r *row) {
	entries := ix.entries[r.lo:r.hi]
	least, most := uint32(math.MaxUint32), uint32(0)
	for i, e := range entries { // a short loop, so that its cache misses overlap
		x := ix.agents[e.id].Position.X
		entries[i].x, least, most = x, min(least, ordinal(x)), max(most, ordinal(x))
	}
	r.left = math.Float32frombits(least)
	r.perTile = min(float32(r.last+1)/(math.Float32frombits(most)-r.left+1), 1024)

	table := ix.buckets[r.table : r.table+r.last+2]
	clear(table)
	for _, e := range entries {
		table[r.place(e.x)]++
	}
	end, fullest := r.lo, uint32(0)
	for i, n := range table {
		end, fullest = end+n, max(fullest, n)
		table[i] = end
	}
	if fullest > densest { // a search reads only part of such a bucket, so the order within it matters
		slices.SortFunc(entries, func(a, b entry) int {
			return cmp.Or(cmp.Compare(ordinal(a.x), ordinal(b.x)), cmp.Compare(a.id, b.id))
		})
	}
}

// packRow copies a row's agents to their slots, which leaves in each bucket the slot at which it starts.
func (ix *index) packRow(r *row) {
	entries, table := ix.entries[r.lo:r.hi], ix.buckets[r.table:]
	var widest uint32
	awake := 0
	for i := len(entries) - 1; i >= 0; i-- {
		e := entries[i]
		slot := &table[r.place(e.x)]
		*slot--
		b := &ix.bodies[*slot]
		b.read(&ix.agents[e.id], e.id, &ix.timing)
		widest, awake = max(widest, ordinal(b.radius)), awake+count(b.traits&skipped == 0)
	}
	r.radius, r.awake = math.Float32frombits(widest), int32(awake)
}
