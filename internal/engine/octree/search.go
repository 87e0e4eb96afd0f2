package octree

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/heap"
)

// Status is how a search stands.
type Status uint8

// The statuses.
const (
	Searching Status = iota
	// Found has a path to one of the goals.
	Found
	// InRange has one to a place from which that can be seen, since no goal can be reached.
	InRange
	// Short has one that ends as near as it can.
	Short
	NoPath
	// Spoilt has been overtaken by an edit of the grid, and must begin again.
	Spoilt
)

// Request is what to search for. The body must fit at From.
type Request struct {
	From Point
	// Goals are settled by the search. The nearest to fly to will do.
	Goals []Point
	// Within is how near is near enough to a goal that cannot be reached, and Partial accepts any distance.
	Within  float64
	Partial bool
}

type phase uint8

const (
	starting phase = iota
	aiming
	expanding
	tightening
)

// Search finds a path, a few steps at a time. The zero value is ready for Begin.
//
// It is Theta* over the leaves. Each keeps the one point at which the best way so far enters it, and that way comes straight
// from an earlier point wherever it can. The path is then pulled tight.
type Search struct {
	Request
	Status Status
	// Path runs from From to the end, and Goal is the index of the goal that it is for.
	Path []Point
	Goal int

	phase   phase
	outcome Status  // once the path is tight
	ends    []end   // the places at which it may stop
	roof    float64 // there is no need to go higher
	cursor  int     // the ring that is aimed at, or the corner that is tightened
	pass    int

	vertices []vertex // the first is From, and the second the end
	open     heap.Min
	table    []int32 // the vertices of leaves, by the hashes of their keys; 0 is empty
	leaves   int

	body   Body
	work   int
	beyond []cube
}

type end struct {
	at   Point
	goal int
}

type vertex struct {
	at           Point
	flown, guess float64 // the length of the way here, and that with what must still be flown
	key          uint64  // of its leaf, or 0
	parent       int32
	closed       bool
}

const (
	source, sink = 0, 1
	// greed weights what must still be flown. Open air is full of nearly equal ways, which this passes over.
	greed = 1.08

	// An entry of the heap is a guess, in fixed point, above a vertex.
	indexBits, perTile = 30, 1 << 10
)

// What searching costs, in work units.
const (
	leafUnits   = 30
	offerUnits  = 8
	squareUnits = 2
)

// Reserve makes room for most searches.
func (s *Search) Reserve() {
	const vertices, corners = 2048, 64
	s.vertices, s.open, s.table = make([]vertex, 0, vertices), make(heap.Min, 0, vertices), make([]int32, 0, 2*vertices)
	s.Path, s.Goals, s.ends, s.beyond = make([]Point, 0, corners), make([]Point, 0, 8), make([]end, 0, 8), make([]cube, 0, 1<<(2*largestLeaf))
}

// Begin starts afresh. It copies the goals, of which Work needs some.
func (s *Search) Begin(r Request) {
	r.Goals = append(s.Goals[:0], r.Goals...)
	*s = Search{Request: r, Path: s.Path[:0], ends: s.ends[:0], vertices: s.vertices[:0], open: s.open[:0], table: s.table[:0], beyond: s.beyond}
}

// Work spends about so many units, and returns how many. The body must be the same each time, and its space ready.
func (s *Search) Work(b Body, units int) (spent int) {
	s.body, s.work = b, 0
	for s.work < units && s.Status == Searching {
		s.work++
		switch s.phase {
		case starting:
			s.start()
		case aiming:
			s.aim()
		case expanding:
			s.expand()
		default:
			s.tighten()
		}
	}
	return s.work
}

// Estimate returns about the least length that a path can have, for a search that has not ended.
func (s *Search) Estimate() float64 {
	switch {
	case len(s.Path) > 0:
		return Length(s.Path)
	case len(s.open) > 0:
		return float64(s.open[0]>>indexBits) / perTile
	}
	return s.From.Dist(s.Goals[0])
}

func (s *Search) clear(from, to Point) bool {
	visits := 0
	passes := s.body.clear(from, to, &visits)
	s.work += visits * squareUnits
	return passes
}

// start finds the goals that can be reached.
func (s *Search) start() {
	for i, goal := range s.Goals {
		s.work += leafUnits
		if at, ok := s.body.Settle(goal); ok && s.body.Connects(s.From, at) {
			s.ends = append(s.ends, end{at, i})
		}
		if goal.IsFinite() && !(goal.Dist(s.From) >= s.Goals[s.Goal].Dist(s.From)) {
			s.Goal = i
		}
	}
	switch {
	case len(s.ends) > 0:
		s.launch(Found)
	case s.Goals[s.Goal].IsFinite() && (s.Partial || s.Within > 0):
		s.phase = aiming
	default:
		s.Status = NoPath
	}
}

func (s *Search) launch(outcome Status) {
	s.outcome, s.phase = outcome, expanding
	if e := s.nearestEnd(s.From); s.clear(s.From, e.at) {
		s.Path, s.Goal, s.Status = append(s.Path, s.From, e.at), e.goal, outcome
		return
	}
	s.roof = max(float64(s.body.levels[len(s.body.levels)-1].peak[0]), s.From.Z)
	for _, e := range s.ends {
		s.roof = max(s.roof, e.at.Z)
	}
	s.roof = min(math.Ceil(s.roof), s.body.ceiling)
	s.vertices = append(s.vertices, vertex{at: s.From}, vertex{guess: math.Inf(1)})
	s.rehash()
	first := s.body.voxel(s.From)
	if s.body.filling(first) != free {
		s.Status = Spoilt
		return
	}
	first = s.body.leafOf(first)
	room := s.body.boxOf(first, s.roof)
	s.offer(s.vertexOf(first), source, s.From, room.nearest(s.From))
}

func (s *Search) nearestEnd(p Point) *end {
	best := &s.ends[0]
	for i := 1; i < len(s.ends); i++ {
		if s.ends[i].at.Dist(p) < best.at.Dist(p) {
			best = &s.ends[i]
		}
	}
	s.work += len(s.ends) - 1
	return best
}

// expand closes the most promising leaf, and offers ways to those round it.
func (s *Search) expand() {
	if len(s.open) == 0 {
		s.Status = Spoilt // the ends were connected when it began
		return
	}
	i := int32(s.open.Pop() & (1<<indexBits - 1))
	v := s.vertices[i]
	if i == sink {
		s.retrace()
		return
	}
	leaf := cubeOf(v.key)
	if v.closed || leaf.level > largestLeaf || leaf.level < 0 || s.body.filling(leaf) != free {
		return
	}
	s.vertices[i].closed = true
	s.work += leafUnits + len(s.ends)
	room, from := s.body.boxOf(leaf, s.roof), s.vertices[v.parent].at
	for _, e := range s.ends {
		if leaf.holds(s.body.voxel(e.at)) {
			s.offer(sink, i, room.nearest(e.at), e.at)
		}
	}
	goal := s.nearestEnd(v.at).at
	for _, f := range faces() {
		s.beyond = s.body.appendBeyond(s.beyond[:0], leaf, f, int(math.Ceil(s.roof-graze)))
		for _, next := range s.beyond {
			s.work += offerUnits
			if j := s.vertexOf(next); !s.vertices[j].closed {
				beyond := s.body.boxOf(next, s.roof)
				entry := beyond.nearest(room.nearest(crossing(from, goal, &room, f)))
				if gate := room.nearest(entry); f.z != 0 || gate.Z == entry.Z { // or the ground cuts off where they touch
					s.offer(j, i, gate, entry)
				}
			}
		}
	}
}

// crossing returns where the shortest way between two points meets the plane of a box's face.
func crossing(from, to Point, room *box, f face) Point {
	normal, corner := Point{float64(f.x), float64(f.y), float64(f.z)}, room.hi
	if f.x+f.y+f.z < 0 {
		corner = room.lo
	}
	before, after := math.Abs(corner.Sub(from).Dot(normal)), math.Abs(corner.Sub(to).Dot(normal))
	p := from.Towards(to, before/(before+after+graze))
	return p.Add(normal.Scale(corner.Sub(p).Dot(normal)))
}

// offer gives a vertex a way to a new point, if that is better than its own. The way leaves the leaf of another vertex by a
// gate, so that much is known to be clear. It takes whichever short cut it can.
func (s *Search) offer(to, via int32, gate, at Point) {
	left, parent := 0.0, s.vertices[via].parent
	if to != sink {
		left = float64(greed * at.Dist(s.nearestEnd(at).at))
	}
	far, near := s.vertices[parent], s.vertices[via]
	last := gate.Dist(at)
	ways := [...]float64{
		far.flown + far.at.Dist(at), far.flown + far.at.Dist(gate) + last,
		near.flown + near.at.Dist(at), near.flown + near.at.Dist(gate) + last,
	}
	for range ways {
		way := slices.Index(ways[:], slices.Min(ways[:]))
		if way < 0 || !(ways[way]+left < s.vertices[to].guess-graze) {
			return
		}
		from, next, flown := [2]int32{parent, via}[way/2], [2]Point{at, gate}[way%2], ways[way]
		if way < len(ways)-1 && !s.clear(s.vertices[from].at, next) {
			ways[way] = math.Inf(1)
			continue
		}
		if next != at {
			s.vertices = append(s.vertices, vertex{at: gate, flown: flown - last, parent: from})
			from = int32(len(s.vertices) - 1)
		}
		v := &s.vertices[to]
		v.at, v.flown, v.guess, v.parent = at, flown, flown+left, from
		s.open.Push(int64(min(v.guess*perTile, 1<<32))<<indexBits | int64(to))
		return
	}
}

func (s *Search) retrace() {
	for i := int32(sink); i != source && len(s.Path) < len(s.vertices); i = s.vertices[i].parent {
		s.Path = append(s.Path, s.vertices[i].at)
	}
	s.Goal, s.Path = s.nearestEnd(s.vertices[sink].at).goal, append(s.Path, s.From)
	slices.Reverse(s.Path)
	s.phase, s.cursor = tightening, 1
}

// vertexOf returns that of a leaf, which has no way to it at first.
func (s *Search) vertexOf(leaf cube) int32 {
	place := s.find(leaf.key())
	if *place != 0 {
		return *place
	}
	i := int32(len(s.vertices))
	*place, s.vertices = i, append(s.vertices, vertex{key: leaf.key(), guess: math.Inf(1)})
	s.leaves++
	if 2*s.leaves > len(s.table) {
		s.rehash()
		s.work += s.leaves
	}
	return i
}

func (s *Search) find(key uint64) *int32 {
	for i := key * 0x9e3779b97f4a7c15 >> 32; ; i++ {
		if place := &s.table[i&uint64(len(s.table)-1)]; *place == 0 || s.vertices[*place].key == key {
			return place
		}
	}
}

// rehash gives the table the size that the number of leaves calls for, and fills it.
func (s *Search) rehash() {
	size := 256
	for size < 2*s.leaves {
		size *= 2
	}
	s.table = slices.Grow(s.table[:0], size)[:size]
	clear(s.table)
	for i := range s.vertices {
		if key := s.vertices[i].key; key != 0 {
			*s.find(key) = int32(i)
		}
	}
}
