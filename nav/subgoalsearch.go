package nav

// This file is what subgoals add to jump point search. Every jump point is one, so its scans have been made already, and its distances
// from the landmarks give a far better estimate than the straight way does. Only the start's scans are made anew.
// The nodes on those that are not subgoals have a poorer estimate, which is safe, since no way to them is shorter.

// What is charged, in quarters of a unit.
const (
	arcWork      = 1
	landmarkWork = 8 // to look a vertex's distances up
)

// Use has this and later searches go by some subgoals whenever those are ready and for the mover's layer. It must come before
// [Search.Code] restores such a search. nil stops that.
func (s *Search) Use(g *Subgoals) { s.subgoals = g }

func (s *Search) hasSubgoals() bool {
	return s.subgoals != nil && s.subgoals.layer == s.layer && s.subgoals.ready()
}

// wantsSubgoals reports whether the target is far enough for a sweep round it to pay, which takes longer on open ground.
func (s *Search) wantsSubgoals() bool {
	const leastTiles, workPerTile = 24, 6
	if !s.hasSubgoals() || s.request.Haste > 0 || s.restarts > 0 { // any edit would restart it again
		return false
	}
	g, tiles := s.subgoals, int(octile(s.request.From, s.target)/straightCost)
	if 2*g.staleCount > len(g.vertices) { // only the landmarks will help
		tiles /= 2
	}
	return tiles >= max(leastTiles, g.swept/g.surveyed/workPerTile)
}

// locateTarget works out its distances from the landmarks, by way of the vertices around it.
func (s *Search) locateTarget() {
	g := s.subgoals
	arcs, work := g.sweep(s.arcs[:0], s.target)
	s.arcs = arcs
	if number, ok := g.number(s.target); ok {
		s.arcs = append(s.arcs, arc{to: number << 4})
	}
	var least [landmarks]uint32
	for i := range least {
		least[i] = farthest
	}
	for _, a := range s.arcs {
		cost := uint32(a.cost())
		for i, distance := range &g.distances[a.vertex()] {
			least[i] = min(least[i], uint32(distance)+cost)
		}
	}
	for i, distance := range &least {
		s.remote[i] = int32(distance)
	}
	s.work += work + len(s.arcs)*landmarkWork
	s.seen = [4]int{MaxSide, MaxSide, 0, 0}
}

// queue adds a node to the open list, given the number of its vertex if it is one. Estimates are in shares, since they differ widely.
func (s *Search) queue(index uint32, t Tile, cost int64, number uint32, isVertex bool) {
	ahead := shares(t.X-s.target.X, t.Y-s.target.Y)
	if isVertex {
		s.work += landmarkWork
		ahead = max(ahead, s.subgoals.distances[number].apart(&s.remote))
	}
	if cost+ahead*perShare <= s.bound {
		s.open.Push(openEntry(cost/perShare+ahead, index))
	}
}

// recall is the scans from a node that was reached along a heading, if that is a vertex.
func (s *Search) recall(h heading, t Tile, cost int64) (ok bool) {
	g := s.subgoals
	number, ok := g.number(t)
	if !ok {
		return false
	}
	if g.distances[number].apart(&s.remote) <= shares(t.X-s.target.X, t.Y-s.target.Y) {
		if turn := bend(t, s.target); s.walks(t, turn) && s.walks(turn, s.target) {
			s.arrive()
			return true
		}
	}
	v := &g.vertices[number]
	arcs, corners := v.arcs, v.corners
	anew := v.bare || g.stale.Has(int32(number))
	if anew {
		var work int
		corners = g.cornersOf(t)
		s.arcs, _, work = g.jumps(s.arcs[:0], t, turnsFrom(h, corners))
		arcs, s.work = s.arcs, s.work+work
	}
	wanted := turnsFrom(h, corners)
	s.work += len(arcs) * arcWork
	for _, a := range arcs {
		if wanted>>a.bearing()&1 == 0 {
			continue
		}
		s.work += offerWork
		to, sum := Tile{t.X + int(a.dx), t.Y + int(a.dy)}, cost+a.cost()*perShare
		if index, better := s.set.offer(node{sum, packTile(to), uint32(a.bearing().last())<<indexBits | s.current}); better {
			number := a.vertex()
			if anew {
				number, _ = g.number(to)
			}
			s.queue(index, to, sum, number, true)
		}
	}
	return true
}

// turnsFrom returns the bearings that [Search.expand] scans, from a vertex with some corners that was reached along a heading.
func turnsFrom(h heading, corners uint8) uint16 {
	const straight, quadrant = 0b0001, 0b1010
	wanted := uint16(straight) << (4 * h)
	if corners>>h.next()&1 != 0 {
		wanted |= straight<<(4*h.next()) | quadrant<<(4*h)
	}
	if corners>>(h^2)&1 != 0 {
		wanted |= (straight | quadrant) << (4 * h.previous())
	}
	return wanted
}
