package tiles

import (
	"math"
	"math/bits"

	"github.com/noumiso/noumiso/internal/heap"
	"github.com/noumiso/noumiso/nav"
)

// Costs are whole numbers, with this many to a plain step. A diagonal step costs one more than it should, so that of two
// ways that take equally long the straighter wins.
const (
	StepCost = 1024
	// Wall is the toll of a body that cannot be passed.
	Wall = math.MaxUint32
)

// Tolls says what it costs extra to enter a tile that someone holds.
type Tolls interface {
	Toll(holder int) uint32
}

// Search is A*, backwards from a goal. It goes only as far as it is asked to, so one serves all who share the goal.
// The zero value is ready for Begin.
type Search struct {
	ground *Ground
	board  *Board
	tolls  Tolls
	starts nav.Area

	// What a straight and a diagonal step cost on a plain tile, and the least that they can for the estimate.
	plain, least [2]uint64

	width int
	nodes []node // by tile
	stamp uint16 // of the nodes that this search has met
	met   []place
	open  heap.Min
}

type node struct {
	cost   uint32 // from here to the goal
	stamp  uint16
	onward Direction
	closed bool
}

type place struct{ x, y int16 }

func (p place) tile() nav.Tile { return nav.Tile{X: int(p.x), Y: int(p.y)} }

// An entry of the open list is an estimate above an index in met. That is inverted, so that ties go to the latest.
const indexBits = 29

// arrived is the onward step of a tile that meets the goal.
const arrived = Directions + 1

// Begin starts a search for the ways from some tiles, which all lie in an area, to any of some ends.
func (s *Search) Begin(g *Ground, board *Board, tolls Tolls, starts nav.Area, ends []nav.Tile) {
	s.reset(g)
	s.board, s.tolls, s.starts = board, tolls, starts
	s.plain = [2]uint64{StepCost, uint64(StepCost*g.Rules.DiagonalCost) + 1}
	s.least = [2]uint64{StepCost, min(s.plain[1], 2*StepCost)}
	if g.Rules.Diagonals == nav.NoDiagonals {
		s.least[1] = 2 * StepCost
	}
	share := uint64(StepCost) // of the estimate, that no link can beat
	for _, hop := range g.Hops() {
		share = min(share, hopCost(hop)*StepCost/s.estimate(hop.From, nav.Area{Min: hop.To, Max: hop.To}))
	}
	s.least = [2]uint64{share, s.least[1] * share / StepCost}
	for _, end := range ends {
		s.offer(end, 0, arrived)
	}
}

func (s *Search) reset(g *Ground) {
	width, height := g.Grid().Size()
	if len(s.nodes) != width*height {
		room := min(2*width*height, 1<<15)
		s.nodes, s.met, s.open = make([]node, width*height), make([]place, 0, room), make(heap.Min, 0, room)
	}
	s.stamp++
	if s.stamp == 0 {
		clear(s.nodes)
		s.stamp++
	}
	s.ground, s.width, s.met, s.open = g, width, s.met[:0], s.open[:0]
}

func (s *Search) node(t nav.Tile) *node { return &s.nodes[t.Y*s.width+t.X] }

func (s *Search) closed(t nav.Tile) bool { return s.node(t).stamp == s.stamp && s.node(t).closed }

func hopCost(h nav.Hop) uint64 { return uint64(max(h.Cost, 1) * StepCost) }

func (s *Search) estimate(t nav.Tile, to nav.Area) uint64 {
	dx, dy := max(to.Min.X-t.X, t.X-to.Max.X, 0), max(to.Min.Y-t.Y, t.Y-to.Max.Y, 0)
	diagonal := min(dx, dy)
	return uint64(dx+dy-2*diagonal)*s.least[0] + uint64(diagonal)*s.least[1]
}

func (s *Search) offer(t nav.Tile, cost uint64, onward Direction) {
	cost = min(cost, math.MaxUint32)
	if n := s.node(t); n.stamp != s.stamp || uint32(cost) < n.cost && !n.closed {
		*n = node{cost: uint32(cost), stamp: s.stamp, onward: onward}
		s.open.Push(int64((cost+s.estimate(t, s.starts)+1)<<indexBits) - 1 - int64(len(s.met)))
		s.met = append(s.met, place{int16(t.X), int16(t.Y)})
	}
}

// Find overwrites a path with the cheapest from one of the starts. If there is none, it returns false and leaves the path.
func (s *Search) Find(from nav.Tile, into *Path) bool {
	for !s.closed(from) {
		if len(s.open) == 0 {
			return false
		}
		if t := s.met[^s.open.Pop()&(1<<indexBits-1)].tile(); !s.node(t).closed {
			s.expand(t)
		}
	}
	into.Clear()
	for d := s.node(from).onward; d != arrived && int(into.end) < len(into.steps); d = s.node(from).onward {
		into.steps[into.end] = d
		into.end++
		if d == Directions {
			hop := s.cheapestHop(from)
			into.link, into.exit = hop.Link, [2]int16{int16(hop.To.X), int16(hop.To.Y)}
			break
		}
		from = d.From(from)
	}
	into.whole = s.node(from).onward == arrived
	return true
}

// expand offers every tile from which a move leads to t.
func (s *Search) expand(t nav.Tile) {
	g := s.ground
	s.node(t).closed = true
	onward, passable := s.entered(t)
	if !passable {
		return
	}
	costs := s.plain
	if !g.Uniform() {
		sixteenths := uint64(16 * g.Cost(t))
		costs = [2]uint64{costs[0] * sixteenths / 16, (costs[1]-1)*sixteenths/16 + 1}
	}
	for set := g.entrances(t); set != 0; set &= set - 1 {
		d := Direction(bits.TrailingZeros(set))
		s.offer(d.From(t), onward+costs[d/4%2], d^2)
	}
	for _, hop := range g.HopsTo(t) {
		s.offer(hop.From, onward+hopCost(hop), Directions)
	}
}

// entered returns the cost from a tile to the goal, with the toll of the dearest body that is in the way there.
func (s *Search) entered(t nav.Tile) (cost uint64, passable bool) {
	toll, area := uint32(0), s.ground.Footprint(t)
	for y := area.Min.Y; y <= area.Max.Y; y++ {
		for _, holder := range s.board.row(area, y) {
			if holder != 0 {
				toll = max(toll, s.tolls.Toll(int(holder)-1))
			}
		}
	}
	return uint64(s.node(t).cost) + uint64(toll), toll != Wall
}

func (s *Search) cheapestHop(from nav.Tile) (best nav.Hop) {
	least := uint64(math.MaxUint64)
	for _, hop := range s.ground.HopsFrom(from) {
		if cost, passable := s.entered(hop.To); passable && s.closed(hop.To) && cost+hopCost(hop) < least {
			best, least = hop, cost+hopCost(hop)
		}
	}
	return best
}

// Vacancy returns the free tile that is the fewest steps from an open one, whoever stands between, or false if there is none.
// Of several, it takes the nearest to a tile that is preferred.
func (s *Search) Vacancy(g *Ground, board *Board, from, preferred nav.Tile) (best nav.Tile, found bool) {
	s.reset(g)
	meet := func(t nav.Tile) {
		if n := s.node(t); n.stamp != s.stamp {
			*n, s.met = node{stamp: s.stamp}, append(s.met, place{int16(t.X), int16(t.Y)})
		}
	}
	meet(from)
	for next := 0; next < len(s.met) && !found; {
		for end := len(s.met); next < end; next++ {
			t := s.met[next].tile()
			if board.Other(g.Footprint(t), Nobody) == Nobody && (!found || distanceSq(t, preferred) < distanceSq(best, preferred)) {
				best, found = t, true
			}
			for set := g.entrances(t); set != 0; set &= set - 1 {
				meet(Direction(bits.TrailingZeros(set)).From(t))
			}
		}
	}
	return best, found
}
