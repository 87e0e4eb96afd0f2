package nav

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/bitboard"
	"github.com/noumiso/noumiso/internal/wire"
)

// MaxRadius is the radius, in tiles, of the widest mover. A wider one fits nowhere.
const MaxRadius = 16

// Mover says who is moving. The zero value is a walker that fits any open tile.
//
// A slanting gap, between two corners of walls, may need to be wider than the disc. For a formation, give the radius of the
// whole.
type Mover struct {
	Class Class
	// Radius is in the game's units; NaN or less than 0 counts as 0. A mover may stand on a tile if its disc, at
	// [Layer.Center], overlaps no wall of its class. Up to half a tile it fits everywhere, up to 1 it needs a gap of
	// two tiles, up to 1½ three, and so on.
	Radius float64
}

// Code saves or restores the mover.
func (m *Mover) Code(c *wire.Coder) {
	wire.Int(c, &m.Class)
	c.Float(&m.Radius)
	if c.Reading() && m.Class >= MaxClasses {
		c.Fail(errDamagedSearch)
		m.Class = Walking
	}
}

// Layer is the grid as movers of one class and size find it. A mover can step between open tiles that share a side,
// and diagonally if all four tiles of the square are open, without its disc overlapping a wall.
// Fences stop some of those steps: see [Layer.CanStep].
//
// A mover stands on the centre of its tile, unless its width, rounded up, is an even number of tiles. Then it stands
// on the tile's +X+Y corner, which is the middle of a gap of that width. So convert between points and a layer's tiles
// with [Layer.TileAt] and [Layer.Center].
//
// A layer follows the grid's edits by itself, and its methods are reads of the grid.
type Layer struct {
	layerView //lint:ignore U1000 hidden.Of reaches it
	grid      *Grid
	class     Class
	room      int // the least squared gap to a wall that the mover needs, in half tiles
	reach     int // how many tiles away an edit can close a tile, or change its cost or its hops
	lattice   lattice

	tiles   *bitboard.Pair // the class's own if reach is 0
	erosion erosion
	lanes   lanes
	regions regions
	network network
	fences  follower

	lazyTiles              lazy
	lazyLanes, lazyRegions stepwise
}

// wideLayers lists the layers that have been made for movers wider than a tile.
type wideLayers struct {
	list atomic.Value // a []*Layer
	mu   sync.Mutex
}

// Layer returns the layer for a mover. Movers of a class whose radii let them stand on the same tiles, on every
// map, get the same pointer, so it can key a cache. A layer takes memory as it is used, and lasts as long as the grid.
func (g *Grid) Layer(m Mover) *Layer {
	m.Class.check()
	radius := g.radiusOf(m) - skin
	if radius <= 0.5 {
		return &g.narrow[m.Class]
	}
	on, room := fit(radius)
	if l := g.wide.find(m.Class, room); l != nil {
		return l
	}
	g.wide.mu.Lock()
	defer g.wide.mu.Unlock()
	l := g.wide.find(m.Class, room)
	if l == nil {
		l = new(Layer)
		*l = newWideLayer(g, m.Class, room, on)
		g.wide.list.Store(append([]*Layer{l}, g.wide.all()...))
	}
	return l
}

func (w *wideLayers) all() []*Layer {
	list, _ := w.list.Load().([]*Layer)
	return list
}

func (w *wideLayers) find(class Class, room int) *Layer {
	for _, l := range w.all() {
		if l.class == class && l.room == room {
			return l
		}
	}
	return nil
}

// Grid returns the grid that the layer belongs to.
func (l *Layer) Grid() *Grid { return l.grid }

// Mover returns a mover that has this layer: the widest, unless it fits nowhere.
// Save it to find the layer again.
func (l *Layer) Mover() Mover {
	return Mover{l.class, float64(math.Sqrt(float64(l.room)) / 2 * l.grid.layout.TileSize)}
}

// Open reports whether the mover may stand on t.
func (l *Layer) Open(t Tile) bool {
	return l.grid.Contains(t) && l.openIn(Area{t, t}).Get(t.X, t.Y)
}

// Run returns a bit for each of the 64 tiles from t towards +X, set if it is open. Bit 0 is t, which may be anywhere.
func (l *Layer) Run(t Tile) uint64 {
	if t.X <= -bitboard.Margin || t.X >= l.grid.width || uint(t.Y) >= uint(l.grid.height) {
		return 0
	}
	return l.openIn(Area{t, Tile{t.X + 64, t.Y}})[bitboard.Rows].Run(t.X, t.Y)
}

// Board returns the open tiles, which hold until the next edit. It is for avoidance.
func (m *layerMachinery) Board() *bitboard.Board {
	return &(*Layer)(m).openIn(m.grid.whole())[bitboard.Rows]
}

// RunDown is [Layer.Run] towards +Y.
func (l *Layer) RunDown(t Tile) uint64 {
	if t.Y <= -bitboard.Margin || t.Y >= l.grid.height || uint(t.X) >= uint(l.grid.width) {
		return 0
	}
	return l.openIn(Area{t, Tile{t.X, t.Y + 64}})[bitboard.Columns].Run(t.Y, t.X)
}

// Clear is [Grid.ClearFor] in tile space, for a disc of any radius among the walls and fences of the layer's class.
func (l *Layer) Clear(a, b geom.Vec, radius float64) bool {
	g := l.grid
	if g.fenced || g.layout.OpenOutside {
		return l.clearOfAll(a, b, radius)
	}
	return g.covers(a) && g.covers(b) && slide(g.passable[l.class], a, b, radius)
}

// clearOfAll is Clear for any grid. Most have no need of it.
func (l *Layer) clearOfAll(a, b geom.Vec, radius float64) bool {
	g := l.grid
	if g.layout.OpenOutside {
		return g.clearOutside(l.class, a, b, radius) && !l.Crosses(a, b, radius)
	}
	return g.covers(a) && g.covers(b) && slide(g.passable[l.class], a, b, radius) && !l.Crosses(a, b, radius)
}

// Uniform reports whether every tile costs the layer's class 1.
func (l *Layer) Uniform() bool { return l.grid.costs[l.class].used == 0 }
