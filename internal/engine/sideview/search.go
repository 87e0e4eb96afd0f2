package sideview

import (
	"math"
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/heap"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

const (
	// widestRange is the most tiles from its goal that a search may end.
	widestRange = 32
	// missToll is the seconds that a search adds to a leap for each miss but the first, which may have been a knock.
	missToll = 10

	nodeCost = 8
	edgeCost = 2
)

// Request is what a search is for. Points are in tiles, and are for the middle of the body.
type Request struct {
	From nav.Tile
	// Goals are points, of which the soonest reached will do. Each stands for the node [Terrain.Below] it.
	Goals []geom.Vec
	// Within also accepts a node so near to a goal, and in sight of it.
	Within float64
	// Partial accepts the node nearest to the first goal, if there is no way to any.
	Partial bool
	Misses  Misses
}

// Search is an A* search for the quickest way. It goes on across edits, so check the path of one that has seen any.
// The zero value is ready to Begin.
type Search struct {
	Status nav.Status
	// Goal is the index of the one that the path leads to.
	Goal int

	records  []record
	table    []int32 // open addressing by node: 1 more than a record's index, or 0
	frontier heap.Min
	box      [2]node // round the goals' nodes
	aim      geom.Vec
	partial  bool
	misses   Misses
	last     int32 // the record at which the path ends
	owed     int   // units that Begin has spent

	crawl   crawl
	scratch []Leg
}

type record struct {
	node
	parent       int32
	seconds      float32
	goal         int32 // 1 more than its index, or 0
	closed, leap bool
}

// Reserve makes the memory that a search of a graph is likely to need.
func (s *Search) Reserve(g *Graph) {
	if n := min(g.nodes+64, 4096); cap(s.records) < n {
		s.records, s.frontier = slices.Grow(s.records, n), slices.Grow(s.frontier, n)
		s.table, s.scratch = slices.Grow(s.table, max(4*n, smallestTable)), slices.Grow(s.scratch, 32)
		s.crawl.queue = slices.Grow(s.crawl.queue, 64)
		s.crawl.seen = append(s.crawl.seen, make([]bool, len(g.regions.list)+64)...)
	}
}

// Begin starts a search. It ends at once if the graph is Ready and has no way, unless it is Partial.
func (s *Search) Begin(g *Graph, r Request) {
	s.records, s.frontier, s.partial, s.misses, s.owed, s.Goal = s.records[:0], s.frontier[:0], r.Partial, r.Misses, 0, 0
	s.rehash()
	s.Status, s.aim = nav.BadStart, r.Goals[0]
	if !g.isNode(r.From) {
		return
	}
	s.Status = nav.BadGoal
	for i, goal := range r.Goals {
		s.addGoal(g, r.From, i, goal, min(r.Within, widestRange))
	}
	if len(s.records) == 0 {
		if !r.Partial || !s.aim.IsFinite() {
			return
		}
		s.box = [2]node{{}, {nav.MaxSide, nav.MaxSide}}
	}
	s.Status, s.last = nav.Searching, s.find(pack(r.From))
	s.records[s.last].seconds = 0
	s.frontier.Push(int64(s.last))
}

func (s *Search) addGoal(g *Graph, from nav.Tile, index int, goal geom.Vec, within float64) {
	add := func(n nav.Tile) {
		s.Status = nav.Unreachable
		if g.Ready() {
			leads, units := g.leads(from, n, &s.crawl)
			if s.owed += units; !leads {
				return
			}
		}
		at := pack(n)
		if len(s.records) == 0 {
			s.box = [2]node{at, at}
		}
		s.box = [2]node{{min(s.box[0].x, at.x), min(s.box[0].y, at.y)}, {max(s.box[1].x, at.x), max(s.box[1].y, at.y)}}
		s.records[s.find(at)].goal = int32(index + 1)
	}
	s.owed += nodeCost
	if n, ok := g.Below(goal); ok {
		add(n)
	}
	if within < 1 || !(math.Abs(goal.X)+math.Abs(goal.Y) < 4*nav.MaxSide) {
		return
	}
	for y := floor(goal.Y - within); y <= floor(goal.Y+within)+g.rows; y++ {
		s.owed += 1 + int(within)/2
		for x := floor(goal.X-within) - g.columns; x <= floor(goal.X+within); x++ {
			if n := (nav.Tile{X: x, Y: y}); g.isNode(n) && g.InRange(g.Centre(n), goal, within-g.near) {
				s.owed += nodeCost
				add(n)
			}
		}
	}
}

// InRange reports whether one point is within a distance of another, and in sight of it.
func (t *Terrain) InRange(a, b geom.Vec, within float64) bool {
	return a.Sub(b).LenSq() <= within*within && t.grid.Visible(t.grid.FromTiles(a), t.grid.FromTiles(b))
}

// Work goes on for about some units, and returns how many it has spent.
func (s *Search) Work(g *Graph, units int) (spent int) {
	spent, s.owed = s.owed+1, 0
	for s.Status == nav.Searching {
		if len(s.frontier) == 0 {
			s.Status = nav.Unreachable
			if s.partial {
				s.Status = nav.Partial
			}
			break
		}
		spent += nodeCost + s.expand(g, int32(s.frontier.Pop()))
		if spent >= units {
			break
		}
	}
	return spent
}

func (s *Search) expand(g *Graph, i int32) (units int) {
	at := s.records[i]
	from := at.tile()
	if at.closed || !g.isNode(from) {
		return 0
	}
	s.records[i].closed = true
	if at.goal != 0 {
		s.Status, s.last, s.Goal = nav.Found, i, int(at.goal-1)
		return 0
	}
	if s.partial && g.Centre(from).Sub(s.aim).LenSq() < g.Centre(s.records[s.last].tile()).Sub(s.aim).LenSq() {
		s.last = i
	}
	for k := range steps {
		if to, ok := g.step(from, k); ok {
			speed := g.Speed
			if to.X == from.X {
				speed = g.Climb
			}
			s.relax(g, i, pack(to), float32(1/speed), false)
		}
	}
	leaps, units := g.leapsFrom(from, &s.scratch)
	for k := range leaps {
		l := &leaps[k]
		s.relax(g, i, l.to, l.seconds+float32(missToll*max(s.misses.of(l)-1, 0)), true)
	}
	return units + edgeCost*(2+len(leaps))
}

func (s *Search) relax(g *Graph, parent int32, to node, seconds float32, leap bool) {
	if !g.layer.Uniform() {
		seconds += float32((g.grid.Cost(to.tile(), g.class) - 1) / g.Speed)
	}
	seconds += s.records[parent].seconds
	i := s.find(to)
	r := &s.records[i]
	if r.closed || seconds >= r.seconds {
		return
	}
	r.parent, r.seconds, r.leap = parent, seconds, leap
	across, up := max(s.box[0].x-to.x, to.x-s.box[1].x, 0), max(to.y-s.box[1].y, 0)
	least := max(float32(across)/float32(g.Speed), float32(up)/float32(max(g.Jump, g.Climb)))
	s.frontier.Push(int64(math.Float32bits(seconds+least))<<32 | int64(i))
}

const smallestTable = 256

// find returns the index of a node's record, which it adds if need be.
func (s *Search) find(n node) int32 {
	slot := s.slotOf(n)
	if *slot != 0 {
		return *slot - 1
	}
	s.records = append(s.records, record{node: n, parent: -1, seconds: math.MaxFloat32})
	*slot = int32(len(s.records))
	if 2*len(s.records) > len(s.table) {
		s.rehash()
	}
	return int32(len(s.records) - 1)
}

func (s *Search) slotOf(n node) *int32 {
	mask := uint32(len(s.table) - 1)
	for i := (uint32(n.x) | uint32(n.y)<<16) * 0x9e3779b1 >> bits.LeadingZeros32(mask); ; i = (i + 1) & mask {
		if slot := &s.table[i]; *slot == 0 || s.records[*slot-1].node == n {
			return slot
		}
	}
}

func (s *Search) rehash() {
	size := max(smallestTable, 2<<bits.Len(uint(len(s.records))))
	s.table = slices.Grow(s.table[:0], size)[:size]
	clear(s.table)
	for i := range s.records {
		*s.slotOf(s.records[i].node) = int32(i + 1)
	}
}

// End returns the last node of the path of a search that is Found or Partial.
func (s *Search) End() nav.Tile { return s.records[s.last].tile() }

// AppendPath appends that path's legs. It returns false if an edit has taken one of its leaps away.
func (s *Search) AppendPath(dst []Leg, g *Graph) (path []Leg, ok bool) {
	begin := len(dst)
	for i, n := s.last, 0; s.records[i].parent >= 0 && n < len(s.records); i, n = s.records[i].parent, n+1 {
		to := &s.records[i]
		l := Leg{from: s.records[to.parent].node, to: to.node}
		if l.from.x == l.to.x {
			l.Move = Climb
		}
		if to.leap {
			leaps, _ := g.leapsFrom(l.From(), &s.scratch)
			k := slices.IndexFunc(leaps, func(other Leg) bool { return other.to == l.to })
			if k < 0 {
				return dst[:begin], false
			}
			l = leaps[k]
		}
		if last := len(dst) - 1; last >= begin && l.Move < Jump && dst[last].Move == l.Move {
			dst[last].from = l.from
		} else {
			dst = append(dst, l)
		}
	}
	slices.Reverse(dst[begin:])
	return dst, true
}

// Code saves or restores the search.
func (s *Search) Code(c *wire.Coder) {
	wire.Int(c, &s.Status)
	wire.Int(c, &s.owed)
	if s.Status != nav.Searching {
		if s.Status > nav.Searching {
			c.Fail(errDamaged) // one that has a path is delivered within its frame
		}
		return
	}
	s.box[0].code(c)
	s.box[1].code(c)
	c.Vec(&s.aim)
	c.Bool(&s.partial)
	s.misses.code(c)
	wire.Int(c, &s.last)
	wire.Resize(c, &s.records)
	count := uint32(len(s.records))
	sound := uint32(s.last) < count
	for i := range s.records {
		r := &s.records[i]
		r.code(c)
		wire.Int(c, &r.parent)
		wire.Int(c, &r.goal)
		wire.Singles(c, &r.seconds)
		wire.Flags(c, &r.closed, &r.leap)
		sound = sound && uint32(r.parent+1) <= count && r.goal >= 0 && uint32(r.x|r.y) < nav.MaxSide
	}
	wire.Ints(c, (*[]int64)(&s.frontier))
	if !sound || slices.ContainsFunc(s.frontier, func(entry int64) bool { return uint32(entry) >= count }) {
		s.Status = nav.BadStart
		c.Fail(errDamaged)
	}
	if c.Reading() {
		s.rehash()
	}
}
