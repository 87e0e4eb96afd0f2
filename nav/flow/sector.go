package flow

import (
	"math/bits"

	"github.com/noumiso/noumiso/nav"
)

const (
	sectorSide  = 32
	sectorBytes = 8 * sectorSide * sectorSide
)

// place is a tile of the grid, as Y above X.
type place uint32

func placeOf(t nav.Tile) place { return place(t.Y<<16 | t.X) }
func (p place) tile() nav.Tile { return nav.Tile{X: int(p & 0xffff), Y: int(p >> 16)} }
func (p place) inSector() int  { return int(p>>16%sectorSide*sectorSide + p%sectorSide) }

const sectorBits = ^place((sectorSide-1)<<16 | (sectorSide - 1))

// offsets lead to a tile's neighbours: the straight ways, and then the diagonal ones.
var offsets = [8]place{offset(1, 0), offset(0, 1), offset(-1, 0), offset(0, -1), offset(1, 1), offset(-1, 1), offset(-1, -1), offset(1, -1)}

func offset(dx, dy int) place { return place(dy<<16 + dx) }

// cell is one tile of a field. It has its own copy of the terrain, which makes spreading quick and tells exactly
// what an edit has changed.
type cell struct {
	dist  uint32
	cost  uint16 // in sixteenths; 0 if closed
	moves uint8  // a bit for each of the offsets
	flags flags
}

type flags uint8

const (
	fresh   flags = 1 << iota // its neighbours have yet to hear of its cost
	doubted                   // its cost may have lost its support
	linked                    // a hop starts or ends on it, or has done
	ledge                     // it is an end of a step that a fence allows only one way
)

func (c *cell) ring() uint32 { return c.dist / plainStep }

type sector [sectorSide * sectorSide]cell

func (c *Cache) sectorOf(p place) int {
	return int(p>>16/sectorSide)*c.across + int(p&0xffff/sectorSide)
}

func (c *Cache) corner(sector int) nav.Tile {
	return nav.Tile{X: sector % c.across * sectorSide, Y: sector / c.across * sectorSide}
}

// at returns a tile's cell, or nil if the field does not hold its sector.
func (f *Field) at(p place) *cell {
	if s := f.sectors[f.cache.sectorOf(p)]; s != nil {
		return &s[p.inSector()]
	}
	return nil
}

// hold returns a sector, which it first loads if need be.
func (f *Field) hold(index int) *sector {
	if s := f.sectors[index]; s != nil {
		return s
	}
	c, s := f.cache, f.cache.newSector()
	f.sectors[index] = s
	f.held++
	c.work += sectorWork
	corner := c.corner(index)
	for y := range sectorSide {
		row := f.scan(nav.Tile{X: corner.X, Y: corner.Y + y})
		for x := range sectorSide {
			cost, moves := row.next()
			s[y*sectorSide+x] = cell{dist: endless, cost: cost, moves: moves}
		}
	}
	if c.grid.HasFences() {
		f.fenceSector(s, corner)
	}
	for _, hop := range f.hops {
		for _, p := range [2]place{placeOf(hop.From), placeOf(hop.To)} {
			if c.sectorOf(p) == index {
				s[p.inSector()].flags |= linked
			}
		}
	}
	return s
}

func (f *Field) drop(index int) {
	if s := f.sectors[index]; s != nil {
		f.cache.spare, f.sectors[index] = append(f.cache.spare, s), nil
		f.held--
	}
}

func (c *Cache) newSector() *sector {
	last := len(c.spare) - 1
	if last < 0 {
		return new(sector)
	}
	s := c.spare[last]
	c.spare = c.spare[:last]
	return s
}

// scanner reads the terrain of up to 62 tiles along a row.
type scanner struct {
	layer             *nav.Layer
	tile              nav.Tile
	above, row, below uint64 // from the column before the tile's
	ways              uint8
	uniform           bool
}

func (f *Field) scan(t nav.Tile) scanner {
	run := func(dy int) uint64 { return f.layer.Run(nav.Tile{X: t.X - 1, Y: t.Y + dy}) }
	s := scanner{f.layer, t, run(-1), run(0), run(1), 0xff, f.layer.Uniform()}
	if f.cache.grid.Layout().FourWay {
		s.ways = 0x0f
	}
	return s
}

func (s *scanner) next() (cost uint16, moves uint8) {
	if s.row&2 != 0 {
		cost = 16
		if !s.uniform {
			cost = uint16(s.layer.Cost(s.tile) * 16)
		}
		sides := uint8(s.row>>2&1 | s.below&2 | s.row&1<<2 | s.above&2<<2)
		corners := uint8(s.below>>2&1 | s.below&1<<1 | s.above&1<<2 | s.above&4<<1)
		// Diagonal i lies between sides i and i+1.
		moves = (sides | corners&sides&bits.RotateLeft8(sides*0x11, -1)<<4) & s.ways
	}
	s.above, s.row, s.below, s.tile.X = s.above>>1, s.row>>1, s.below>>1, s.tile.X+1
	return cost, moves
}
