package sideview

import (
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// regions are a graph's strongly connected components. A fall leads one way, so whether one node leads to another is a
// walk over the regions, of which there are few.
//
// They are found by a path-based depth-first search that can stop at any step. It numbers a region after all that it
// leads to. A node's number is 0 until it is met, then less than 0 for its place on the stack, and then its region's, from 1.
type regions struct {
	ready bool
	spent int // units so far, from which a restore replays the search
	list  []region
	exits []int32 // the regions that each leads straight to

	cleared, rooted int // chunks
	path            []visit
	open            []node  // met, and in no region yet
	roots           []int32 // the places in open at which a region may begin
	pending         []int32 // the exits of those
}

type region struct {
	exits int32 // where its own end
	first int32 // it leads to all from this number up to its own
	least int32 // and to none below this
}

type visit struct {
	node
	next           int32 // of its edges
	pending, first int32 // the lengths of pending and of list when it was met
}

func (r *regions) forget() {
	*r = regions{list: r.list[:0], exits: r.exits[:0], path: r.path[:0], open: r.open[:0], roots: r.roots[:0], pending: r.pending[:0]}
}

func (g *Graph) regionOf(n nav.Tile) *int32 {
	c, k := g.chunkOf(n)
	return &c.region[k]
}

// steps is how many neighbours a node may have along spans and ladders.
const steps = 4

// step returns one of those.
func (t *Terrain) step(n nav.Tile, i int) (to nav.Tile, ok bool) {
	if i < 2 {
		to = nav.Tile{X: n.X + 2*i - 1, Y: n.Y}
		return to, t.has(&t.walks, min(n.X, to.X), n.Y)
	}
	to = nav.Tile{X: n.X, Y: n.Y + 2*i - 5}
	return to, t.has(&t.ascends, n.X, max(n.Y, to.Y))
}

// label goes on with the search for about some units, and returns how many it has spent. No node may be stale.
func (g *Graph) label(units int) (spent int) {
	r := &g.regions
	for ; spent < units && !r.ready; spent += 2 {
		switch {
		case r.cleared < len(g.chunks):
			if c := g.chunks[r.cleared]; c != nil {
				clear(c.region[:])
			}
			r.cleared++
		case len(r.path) > 0:
			spent += g.advance()
		case r.rooted < len(g.chunks):
			g.takeRoot()
		default:
			r.ready = true
		}
	}
	r.spent += spent
	return spent
}

func (g *Graph) takeRoot() {
	r := &g.regions
	for rest := g.nodesOf(r.rooted); rest != 0; rest &= rest - 1 {
		if k := bits.TrailingZeros64(rest); g.chunks[r.rooted].region[k] == 0 {
			g.meet(g.tileOf(r.rooted, k))
			return
		}
	}
	r.rooted++
}

func (g *Graph) meet(n nav.Tile) {
	r := &g.regions
	r.path = append(r.path, visit{node: pack(n), pending: int32(len(r.pending)), first: int32(len(r.list))})
	r.roots, r.open = append(r.roots, int32(len(r.open))), append(r.open, pack(n))
	*g.regionOf(n) = -int32(len(r.open))
}

// advance follows the next edge of the last node on the path, or leaves that node. It returns any extra units spent.
func (g *Graph) advance() (units int) {
	r := &g.regions
	v := &r.path[len(r.path)-1]
	from := v.tile()
	var to nav.Tile
	var ok bool
	if v.next < steps {
		to, ok = g.step(from, int(v.next))
	} else if leaps, _ := g.leapsFrom(from, nil); int(v.next)-steps < len(leaps) {
		to, ok = leaps[v.next-steps].To(), true
	} else {
		return g.leave()
	}
	v.next++
	if !ok {
		return 0
	}
	switch number := *g.regionOf(to); {
	case number == 0:
		g.meet(to)
	case number > 0:
		r.pending = append(r.pending, number)
	default:
		for r.roots[len(r.roots)-1] >= -number {
			r.roots = r.roots[:len(r.roots)-1]
		}
	}
	return 0
}

func (g *Graph) leave() (units int) {
	r := &g.regions
	v, root := r.path[len(r.path)-1], r.roots[len(r.roots)-1]
	r.path = r.path[:len(r.path)-1]
	if r.open[root] != v.node {
		return 0
	}
	number, members, exits := int32(len(r.list)+1), r.open[root:], r.pending[v.pending:]
	for _, n := range members {
		*g.regionOf(n.tile()) = number
	}
	slices.Sort(exits)
	least := number
	for _, exit := range slices.Compact(exits) {
		r.exits, least = append(r.exits, exit), min(least, r.list[exit-1].least)
	}
	r.list = append(r.list, region{exits: int32(len(r.exits)), first: v.first + 1, least: least})
	r.open, r.roots, r.pending = r.open[:root], r.roots[:len(r.roots)-1], r.pending[:v.pending]
	if len(r.path) > 0 {
		r.pending = append(r.pending, number)
	}
	return len(members)/2 + len(exits)
}

// codeRegions restores a search that was under way by running it again for as long.
func (g *Graph) codeRegions(c *wire.Coder) {
	ready, spent := g.regions.ready, g.regions.spent
	c.Bool(&ready)
	if !ready {
		wire.Int(c, &spent)
	}
	switch {
	case !c.Reading():
	case len(g.stale) > 0:
		g.regions.forget()
	case ready:
		g.Finish()
	default:
		g.regions.forget()
		g.label(spent)
	}
}

// crawl is the memory for a walk over regions.
type crawl struct {
	seen  []bool // by number
	queue []int32
}

// leads reports whether there is a way from one node to another, and the units spent. The graph must be Ready.
func (g *Graph) leads(from, to nav.Tile, c *crawl) (ok bool, units int) {
	r, goal := &g.regions, *g.regionOf(to)
	if more := len(r.list) + 1 - len(c.seen); more > 0 {
		c.seen = append(c.seen, make([]bool, more)...)
	}
	c.queue = append(c.queue[:0], *g.regionOf(from))
	for i := 0; i < len(c.queue) && !ok; i++ {
		number := c.queue[i]
		at, begin := r.list[number-1], int32(0)
		if goal > number || goal < at.least {
			continue
		}
		if number > 1 {
			begin = r.list[number-2].exits
		}
		ok = goal >= at.first
		for _, exit := range r.exits[begin:at.exits] {
			if !ok && !c.seen[exit] {
				c.seen[exit], c.queue = true, append(c.queue, exit)
			}
		}
	}
	for _, number := range c.queue {
		c.seen[number] = false
	}
	return ok, 2 * len(c.queue)
}
