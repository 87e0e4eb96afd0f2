package nav

import (
	"math"

	"github.com/noumiso/noumiso/internal/bitboard"
	"github.com/noumiso/noumiso/internal/rng"
)

// A step of A* costs one of these, whose ratio is within 4e-10 of √2, for each sixteenth that either tile costs.
const (
	straightShare = 33461
	diagonalShare = 47321
	plainCost     = 2 * costScale * straightShare // of a straight step on plain tiles
)

// What A* is charged, in quarters of a unit.
const (
	visitWork     = 16
	neighbourWork = 5
)

// neighbour is a step. Its needs are bits of the 3×3 tiles around, in reading order.
type neighbour struct {
	step  Tile
	needs uint64
	share int64
}

// neighbours has the straight steps first.
var neighbours = [8]neighbour{
	{Tile{1, 0}, 0o040, straightShare}, {Tile{0, 1}, 0o200, straightShare},
	{Tile{-1, 0}, 0o010, straightShare}, {Tile{0, -1}, 0o002, straightShare},
	{Tile{1, 1}, 0o640, diagonalShare}, {Tile{-1, 1}, 0o310, diagonalShare},
	{Tile{-1, -1}, 0o013, diagonalShare}, {Tile{1, -1}, 0o046, diagonalShare},
}

// visit closes a node of A*, and queues the tiles that one step or hop reaches from it.
func (s *Search) visit(index uint32) {
	l, r, n := s.layer, &s.request, s.set.at(index)
	t, cost := n.at(), n.cost
	n.cost, s.current = -1, index
	s.work += visitWork
	if t == s.target || s.inRange(t) {
		s.path[0].To, s.cost = t, cost
		s.arrive()
		return
	}
	if r.Partial && s.nearer(t, s.set.at(s.nearest).at()) {
		s.nearest, s.cost = index, cost
	}
	s.seen = [4]int{max(s.seen[0], t.X), max(s.seen[1], t.Y), max(s.seen[2], -t.X), max(s.seen[3], -t.Y)}

	board := &l.open()[bitboard.Rows]
	open := board.Run(t.X-1, t.Y-1)&7 | board.Run(t.X-1, t.Y)&7<<3 | board.Run(t.X-1, t.Y+1)&7<<6
	steps := neighbours[:]
	if l.grid.layout.FourWay {
		steps = steps[:4]
	}
	if l.grid.fenced && l.nearFence(t) {
		steps = s.unfenced(make([]neighbour, 0, len(neighbours)), steps, t)
	}
	var held uint64
	if r.Detour > 0 && l.grid.held.used > 0 {
		held = s.heldAround(t)
	}
	var extras [3][3]uint16
	if !r.IgnoreCosts && !l.Uniform() {
		l.extrasAround(t, &extras)
	}
	here := 2*costScale + int64(extras[1][1])
	for i := range steps {
		next := &steps[i]
		if next.needs&^open != 0 {
			continue
		}
		to, shares := Tile{t.X + next.step.X, t.Y + next.step.Y}, here+int64(extras[1+next.step.Y][1+next.step.X])
		s.relax(to, cost+shares*next.share, 0, next.needs&held != 0)
	}
	if len(s.guide.hops) > 0 {
		for _, h := range hopsAt(s.guide.hops, t, hopStart) {
			s.relax(h.To, cost+int64(h.Cost*plainCost), hopped, r.avoids(l, h.To))
		}
	}
}

// unfenced appends those of some steps from a tile that no fence stops.
func (s *Search) unfenced(dst, steps []neighbour, t Tile) []neighbour {
	s.work += visitWork
	for _, n := range steps {
		if !s.layer.stops(t, Tile{t.X + n.step.X, t.Y + n.step.Y}) {
			dst = append(dst, n)
		}
	}
	return dst
}

func (s *Search) heldAround(t Tile) (held uint64) {
	s.work += visitWork
	l, bit := s.layer, uint64(1)
	for y := t.Y - 1; y <= t.Y+1; y++ {
		for x := t.X - 1; x <= t.X+1; x++ {
			// Most tiles are free, which on centres takes no call to tell.
			if (l.lattice == corners || l.grid.Held(Tile{x, y})) && s.request.avoids(l, Tile{x, y}) {
				held |= bit
			}
			bit <<= 1
		}
	}
	return held
}

// relax queues a tile, unless it has been reached as cheaply or lies beyond the bound.
func (s *Search) relax(t Tile, cost int64, how heading, held bool) {
	s.work += neighbourWork
	if held {
		if s.request.Detour > MaxLinkCost {
			return
		}
		cost += int64(s.request.Detour * plainCost)
	}
	if cost > s.bound {
		return
	}
	if index, better := s.set.offer(node{cost, packTile(t), uint32(how)<<indexBits | s.current}); better {
		s.work += neighbourWork
		// A partial path may end on a tile from which the goal is too far.
		if estimate := cost + s.guide.estimate(t); estimate <= s.bound || s.request.Partial {
			if s.haste > 0 { // a shortcut may leave less to overrate
				estimate += min(s.overrating(t), int64(s.haste/plainCost*float64(estimate-cost)))
			}
			s.open.Push(openEntry(estimate, index))
		}
	}
}

// guide estimates the cost to the target, and never too highly. A shortcut is a hop that is cheaper than walking
// could be. A path either takes none, or first gets to one and in the end takes one and walks on from there.
type guide struct {
	hops      []Hop
	target    Tile
	spread    int64 // how much nearer than the target a tile in range may be
	diagonal  int64 // what a diagonal step costs above a straight one
	entrances [8]Area
	shortcuts int   // past the room for them, entrances are merged
	onwards   int64 // the least cost of a shortcut and the walk from its end
}

func (g *guide) prepare(s *Search) {
	*g = guide{target: s.target, spread: s.spread(), diagonal: 2*costScale*diagonalShare - plainCost, onwards: math.MaxInt64}
	if s.layer.grid.layout.FourWay {
		g.diagonal = plainCost
	}
	if s.request.Method != JumpPoint {
		g.hops = s.layer.Hops()
	}
	for _, h := range g.hops {
		cost, entrance := int64(h.Cost*plainCost), Area{h.From, h.From}
		if cost >= g.distance(h.From, h.To) {
			continue
		}
		g.onwards = min(g.onwards, cost+g.distance(h.To, g.target))
		if g.shortcuts < len(g.entrances) {
			g.entrances[g.shortcuts] = entrance
			g.shortcuts++
			continue
		}
		closest := &g.entrances[0]
		for i := range g.entrances {
			if g.distanceTo(h.From, g.entrances[i]) < g.distanceTo(h.From, *closest) {
				closest = &g.entrances[i]
			}
		}
		*closest = closest.union(entrance)
	}
}

// digest sums up what the shortcuts add to the estimates.
func (g *guide) digest() uint64 {
	sum := rng.Mix(uint64(g.onwards))
	for _, a := range g.entrances[:g.shortcuts] {
		sum = rng.Mix(sum + uint64(packTile(a.Min))<<32 + uint64(packTile(a.Max)))
	}
	return sum
}

// distance returns the cost of walking from a to b on open, plain ground.
func (g *guide) distance(a, b Tile) int64 {
	dx, dy := max(a.X-b.X, b.X-a.X), max(a.Y-b.Y, b.Y-a.Y)
	return int64(max(dx, dy))*plainCost + int64(min(dx, dy))*g.diagonal
}

func (g *guide) distanceTo(t Tile, a Area) int64 {
	return g.distance(t, Tile{min(max(t.X, a.Min.X), a.Max.X), min(max(t.Y, a.Min.Y), a.Max.Y)})
}

func (g *guide) estimate(t Tile) int64 {
	least := g.distance(t, g.target)
	for i := 0; i < g.shortcuts && least > g.onwards; i++ {
		least = min(least, g.distanceTo(t, g.entrances[i])+g.onwards)
	}
	return max(least-g.spread, 0)
}
