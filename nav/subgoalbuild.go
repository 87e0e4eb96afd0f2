package nav

import (
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/internal/bitboard"
	"github.com/noumiso/noumiso/internal/reuse"
)

// task is what the next step of building does.
type task uint8

const (
	unbegun   task = iota
	marking        // the subgoals on the boards
	listing        // them as vertices
	joining        // each to its neighbours
	measuring      // the distances from the landmarks, along those arcs
	complete
	abandoned
)

// build spends up to some work on the survey of the layer as it was when that began, and returns how much.
func (g *Subgoals) build(most int) (work int) {
	if g.paid == 0 {
		g.beginOn(g.layer.open()[bitboard.Rows].Words)
		g.see(g.changes(0))
		g.forgetEdits()
	}
	before := g.paid
	g.pay(before + most)
	if g.built() && g.drift > 0 {
		g.listUnread()
	}
	return g.paid - before
}

// pay builds as far as some work in all allows.
func (g *Subgoals) pay(work int) {
	for g.task < complete && g.done < work {
		g.done += g.step()
	}
	g.paid = work
	if g.task >= complete {
		g.paid = min(work, g.done)
	}
}

// forgetEdits leaves a survey that is complete, but has not been paid for, as it was when it ended.
func (g *Subgoals) forgetEdits() {
	if g.task != complete {
		return
	}
	g.unmend()
	g.dropVertices(g.surveyed)
	for i, word := range g.base {
		if word != g.tiles[i] {
			g.flipTiles(i, word^g.tiles[i])
		}
	}
	for n := range int32(len(g.vertices)) {
		g.stale.Add(n)
	}
	g.unread, g.staleCount, g.renewing = g.unread[:0], len(g.vertices), 0
}

// step does the least piece of building, and returns its work.
func (g *Subgoals) step() (work int) {
	switch g.task {
	case marking:
		return g.mark()
	case listing:
		return g.list()
	case joining:
		return g.join()
	}
	return g.measure()
}

// beginOn begins the build for some rows, unless it has begun for just those.
func (g *Subgoals) beginOn(rows []uint64) {
	if g.fits() && slices.Equal(rows, g.base) {
		return
	}
	open := g.layer.open()
	for axis, board := range open {
		g.plain[axis] = bitboard.Board{Words: append(g.plain[axis].Words[:0], board.Words...), Stride: board.Stride}
	}
	g.tiles = append(g.tiles[:0], open[bitboard.Rows].Words...)
	for i, word := range rows {
		if word != g.tiles[i] {
			g.flipTiles(i, word^g.tiles[i])
		}
	}
	g.base, g.seen, g.drift = append(g.base[:0], rows...), append(g.seen[:0], rows...), 0
	g.marks, g.before = slices.Grow(g.marks[:0], len(rows)), append(slices.Grow(g.before[:0], len(rows)+1), 0)
	g.vertices, g.surveyed, g.jumpCache = g.vertices[:0], 0, jumpCache{}
	g.mending = mending{opened: reuse.Zeroed(g.opened, len(rows))}
	g.area, g.task, g.cursor, g.done = g.layer.grid.whole(), marking, 0, 3*len(rows)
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

func anyCorner(w []uint64, i, stride int) uint64 {
	c := wallCorners(w, i, stride)
	return c[0] | c[1] | c[2] | c[3]
}

// mark finds the vertices of a few more words.
func (g *Subgoals) mark() (work int) {
	const words = 64
	for i := g.cursor; i < min(g.cursor+words, len(g.base)); i++ {
		g.marks = append(g.marks, anyCorner(g.base, i, g.rows().Stride))
		g.before = append(g.before, g.before[i]+uint32(bits.OnesCount64(g.marks[i])))
		work += 4
	}
	g.cursor += words
	if work > 0 {
		return work
	}
	count := int(g.before[len(g.tiles)])
	if count < leastSubgoals || count > mostSubgoals {
		return g.abandon()
	}
	g.task, g.cursor, g.surveyed, g.vertices = listing, 0, count, slices.Grow(g.vertices[:0], count+count/8)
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
			g.plain.Set(x+bit, g.cursor, false)
			work += 8
		}
		work += 4
	}
	g.cursor++
	if g.cursor == g.layer.grid.height {
		g.task, g.cursor, g.arcs, g.swept = joining, 0, 0, 0
		work += g.beginSurvey(len(g.vertices))
	}
	return work
}

// join finds the arcs of a vertex.
func (g *Subgoals) join() (work int) {
	if g.cursor == len(g.vertices) {
		g.task++
		return 1
	}
	v := &g.vertices[g.cursor]
	g.found, work = g.sweep(g.found[:0], v.tile())
	g.keepArcs(v)
	n := len(g.found)
	g.cursor, g.arcs, g.swept = g.cursor+1, g.arcs+n, g.swept+work+n*landmarkWork
	if work > mostSweepWork || g.arcs > mostArcs {
		work += g.abandon()
	}
	return work + 4*n
}

// finish drops the arcs that were measured along. Those that searches take have yet to be found.
func (g *Subgoals) finish() (work int) {
	for i := range g.vertices {
		g.vertices[i].arcs = nil
	}
	g.task, g.spare = complete, nil
	g.coverVertices()
	g.forgetEdits()
	return 2 * len(g.vertices)
}

func (g *Subgoals) abandon() (work int) {
	g.task, g.vertices, g.spare, g.survey = abandoned, nil, nil, survey{}
	return 1
}
