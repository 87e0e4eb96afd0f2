package zones

import (
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/internal/corridor"
)

// space is the zones of one layer. It implements [corridor.Space] and [corridor.Sectors].
type space struct {
	layer   *nav.Layer
	bounds  corridor.Box
	sectors []sector
	across  int
	router  router
}

func newSpace(layer *nav.Layer) corridor.Space {
	width, height := layer.Grid().Size()
	m := &space{layer: layer, across: (width + side - 1) / side}
	m.bounds.Max = corridor.At(nav.Tile{X: width - 1, Y: height - 1})
	m.sectors = make([]sector, m.across*((height+side-1)/side))
	for i := range m.sectors {
		m.sectors[i].origin = corridor.At(nav.Tile{X: i % m.across * side, Y: i / m.across * side})
	}
	return m
}

func (m *space) Repair(area nav.Area) {
	// A sector's gates depend on the tiles just beyond it.
	box := corridor.BoxOf(area).Grown(1)
	lo, hi := m.bounds.Nearest(box.Min), m.bounds.Nearest(box.Max)
	for y := lo.Y / side; y <= hi.Y/side; y++ {
		for x := lo.X / side; x <= hi.X/side; x++ {
			s := &m.sectors[int(y)*m.across+int(x)]
			tiles, borders := s.read(m.layer)
			if tiles {
				s.carve()
				s.indexZones()
			}
			if tiles || borders {
				s.placeGates()
				m.router.fill(s, m.layer)
			}
		}
	}
}

func (m *space) sectorAt(p corridor.Point) *sector {
	return &m.sectors[int(uint16(p.Y)/side)*m.across+int(uint16(p.X)/side)]
}

func (m *space) Cell(p corridor.Point) corridor.Box {
	s := m.sectorAt(p)
	return s.zones[s.zoneAt(p)]
}

func (m *space) AppendCells(dst []nav.Area) []nav.Area {
	for i := range m.sectors {
		for _, zone := range m.sectors[i].zones {
			dst = append(dst, zone.Area())
		}
	}
	return dst
}

func (m *space) Neighbours(dst []corridor.Box, cell corridor.Box) (cells []corridor.Box, support corridor.Box) {
	support = m.sectorAt(cell.Min).box().Grown(1)
	for edge := range corridor.Edges {
		if line := cell.Beside(edge); m.bounds.Contains(line.Min) {
			s := m.sectorAt(line.Min)
			s.along(line, func(zone int) { dst = append(dst, s.zones[zone]) })
			support = support.Union(s.box())
		}
	}
	return dst, support
}

func (m *space) Exits(dst []corridor.Exit, from corridor.Point) (exits []corridor.Exit, sector corridor.Box, ok bool) {
	s := m.sectorAt(from)
	if len(s.routes) == 0 {
		return dst, sector, false
	}
	entry := s.gateAt(from)
	for i, g := range s.gates {
		var length uint32
		if entry >= 0 {
			length = s.spans[entry*len(s.gates)+i]
		} else {
			length = s.length(from, i)
		}
		if length != noRoute {
			dst = append(dst, corridor.Exit{Gate: g.inside, Beyond: g.beyond, Length: int(length)})
		}
	}
	return dst, s.box(), true
}

func (m *space) Trace(dst []corridor.Box, from, to corridor.Point) []corridor.Box {
	s := m.sectorAt(from)
	routes := s.routesTo(s.gateAt(to))
	for zone, last := s.zoneAt(from), -1; zone != last; zone, last = int(routes[zone].next), zone {
		dst = append(dst, s.zones[zone])
	}
	return dst
}
