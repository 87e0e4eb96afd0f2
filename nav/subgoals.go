package nav

import (
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/internal/bitboard"
)

// Beyond these a layer is too large, too cluttered, too simple or too open for subgoals to be worth their memory, or quicker than jumps.
const (
	mostSubgoalTiles = 4096 * 4096
	mostSubgoals     = 1 << vertexBits
	leastSubgoals    = 100
	leastDetour      = 100 // ways must exceed the straight ones by one part in so many
	mostArcs         = 1 << 22
	mostSweepWork    = 1 << 16
)

// Subgoals is preparation that makes a long [Search] up to several times faster, and leaves it exact. It is a graph of the corners of a
// layer's walls (Uras, Koenig and Hernández, 2013), with each one's distance from some landmarks (Goldberg and Harrelson, 2005).
//
// It is built a little at a time, by [Subgoals.Work], which also repairs it after edits. Searches go without it until it has been built, and
// after an edit until [Subgoals.Mend] has caught up. So they do on a grid that is four-way or has fences, or is too large, simple or open
// to gain. Any number of searches may use it at once, between calls of its methods.
//
// It keeps eight landmarks. It is not built on a grid of over 4096×4096 tiles or 131,072 corners, with under 100 corners, or
// so open that paths are within 1% of the straight ones. A search uses it from a distance of 24 tiles, or farther on a map
// of wide spaces. Edits to costs and links need no repair.
//
// An AI builds subgoals for its small walkers from spare budget, once long searches have kept it busy on a grid without tile
// costs.
type Subgoals struct {
	subgoalView //lint:ignore U1000 hidden.Of reaches it
	layer       *Layer
	version     uint64 // of the grid, at the last Update
	// paid is the work that has been granted to the build, and is all that is saved of that. If a restore has taken it back, what has been
	// built is ahead of it, and is kept but not yet used.
	paid   int
	done   int  // in quarters of a unit
	area   Area // of the grid
	task   task
	cursor int

	// The layer's rows: when the build began, at the last Update, and with all that has been open since the former.
	base, seen, tiles []uint64
	drift             int // the tiles in which base and seen differ

	plain    bitboard.Pair // those of tiles that are not vertices
	marks    []uint64      // the vertices of base
	before   []uint32      // for each word of those, how many earlier ones have
	vertices []vertex      // those in reading order, and then the ones that edits have added
	surveyed int           // how many the former are
	arcs     int
	swept    int // the work of a sweep from each of them, in all
	survey
	mending
	jumpCache

	// Scratch.
	found   []arc
	words   []int32
	added   []uint32
	decoded []uint64
}

// vertex is a subgoal: an open tile beside the corner of a wall, or beside a tile that an edit has opened.
type vertex struct {
	arcs    []arc
	x, y    int16
	corners uint8 // bit h for a corner between heading h and the next
	bare    bool  // it has too many jumps to keep

	queued, lowered bool // it is in those lists of mending
}

func (v *vertex) tile() Tile { return Tile{int(v.x), int(v.y)} }

// arc leads to a subgoal by diagonal steps and then straight ones.
type arc struct {
	to     uint32 // its number, above the bearing
	dx, dy int16
}

func (e arc) vertex() uint32   { return e.to >> 4 }
func (e arc) bearing() bearing { return bearing(e.to & 15) }
func (e arc) cost() int64      { return shares(int(e.dx), int(e.dy)) }

// shares returns the cost of the shortest way on open ground, in shares.
func shares(dx, dy int) int64 {
	dx, dy = max(dx, -dx), max(dy, -dy)
	return int64(max(dx, dy))*straightShare + int64(min(dx, dy))*(diagonalShare-straightShare)
}

// NewSubgoals returns those of a layer, with nothing built yet.
func NewSubgoals(l *Layer) *Subgoals { return &Subgoals{layer: l} }

// Update takes in the grid's edits, and reports whether they are too many to repair, so that the build must begin again. That is once
// a 64th of the tiles have changed, or the corners have doubled. Work and Mend call it too.
func (g *Subgoals) Update() (undone bool) {
	if g.paid == 0 || g.version == g.layer.grid.Version() {
		return false
	}
	if !g.suits() || !g.fits() || len(g.vertices) > 2*g.surveyed+1024 {
		g.paid = 0
		return true
	}
	changed, drift := g.changes(g.version)
	most := 64 + g.layer.grid.width*g.layer.grid.height/64
	if g.task == abandoned && g.paid >= g.done { // a few walls may make them worth having
		most = 64
	}
	if drift > most {
		g.paid = 0
		return true
	}
	g.see(changed, drift)
	return false
}

func (g *Subgoals) rows() *bitboard.Board { return &g.plain[bitboard.Rows] }

// tileOf returns that of a bit of a word of the rows.
func (g *Subgoals) tileOf(word, bit int) Tile {
	return Tile{word%g.rows().Stride*64 + bit - bitboard.Margin, word/g.rows().Stride - bitboard.Margin}
}

// changes returns the words of the rows that differ from those that have been seen, which are all in edits since a version, and the drift
// that they make.
func (g *Subgoals) changes(since uint64) (words []int32, drift int) {
	open := &g.layer.open()[bitboard.Rows]
	words = g.words[:0]
	g.layer.eachDamage(since, func(a Area) {
		for y := a.Min.Y; y <= a.Max.Y; y++ {
			for i, last := open.Index(a.Min.X, y)/64, open.Index(a.Max.X, y)/64; i <= last; i++ {
				if open.Words[i] != g.seen[i] {
					words = append(words, int32(i))
				}
			}
		}
	})
	g.words, drift = distinctWords(words), g.drift
	for _, i := range g.words {
		drift += bits.OnesCount64(open.Words[i]^g.base[i]) - bits.OnesCount64(g.seen[i]^g.base[i])
	}
	return g.words, drift
}

func distinctWords(words []int32) []int32 {
	slices.Sort(words)
	return slices.Compact(words)
}

// see takes on such changes.
func (g *Subgoals) see(words []int32, drift int) {
	open := g.layer.open()[bitboard.Rows].Words
	for _, i := range words {
		first := g.tileOf(int(i), 0)
		g.damage(first.X, first.Y, open[i]^g.seen[i])
		g.seen[i] = open[i]
	}
	if g.built() {
		g.unread = append(g.unread, words...)
	}
	if len(g.unread) > 2*len(g.seen) {
		g.unread = distinctWords(g.unread)
	}
	g.drift, g.version = drift, g.layer.grid.Version()
}

// listUnread lists every word that absorb could have something to do for, and at least one.
func (g *Subgoals) listUnread() {
	g.unread = append(g.unread[:0], int32(g.rows().Index(0, 0)/64))
	for i, word := range g.seen {
		if word != g.base[i] || word != g.tiles[i] {
			g.unread = append(g.unread, int32(i))
		}
	}
}

func (g *Subgoals) suits() bool {
	grid := g.layer.grid
	return !grid.fenced && !grid.layout.FourWay && grid.width*grid.height <= mostSubgoalTiles
}

// fits reports whether what has been built is for a grid of the layer's size.
func (g *Subgoals) fits() bool { return g.task != unbegun && g.area == g.layer.grid.whole() }

// Busy reports whether [Subgoals.Work] has work to do, as of the last Update.
func (g *Subgoals) Busy() bool {
	return g.suits() && (g.paid == 0 || g.paid < g.done || g.task < complete || g.built() && (g.staleCount > 0 || !g.mended()))
}

// built reports whether all that is left to do is repair.
func (g *Subgoals) built() bool { return g.task == complete && g.paid >= g.done }

func (g *Subgoals) mended() bool { return len(g.unread) == 0 && len(g.pending) == 0 }

func (g *Subgoals) ready() bool {
	return g.built() && g.mended() && g.version == g.layer.grid.Version()
}

// Work builds or repairs until that is done or it has spent budget, and returns the work units spent, of about 10 ns each.
func (g *Subgoals) Work(budget int) (spent int) {
	g.Update()
	if !g.Busy() || budget < 1 {
		return 0
	}
	most, work := 4*min(budget, 1<<28), 0
	if !g.built() {
		work = g.build(most)
	}
	work += g.mend(most - work)
	for work < most && g.built() && g.mended() && g.staleCount > 0 {
		work += g.renewNext()
	}
	return (work + 3) / 4
}

// Mend is the part of [Subgoals.Work] that searches wait for after an edit, which is usually a few thousand units. Call it before them.
func (g *Subgoals) Mend(budget int) (spent int) {
	g.Update()
	return (g.mend(4*min(budget, 1<<28)) + 3) / 4
}

func (g *Subgoals) mend(most int) (work int) {
	for work < most && g.built() && !g.mended() {
		if len(g.unread) > 0 {
			work += g.absorb()
		} else {
			work += g.relax()
		}
	}
	return work
}

// number returns that of the vertex on a tile, if there is one.
func (g *Subgoals) number(t Tile) (number uint32, ok bool) {
	place := g.rows().Index(t.X, t.Y)
	marks := g.marks[place>>6]
	if marks>>(place&63)&1 != 0 {
		return g.before[place>>6] + uint32(bits.OnesCount64(marks&(1<<(place&63)-1))), true
	}
	if (g.tiles[place>>6]&^g.rows().Words[place>>6])>>(place&63)&1 == 0 {
		return 0, false
	}
	return g.addedNumber(t)
}
