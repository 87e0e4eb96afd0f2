package nav

import (
	"math/bits"

	"github.com/noumiso/noumiso/internal/heap"
)

// This file keeps the landmarks' distances true under edits.
//
// They need only be lower bounds, so they are those of a map on which every tile that has ever been open still is. A new wall then costs
// nothing but its corners, and a door that opens again costs nothing at all. A tile that opens for the first time is ringed with vertices,
// through which every new way must pass, and the distances are lowered outwards from those.

// mending is what edits have added to the survey. Unlike that it depends on the past, so it is saved as it is.
type mending struct {
	unread  []int32 // words of the rows that have changed since they were absorbed, with repeats
	opened  []uint64
	pending heap.Min // the vertices whose distances may be too far from their neighbours', by the way from the edit
	lowered []lowering

	// The vertices that have been added are found by a hash of their tiles. Numbers here are one more than their own.
	buckets [1 << bucketBits]uint32
	chain   []uint32
}

// lowering is a vertex whose distances have been set since the survey, and what they were before.
type lowering struct {
	number uint32
	was    distances
}

const (
	bucketBits  = 12
	pendingBits = 24 // of a number in an entry
)

func bucketOf(t Tile) uint32 { return packTile(t) * 0x9e3779b1 >> (32 - bucketBits) }

// addedNumber is [Subgoals.number] for the vertices that edits have added.
func (g *Subgoals) addedNumber(t Tile) (number uint32, ok bool) {
	for n := g.buckets[bucketOf(t)]; n != 0; n = g.chain[int(n)-1-g.surveyed] {
		if g.vertices[n-1].tile() == t {
			return n - 1, true
		}
	}
	return 0, false
}

// addVertex makes one of a plain tile.
func (g *Subgoals) addVertex(t Tile) (number uint32) {
	number, bucket := uint32(len(g.vertices)), &g.buckets[bucketOf(t)]
	g.plain.Set(t.X, t.Y, false)
	g.chain, *bucket = append(g.chain, *bucket), number+1
	g.vertices, g.distances = append(g.vertices, vertex{x: int16(t.X), y: int16(t.Y)}), append(g.distances, unmeasured())
	g.coverVertices()
	g.stale.Add(int32(number))
	g.staleCount++
	return number
}

// absorb takes the words that have changed into the graph. Its outcome and its work follow from the tiles, however many others are listed.
func (g *Subgoals) absorb() (work int) {
	const openingWork, vertexWork = 4, 40
	stride := g.rows().Stride
	for _, i := range g.unread {
		if opened := g.seen[i] &^ g.tiles[i]; opened != 0 {
			g.opened[i] = opened
			g.flipTiles(int(i), opened)
			work += openingWork * bits.OnesCount64(opened)
		}
	}
	g.words = g.words[:0]
	for _, i := range g.unread {
		for _, row := range [3]int32{i - int32(stride), i, i + int32(stride)} {
			g.words = append(g.words, row-1, row, row+1)
		}
	}
	for _, word := range distinctWords(g.words) {
		i := int(word)
		if i < 0 || i >= len(g.tiles) || g.tiles[i] == 0 {
			continue
		}
		var rim uint64
		for _, row := range [3]int{i - stride, i, i + stride} {
			rim |= g.opened[row] | g.opened[row]<<1 | g.opened[row]>>1 | g.opened[row-1]>>63 | g.opened[row+1]<<63
		}
		corners := anyCorner(g.seen, i, stride) | anyCorner(g.tiles, i, stride)
		for rest := rim&g.tiles[i]&^g.opened[i] | corners&g.rows().Words[i]; rest != 0; rest &= rest - 1 {
			t := g.tileOf(i, bits.TrailingZeros64(rest))
			number, ok := g.number(t)
			if !ok {
				number = g.addVertex(t)
			}
			g.enqueue(number, 0)
			work += vertexWork
		}
	}
	for _, i := range g.unread {
		g.opened[i] = 0
	}
	g.unread = g.unread[:0]
	return work
}

// flipTiles opens some tiles of a word, or takes that back. They must not be vertices.
func (g *Subgoals) flipTiles(word int, tiles uint64) {
	first := g.tileOf(word, 0)
	g.tiles[word] ^= tiles
	g.plain.Flip(first.X/64, first.Y, tiles)
}

func (g *Subgoals) enqueue(number uint32, cost int64) {
	if v := &g.vertices[number]; !v.queued {
		v.queued = true
		g.pending.Push(min(cost, farthest)<<pendingBits | int64(number))
	}
}

// relax brings the distances of a pending vertex, and of its neighbours, to within their arcs' costs of each other.
func (g *Subgoals) relax() (work int) {
	entry := g.pending.Pop()
	number := uint32(entry & (1<<pendingBits - 1))
	g.vertices[number].queued = false
	g.found, work = g.sweep(g.found[:0], g.vertices[number].tile())
	for _, a := range g.found {
		g.lower(number, &g.distances[a.vertex()], a.cost())
	}
	for _, a := range g.found {
		if g.lower(a.vertex(), &g.distances[number], a.cost()) {
			g.enqueue(a.vertex(), entry>>pendingBits+a.cost())
		}
	}
	return work + popWork + len(g.found)*landmarkWork
}

// lower offers a vertex some distances and a cost beyond those, and reports whether it has taken any.
func (g *Subgoals) lower(number uint32, from *distances, cost int64) (taken bool) {
	own := &g.distances[number]
	for i, distance := range from {
		if sum := int64(distance) + cost; sum < int64(own[i]) {
			g.keepDistances(number)
			own[i], taken = int32(sum), true
		}
	}
	return taken
}

// keepDistances comes before a change to a vertex's, so that a restore can take that back.
func (g *Subgoals) keepDistances(number uint32) {
	if v := &g.vertices[number]; !v.lowered {
		v.lowered, g.lowered = true, append(g.lowered, lowering{number, g.distances[number]})
	}
}

// unmend takes the distances back to those of the survey.
func (g *Subgoals) unmend() {
	for _, entry := range g.pending {
		g.vertices[entry&(1<<pendingBits-1)].queued = false
	}
	for _, l := range g.lowered {
		g.distances[l.number], g.vertices[l.number].lowered = l.was, false
	}
	g.pending, g.lowered = g.pending[:0], g.lowered[:0]
}

// dropVertices takes back those that have been added, but for some in all. It follows unmend.
func (g *Subgoals) dropVertices(keep int) {
	for n := len(g.vertices) - 1; n >= keep; n-- {
		t := g.vertices[n].tile()
		g.damage(t.X, t.Y, 1) // since arcs have its number, and which makes it stale itself
		g.plain.Set(t.X, t.Y, true)
		g.buckets[bucketOf(t)] = g.chain[n-g.surveyed]
		g.stale.Remove(int32(n))
		g.staleCount--
		g.vertices, g.distances, g.chain = g.vertices[:n], g.distances[:n], g.chain[:n-g.surveyed]
	}
}
