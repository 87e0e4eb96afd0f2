package stream

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/internal/heap"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
)

// Work units.
const (
	settleWork = 6
	pageWork   = 150
	bodyWork   = 4
)

const (
	// longestWay is the longest way round that an ordinary build considers, from the seed to its walkers.
	// A local one considers a third as much.
	longestWay = 88
	// mostVisits is how many tiles a thorough one visits in search of a way round firm bodies, before it leads up to them.
	mostVisits = 1 << 18
	// margin is how far a build goes on beyond the last of its walkers, in the cost of plain tiles.
	margin = 12
	area   = side * side
	far    = math.MaxFloat32
)

// node is a tile of a build: the number of its sheet, and then its place in that.
type node uint32

// sheet is a page while it is being built.
type sheet struct {
	page
	time, cost [area]float32
	kept       bool     // by prune
	beside     [4]int32 // the sheets to the right, below, left and above: 0 until they are known
}

// builder works out one stream at a time. It keeps the old pages in use until the new ones are complete.
type builder struct {
	set    *Set
	index  int
	stream *Stream // nil while it has no work
	seed   nav.Tile

	sheets []*sheet // the first is all wall, and stands for what lies off the map
	spare  []*sheet
	number []int32 // of the sheet of each square of the map, or 0
	front  heap.Min
	held   []node // reached tiles of firm bodies, which lead nowhere unless nothing else does

	wanted      []nav.Tile // those that it has yet to reach, as of the last look
	lacking     int
	visited     int     // since it last gave up on a way round
	rounds      int     // how often it has done so
	last, end   float32 // the time of the last tile, and that at which to stop
	congested   bool
	work, total int

	bodies []Body
}

func (b *builder) begin(s *Stream, seed nav.Tile) {
	b.stream, b.seed, b.wanted = s, seed, b.wanted[:0]
	for i := range s.wanted {
		if t := tilemath.Unpack(uint32(s.wanted[i].Load())); s.wanted[i].Swap(0) != 0 && s.Layer.Open(t) && !slices.Contains(b.wanted, t) {
			b.wanted = append(b.wanted, t)
		}
	}
	b.lacking, b.visited, b.rounds, b.last, b.end, b.congested, b.total = len(b.wanted), 0, 0, 0, far, false, 0
}

func (b *builder) init(set *Set, index int) {
	b.set, b.index = set, index
	width, height := b.set.grid.Size()
	b.number = make([]int32, (width+side-1)/side*((height+side-1)/side))
	outside := &sheet{page: page{cells: new([area]Cell)}}
	for i := range area {
		outside.cells[i].flags = wall
	}
	b.sheets = append(b.sheets, outside)
}

// reserve makes the memory for a build of so many sheets.
func (b *builder) reserve(sheets int) {
	b.addSpares(sheets)
	b.front, b.held = slices.Grow(b.front, 1024), slices.Grow(b.held, 128)
	b.wanted, b.bodies = slices.Grow(b.wanted, len(compass)+1), slices.Grow(b.bodies, area)
}

func (b *builder) addSpares(sheets int) {
	block, all := make([]sheet, sheets), len(b.sheets)+len(b.spare)+sheets
	b.spare, b.sheets = slices.Grow(b.spare, all-len(b.spare)), slices.Grow(b.sheets, all-len(b.sheets))
	for i := range block {
		b.spare = append(b.spare, &block[i])
	}
}

func (b *builder) square(t nav.Tile) int {
	width, _ := b.set.grid.Size()
	return t.Y/side*((width+side-1)/side) + t.X/side
}

// sheetAt returns the number of the sheet that holds a tile, which it first loads if need be.
func (b *builder) sheetAt(t nav.Tile) int32 {
	if !b.set.grid.Contains(t) {
		return 0
	}
	if b.number[b.square(t)] == 0 && (b.stream.Scope == Thorough || b.onSomeWay(tilemath.Unpack(keyOf(t)))) {
		b.load(b.addSheet(keyOf(t)))
	}
	return b.number[b.square(t)]
}

// onSomeWay reports whether the square with a corner could be on a way from a walker to the seed that is not too long.
func (b *builder) onSomeWay(corner nav.Tile) bool {
	distance := func(t nav.Tile) float64 {
		x, y := max(corner.X-t.X, t.X-corner.X-side+1, 0), max(corner.Y-t.Y, t.Y-corner.Y-side+1, 0)
		return math.Sqrt(float64(x*x + y*y))
	}
	left := longestWay - distance(b.seed)
	if b.stream.Scope == Local {
		left -= longestWay * 2 / 3
	}
	return keyOf(corner) == keyOf(b.seed) || slices.ContainsFunc(b.wanted, func(t nav.Tile) bool { return distance(t) <= left })
}

func (b *builder) addSheet(key uint32) *sheet {
	if len(b.spare) == 0 {
		b.addSpares(max(8, len(b.sheets)))
	}
	s := b.spare[len(b.spare)-1]
	b.spare = b.spare[:len(b.spare)-1]
	s.page, s.beside, s.kept = page{key, b.set.newCells()}, [4]int32{}, false
	b.number[b.square(tilemath.Unpack(key))] = int32(len(b.sheets))
	b.sheets = append(b.sheets, s)
	return s
}

// around returns the four neighbours of a node. Those in sheets that have not been loaded are walls, unless it may load.
func (b *builder) around(n node, load bool) [4]node {
	x, y := n%side, n/side%side
	all := [4]node{n + 1, n + side, n - 1, n - side}
	if x-1 < side-2 && y-1 < side-2 {
		return all
	}
	s := b.sheets[n/area]
	for way, leaves := range [4]bool{x == side-1, y == side-1, x == 0, y == 0} {
		if !leaves {
			continue
		}
		corner := tilemath.Unpack(s.key)
		t := nav.Tile{X: corner.X + int(x) + tilemath.Sides[way].X, Y: corner.Y + int(y) + tilemath.Sides[way].Y}
		if s.beside[way] == 0 && (load || b.set.grid.Contains(t) && b.number[b.square(t)] != 0) {
			s.beside[way] = b.sheetAt(t)
		}
		all[way] = node(s.beside[way])*area + node(within(t))
	}
	return all
}

// fence makes walls of the neighbours that fences keep a node from, or with inwards of those that they keep from it.
func (b *builder) fence(around *[4]node, n node, inwards bool) {
	layer, t := b.stream.Layer, tilemath.Unpack(b.sheets[n/area].key)
	t.X, t.Y = t.X+int(n%side), t.Y+int(n/side%side)
	if !hidden.Of(layer).NearFence(t) {
		return
	}
	b.work++
	for i, way := range tilemath.Sides {
		if next := tilemath.Add(t, way); inwards && layer.Fenced(next, t) || !inwards && layer.Fenced(t, next) {
			around[i] = 0
		}
	}
}

func (b *builder) cell(n node) *Cell { return &b.sheets[n/area].cells[n%area] }

// known returns the time of a tile that leads on, or far.
func (b *builder) known(n node) float32 {
	if s := b.sheets[n/area]; s.cells[n%area].flags&(reached|dead) == reached {
		return s.time[n%area]
	}
	return far
}

func (b *builder) offer(n node, time float32) {
	if s := b.sheets[n/area]; time < s.time[n%area] {
		s.time[n%area] = time
		b.front.Push(int64(math.Float32bits(time))<<32 | int64(n))
	}
}

// run spends about so many units, and reports whether the build has ended.
func (b *builder) run(units int) (spent int, done bool) {
	b.work = 0
	if len(b.sheets) == 1 {
		b.offer(node(b.sheetAt(b.seed))*area+node(within(b.seed)), 0)
	}
	for b.work < units && !done {
		b.work++
		switch {
		case b.lacking <= 0 && (len(b.front) == 0 || b.last > b.end):
			done = true
		case b.lacking > 0 && (len(b.front) == 0 || b.visited > mostVisits):
			done = !b.breakThrough()
		default:
			b.settle(node(b.front.Pop()))
		}
	}
	b.total += b.work
	return b.work, done
}

// settle fixes a tile's time and its way on, and offers both to its neighbours.
func (b *builder) settle(n node) {
	s, c := b.sheets[n/area], b.cell(n)
	if c.flags&reached != 0 {
		return
	}
	b.work += settleWork
	b.visited++
	b.last = s.time[n%area]
	around := b.around(n, true)
	onward := around
	if b.set.grid.HasFences() {
		b.fence(&onward, n, false)
		b.fence(&around, n, true)
	}
	right, below, left, above := b.known(onward[0]), b.known(onward[1]), b.known(onward[2]), b.known(onward[3])
	across, down := max(b.last-min(right, left), 0), max(b.last-min(below, above), 0)
	from := onward[0]
	switch {
	case down > across && below <= above:
		from = onward[1]
	case down > across:
		from = onward[3]
	case left < right:
		from = onward[2]
	}
	c.flags |= reached
	if length := float32(math.Sqrt(float64(float32(across*across) + float32(down*down)))); length > 0 {
		c.x, c.y = int8(127*across/length), int8(127*down/length)
		if left < right {
			c.x = -c.x
		}
		if above < below {
			c.y = -c.y
		}
		parent := *b.cell(from)
		c.steps, c.flags = min(parent.steps, 254)+1, c.flags|parent.flags&blocked
		if c.Firm() && !parent.Firm() {
			c.flags |= dead
			b.held = append(b.held, n)
		}
	}
	if c.flags&wanted != 0 {
		b.lacking--
	}
	if b.lacking == 0 && b.end == far {
		b.end = b.last + margin
		if b.stream.Scope == Local {
			b.end = b.last + margin/3
		}
	}
	if c.flags&dead == 0 {
		b.spread(around, b.last)
	}
}

// spread solves the eikonal equation at each neighbour of a tile that has a time.
func (b *builder) spread(around [4]node, time float32) {
	for way, n := range around {
		s := b.sheets[n/area]
		if s.cells[n%area].flags&(reached|wall) != 0 {
			continue
		}
		next := b.around(n, false)
		if b.set.grid.HasFences() {
			b.fence(&next, n, false)
		}
		cost, aside := s.cost[n%area], min(b.known(next[(way+1)%4]), b.known(next[(way+3)%4]))
		if gap := time - aside; gap > -cost && gap < cost {
			root := float32(math.Sqrt(float64(float32(2*cost*cost) - float32(gap*gap))))
			b.offer(n, float32((time+aside+root)*0.5))
		} else {
			b.offer(n, time+cost)
		}
	}
}

// breakThrough gives up on a way round the firm bodies that have been met, and goes on from them alone.
// It returns false if that cannot help.
func (b *builder) breakThrough() bool {
	const mostRounds = 8
	if len(b.held) == 0 || b.rounds == mostRounds {
		return false
	}
	b.front, b.visited = b.front[:0], 0
	b.rounds++
	for _, n := range b.held {
		c := b.cell(n)
		c.flags = c.flags&^dead | blocked
	}
	for _, n := range b.held {
		around := b.around(n, true)
		b.fence(&around, n, true)
		b.spread(around, b.sheets[n/area].time[n%area])
	}
	b.work += settleWork * len(b.held)
	b.held = b.held[:0]
	return true
}

// finish hands the pages to the stream.
func (b *builder) finish() {
	s := b.stream
	b.set.dropPages(s)
	for _, sheet := range b.sheets[1:] {
		s.pages = append(s.pages, sheet.page)
	}
	sortPages(s.pages)
	if s.Scope != Shared {
		b.prune()
	}
	s.seed, s.built, s.spent, s.congested = b.seed, true, b.lacking > 0, b.congested
	b.clear()
}

// prune drops the pages that are not on or beside the way of any walker, which for a few on a long way are nearly all.
func (b *builder) prune() {
	const beside = 2
	s, reader := b.stream, Reader{Stream: b.stream}
	for _, t := range b.wanted {
		for steps := 0; steps < mostVisits && reader.At(t).Reached(); steps++ {
			for _, corner := range [...]nav.Tile{{X: -beside, Y: -beside}, {X: beside, Y: -beside}, {X: -beside, Y: beside}, {X: beside, Y: beside}} {
				if near := tilemath.Add(t, corner); b.set.grid.Contains(near) {
					b.sheets[b.number[b.square(near)]].kept = true
				}
			}
			if reader.At(t).Steps() == 0 {
				break
			}
			t = reader.At(t).Next(t)
		}
	}
	s.pages = slices.DeleteFunc(s.pages, func(p page) bool {
		kept := b.sheets[b.number[b.square(tilemath.Unpack(p.key))]].kept
		if !kept {
			b.set.putCells(p.cells)
		}
		return !kept
	})
}

// abandon drops a build that is under way.
func (b *builder) abandon() {
	for i := 1; i < len(b.sheets); i++ {
		b.set.putCells(b.sheets[i].cells)
	}
	b.clear()
}

func (b *builder) clear() {
	for len(b.sheets) > 1 {
		last := b.sheets[len(b.sheets)-1]
		b.number[b.square(tilemath.Unpack(last.key))] = 0
		b.sheets, b.spare = b.sheets[:len(b.sheets)-1], append(b.spare, last)
	}
	b.stream, b.front, b.held = nil, b.front[:0], b.held[:0]
}
