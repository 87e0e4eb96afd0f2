package zones

import (
	"math"
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/internal/bitboard"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/internal/corridor"
)

const (
	// side is the width and height of a sector in tiles: one word of a bitboard.
	side = 64
	// mostRoutes bounds a sector's table, and so the memory and the cost of an edit. A sector that would need more is
	// so cluttered that it is searched zone by zone.
	mostRoutes = 16384
)

// sector is a square of the map. It follows from its own tiles and those that border it, and refers to nothing in
// another sector, so it is the same whether it was repaired or built with all the rest.
type sector struct {
	origin corridor.Point
	zones  []corridor.Box
	index  []uint16 // each open tile's zone; empty unless there are several
	gates  []gate
	routes []route  // for each gate, for each zone; empty if there would be too many
	spans  []uint32 // the lengths between gates, from the routes: all that most visits read, in a few cache lines

	open    rows
	borders [corridor.Edges]uint64 // the places along each edge that are open on both sides, and can be left
	fences  *fences                // nil unless there are any in it or on its borders
}

// gate is the middle of an open stretch of a sector's border.
type gate struct{ inside, beyond corridor.Point }

// route is the first step from a zone towards a gate.
type route struct {
	length uint32 // from leave to the gate, or noRoute
	next   uint16 // the zone to enter, which in the gate's zone is that zone
	x, y   uint8  // the tile to leave by, within the sector
}

const noRoute = math.MaxUint32

func (s *sector) point(x, y int) corridor.Point {
	return corridor.Point{X: s.origin.X + int16(x), Y: s.origin.Y + int16(y)}
}

func (s *sector) box() corridor.Box { return corridor.Box{Min: s.origin, Max: s.point(side-1, side-1)} }

func (s *sector) isOpen(p corridor.Point) bool { return s.open[p.Y&(side-1)]>>(p.X&(side-1))&1 != 0 }

// zoneAt returns the number of the zone that holds an open tile.
func (s *sector) zoneAt(p corridor.Point) int {
	if len(s.index) == 0 {
		return 0
	}
	return int(s.index[p.Y&(side-1)*side+p.X&(side-1)])
}

// routesTo returns each zone's route to a gate.
func (s *sector) routesTo(gate int) []route { return s.routes[gate*len(s.zones):][:len(s.zones)] }

// gateAt returns the first gate on a tile, or -1.
func (s *sector) gateAt(p corridor.Point) int {
	return slices.IndexFunc(s.gates, func(g gate) bool { return g.inside == p })
}

// length returns how far a gate is from an open tile, or noRoute.
func (s *sector) length(from corridor.Point, gate int) uint32 {
	r := s.routesTo(gate)[s.zoneAt(from)]
	if r.length == noRoute {
		return noRoute
	}
	return r.length + uint32(corridor.Dist(from, s.point(int(r.x), int(r.y))))
}

func (s *sector) indexZones() {
	s.index = s.index[:0]
	if len(s.zones) < 2 {
		return
	}
	s.index = slices.Grow(s.index, side*side)[:side*side]
	for i, z := range s.zones {
		start, width := int(z.Min.Y%side*side+z.Min.X%side), int(z.Max.X-z.Min.X)+1
		first := s.index[start:][:width]
		for x := range first {
			first[x] = uint16(i)
		}
		for y := range int(z.Max.Y - z.Min.Y) {
			copy(s.index[start+(y+1)*side:], first)
		}
	}
}

// read takes in the sector's tiles and borders, and reports which have changed.
func (s *sector) read(layer *nav.Layer) (tiles, borders bool) {
	for y := range s.open {
		if run := layer.Run(s.point(0, y).Tile()); run != s.open[y] {
			s.open[y], tiles = run, true
		}
	}
	column := func(x int) uint64 { return layer.RunDown(s.point(x, 0).Tile()) }
	row := func(y int) uint64 { return layer.Run(s.point(0, y).Tile()) }
	before := s.borders
	s.borders = [...]uint64{
		corridor.West:  column(-1) & column(0),
		corridor.East:  column(side-1) & column(side),
		corridor.North: row(-1) & row(0),
		corridor.South: row(side-1) & row(side),
	}
	if layer.Grid().HasFences() || s.fences != nil {
		tiles = s.readFences(layer) || tiles
	}
	return tiles, s.borders != before
}

func (s *sector) placeGates() {
	s.gates = s.gates[:0]
	for e := range corridor.Edges {
		across := int(e%2) * (side - 1)
		for open := s.borders[e]; open != 0; {
			first := bits.TrailingZeros64(open)
			length := bits.TrailingZeros64(^(open >> first))
			if s.fences != nil {
				length = min(length, 1+bits.TrailingZeros64(s.fences.breaks[e]>>first))
			}
			open &^= bitboard.Low(first + length)
			p := s.point(across, first+length/2)
			if e >= corridor.North {
				p = s.point(first+length/2, across)
			}
			s.gates = append(s.gates, gate{p, p.Step(e)})
		}
	}
}

// along calls visit with each zone that holds part of a row or column of the sector.
func (s *sector) along(line corridor.Box, visit func(zone int)) {
	for p := line.Min; line.Reaches(p); {
		last := p
		if s.isOpen(p) {
			zone := s.zoneAt(p)
			visit(zone)
			last = s.zones[zone].Max
		}
		p = line.After(last)
	}
}
