package nav

import (
	"math"
	"math/bits"
)

// This file is jump point search (Harabor and Grastien, 2011), with their later refinements: scans test a word
// of tiles at once, and a diagonal's turning points are not queued. A scan that meets the goal ends the search,
// since the way from its node is then as short as that node's estimate, which was the least.

// Costs are in the ratio of A*'s shares, a convergent of √2. So they order two paths exactly as true lengths do, unless the numbers of
// diagonal steps differ by straightShare or more. Their scale is that of saved searches.
const (
	perShare     = 1154
	straightCost = straightShare * perShare
	diagonalCost = diagonalShare * perShare
)

// A diagonal scan queues the rest of itself after longestDiagonal tiles, which keeps a step small,
// or after detour tiles that lead away from the goal, since the rest will often not be needed.
const (
	longestDiagonal = 32
	detour          = 8
)

// What each piece of work is charged, in quarters of a unit.
const (
	popWork      = 12
	expandWork   = 20
	offerWork    = 12
	diagonalWork = 6 // one tile, and the first word of both scans from it
	wordWork     = 1 // a further word of a scan
	tileWork     = 2 // a tile of a direct line
	retraceWork  = 8 // a node of the answer
)

// octile returns the cost of the shortest path from a to b on open ground.
func octile(a, b Tile) int64 {
	dx, dy := max(a.X-b.X, b.X-a.X), max(a.Y-b.Y, b.Y-a.Y)
	return int64(max(dx, dy))*straightCost + int64(min(dx, dy))*(diagonalCost-straightCost)
}

// expand scans onwards from an open node, in the directions that no other path of the same cost covers.
func (s *Search) expand(index uint32) {
	n := s.set.at(index)
	t, cost, h := n.at(), n.cost, n.heading()
	n.cost, s.current = -1, index
	s.work += expandWork
	switch {
	case s.bySubgoals && h < diagonal && s.recall(h, t, cost):
	case s.bound < math.MaxInt64 && cost+octile(t, s.target) > s.bound:
		s.open = s.open[:0] // the rest are no nearer
	case h < diagonal && s.layer.grid.fenced:
		s.expandAmongFences(h, t, cost)
	case h < diagonal:
		l := &s.lanes[h%4]
		place := l.place(t)
		s.scanStraight(h, t, cost)
		if beside := place + l.toNext; l.open(beside)&^l.open(beside-1) != 0 {
			s.scanStraight(h.next(), t, cost)
			s.scanDiagonal(h, t, cost)
		}
		if beside := place - l.toNext; l.open(beside)&^l.open(beside-1) != 0 {
			s.scanStraight(h.previous(), t, cost)
			s.scanDiagonal(h.previous(), t, cost)
		}
	case h < everywhere:
		h -= diagonal
		s.scanStraight(h, t, cost)
		s.scanStraight(h.next(), t, cost)
		s.scanDiagonal(h, t, cost)
	default:
		for h := range diagonal {
			s.scanStraight(h, t, cost)
			s.scanDiagonal(h, t, cost)
		}
	}
}

// expandAmongFences goes straight on from a node, and turns to each side that no diagonal from the tile before covers.
func (s *Search) expandAmongFences(h heading, t Tile, cost int64) {
	s.work += expandWork
	s.scanStraight(h, t, cost)
	for _, turn := range [2]struct{ side, between heading }{{h.next(), h}, {h.previous(), h.previous()}} {
		if beside := t.step(turn.side); s.layer.CanStep(t, beside) && !s.layer.CanStep(t.step(h^2), beside) {
			s.scanStraight(turn.side, t, cost)
			s.scanDiagonal(turn.between, t, cost)
		}
	}
}

// reach queues a tile that the current node's scans have come to.
func (s *Search) reach(h heading, t Tile, cost int64) {
	s.work += offerWork
	switch index, better := s.set.offer(node{cost, packTile(t), uint32(h)<<indexBits | s.current}); {
	case !better:
	case s.bySubgoals:
		number, ok := s.subgoals.number(t)
		s.queue(index, t, cost, number, ok)
	case s.haste > 0:
		s.open.Push(openEntry(cost+octile(t, s.target)+s.overrating(t), index))
	default:
		s.open.Push(openEntry(cost+octile(t, s.target), index))
	}
}

func (s *Search) scanStraight(h heading, t Tile, cost int64) {
	l := &s.lanes[h%4]
	place := l.place(t)
	n := 1 + bits.TrailingZeros64(l.stops(place))
	if n > 64 {
		n = l.farStop(place)
		s.work += n >> 6 * wordWork
	}
	s.seen[h%4] = max(s.seen[h%4], l.along(t)+n)
	if l.meets(s.goal[h%4], place, n) {
		s.arrive()
	} else if l.open(place+n) != 0 {
		s.reach(h, l.advance(t, n), cost+int64(n)*straightCost)
	}
}

// scanDiagonal goes between h and the next heading, and scans along both from each tile.
func (s *Search) scanDiagonal(h heading, t Tile, cost int64) {
	ha, hb := h%4, h.next()
	a, b := &s.lanes[ha], &s.lanes[hb]
	pa, pb := a.place(t), b.place(t)
	closing := min(a.along(s.target)-a.along(t), b.along(s.target)-b.along(t))
	left := min(max(closing, 0)+detour, longestDiagonal)
	if s.layer.grid.fenced { // the loop tests three of a step's four edges, which without fences is enough
		left = b.entered(pb, 1-b.toNext, left)
	}
	for a.open(pa+1)&b.open(pb+1)&a.open(pa+1+a.toNext) != 0 {
		pa, pb = pa+1+a.toNext, pb+1-b.toNext
		t, cost = Tile{t.X + a.dx + b.dx, t.Y + a.dy + b.dy}, cost+diagonalCost
		left--
		if left == 0 {
			if b.open(pb) != 0 {
				s.reach(diagonal+ha, t, cost)
			}
			return
		}
		s.work += diagonalWork
		na, nb := 1+bits.TrailingZeros64(a.stops(pa)), 1+bits.TrailingZeros64(b.stops(pb))
		if na > 64 {
			na = a.farStop(pa)
			s.work += na >> 6 * wordWork
		}
		if nb > 64 {
			nb = b.farStop(pb)
			s.work += nb >> 6 * wordWork
		}
		s.seen[ha], s.seen[hb] = max(s.seen[ha], a.along(t)+na), max(s.seen[hb], b.along(t)+nb)
		if a.meets(s.goal[ha], pa, na) || b.meets(s.goal[hb], pb, nb) {
			s.arrive()
			return
		}
		if a.open(pa+na) != 0 {
			s.reach(ha, a.advance(t, na), cost+int64(na)*straightCost)
		}
		if b.open(pb+nb) != 0 {
			s.reach(hb, b.advance(t, nb), cost+int64(nb)*straightCost)
		}
	}
}

// goWithOneTurn makes the path a diagonal and a straight run, in either order, if the target is near and they are free.
func (s *Search) goWithOneTurn() bool {
	from, to := s.request.From, s.target
	if octile(from, to) > min(longestScan*straightCost, s.bound) {
		return false
	}
	s.seen = [4]int{max(from.X, to.X), max(from.Y, to.Y), -min(from.X, to.X), -min(from.Y, to.Y)}
	for _, turn := range [2]Tile{bend(from, to), bend(to, from)} {
		if s.walks(from, turn) && s.walks(turn, to) {
			s.extendPath(turn)
			s.extendPath(from)
			return true
		}
	}
	return false
}

// bend returns where the way from a to b on open ground turns from diagonal to straight.
func bend(a, b Tile) Tile {
	n := min(max(a.X-b.X, b.X-a.X), max(a.Y-b.Y, b.Y-a.Y))
	step := direction(a, b)
	return Tile{a.X + n*step.X, a.Y + n*step.Y}
}

// direction returns the signs of b-a.
func direction(a, b Tile) Tile { return Tile{min(max(b.X-a.X, -1), 1), min(max(b.Y-a.Y, -1), 1)} }

// walks reports whether the straight or 45° run from a walkable tile a to b is free.
func (s *Search) walks(a, b Tile) bool {
	l, step := &s.lanes[0], direction(a, b)
	if s.layer.grid.fenced {
		s.work += 2 * tileWork * int(octile(a, b)/straightCost)
		return s.layer.stepsAlong(a, b)
	}
	across, down := step.X, step.Y*l.perY
	for place, end := l.place(a), l.place(b); place != end; place += across + down {
		s.work += tileWork
		if l.open(place+across)&l.open(place+down)&l.open(place+across+down) == 0 {
			return false
		}
	}
	return true
}
