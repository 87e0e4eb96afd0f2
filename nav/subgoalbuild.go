package nav

import (
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/internal/bitboard"
)

// task is what the next step of building does.
type task uint8

const (
	unbegun   task = iota
	marking        // the subgoals on the boards
	listing        // them as vertices
	joining        // each to its neighbours
	measuring      // the distances from the landmarks, along those arcs
	jumping        // from each vertex, for the arcs that searches take
	complete
	abandoned
)

// step does the least piece of building, and returns its work.
func (g *Subgoals) step() (work int) {
	switch g.task {
	case unbegun:
		return g.begin()
	case marking:
		return g.mark()
	case listing:
		return g.list()
	case joining, jumping:
		return g.join()
	}
	return g.measure()
}

func (g *Subgoals) begin() (work int) {
	rows := &g.layer.open()[bitboard.Rows]
	g.tiles = append(g.tiles[:0], rows.Words...)
	for axis, board := range g.layer.open() {
		g.plain[axis] = bitboard.Board{Words: slices.Grow(g.plain[axis].Words[:0], len(board.Words)), Stride: board.Stride}
	}
	g.before = append(slices.Grow(g.before[:0], len(g.tiles)+1), 0)
	g.task, g.cursor = marking, 0
	return 2 * len(g.tiles)
}

// wallCorners returns, for a word of a board, the open tiles that have a corner towards each of +X+Y, -X+Y, -X-Y and +X-Y.
func wallCorners(w []uint64, i, stride int) [4]uint64 {
	if w[i] == 0 { // as in the margins, which have no neighbours
		return [4]uint64{}
	}
	ahead := func(i int) uint64 { return w[i]>>1 | w[i+1]<<63 }
	behind := func(i int) uint64 { return w[i]<<1 | w[i-1]>>63 }
	below, above := w[i]&w[i+stride], w[i]&w[i-stride]
	return [4]uint64{
		below & ahead(i) &^ ahead(i+stride), below & behind(i) &^ behind(i+stride),
		above & behind(i) &^ behind(i-stride), above & ahead(i) &^ ahead(i-stride),
	}
}

// mark fills a few more words of each board.
func (g *Subgoals) mark() (work int) {
	const words = 64
	for axis, board := range g.layer.open() {
		w := board.Words
		for i := g.cursor; i < min(g.cursor+words, len(w)); i++ {
			c := wallCorners(w, i, board.Stride)
			subgoals := c[0] | c[1] | c[2] | c[3]
			g.plain[axis].Words = append(g.plain[axis].Words, w[i]&^subgoals)
			if axis == bitboard.Rows {
				g.before = append(g.before, g.before[i]+uint32(bits.OnesCount64(subgoals)))
			}
			work += 4
		}
	}
	g.cursor += words
	if work > 0 {
		return work
	}
	count := int(g.before[len(g.tiles)])
	if count < leastSubgoals || count > mostSubgoals {
		return g.abandon()
	}
	g.task, g.cursor, g.vertices = listing, 0, slices.Grow(g.vertices[:0], count)
	return 1 + count
}

// list makes the vertices of a row.
func (g *Subgoals) list() (work int) {
	first := int(g.plain[bitboard.Rows].Index(0, g.cursor) / 64)
	for x := 0; x < g.layer.grid.width; x += 64 {
		c := wallCorners(g.tiles, first+x>>6, g.plain[bitboard.Rows].Stride)
		for rest := c[0] | c[1] | c[2] | c[3]; rest != 0; rest &= rest - 1 {
			bit := bits.TrailingZeros64(rest)
			corners := c[0]>>bit&1 | c[1]>>bit&1<<1 | c[2]>>bit&1<<2 | c[3]>>bit&1<<3
			g.vertices = append(g.vertices, vertex{x: int16(x + bit), y: int16(g.cursor), corners: uint8(corners)})
			work += 8
		}
		work += 4
	}
	g.cursor++
	if g.cursor == g.layer.grid.height {
		g.task, g.cursor, g.arcs, g.swept = joining, 0, 0, 0
		work += g.survey.begin(len(g.vertices))
	}
	return work
}

// join finds the arcs of a vertex.
func (g *Subgoals) join() (work int) {
	if g.cursor == len(g.vertices) {
		g.task++
		g.cursor, g.arcs, g.spare = 0, 0, nil
		return 1
	}
	v := &g.vertices[g.cursor]
	if g.task == joining {
		g.found, work = g.sweep(g.found[:0], v.tile())
		g.swept += work + len(g.found)*landmarkWork
	} else {
		g.found, work = g.jumps(g.found[:0], v)
	}
	n := len(g.found)
	if len(g.spare) < n {
		g.spare = make([]arc, max(n, 4096))
	}
	v.arcs, g.spare = g.spare[:n], g.spare[n:]
	copy(v.arcs, g.found)
	g.cursor, g.arcs = g.cursor+1, g.arcs+n
	if work > mostSweepWork || g.arcs > mostArcs {
		work += g.abandon()
	}
	return work + 4*n
}

func (g *Subgoals) abandon() (work int) {
	g.task, g.vertices, g.spare, g.survey = abandoned, nil, nil, survey{}
	return 1
}
