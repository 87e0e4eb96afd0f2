package corridor

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/nav"
)

// stride is how many nodes or cells a step takes on, once the way is known.
const stride = 16

// A line of sight may read freeRows, and rowsPerTile more for each tile that it would save.
const (
	freeRows    = 32
	rowsPerTile = 8
)

// retrace follows a few more parents towards the start, which is node 0.
func (s *Search) retrace() {
	for range 4 * stride {
		last := len(s.chain) - 1
		if s.chain[last] == 0 {
			s.corridor = append(s.corridor[:0], Cell{Box: s.space.Cell(At(s.request.From))})
			s.phase, s.chain = unrolling, s.chain[:last]
			return
		}
		s.chain = append(s.chain, s.set.nodes[s.chain[last]].parent)
		s.work += scanWork
	}
}

// unroll adds the cells of the next few nodes to the corridor.
func (s *Search) unroll() {
	for s.work < stride*cellWork && len(s.chain) > 0 {
		n := &s.set.nodes[s.chain[len(s.chain)-1]]
		s.chain = s.chain[:len(s.chain)-1]
		if isGate(n.key) {
			s.cells = s.sectors.Trace(s.cells[:0], s.set.nodes[n.parent].at, n.leave)
			for _, b := range s.cells[1:] {
				s.extend(b)
			}
		}
		if b := s.space.Cell(n.at); n.link == 0 {
			s.extend(b)
		} else {
			s.corridor = append(s.corridor, Cell{b, n.link, n.leave, n.at})
			s.work += cellWork
		}
	}
	if len(s.chain) == 0 {
		s.phase, s.pulled = pulling, 1
		s.funnel.Begin(At(s.request.From))
	}
}

// extend adds a cell that adjoins the last, or drops the last if that was only a step aside.
func (s *Search) extend(b Box) {
	s.work += cellWork
	if last := len(s.corridor) - 1; last > 0 && s.corridor[last-1].Box == b && s.corridor[last].Link == 0 {
		s.corridor = s.corridor[:last]
	} else {
		s.corridor = append(s.corridor, Cell{Box: b})
	}
}

// pull takes the funnel through a few more cells.
func (s *Search) pull() {
	for end := min(s.pulled+stride, len(s.corridor)); s.pulled < end; s.pulled++ {
		s.funnel.Cross(s.corridor[s.pulled-1].Box, s.corridor[s.pulled])
		s.work += portalWork
	}
	if s.pulled == len(s.corridor) {
		s.funnel.End(s.end)
		s.phase, s.pulled, s.kept = straightening, 1, 1
		path := s.funnel.Path
		if len(path) > 2 && !slices.ContainsFunc(path, isLink) && s.sees(s.request.From, s.end.Tile()) {
			s.funnel.Path = slices.Delete(path, 1, len(path)-1)
		}
	}
}

func isLink(leg nav.Leg) bool { return leg.Link != 0 }

// straighten drops a few more waypoints if the mover can slide past them. The funnel bends a path round every corner
// of the corridor, and some of those stand on open ground.
func (s *Search) straighten() {
	path := s.funnel.Path
	for ; s.pulled < len(path); s.pulled++ {
		if s.work > stride*sightWork {
			return
		}
		leg, next := path[s.pulled], s.pulled+1
		if next == len(path) || leg.Link != 0 || path[next].Link != 0 || !s.skips(path[s.kept-1].To, leg.To, path[next].To) {
			path[s.kept] = leg
			s.kept++
		}
	}
	s.funnel.Path = path[:s.kept]
	s.judge()
}

// skips reports whether to go straight from a to c. A long line is dear to check, so it must save enough.
func (s *Search) skips(a, b, c nav.Tile) bool {
	s.work += cellWork
	saved := Dist(At(a), At(b)) + Dist(At(b), At(c)) - Dist(At(a), At(c))
	return rowsBetween(a, c) <= freeRows+saved*rowsPerTile/Scale && s.sees(a, c)
}

// sees reports whether the mover can slide from a to b.
func (s *Search) sees(a, b nav.Tile) bool {
	s.work += sightWork + rowsBetween(a, b)
	return s.spaces.grid.ClearFor(s.request.Mover, s.layer.Center(a), s.layer.Center(b))
}

// rowsBetween returns how many rows or columns of tiles a line of sight reads.
func rowsBetween(a, b nav.Tile) int { return min(max(a.X-b.X, b.X-a.X), max(a.Y-b.Y, b.Y-a.Y)) }

func (s *Search) judge() {
	s.length = s.measure()
	switch {
	case !s.settling && s.request.MaxCost > 0 && s.length > s.request.MaxCost:
		s.tooFar()
	case s.end.Tile() == s.request.To:
		s.status = nav.Found
	default:
		s.status = nav.Partial
	}
}

func (s *Search) measure() (length float64) {
	path := s.funnel.Path
	for i, leg := range path[1:] {
		if leg.Link == 0 {
			length += math.Sqrt(float64(distSq(At(path[i].To), At(leg.To))))
		} else {
			link, _ := s.spaces.grid.Link(leg.Link)
			cost, _ := link.CostFor(s.request.Mover.Class)
			length += cost
		}
	}
	return length
}
