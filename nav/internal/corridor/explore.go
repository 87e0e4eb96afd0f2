package corridor

import "github.com/noumiso/noumiso/nav"

const (
	// near is the distance within which the middle of a gate would be a noticeable detour.
	near = 64 * Scale
	// roomy is the width of portal that a zone search prefers. Otherwise it would thread the slivers along a slanting
	// wall, and leave a group no room in the corridor.
	roomy = 4
)

// begin queues the start, to look for the goal or else to settle for the tile nearest to it.
func (s *Search) begin(settling bool) {
	s.work += beginWork
	start := At(s.request.From)
	s.phase, s.settling, s.end = exploring, settling, start
	s.detailed, s.limit = s.aim.goal.box(), endless
	if Dist(start, s.aim.goal) < near {
		s.detailed = s.detailed.Union(start.box())
	}
	if s.request.MaxCost > 0 {
		s.limit = int64(min(s.request.MaxCost, 1<<40) * Scale)
		if !settling && !s.lure.links && int64(Dist(start, s.aim.goal)) > s.limit+1 {
			s.tooFar()
			return
		}
		if !settling { // a way through gates and portals is longer than the same way pulled taut
			s.limit += s.limit/4 + 2*near
		}
	}
	s.set.reset()
	s.open, s.chain = s.open[:0], append(s.chain[:0], 0)
	s.offer(startKey, 0, start, start, 0, 0)
}

func (s *Search) explore() {
	if len(s.open) == 0 {
		s.exhausted()
		return
	}
	s.work += popWork
	index := uint32(s.open.Pop() & (1<<indexBits - 1))
	n := &s.set.nodes[index]
	switch {
	case n.estimate < 0:
	case n.key == goalKey:
		s.phase, s.end, s.chain[0] = retracing, n.at, n.parent
	default:
		n.estimate = -1
		s.work += expandWork
		if s.sectors == nil || s.settling {
			s.leaveCell(index, 0)
		} else {
			s.leaveSector(index)
		}
	}
}

func (s *Search) exhausted() {
	switch {
	case s.settling:
		s.phase = retracing
	case s.limit == endless:
		s.status = nav.Unreachable
	default:
		s.tooFar()
	}
}

func (s *Search) tooFar() {
	if s.request.Partial {
		s.begin(true)
	} else {
		s.status = nav.TooFar
	}
}

// leaveSector offers the gates of a node's sector, unless that must be searched cell by cell.
func (s *Search) leaveSector(index uint32) {
	n := &s.set.nodes[index]
	at, came, cost := n.at, n.key, n.cost
	exits, sector, ok := s.sectors.Exits(s.exits[:0], at)
	s.exits = exits
	if !ok || sector.Contains(s.detailed.Nearest(at)) || s.hasHops(sector) {
		// In clutter every portal is narrow, and under a bound a toll would pass for length.
		if !ok || s.limit != endless {
			s.leaveCell(index, 0)
		} else {
			s.leaveCell(index, roomy)
		}
		return
	}
	s.seen = s.seen.Union(sector.Grown(1))
	for i := range exits {
		e := &exits[i]
		if key := gateKey(e.Gate, e.Beyond); key != came {
			s.offer(key, index, e.Gate, e.Beyond, cost+int64(e.Length)+Scale, 0)
		}
	}
}

// leaveCell offers the portals and links of a node's cell, and the goal if it is there.
// A portal pays a toll of a tile for each that it lacks of a width.
func (s *Search) leaveCell(index uint32, width int) {
	at, cost, goal := s.set.nodes[index].at, s.set.nodes[index].cost, s.aim.goal
	cell := s.space.Cell(at)
	var support Box
	s.cells, support = s.space.Neighbours(s.cells[:0], cell)
	s.seen = s.seen.Union(support)
	s.work += cell.span()*scanWork/4 + len(s.cells)*cellWork
	if s.settling && !s.approach(index, cell) {
		return
	}
	if cell.Contains(goal) {
		s.offer(goalKey, index, goal, goal, cost+int64(Dist(at, goal)), 0)
		if s.lure.rest == endless && !s.settling {
			return
		}
	}
	if s.spaces.grid.HasFences() {
		s.dropFenced(cell)
	}
	for _, next := range s.cells {
		portal := next.Facing(cell)
		enter := portal.Toward(at, goal)
		leave, toll := cell.Nearest(enter), max(width-portal.span()-1, 0)*Scale
		s.offer(keyOf(cellKey, next.Min), index, leave, enter, cost+int64(Dist(at, leave)+toll)+Scale, 0)
	}
	if len(s.hops) == 0 {
		return
	}
	for _, h := range s.hopsBeside(cell) {
		if from, to := At(h.From), At(h.To); cell.Contains(from) {
			s.offer(keyOf(linkKey, to), index, from, to, cost+int64(Dist(at, from))+int64(h.Cost*Scale), h.Link)
		}
	}
}

// approach notes how near to the goal a node can get within its cell, and reports whether it might get nearer beyond.
func (s *Search) approach(index uint32, cell Box) bool {
	n, wish := &s.set.nodes[index], s.wish()
	p, left := cell.Nearest(wish), s.limit-n.cost
	if way := int64(Dist(n.at, p)); way > left {
		p = Point{n.at.X + int16(int64(p.X-n.at.X)*left/way), n.at.Y + int16(int64(p.Y-n.at.Y)*left/way)}
	}
	if distSq(p, wish) < distSq(s.end, wish) {
		s.end, s.chain[0] = p, index
	}
	return s.lure.links || int64(Dist(n.at, wish))-left < int64(Dist(s.end, wish))
}

// offer queues an arrival, unless its key has been expanded or has a more promising one.
func (s *Search) offer(key, parent uint32, leave, at Point, cost int64, link nav.LinkID) {
	s.work += offerWork
	ahead := int64(Dist(at, s.aim.goal))
	if cost+ahead > s.limit && (cost > s.limit || !s.settling && !s.lure.links) {
		return
	}
	if s.lure.rest < ahead {
		ahead = min(ahead, s.lure.rest+int64(Dist(at, s.lure.entrances.Nearest(at))))
	}
	index, estimate := s.set.find(key), cost+ahead*greed>>4
	if n := &s.set.nodes[index]; estimate < n.estimate {
		n.cost, n.estimate, n.parent, n.leave, n.at, n.link = cost, estimate, parent, leave, at, link
		s.open.Push(estimate<<indexBits | int64(index))
	}
}
