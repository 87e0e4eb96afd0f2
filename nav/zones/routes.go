package zones

import (
	"slices"

	"github.com/noumiso/noumiso/internal/heap"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/internal/corridor"
)

// router fills the tables of sectors, and keeps its memory from one to the next.
type router struct {
	neighbours []uint16 // within the sector, zone after zone
	starts     []int    // where each zone's begin, and the last's end
	open       heap.Min
}

func (r *router) fill(s *sector, layer *nav.Layer) {
	s.routes = s.routes[:0]
	n := len(s.zones) * len(s.gates)
	if n == 0 || n > mostRoutes {
		return
	}
	s.routes = slices.Grow(s.routes, n)[:n]
	for i := range s.routes {
		s.routes[i].length = noRoute
	}
	r.join(s, layer)
	for g := range s.gates {
		r.spread(s, g)
	}
	s.spans = s.spans[:0]
	for _, from := range s.gates {
		for to := range s.gates {
			s.spans = append(s.spans, s.length(from.inside, to))
		}
	}
}

// join lists, for each zone, those from which it can be entered.
func (r *router) join(s *sector, layer *nav.Layer) {
	r.neighbours, r.starts = r.neighbours[:0], append(r.starts[:0], 0)
	for _, z := range s.zones {
		for edge := range corridor.Edges {
			if line := z.Beside(edge); s.box().Contains(line.Min) {
				s.along(line, func(zone int) {
					if s.fences == nil || !corridor.Fenced(layer, s.zones[zone], z) {
						r.neighbours = append(r.neighbours, uint16(zone))
					}
				})
			}
		}
		r.starts = append(r.starts, len(r.neighbours))
	}
}

// spread finds the routes to a gate, by Dijkstra's algorithm.
func (r *router) spread(s *sector, g int) {
	inside, routes := s.gates[g].inside, s.routesTo(g)
	first := s.zoneAt(inside)
	routes[first] = route{0, uint16(first), uint8(inside.X % side), uint8(inside.Y % side)}
	for r.open.Push(int64(first)); len(r.open) > 0; {
		entry := r.open.Pop()
		zone := int(uint16(entry))
		here, onward := s.zones[zone], routes[zone]
		if int64(onward.length) < entry>>16 {
			continue
		}
		exit := s.point(int(onward.x), int(onward.y))
		for _, n := range r.neighbours[r.starts[zone]:r.starts[zone+1]] {
			old := &routes[n]
			if old.length <= onward.length+corridor.Scale {
				continue
			}
			leave := s.zones[n].Facing(here).Nearest(exit)
			length := onward.length + uint32(corridor.Dist(here.Nearest(leave), exit)) + corridor.Scale
			if length < old.length {
				*old = route{length, uint16(zone), uint8(leave.X % side), uint8(leave.Y % side)}
				r.open.Push(int64(length)<<16 | int64(n))
			}
		}
	}
}
