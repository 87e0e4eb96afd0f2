package nav

import (
	"math/bits"

	"github.com/noumiso/noumiso/internal/bitboard"
	"github.com/noumiso/noumiso/internal/bitset"
)

// This file keeps the jumps from each vertex. An edit makes stale those whose scans it lies among, and searches scan from such a vertex
// anew until its jumps have been renewed.

type jumpCache struct {
	scanned    []extent // by vertex: round all that its scans have read, unless it is stale
	groups     []extent // round those of each 64 vertices
	stale      bitset.Set
	staleCount int
	renewing   int   // the next vertex to look at
	spare      []arc // the rest of the last chunk that arcs were cut from
}

// mostKeptArcs is for a vertex. With more, a search would gain little over scanning.
const mostKeptArcs = 256

// extent is the tiles between four lines. The zero value has none.
type extent struct{ left, top, right, bottom int16 }

// meets reports whether it holds any tile of a row from first to last.
func (e extent) meets(first, last, y int16) bool {
	return (e.top-y)&(y-e.bottom)&(e.left-last)&(first-e.right) < 0
}

// coverVertices makes room for any that have been added.
func (g *Subgoals) coverVertices() {
	n := len(g.vertices)
	g.scanned = append(g.scanned, make([]extent, max(n-len(g.scanned), 0))...)
	g.groups = append(g.groups, make([]extent, max(n/64+1-len(g.groups), 0))...)
	g.stale = append(g.stale, make([]uint64, max(n/64+1-len(g.stale), 0))...)
}

// damage makes stale the jumps that may depend on some tiles along a row.
func (g *Subgoals) damage(x, y int, tiles uint64) {
	for tiles != 0 {
		start := bits.TrailingZeros64(tiles)
		end := start + bits.TrailingZeros64(^(tiles >> start))
		tiles &^= bitboard.Low(end)
		first, last := int16(x+start), int16(x+end-1)
		for group, around := range g.groups {
			if !around.meets(first, last, int16(y)) {
				continue
			}
			var hits uint64
			for i, own := range g.scanned[min(64*group, len(g.vertices)):min(64*group+64, len(g.vertices))] {
				if own.meets(first, last, int16(y)) {
					hits |= 1 << (i & 63)
				}
			}
			g.staleCount += bits.OnesCount64(hits &^ g.stale[group])
			g.stale[group] |= hits
			if g.stale[group] == ^uint64(0) {
				g.groups[group] = extent{}
			}
		}
	}
}

// renewNext renews the jumps of the next stale vertex, of which there must be one.
func (g *Subgoals) renewNext() (work int) {
	for g.renewing %= len(g.vertices); g.stale[g.renewing>>6]>>(g.renewing&63) == 0; work++ {
		g.renewing |= 63
		g.renewing++
		if g.renewing >= len(g.vertices) {
			g.renewing = 0
		}
	}
	g.renewing += bits.TrailingZeros64(g.stale[g.renewing>>6] >> (g.renewing & 63))
	return work + g.renew(g.renewing)
}

func (g *Subgoals) renew(number int) (work int) {
	v := &g.vertices[number]
	var read Area
	v.corners = g.cornersOf(v.tile())
	var wanted uint16
	for h := range diagonal {
		wanted |= turnsFrom(h, v.corners)
	}
	g.found, read, work = g.jumps(g.found[:0], v.tile(), wanted)
	for i, a := range g.found {
		to, _ := g.number(Tile{int(v.x + a.dx), int(v.y + a.dy)})
		g.found[i].to |= to << 4
	}
	v.bare = len(g.found) > mostKeptArcs
	if !v.bare {
		g.keepArcs(v)
	}
	read = read.widened(2) // a stop depends on the tiles beside it, and an extent leaves its edges out
	own, group := extent{int16(read.Min.X), int16(read.Min.Y), int16(read.Max.X), int16(read.Max.Y)}, &g.groups[number/64]
	if *group == (extent{}) {
		*group = own
	}
	g.scanned[number] = own
	*group = extent{min(group.left, own.left), min(group.top, own.top), max(group.right, own.right), max(group.bottom, own.bottom)}
	g.stale.Remove(int32(number))
	g.staleCount--
	return work + 4*len(g.found)
}

// keepArcs gives a vertex those that have been found.
func (g *Subgoals) keepArcs(v *vertex) {
	if n := len(g.found); cap(v.arcs) < n {
		if len(g.spare) < n {
			g.spare = make([]arc, max(n, 4096))
		}
		v.arcs, g.spare = g.spare[:n:n], g.spare[n:]
	}
	v.arcs = append(v.arcs[:0], g.found...)
}

// cornersOf returns those of a tile, as of the last Update.
func (g *Subgoals) cornersOf(t Tile) uint8 {
	place := g.rows().Index(t.X, t.Y)
	c, bit := wallCorners(g.seen, int(place>>6), g.rows().Stride), place&63
	return uint8(c[0]>>bit&1 | c[1]>>bit&1<<1 | c[2]>>bit&1<<2 | c[3]>>bit&1<<3)
}

// jumps appends an arc, without its vertex, to each jump point that the scans from a tile come to on some bearings. It also returns the
// area in which those scans have ended.
func (g *Subgoals) jumps(dst []arc, from Tile, wanted uint16) (arcs []arc, read Area, work int) {
	lanes := g.layer.freshLanes()
	if lanes[0].open(lanes[0].place(from)) == 0 {
		return dst, Area{from, from}, expandWork
	}
	var reach [4]int // along each heading
	for h := range diagonal {
		if l := &lanes[h]; wanted>>(4*h)&1 != 0 {
			reach[h] = l.nextStop(l.place(from))
			if l.open(l.place(from)+reach[h]) != 0 {
				dst = append(dst, arc{uint32(4 * h), int16(reach[h] * l.dx), int16(reach[h] * l.dy)})
			}
		}
	}
	for h := range diagonal {
		if wanted>>(4*h+1)&1 == 0 {
			continue
		}
		a, b := &lanes[h], &lanes[h.next()]
		pa, pb, mostA, mostB := a.place(from), b.place(from), reach[h], reach[h.next()]
		for i := 1; a.open(pa+1)&b.open(pb+1)&a.open(pa+1+a.toNext) != 0; i++ {
			pa, pb = pa+1+a.toNext, pb+1-b.toNext
			na, nb := a.nextStop(pa), b.nextStop(pb)
			mostA, mostB, work = max(mostA, i+na), max(mostB, i+nb), work+diagonalWork+(na+nb)>>6*wordWork
			if a.open(pa+na) != 0 {
				dst = append(dst, arc{uint32(4*h + 1), int16((i+na)*a.dx + i*b.dx), int16((i+na)*a.dy + i*b.dy)})
			}
			if b.open(pb+nb) != 0 {
				dst = append(dst, arc{uint32(4*h + 3), int16(i*a.dx + (i+nb)*b.dx), int16(i*a.dy + (i+nb)*b.dy)})
			}
		}
		reach[h], reach[h.next()] = mostA, mostB
	}
	return dst, Area{Tile{from.X - reach[2], from.Y - reach[3]}, Tile{from.X + reach[0], from.Y + reach[1]}}, work + expandWork
}
