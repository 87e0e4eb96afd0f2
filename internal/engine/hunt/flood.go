package hunt

import (
	"errors"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/heap"
	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

const (
	// MaxTiles is the most tiles that a search covers. They are the nearest by walking.
	MaxTiles = 1 << tileBits
	tileBits = 12

	// Walks are in twelfths of a tile, in which a diagonal is nearly whole.
	straight, diagonal = 12, 17

	// settleUnits is the work of taking a tile and reaching its neighbours.
	settleUnits = 35
)

// cell is a tile that a flood has reached.
type cell struct {
	x, y    int16
	walk    int32
	settled bool // its walk is the shortest
	empty   bool // it has been seen since the quarry could have got there
}

func (c *cell) suspect() bool { return c.settled && !c.empty }

func (c *cell) tile() nav.Tile { return nav.Tile{X: int(c.x), Y: int(c.y)} }

// flood visits tiles in the order of the walk to them. Its memory does not grow with the map, and links may lead anywhere.
type flood struct {
	cells    []cell
	frontier heap.Min // walks above indices
	buckets  []uint16 // a hash table: one more than the index of a cell, or 0
}

func (f *flood) clear() {
	f.cells, f.frontier, f.buckets = slices.Grow(f.cells[:0], MaxTiles), slices.Grow(f.frontier[:0], MaxTiles/4), reuse.Zeroed(f.buckets, 2*MaxTiles)
}

// begin starts from the open tile nearest to a place, if there is one near.
func (f *flood) begin(l *nav.Layer, at geom.Vec) {
	const within = 4
	f.clear()
	if t, ok := l.Nearest(at, within); ok {
		f.reach(t, 0)
	}
}

// bucket returns the one that has a tile, or else would get it.
func (f *flood) bucket(t nav.Tile) *uint16 {
	for i := (uint32(t.X)<<16 + uint32(t.Y)) * 0x9E3779B1 >> (31 - tileBits); ; i = (i + 1) % (2 * MaxTiles) {
		if b := &f.buckets[i]; *b == 0 || f.cells[*b-1].tile() == t {
			return b
		}
	}
}

// find returns nil for a tile that has not been reached.
func (f *flood) find(t nav.Tile) *cell {
	if b := *f.bucket(t); b != 0 {
		return &f.cells[b-1]
	}
	return nil
}

func (f *flood) reach(t nav.Tile, walk int32) {
	switch b := f.bucket(t); {
	case *b == 0 && len(f.cells) < MaxTiles:
		f.cells = append(f.cells, cell{x: int16(t.X), y: int16(t.Y), walk: walk})
		*b = uint16(len(f.cells))
		f.frontier.Push(int64(walk)<<tileBits | int64(*b-1))
	case *b != 0 && walk < f.cells[*b-1].walk:
		f.cells[*b-1].walk = walk
		f.frontier.Push(int64(walk)<<tileBits | int64(*b-1))
	}
}

// within reports whether a tile that is yet to be settled may be no farther than so many tiles.
func (f *flood) within(tiles float64) bool {
	return len(f.frontier) > 0 && float64(f.frontier[0]>>tileBits) <= tiles*straight
}

// settle takes the nearest of the frontier, which must not be empty. It returns nil if that had been taken already.
func (f *flood) settle(l *nav.Layer) (c *cell, units int) {
	i := int(f.frontier.Pop() % MaxTiles)
	if f.cells[i].settled {
		return nil, 1
	}
	f.cells[i].settled = true
	from, walk := f.cells[i].tile(), f.cells[i].walk
	for _, d := range [...]nav.Tile{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}} {
		to, next := nav.Tile{X: from.X + d.X, Y: from.Y + d.Y}, walk+straight
		if d.X*d.Y != 0 {
			next = walk + diagonal
		}
		if known := f.find(to); (known == nil || next < known.walk) && l.CanStep(from, to) {
			f.reach(to, next)
		}
	}
	hops := l.HopsFrom(from)
	for _, hop := range hops {
		f.reach(hop.To, walk+int32(hop.Cost*straight))
	}
	return &f.cells[i], settleUnits + 2*len(hops)
}

// shift follows a move of the grid.
func (f *flood) shift(by nav.Tile) {
	clear(f.buckets)
	for i := range f.cells {
		c := &f.cells[i]
		c.x, c.y = c.x+int16(by.X), c.y+int16(by.Y)
		*f.bucket(c.tile()) = uint16(i + 1)
	}
}

func (f *flood) code(c *wire.Coder) {
	if c.Reading() {
		f.clear()
	}
	wire.Resize(c, &f.cells)
	wire.Ints(c, (*[]int64)(&f.frontier))
	for i := range f.cells {
		t := &f.cells[i]
		wire.Int(c, &t.x)
		wire.Int(c, &t.y)
		wire.Flags(c, &t.settled, &t.empty)
		wire.Int(c, &t.walk)
	}
	if !c.Reading() {
		return
	}
	if len(f.cells) > MaxTiles || slices.ContainsFunc(f.frontier, func(entry int64) bool { return entry < 0 || int(entry%MaxTiles) >= len(f.cells) }) {
		c.Fail(errors.New("a saved search is out of order"))
		f.clear()
	}
	f.shift(nav.Tile{})
}
