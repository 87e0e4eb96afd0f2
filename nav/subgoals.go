package nav

import (
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/internal/bitboard"
	"github.com/noumiso/noumiso/internal/wire"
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
// It is built a little at a time, by [Subgoals.Work], and built again once a tile has opened or closed. Until then, searches go without it.
// So they do on a grid that is four-way or has fences, or is too large, simple or open to gain. Any number of searches may use it at
// once, between calls of its methods.
//
// It keeps eight landmarks. It is not built on a grid of over 4096×4096 tiles or 131,072 corners, with under 100 corners, or
// so open that paths are within 1% of the straight ones. A search uses it from a distance of 24 tiles, or farther on a map
// of wide spaces. Edits to costs and links undo nothing.
//
// An AI builds subgoals for its small walkers from spare budget, once long searches have kept it busy on a grid without tile
// costs.
type Subgoals struct {
	layer   *Layer
	version uint64 // of the grid, at the last Update
	// paid is the work that has been granted since the walls changed. Only this is saved. If a restore has taken it back, what has been built
	// is ahead of it, and is kept but not yet used.
	paid int

	tiles  []uint64 // the layer's rows, as what is built knows them
	built  int      // in quarters of a unit
	task   task
	cursor int

	plain    bitboard.Pair // the open tiles that are not subgoals
	before   []uint32      // for each word of the rows, how many subgoals earlier ones have
	vertices []vertex      // in reading order
	arcs     int
	swept    int   // the work of a sweep from each vertex, in all
	spare    []arc // the rest of the last chunk that arcs were cut from
	found    []arc // scratch
	survey
}

// vertex is a subgoal: an open tile beside the corner of a wall.
type vertex struct {
	arcs    []arc
	x, y    int16
	corners uint8 // bit h for a corner between heading h and the next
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

// Update takes in the grid's edits, and reports whether they have undone any work. After an edit of any kind, searches go without
// the subgoals until this or Work has been called.
func (g *Subgoals) Update() (undone bool) {
	undone = g.paid > 0 && !g.describes(g.version)
	if undone {
		g.paid = 0
	}
	g.version = g.layer.grid.Version()
	return undone
}

// describes reports whether what has been built is for the layer as it is, given that it was at a version, unless that is 0.
func (g *Subgoals) describes(since uint64) bool {
	rows := &g.layer.open()[bitboard.Rows]
	same := g.suits() && len(g.tiles) == len(rows.Words) && g.plain[bitboard.Rows].Stride == rows.Stride
	g.layer.eachDamage(since, func(a Area) {
		for y := a.Min.Y; y <= a.Max.Y && same; y++ {
			first, end := rows.Index(a.Min.X, y)/64, rows.Index(a.Max.X, y)/64+1
			same = slices.Equal(g.tiles[first:end], rows.Words[first:end])
		}
	})
	return same
}

func (g *Subgoals) suits() bool {
	grid := g.layer.grid
	return !grid.fenced && !grid.layout.FourWay && grid.width*grid.height <= mostSubgoalTiles
}

// Busy reports whether [Subgoals.Work] has work to do, as of the last Update.
func (g *Subgoals) Busy() bool { return g.suits() && (g.task < complete || g.paid < g.built) }

func (g *Subgoals) ready() bool {
	return g.task == complete && g.paid >= g.built && g.version == g.layer.grid.Version()
}

// Work builds until that is done or it has spent budget, and returns the work units spent, of about 10 ns each.
func (g *Subgoals) Work(budget int) (spent int) {
	g.Update()
	if !g.Busy() || budget < 1 {
		return 0
	}
	before := g.paid
	g.pay(g.paid+4*min(budget, 1<<28), g.paid == 0)
	return (g.paid - before + 3) / 4
}

// pay builds as far as some work in all allows. Unless it has doubts, what is built already is for the layer as it is.
func (g *Subgoals) pay(work int, doubts bool) {
	if doubts && !g.describes(0) {
		g.task, g.built = unbegun, 0
	}
	for g.task < complete && g.built < work {
		g.built += g.step()
	}
	g.paid = work
	if g.task >= complete {
		g.paid = min(work, g.built)
	}
}

// Code saves how far the work has come, or restores that, after the grid. Restoring builds at once whatever of it is missing.
func (g *Subgoals) Code(c *wire.Coder) {
	g.Update()
	paid := g.paid
	c.Int(&paid)
	if c.Reading() {
		doubts := g.paid == 0
		g.paid = 0
		if paid > 0 && g.suits() {
			g.pay(paid, doubts)
		}
	}
}

// number returns that of the vertex on a tile, if there is one.
func (g *Subgoals) number(t Tile) (number uint32, ok bool) {
	rows := &g.plain[bitboard.Rows]
	place := rows.Index(t.X, t.Y)
	subgoals := g.tiles[place>>6] &^ rows.Words[place>>6]
	return g.before[place>>6] + uint32(bits.OnesCount64(subgoals&(1<<(place&63)-1))), subgoals>>(place&63)&1 != 0
}
