package nav

import (
	"errors"
	"slices"

	"github.com/noumiso/noumiso/internal/bitboard"
	"github.com/noumiso/noumiso/internal/wire"
)

var errDamagedSubgoals = errors.New("the saved subgoals are damaged")

// Code saves how far the work has come and what edits have changed, or restores that, after the grid. Restoring builds at once
// whatever of it is missing.
func (g *Subgoals) Code(c *wire.Coder) {
	if !c.Reading() {
		g.Update()
	}
	paid := g.paid
	c.Int(&paid)
	if c.Reading() {
		g.paid = 0
	}
	if paid <= 0 {
		return
	}
	open := &g.layer.open()[bitboard.Rows]
	g.codeRows(c, g.base, open)
	if c.Reading() {
		if !g.suits() || c.Err() != nil {
			c.Fail(errDamagedSubgoals)
			return
		}
		g.beginOn(g.decoded)
		g.pay(paid)
		g.see(g.changes(0))
	}
	if g.built() {
		g.codeRepairs(c, open)
	} else if c.Reading() {
		g.forgetEdits()
	}
	if c.Reading() && c.Err() != nil {
		g.paid, g.task = 0, unbegun
	}
}

// codeRows codes the words in which some rows differ from the layer's. A reader leaves the rows in decoded.
func (g *Subgoals) codeRows(c *wire.Coder, rows []uint64, open *bitboard.Board) {
	g.words = g.words[:0]
	if c.Reading() {
		g.decoded = append(g.decoded[:0], open.Words...)
		rows = g.decoded
	}
	for i := 0; i < len(rows) && !c.Reading(); i++ {
		if rows[i] != open.Words[i] {
			g.words = append(g.words, int32(i))
		}
	}
	wire.Ints(c, &g.words)
	for _, i := range g.words {
		x, y := int(i)%open.Stride*64-bitboard.Margin, int(i)/open.Stride-bitboard.Margin
		if !g.layer.grid.Contains(Tile{x, y}) {
			c.Fail(errDamagedSubgoals)
			return
		}
		c.Word(&rows[i])
		rows[i] &= bitboard.Low(g.layer.grid.width - x)
	}
}

func (g *Subgoals) codeRepairs(c *wire.Coder, open *bitboard.Board) {
	if c.Reading() {
		g.unmend()
	}
	g.codeVertices(c, open)
	g.codeDistances(c)
	unread := len(g.unread) > 0
	c.Bool(&unread)
	if c.Reading() {
		g.unread = g.unread[:0]
		if unread {
			g.listUnread()
		}
	}
	g.codeStale(c)
}

// codeVertices codes the tiles that have been opened, and the vertices that have been added. A reader keeps those that it has already.
func (g *Subgoals) codeVertices(c *wire.Coder, open *bitboard.Board) {
	g.codeRows(c, g.tiles, open)
	g.added = g.added[:0]
	for _, v := range g.vertices[g.surveyed:] {
		g.added = append(g.added, packTile(v.tile()))
	}
	wire.Ints(c, &g.added)
	if !c.Reading() || c.Err() != nil {
		return
	}
	same := 0
	for _, v := range g.vertices[g.surveyed:] {
		if same == len(g.added) || packTile(v.tile()) != g.added[same] {
			break
		}
		same++
	}
	g.dropVertices(g.surveyed + same)
	for i, word := range g.decoded {
		if vertices := g.tiles[i] &^ g.rows().Words[i]; (vertices|g.base[i])&^word != 0 {
			c.Fail(errDamagedSubgoals)
			return
		}
		if word != g.tiles[i] {
			g.flipTiles(i, word^g.tiles[i])
		}
	}
	for _, packed := range g.added[same:] {
		t := (&node{tile: packed}).at()
		if !g.layer.grid.Contains(t) || !g.plain.Get(t.X, t.Y) {
			c.Fail(errDamagedSubgoals)
			return
		}
		g.addVertex(t)
	}
}

func (g *Subgoals) codeDistances(c *wire.Coder) {
	for i := range c.Len(len(g.lowered)) {
		var number uint32
		if !c.Reading() {
			number = g.lowered[i].number
		}
		wire.Int(c, &number)
		if number >= uint32(len(g.vertices)) {
			c.Fail(errDamagedSubgoals)
			return
		}
		g.keepDistances(number)
		wire.Plain(c, &g.distances[number])
	}
	wire.Ints(c, (*[]int64)(&g.pending))
	for _, entry := range g.pending {
		number := int(entry & (1<<pendingBits - 1))
		if number >= len(g.vertices) {
			c.Fail(errDamagedSubgoals)
			return
		}
		g.vertices[number].queued = true
	}
}

// codeStale has a reader renew at once the jumps that were not stale.
func (g *Subgoals) codeStale(c *wire.Coder) {
	c.Int(&g.renewing)
	if g.renewing < 0 {
		c.Fail(errDamagedSubgoals)
	}
	words := g.stale[:len(g.vertices)/64+1]
	if !c.Reading() {
		c.Words(words)
		return
	}
	g.decoded = slices.Grow(g.decoded[:0], len(words))[:len(words)]
	c.Words(g.decoded)
	for n := 0; n < len(g.vertices) && c.Err() == nil; n++ {
		switch differ := (g.decoded[n>>6] ^ words[n>>6]) >> (n & 63); {
		case differ == 0:
			n |= 63
		case differ&1 == 0:
		case g.stale.Has(int32(n)):
			g.renew(n)
		default:
			g.stale.Add(int32(n))
			g.staleCount++
		}
	}
}
