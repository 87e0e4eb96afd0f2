package quadtree

import (
	"math/bits"

	"github.com/noumiso/noumiso/internal/bitboard"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/internal/corridor"
)

// levels is a quadtree without pointers. Level k has a bit for each aligned square of 2ᵏ tiles a side, set if all of
// them are open, and a leaf is a set bit whose parent is clear. Nothing in it can remember the order of edits.
// A tile that fences part from the next is clear, like a wall, but is a leaf of its own.
type levels []bitboard.Board

// space is the quadtree of one layer. It implements [corridor.Space].
type space struct {
	levels
	layer *nav.Layer
}

func newSpace(layer *nav.Layer) corridor.Space {
	width, height := layer.Grid().Size()
	l := make(levels, bits.Len(uint(min(width, height))))
	for k := range l {
		l[k] = bitboard.New(width>>k+1, height>>k+1)
	}
	return &space{l, layer}
}

func (s *space) Repair(area nav.Area) {
	// How fences part a tile depends on the next ones.
	for y := max(area.Min.Y-1, 0); y <= area.Max.Y; y++ {
		for word := (area.Min.X - 1) / 64; word <= area.Max.X/64; word++ {
			t := nav.Tile{X: 64 * word, Y: y}
			run := s.layer.Run(t)
			if s.layer.Grid().HasFences() {
				across, down := corridor.Parts(s.layer, t)
				run &^= across | down
			}
			s.set(word, y, run)
		}
	}
}

// set stores 64 tiles of a row, and carries the change up as far as it makes a difference.
func (l levels) set(word, y int, run uint64) {
	for k := 0; k < len(l) && l[k].Row(y)[word] != run; k++ {
		l[k].Row(y)[word] = run
		if k+1 < len(l) {
			half, shift := pairs(run&l[k].Row(y ^ 1)[word]), word%2*32
			word, y = word/2, y/2
			run = l[k+1].Row(y)[word]&^(bitboard.Low(32)<<shift) | half<<shift
		}
	}
}

// pairs returns 32 bits, each of which says whether two neighbouring bits of w are both set.
func pairs(w uint64) uint64 {
	w = w & (w >> 1) & 0x5555555555555555
	w = (w | w>>1) & 0x3333333333333333
	w = (w | w>>2) & 0x0f0f0f0f0f0f0f0f
	w = (w | w>>4) & 0x00ff00ff00ff00ff
	w = (w | w>>8) & 0x0000ffff0000ffff
	return (w | w>>16) & 0x00000000ffffffff
}

func (s *space) AppendCells(dst []nav.Area) []nav.Area {
	width, height := s.layer.Grid().Size()
	for y := range height {
		for x := 0; x < width; x++ {
			if t := (nav.Tile{X: x, Y: y}); s.layer.Open(t) {
				leaf := s.Cell(corridor.At(t)).Area()
				if leaf.Min == t {
					dst = append(dst, leaf)
				}
				x = leaf.Max.X
			}
		}
	}
	return dst
}

// Cell returns the leaf that holds an open tile.
func (l levels) Cell(p corridor.Point) corridor.Box {
	k := 1
	for k < len(l) && l[k].Get(int(p.X)>>k, int(p.Y)>>k) {
		k++
	}
	within := int16(1)<<(k-1) - 1
	return corridor.Box{
		Min: corridor.Point{X: p.X &^ within, Y: p.Y &^ within},
		Max: corridor.Point{X: p.X | within, Y: p.Y | within},
	}
}

func (s *space) Neighbours(dst []corridor.Box, leaf corridor.Box) (leaves []corridor.Box, support corridor.Box) {
	l, fenced := s.levels, s.layer.Grid().HasFences()
	support = parent(leaf).Union(leaf.Grown(1))
	for edge := range corridor.Edges {
		line := leaf.Beside(edge)
		for p := line.Min; line.Reaches(p); {
			last := p
			if l[0].Get(int(p.X), int(p.Y)) || fenced && s.layer.Open(p.Tile()) {
				next := l.Cell(p)
				dst, support, last = append(dst, next), support.Union(parent(next)), next.Max
			}
			p = line.After(last)
		}
	}
	if fenced { // how they part a tile depends on the next ones
		support = support.Grown(1)
	}
	return dst, support
}

// parent returns the square above a leaf, any wall of which may be all that keeps the leaf from growing.
func parent(leaf corridor.Box) corridor.Box {
	within := 2*(leaf.Max.X-leaf.Min.X) + 1
	return corridor.Box{
		Min: corridor.Point{X: leaf.Min.X &^ within, Y: leaf.Min.Y &^ within},
		Max: corridor.Point{X: leaf.Min.X | within, Y: leaf.Min.Y | within},
	}
}
