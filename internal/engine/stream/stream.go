// Package stream leads crowds round their own queues, and round bodies that stand.
//
// A stream is the quickest way to one tile, its seed, from the ground that its walkers are on. The seed is their goal, or a
// point some way along their paths, so walkers with different goals share a stream while they share a way. It is a
// fast-marching field (Sethian) in which slow bodies make the ground dear, as in Treuille, Cooper and Popović, "Continuum
// Crowds". Streams are opened only where walkers are held up, and renewed only while they are.
//
// All is in tile space.
package stream

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/nav"
)

// Weight is what decides which bodies are in a walker's way, and which of those make way for it.
type Weight struct {
	Radius     float32
	Layers     uint16
	Team       uint8
	RightOfWay int8
}

// Rounded returns a weight that walkers of nearly one size have in common. It is never smaller.
func (w Weight) Rounded() Weight {
	w.Radius = float32(math.Ceil(float64(float64(w.Radius)*10)-1e-3)) / 10
	return w
}

// Kind is what those who share a stream have in common.
type Kind struct {
	Layer  *nav.Layer
	Weight Weight
	// Target is the agent whose tile is the seed, if any.
	Target entity.ID
	Scope  Scope
}

// Scope is whom a stream is for, and how far it looks.
type Scope uint8

const (
	// Shared leads a crowd, and takes all who are going its way.
	Shared Scope = iota
	// Local leads a few round those who stand.
	Local
	// Thorough is for those whom the others have failed. It looks much farther for a way round.
	Thorough
)

// ID names a stream of one set. Zero is none.
type ID uint16

// Stream may be read, and told of its walkers, by any number of goroutines between the calls that change its [Set].
type Stream struct {
	Kind
	id   ID // zero in a free slot
	seed nav.Tile

	pages []page // by key
	built bool
	spent bool // its last build could not reach someone, so it takes no more walkers

	// In game seconds.
	usedAt, slowedAt, movedAt, builtAt, dueAt, countedAt float64
	congested                                            bool // its last build met a slow body

	// What its walkers have said. Each is a union, a sum or a maximum, so their order does not matter.
	news       atomic.Uint32
	complaints atomic.Uint32                   // of being held up, since they were last counted
	wanted     [len(compass) + 1]atomic.Uint64 // the outermost tile in each direction, and one that it lacks
}

// News is what a walker tells its stream.
type News uint32

// The news.
const (
	used News = 1 << iota
	// Slowed says that the walker is held up.
	Slowed
	// Moved says that it has made headway.
	Moved
)

var compass = [...]nav.Tile{{X: 1}, {X: 1, Y: 1}, {Y: 1}, {X: -1, Y: 1}, {X: -1}, {X: -1, Y: -1}, {Y: -1}, {X: 1, Y: -1}}

// ID returns the stream's.
func (s *Stream) ID() ID { return s.id }

// Seed returns the tile that the stream leads to.
func (s *Stream) Seed() nav.Tile { return s.seed }

// Tell keeps the stream open, and has its next build reach a walker's tile.
func (s *Stream) Tell(t nav.Tile, news News) {
	if all := uint32(news | used); s.news.Load()&all != all {
		s.news.Or(all)
	}
	if news&Slowed != 0 {
		s.complaints.Add(1)
	}
	for i, way := range compass {
		raise(&s.wanted[i], uint64(4*nav.MaxSide+way.X*t.X+way.Y*t.Y)<<32|uint64(tilemath.Pack(t)))
	}
	if !s.At(t).Reached() {
		raise(&s.wanted[len(compass)], 1<<32|uint64(tilemath.Pack(t)))
	}
}

func raise(most *atomic.Uint64, v uint64) {
	for old := most.Load(); v > old && !most.CompareAndSwap(old, v); {
		old = most.Load()
	}
}

// Near reports whether a tile could be on the ground of an ordinary stream.
func (s *Stream) Near(t nav.Tile) bool {
	x, y := t.X-s.seed.X, t.Y-s.seed.Y
	return x*x+y*y <= longestWay*longestWay
}

// Built reports whether the stream has cells yet.
func (s *Stream) Built() bool { return s.built }

// Barrier returns the first tile on the way from one that a firm body covers, if there is any.
func (s *Stream) Barrier(from nav.Tile) (t nav.Tile, barred bool) {
	const farthest = 1024
	reader := Reader{Stream: s}
	for range farthest {
		cell := reader.At(from)
		if cell.Firm() || !cell.Reached() || cell.Steps() == 0 {
			return from, cell.Firm()
		}
		from = cell.Next(from)
	}
	return from, false
}

// Spent reports whether the stream will never reach the tiles that it lacks.
func (s *Stream) Spent() bool { return s.spent }

// side is that of a page, in tiles.
const side = 16

// page is a square of a stream's cells.
type page struct {
	key   uint32 // the packed tile at its corner
	cells *[side * side]Cell
}

func keyOf(t nav.Tile) uint32 { return tilemath.Pack(t) &^ ((side-1)<<16 | (side - 1)) }
func within(t nav.Tile) int   { return t.Y&(side-1)*side + t.X&(side-1) }

func (s *Stream) page(key uint32) *[side * side]Cell {
	lo, hi := 0, len(s.pages)
	for lo < hi {
		if middle := (lo + hi) / 2; s.pages[middle].key < key {
			lo = middle + 1
		} else {
			hi = middle
		}
	}
	if lo < len(s.pages) && s.pages[lo].key == key {
		return s.pages[lo].cells
	}
	return nil
}

// At returns a tile's cell, which is zero if the stream knows nothing of it.
func (s *Stream) At(t nav.Tile) Cell {
	if cells := s.page(keyOf(t)); cells != nil {
		return cells[within(t)]
	}
	return Cell{}
}

// Reader reads cells that lie near each other more quickly than [Stream.At].
type Reader struct {
	Stream *Stream
	key    uint32
	cells  *[side * side]Cell
}

// At is [Stream.At].
func (r *Reader) At(t nav.Tile) Cell {
	if key := keyOf(t); key != r.key || r.cells == nil {
		r.key, r.cells = key, r.Stream.page(key)
	}
	if r.cells == nil {
		return Cell{}
	}
	return r.cells[within(t)]
}

// Cell is what a stream says of one tile.
type Cell struct {
	x, y  int8  // the way on
	steps uint8 // to the seed, across and down
	flags flags
}

type flags uint8

const (
	reached flags = 1 << iota
	wall
	reopened // it counts as a wall, though it is open again
	firm     // a body that will not make way covers it
	blocked  // its only ways lead through such bodies
	wanted
	dead // it is a firm one from which the build does not go on
)

// Reached reports whether the cell has a way on.
func (c Cell) Reached() bool { return c.flags&reached != 0 }

// Firm reports whether a body that will not make way is on the tile, or too near it.
func (c Cell) Firm() bool { return c.flags&firm != 0 }

// Blocked reports whether the stream has found no way round such bodies. It then leads up to them.
func (c Cell) Blocked() bool { return c.flags&blocked != 0 }

// Steps returns how many steps across and down the seed is, up to 255.
func (c Cell) Steps() int { return int(c.steps) }

// Way returns the direction on, of length about 1, or zero on the seed.
func (c Cell) Way() geom.Vec { return geom.Vec{X: float64(c.x), Y: float64(c.y)}.Scale(1. / 127) }

// Next returns the tile beside t, across or down, that lies most nearly along the way.
func (c Cell) Next(t nav.Tile) nav.Tile {
	switch {
	case max(c.x, -c.x) >= max(c.y, -c.y):
		t.X += int(min(max(c.x, -1), 1))
	default:
		t.Y += int(min(max(c.y, -1), 1))
	}
	return t
}

func sortPages(pages []page) {
	slices.SortFunc(pages, func(a, b page) int { return int(a.key) - int(b.key) })
}
