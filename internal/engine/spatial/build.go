package spatial

import (
	"cmp"
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/nav"
)

const (
	nowhere = math.MaxUint16 // the row of a slot that is left out

	// sortGrain is the least number of agents that is worth handing to a worker.
	sortGrain = 1024
	// Crowded is the most agents that a bucket holds in the order of their slots. More are sorted by X.
	Crowded = 32
)

// Build indexes some agents. The result does not depend on the workers.
func (ix *Index) Build(agents Columns, workers Workers) {
	if ix.place == nil {
		ix.place, ix.deal, ix.sort = ix.placeParts, ix.dealParts, ix.sortRows
	}
	ix.Corner = nav.Tile{}
	if agents.OpenOutside {
		ix.Corner = agents.widen()
	}
	ix.Columns, ix.space = agents, spaceOf(&agents)
	ix.parts = min(2*workers.Count(), 1+len(agents.Position)/sortGrain)
	ix.layOut(workers.Count())
	workers.For(ix.parts, 1, ix.place)
	ix.allotRanks()
	workers.For(ix.parts, 1, ix.deal)
	ix.ForRows(workers, ix.sort)
}

// layOut chooses the rows and makes room for the agents.
func (ix *Index) layOut(workers int) {
	n, rows := len(ix.Position), 0
	for size, tall := range [Absent]int{Small: SmallRow, Large: 8, Giant: 32, Ghost: 32} {
		for ix.Height > tall*(2*n+16) { // a few agents do not pay for a tall map
			tall *= 2
		}
		count := ix.Height/tall + 1
		ix.Bands[size] = Band{First: rows, Rows: count, PerTile: 1 / float32(tall), Top: count, Bottom: -1}
		rows += count
	}
	most := len(ix.Bands) * (min(ix.Height/SmallRow, 2*n+16) + 1) // the rows that n agents or fewer can have
	ix.Rows = reuse.Resized(ix.Rows, most)[:rows]
	ix.Used = reuse.Resized(ix.Used, most)[:0]
	ix.next = reuse.Resized(ix.next, ix.parts*most)[:ix.parts*rows]
	ix.Entries = reuse.Resized(ix.Entries, n)
	ix.teams = reuse.Resized(ix.teams, n+teamsAtOnce)
	ix.rowOf = reuse.Resized(ix.rowOf, n)
	ix.buckets = reuse.Resized(ix.buckets, 2+n+most)
	ix.scratch = reuse.Resized(ix.scratch, workers)
	for i := range ix.scratch {
		ix.scratch[i] = slices.Grow(ix.scratch[i][:0], min(n, 1024+n/16))
	}
}

// part returns the slots of one part of the agents, and its counts by row.
func (ix *Index) part(i int) (lo, hi int, next []uint32) {
	n, rows := len(ix.Position), len(ix.Rows)
	size := (n + ix.parts - 1) / ix.parts
	return min(i*size, n), min((i+1)*size, n), ix.next[i*rows:][:rows]
}

// placeParts finds each agent's row, and counts them.
func (ix *Index) placeParts(_, first, end int) {
	for part := first; part < end; part++ {
		lo, hi, counts := ix.part(part)
		clear(counts)
		sizes, rowOf, space := ix.Size[lo:hi], ix.rowOf[lo:hi], ix.space
		for i, p := range ix.Position[lo:hi] {
			p = space.tiles(p)
			if sizes[i] >= Absent || !space.covers(p) {
				rowOf[i] = nowhere
				continue
			}
			band := &ix.Bands[sizes[i]]
			rowOf[i] = uint16(band.First + band.Row(onMap(p.Y, space.lastY)))
		}
		for _, row := range rowOf { // apart, since a store to a place that is slow to work out holds up the loads after it
			if int(row) < len(counts) {
				counts[row]++
			}
		}
	}
}

// allotRanks gives each row its ranks and buckets, and each part its share of those ranks.
func (ix *Index) allotRanks() {
	// An empty row points at the first two buckets, which stay zero.
	rank, table := uint32(0), int32(2)
	for size := range ix.Bands {
		band := &ix.Bands[size]
		for row := range band.Rows {
			i, lo := band.First+row, rank
			for k := i; k < len(ix.next); k += len(ix.Rows) {
				rank, ix.next[k] = rank+ix.next[k], rank
			}
			if rank == lo {
				ix.Rows[i] = Row{}
				continue
			}
			ix.Rows[i] = Row{Lo: lo, Hi: rank, table: table, last: int32(rank - lo - 1)}
			ix.Used = append(ix.Used, uint16(i))
			band.Top, band.Bottom = min(band.Top, row), row
			table += int32(rank - lo + 1)
		}
	}
	ix.Entries = ix.Entries[:rank]
}

// dealParts lists the agents by row, and in each by slot.
func (ix *Index) dealParts(_, first, end int) {
	for part := first; part < end; part++ {
		lo, hi, next := ix.part(part)
		entries, positions, space := ix.Entries, ix.Position[lo:hi], ix.space
		for i, row := range ix.rowOf[lo:hi] {
			if int(row) < len(next) {
				p := space.tiles(positions[i])
				entries[next[row]] = Entry{onMap(p.X, space.lastX), onMap(p.Y, space.lastY), uint32(lo + i)}
				next[row]++
			}
		}
	}
}

func (ix *Index) sortRows(worker, lo, hi int) {
	unsorted := ix.scratch[worker]
	for _, i := range ix.Used[lo:hi] {
		r := ix.Rows[i] // a copy, since other workers write the rows beside it
		unsorted = append(unsorted[:0], ix.Entries[r.Lo:r.Hi]...)
		ix.fillBuckets(&r, unsorted)
		ix.rankRow(&r, unsorted)
		if ix.Team != nil {
			ix.noteTeams(&r)
		}
		ix.Rows[i] = r
	}
	ix.scratch[worker] = unsorted
}

// fillBuckets leaves in each of a row's buckets the rank at which it ends.
func (ix *Index) fillBuckets(r *Row, entries []Entry) {
	least, most := uint32(math.MaxUint32), uint32(0)
	for _, e := range entries {
		least, most = min(least, ordinal(e.X)), max(most, ordinal(e.X))
	}
	r.left = math.Float32frombits(least)
	r.perTile = min(float32(r.last+1)/(math.Float32frombits(most)-r.left+1), 1024)
	table := ix.buckets[r.table : r.table+r.last+2]
	clear(table)
	for _, e := range entries {
		table[r.place(e.X)]++
	}
	end, fullest := r.Lo, uint32(0)
	for i, n := range table {
		end, fullest = end+n, max(fullest, n)
		table[i] = end
	}
	if fullest > Crowded { // avoidance reads only part of such a bucket, so the order within it matters
		slices.SortFunc(entries, func(a, b Entry) int {
			return cmp.Or(cmp.Compare(ordinal(a.X), ordinal(b.X)), cmp.Compare(a.Slot, b.Slot))
		})
	}
}

// rankRow puts a row's entries at their ranks, which leaves in each bucket the rank at which it starts.
func (ix *Index) rankRow(r *Row, entries []Entry) {
	table, sorted := ix.buckets[r.table:], ix.Entries
	for i := len(entries) - 1; i >= 0; i-- {
		e := entries[i]
		rank := &table[r.place(e.X)]
		*rank--
		sorted[*rank] = e
	}
}

// noteTeams lists the teams of a row that has been ranked, and finds where it has others than its usual one.
func (ix *Index) noteTeams(r *Row) {
	entries, teams, teamOf := ix.Entries[r.Lo:r.Hi], ix.teams[r.Lo:r.Hi], ix.Team
	for i, e := range entries {
		teams[i] = teamOf[e.Slot]
	}
	// Of three members, two that agree are likely to be of the most numerous. Any choice gives the same results.
	r.usual = teams[len(teams)/2]
	if first := teams[0]; first == teams[len(teams)-1] {
		r.usual = first
	}
	for i, team := range teams {
		if team != r.usual {
			r.others.Set(ix.Cell(entries[i].X), 1)
		}
	}
}

// ordinal returns a number that sorts as x does, if x is not negative. It is quicker to compare than a float.
func ordinal(x float32) uint32 { return math.Float32bits(x) &^ (1 << 31) }
